//! The radius, as √(-log2 u1). The missing factor √(2 ln 2) is in the angle's polynomials, which
//! saves a multiplication and its rounding.

use super::fused::{mul_add, polynomial};
use super::real::{Floats, Real, power_of_two, splat};
use core::f64::consts::FRAC_1_SQRT_2;
use fearless_simd::prelude::*;

/// u1 = 2^-k (1 - s) / (1 + s), with k whole and |s| ≤ 3 - 2√2.
pub struct Reduced<F: Real, S: Simd> {
    pub s: Floats<F, S>,
    pub k: Floats<F, S>,
}

/// Reduces x = u1 · 2^`UNIFORM_SCALE`, a positive normal number.
#[cfg_attr(optimised, inline(always))]
pub fn reduce<F: Real, S: Simd>(x: Floats<F, S>) -> Reduced<F, S> {
    let simd = x.token();
    // The offset carries into the exponent from √2 up, so the mask leaves the nearest power of two.
    let offset = splat::<F, S>(simd, 1.0).to_bits() - splat::<F, S>(simd, FRAC_1_SQRT_2).to_bits();
    let shifted = x.to_bits() + offset;
    let power_bits = shifted & F::word(u64::MAX << F::FRACTION_BITS);
    let power = Floats::<F, S>::from_bits(power_bits);

    // Both forms are exact. Only AVX-512 has a quick conversion from 64-bit integers on x86.
    let exponent_of_one = f64::from(F::EXPONENT_BIAS + F::UNIFORM_SCALE);
    let k = if F::WIDTH == 32 || S::u64s::LEN == 8 {
        let unit = power_of_two::<F>(-(F::FRACTION_BITS as i32));
        mul_add(F::signed_to_floats::<S>(power_bits), -unit, F::rounded_from(exponent_of_one))
    } else {
        let integers = splat::<F, S>(simd, (1u64 << F::FRACTION_BITS) as f64);
        let exponent =
            Floats::<F, S>::from_bits((shifted >> F::FRACTION_BITS) | integers.to_bits());
        (integers + F::rounded_from(exponent_of_one)) - exponent
    };
    Reduced { s: (power - x) / (power + x), k }
}

/// √(k + 2 atanh(s) / ln 2).
#[cfg_attr(optimised, inline(always))]
pub fn radius<F: Real, S: Simd>(Reduced { s, k }: Reduced<F, S>) -> Floats<F, S> {
    mul_add(s, polynomial(F::LOG, s * s), k).sqrt()
}
