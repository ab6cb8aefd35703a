//! Checks slices of parameters.

use crate::backend::Backend;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Floats, Real};
use crate::kernel::math::{Number, Pack, Packed};
use crate::parameter::Parameter;
use core::ops::RangeInclusive;
use fearless_simd::prelude::*;

/// Whether `high - low` is in the range for each of `len` cells. NaN is in none.
///
/// A range that starts below zero must end as far above it.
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
        // Floats without a sign are in the order of their bits, with NaN last.
        let is_symmetric = *range.start() < F::default();
        let [start, end] =
            [range.start(), range.end()].map(|&x| Floats::<F, S>::splat(simd, x).to_bits());
        let zero = SimdBase::splat(simd, F::word(0));
        let start = if is_symmetric { zero } else { start };
        let kept = F::word(u64::MAX >> (64 - F::WIDTH + u32::from(is_symmetric)));
        let mut farthest = [zero; U];
        for offset in (0..len).step_by(Pack::<F, S, U>::LEN) {
            let high = Pack::<F, S, U>::load_parameter(simd, high, offset);
            // Unlike a plain difference, this is never -0.
            let Pack(x) = high + (high.of(0.0) - Pack::load_parameter(simd, low, offset));
            farthest = registers!(i => farthest[i].max((x[i].to_bits() & kept) - start));
        }
        farthest.iter().all(|farthest| farthest.simd_le(end - start).all_true())
    }
}
