//! The exponential: e^x = 2^n e^r, with n = round(x / ln 2) and |r| ≤ (ln 2) / 2.

use super::real::{Floats, Real, mul_add, polynomial, splat};
use crate::Backend;
use core::f64::consts::LOG2_E;
use fearless_simd::{dispatch, prelude::*};

pub fn exp_in_place<F: Real>(backend: Backend, values: &mut [F]) {
    dispatch!(backend.level(), simd => exp_each(simd, values));
}

pub fn exp_one<F: Real>(backend: Backend, x: F) -> F {
    dispatch!(backend.level(), simd => exp::<F, _>(SimdBase::splat(simd, x))[0])
}

#[cfg_attr(optimised, inline(always))]
fn exp_each<F: Real, S: Simd>(simd: S, values: &mut [F]) {
    let mut registers = values.chunks_exact_mut(Floats::<F, S>::LEN);
    for cells in &mut registers {
        exp::<F, S>(Floats::<F, S>::from_slice(simd, cells)).store_slice(cells);
    }
    for cell in registers.into_remainder() {
        *cell = exp::<F, S>(Floats::<F, S>::splat(simd, *cell))[0];
    }
}

#[cfg_attr(optimised, inline(always))]
fn exp<F: Real, S: Simd>(x: Floats<F, S>) -> Floats<F, S> {
    let x = x.max(-F::EXP_LIMIT).min(F::EXP_LIMIT);
    // Adding this rounds to an integer, and leaves it in the low bits with the exponent's bias.
    let shift = (3u64 << (F::FRACTION_BITS - 1)) + u64::from(F::EXPONENT_BIAS + 1);
    let shift = splat::<F, S>(x.token(), shift as f64);
    let shifted_n = mul_add(x, F::rounded_from(LOG2_E), shift);
    let n = shifted_n - shift;
    let r = mul_add(n, -F::LN_2[1], mul_add(n, -F::LN_2[0], x));

    // 2^n in two halves, each a normal number, so that the result can overflow or be subnormal.
    let half = mul_add(n, F::rounded_from(0.5), shift).to_bits() - F::word(1);
    let rest = shifted_n.to_bits() - half + F::word(u64::from(F::EXPONENT_BIAS - 1));
    polynomial(F::EXP, r)
        * Floats::<F, S>::from_bits(half << F::FRACTION_BITS)
        * Floats::<F, S>::from_bits(rest << F::FRACTION_BITS)
}
