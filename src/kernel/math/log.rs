//! Logarithms. With x = 2^-k (1 - s) / (1 + s), where k is whole and |s| ≤ 3 - 2√2,
//! -log2 x = k + 2 atanh(s) / ln 2.

use super::fused::{mul_add, polynomial};
use super::number::{Condition, Number};
use super::pack::{Pack, registers};
use super::real::{Floats, Real, power_of_two, splat};
use core::f64::consts::{FRAC_1_SQRT_2, LN_2};
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub struct Reduced<F: Real, S: Simd> {
    pub s: Floats<F, S>,
    pub k: Floats<F, S>,
}

/// Reduces x = u1 · 2^`UNIFORM_SCALE`, a positive normal number.
#[cfg_attr(optimised, inline(always))]
pub fn reduce<F: Real, S: Simd>(x: Floats<F, S>) -> Reduced<F, S> {
    let [power, k] = nearest_power::<F, S, 1>(x, F::UNIFORM_SCALE.into());
    Reduced { s: (power - x) / (power + x), k }
}

/// The power of two nearest to x, and `plus` minus its exponent, for one of `U` registers.
#[cfg_attr(optimised, inline(always))]
fn nearest_power<F: Real, S: Simd, const U: usize>(
    x: Floats<F, S>,
    plus: f64,
) -> [Floats<F, S>; 2] {
    let simd = x.token();
    // The offset carries into the exponent from √2 up, so the mask leaves the nearest power of two.
    let offset = splat::<F, S>(simd, 1.0).to_bits() - splat::<F, S>(simd, FRAC_1_SQRT_2).to_bits();
    let shifted = x.to_bits() + offset;
    let power_bits = shifted & F::word(u64::MAX << F::FRACTION_BITS);
    let power = Floats::<F, S>::from_bits(power_bits);

    // Both forms are exact. The first is shorter, and the second spares a pack's busy multipliers.
    // Only AVX-512 has a quick conversion from 64-bit integers on x86.
    let exponent_of_one = F::rounded_from(f64::from(F::EXPONENT_BIAS) + plus);
    let k = if const { U == 1 && (F::WIDTH == 32 || S::u64s::LEN == 8) } {
        let unit = power_of_two::<F>(-(F::FRACTION_BITS as i32));
        F::signed_to_floats::<S>(power_bits).mul_add(-unit, exponent_of_one)
    } else {
        let integers = splat::<F, S>(simd, (1u64 << F::FRACTION_BITS) as f64);
        let exponent =
            Floats::<F, S>::from_bits((shifted >> F::FRACTION_BITS) | integers.to_bits());
        (integers + exponent_of_one) - exponent
    };
    [power, k]
}

/// The radius, as √(-log2 u1). The missing factor √(2 ln 2) is in the angle's polynomials, which
/// saves a multiplication and its rounding.
#[cfg_attr(optimised, inline(always))]
pub fn radius<F: Real, S: Simd>(Reduced { s, k }: Reduced<F, S>) -> Floats<F, S> {
    mul_add(s, polynomial(F::LOG, s * s), k).sqrt()
}

/// plus - log2(base + x), for a whole number `plus` and a positive normal sum. The sum's rounding
/// does not show near a power of two, so a base of 1 gives the accuracy of `ln_1p`.
#[cfg_attr(optimised, inline(always))]
pub fn minus_log2<F: Real, S: Simd, const U: usize>(
    base: Option<Pack<F, S, U>>,
    x: Pack<F, S, U>,
    plus: f64,
) -> Pack<F, S, U> {
    finish(begin(base, x, plus))
}

/// s and k.
#[cfg_attr(optimised, inline(always))]
fn begin<F: Real, S: Simd, const U: usize>(
    base: Option<Pack<F, S, U>>,
    x: Pack<F, S, U>,
    plus: f64,
) -> [Pack<F, S, U>; 2] {
    let sum = if let Some(base) = base { base + x } else { x };
    let nearest = registers!(i => nearest_power::<F, S, U>(sum.0[i], plus));
    let (power, k) = (Pack(registers!(i => nearest[i][0])), Pack(registers!(i => nearest[i][1])));
    [(if let Some(base) = base { power - base } else { power } - x) / (power + sum), k]
}

#[cfg_attr(optimised, inline(always))]
fn finish<F: Real, S: Simd, const U: usize>([s, k]: [Pack<F, S, U>; 2]) -> Pack<F, S, U> {
    s.mul_add((s * s).polynomial(F::LOG), k)
}

#[cfg_attr(optimised, inline(always))]
pub fn exponential<F: Real, S: Simd, const U: usize>(signed: Pack<F, S, U>) -> Pack<F, S, U> {
    finish_exponential(begin_exponential(signed))
}

/// The first half of `exponential`, through its division, for a loop that overlaps the two.
#[cfg_attr(optimised, inline(always))]
pub fn begin_exponential<F: Real, S: Simd, const U: usize>(
    signed: Pack<F, S, U>,
) -> [Pack<F, S, U>; 2] {
    let (zero, range) = (signed.of(0.0), signed.of(power_of_two(F::WIDTH as i32)));
    begin(Some(signed.lt(zero).select(range, zero)), signed, F::WIDTH.into())
}

#[cfg_attr(optimised, inline(always))]
pub fn finish_exponential<F: Real, S: Simd, const U: usize>(
    begun: [Pack<F, S, U>; 2],
) -> Pack<F, S, U> {
    finish(begun) * LN_2
}

#[cfg_attr(optimised, inline(always))]
pub fn ln_1p<F: Real, S: Simd, const U: usize>(t: Pack<F, S, U>) -> Pack<F, S, U> {
    minus_log2(Some(t.of(1.0)), t, 0.0) * -LN_2
}

#[cfg_attr(optimised, inline(always))]
pub fn ln_remainder<F: Real, S: Simd, const U: usize>(t: Pack<F, S, U>) -> Pack<F, S, U> {
    t.polynomial(F::LN_REMAINDER) * ((t * t) * (t * t))
}
