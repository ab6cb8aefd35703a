//! Encloses `f32` results, by way of `f64`.
//!
//! There the product is exact and nothing underflows or overflows, so only the sum is rounded.
//! Narrowing it rounds again, which is wrong only if it fell exactly between two `f32`.

use super::{Emulated, recast, two_sum};
use fearless_simd::prelude::*;

/// The result, and the lanes in which it is certain.
#[cfg_attr(optimised, inline(always))]
fn enclose<S: Simd>([a, b, c]: [S::f32s; 3]) -> (S::f32s, S::mask32s) {
    const SHRINK: f64 = 1.0 - 2.0 * f64::EPSILON;
    const GROW: f64 = 1.0 + 2.0 * f64::EPSILON;
    let (a, b, c) = (a.widen(), b.widen(), c.widen());
    let sums = (a.0 * b.0 + c.0, a.1 * b.1 + c.1);
    let inner = (sums.0 * SHRINK).narrow(sums.1 * SHRINK);
    (inner, inner.simd_eq((sums.0 * GROW).narrow(sums.1 * GROW)))
}

impl Emulated for f32 {
    #[cfg_attr(optimised, inline(always))]
    fn try_mul_add<S: Simd>(operands: [S::f32s; 3]) -> Option<S::f32s> {
        let (result, is_certain) = enclose::<S>(operands);
        is_certain.all_true().then_some(result)
    }

    /// Not `libm::fmaf`, which rounds some subnormal results twice.
    #[inline]
    fn scalar_mul_add(a: Self, b: Self, c: Self) -> Self {
        #[cfg(feature = "std")]
        if super::SCALARS_FUSE {
            return a.mul_add(b, c);
        }
        // Every point halfway between two `f32` is an even `f64`. So an inexact sum that is even
        // takes one step toward the exact one, and passes no such point.
        let (sum, lost) = two_sum(f64::from(a) * f64::from(b), f64::from(c));
        let odd_or_exact = match sum.to_bits() % 2 {
            0 if lost > 0.0 => sum.next_up(),
            0 if lost < 0.0 => sum.next_down(),
            _ => sum,
        };
        odd_or_exact as f32
    }
}

/// What Horner's rule gives with fused steps, if every lane is certain at every step.
#[cfg_attr(optimised, inline(always))]
pub fn try_polynomial<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> Option<V> {
    let (simd, last) = (x.token(), coefficients.len() - 1);
    let mut sum = recast(V::splat(simd, coefficients[last]));
    let mut all_certain = S::mask32s::splat(simd, true);
    for index in (0..last).rev() {
        let is_certain;
        (sum, is_certain) =
            enclose::<S>([sum, recast(x), recast(V::splat(simd, coefficients[index]))]);
        all_certain &= is_certain;
    }
    all_certain.all_true().then_some(recast(sum))
}
