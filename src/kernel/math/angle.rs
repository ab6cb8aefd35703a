//! The direction. An angle is a quadrant and an offset from its axis, so it needs no reduction.

use super::fused::polynomial;
use super::real::{Bits, Floats, Real};
use fearless_simd::prelude::*;

/// √(2 ln 2) cos(πt/2), for |t| ≤ 1/2.
#[cfg_attr(optimised, inline(always))]
pub fn cos<F: Real, S: Simd>(t: Floats<F, S>) -> Floats<F, S> {
    polynomial(F::COS, t * t)
}

/// √(2 ln 2) sin(πt/2) / t, for |t| ≤ 1/2.
#[cfg_attr(optimised, inline(always))]
pub fn sin_over_t<F: Real, S: Simd>(t: Floats<F, S>) -> Floats<F, S> {
    polynomial(F::SIN, t * t)
}

/// Scales a direction by the radius and mirrors it into the quadrant that two bits of `word` name.
#[cfg_attr(optimised, inline(always))]
pub fn place<F: Real, S: Simd>(
    radius: Floats<F, S>,
    [cos, sin]: [Floats<F, S>; 2],
    word: Bits<F, S>,
) -> [Floats<F, S>; 2] {
    let top = F::WIDTH - 1;
    let sign = (word << (top - F::NEGATE_BIT)) & F::word(1 << top);
    let radius = Floats::<F, S>::from_bits(radius.to_bits() ^ sign);
    // AVX-512 tests any bit in one operation; narrower sets select by the sign bit for free.
    let swap = if S::u64s::LEN == 8 {
        (word & F::word(1 << F::SWAP_BIT)).simd_ne(F::word(0))
    } else {
        Floats::<F, S>::from_bits(word << (top - F::SWAP_BIT)).is_sign_negative()
    };
    [swap.select(sin, cos) * radius, swap.select(cos, sin) * radius]
}
