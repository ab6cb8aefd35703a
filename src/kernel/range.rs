//! Checks a slice of parameters.

use super::real::{Floats, Real};
use crate::Backend;
use core::ops::RangeInclusive;
use fearless_simd::{dispatch, prelude::*};

/// Whether every value is in the range. NaN is in none.
pub fn all_within<F: Real>(backend: Backend, range: RangeInclusive<F>, values: &[F]) -> bool {
    dispatch!(backend.level(), simd => all_within_on(simd, range, values))
}

#[cfg_attr(optimised, inline(always))]
fn all_within_on<F: Real, S: Simd>(simd: S, range: RangeInclusive<F>, values: &[F]) -> bool {
    let mut registers = values.chunks_exact(Floats::<F, S>::LEN);
    let mut within = <Floats<F, S> as SimdBase<S>>::Mask::splat(simd, true);
    for cells in &mut registers {
        let x = Floats::<F, S>::from_slice(simd, cells);
        within &= x.simd_ge(*range.start()) & x.simd_le(*range.end());
    }
    within.all_true() && registers.remainder().iter().all(|value| range.contains(value))
}
