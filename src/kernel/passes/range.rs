//! Checks slices of parameters.

use crate::backend::Backend;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Floats, Real};
use crate::kernel::math::{Pack, Packed};
use crate::parameter::Parameter;
use core::ops::RangeInclusive;
use fearless_simd::prelude::*;

/// Whether `high - low` is in the range for each of `len` cells. NaN is in none.
#[inline]
pub fn all_within<F: Float>(
    backend: Backend,
    range: RangeInclusive<F>,
    high_and_low: [Parameter<'_, F>; 2],
    len: usize,
) -> bool {
    type Check<F> = fn(Backend, RangeInclusive<F>, [Parameter<'_, F>; 2], usize) -> bool;
    fn check<F: Real>(
        backend: Backend,
        range: RangeInclusive<F>,
        pair: [Parameter<F>; 2],
        len: usize,
    ) -> bool {
        Job(range, pair, len).dispatch(backend)
    }
    compiled!(F, check as Check<F>)(backend, range, high_and_low, len)
}

struct Job<'a, F>(RangeInclusive<F>, [Parameter<'a, F>; 2], usize);

impl<F: Real> Packed for Job<'_, F> {
    type Output = bool;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) -> bool {
        let Self(range, [high, low], len) = self;
        let mut within = <Floats<F, S> as SimdBase<S>>::Mask::splat(simd, true);
        for offset in (0..len).step_by(Pack::<F, S, U>::LEN) {
            let high = Pack::<F, S, U>::load_parameter(simd, high, offset);
            let Pack(x) = high - Pack::load_parameter(simd, low, offset);
            registers!(i => within &= x[i].simd_ge(*range.start()) & x[i].simd_le(*range.end()));
        }
        within.all_true()
    }
}
