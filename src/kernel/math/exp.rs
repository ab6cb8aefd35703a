//! The exponential: e^x = 2^n e^r, with n = round(x / ln 2) and |r| ≤ (ln 2) / 2.

use super::number::{Condition, Number};
use super::pack::{Pack, registers};
use super::real::Real;
use core::f64::consts::{LN_2, LOG2_E};
use fearless_simd::prelude::*;

#[cfg_attr(optimised, inline(always))]
pub fn exp<F: Real, S: Simd, const U: usize>(mut x: Pack<F, S, U>) -> Pack<F, S, U> {
    let is_extreme = x.of(f64::from(F::EXPONENT_BIAS - 3) * LN_2).lt(x.abs()).any();
    if is_extreme {
        let limit = x.of(F::EXP_LIMIT.into());
        x = x.max(-limit).min(limit);
    }
    let (n, r) = reduce(x);
    let near_one = r.polynomial(F::EXP);
    if !is_extreme {
        // The same bits. A pack is short of multipliers, and a lone value of time.
        return if U > 1 { times_power(near_one, n) } else { near_one * times_power(x.of(1.0), n) };
    }
    // In two halves, each a normal number, so that the result can overflow or be subnormal.
    let half = (n - integers::<F>()) * 0.5 + integers::<F>();
    times_power(near_one, half) * times_power(x.of(1.0), n - half + integers::<F>())
}

/// e^x - 1 = 2^n (e^r - 1) + (2^n - 1). The polynomial's first term is exactly 1.
#[cfg_attr(optimised, inline(always))]
pub fn exp_m1<F: Real, S: Simd, const U: usize>(x: Pack<F, S, U>) -> Pack<F, S, U> {
    let (n, r) = reduce(x);
    let power = times_power(x.of(1.0), n);
    (r.polynomial(&F::EXP[1..]) * r).mul_add(power, power - 1.0)
}

/// Adding this rounds to an integer, and leaves it in the low bits.
#[inline(always)]
fn integers<F: Real>() -> f64 {
    (3u64 << (F::FRACTION_BITS - 1)) as f64
}

/// n + `integers`, and r.
#[cfg_attr(optimised, inline(always))]
fn reduce<F: Real, S: Simd, const U: usize>(x: Pack<F, S, U>) -> (Pack<F, S, U>, Pack<F, S, U>) {
    let shifted = x.mul_add(x.of(LOG2_E), x.of(integers::<F>()));
    let (n, [high, low]) = (shifted - integers::<F>(), [F::LN_2[0], F::LN_2[1]]);
    (shifted, n.mul_add(-x.of(low.into()), n.mul_add(-x.of(high.into()), x)))
}

/// x 2^n, given n + `integers`, where the result is a normal number.
#[cfg_attr(optimised, inline(always))]
fn times_power<F: Real, S: Simd, const U: usize>(
    x: Pack<F, S, U>,
    n: Pack<F, S, U>,
) -> Pack<F, S, U> {
    Pack(registers!(i => {
        SimdFloat::from_bits(x.0[i].to_bits() + (n.0[i].to_bits() << F::FRACTION_BITS))
    }))
}
