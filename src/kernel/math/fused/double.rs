//! Encloses `f64` results.
//!
//! Each bound below is to first order in u = 2^-53, and its margin leaves room for the higher
//! orders. An infinite or NaN step makes an end NaN, or the two ends differ.

use super::{Emulated, integer, recast, two_sum};
use fearless_simd::prelude::*;

/// The most that one rounding changes a normal number by, relative to it.
const U: f64 = f64::EPSILON / 2.0;
/// A margin far above any error from underflow. It also leaves zeros, and their signs, to the slow way.
const TINY: f64 = 1e-280;

/// `a * b` as a high part that is exact, and a low part, under 2^-23 of it, that is off by 2u of itself.
///
/// The high halves keep 26 bits and the low ones 27. So only the last product and the sum are
/// rounded, and both terms of that sum have the same sign.
#[cfg_attr(optimised, inline(always))]
fn product<S: Simd>(a: S::f64s, b: S::f64s) -> (S::f64s, S::f64s) {
    let a_high = S::f64s::from_bits(a.to_bits() & (u64::MAX << 27));
    let b_high = S::f64s::from_bits(b.to_bits() & (u64::MAX << 27));
    (a_high * b_high, a_high * (b - b_high) + (a - a_high) * b)
}

impl Emulated for f64 {
    /// `a * b + c` is `sum + lost + low`, but for the error in `low`. With the roundings of `rest`
    /// and of `rest ± margin`, that is at most 4u (|lost| + |low|).
    #[cfg_attr(optimised, inline(always))]
    fn try_mul_add<S: Simd>([a, b, c]: [S::f64s; 3]) -> Option<S::f64s> {
        let (high, low) = product::<S>(a, b);
        let (sum, lost) = two_sum(high, c);
        let rest = lost + low;
        let margin = (lost.abs() + (low.abs() + TINY)) * (8.0 * U);
        (sum + (rest - margin)).simd_eq(sum + (rest + margin)).all_true().then_some(sum + rest)
    }

    #[inline]
    fn scalar_mul_add(a: Self, b: Self, c: Self) -> Self {
        #[cfg(feature = "std")]
        if super::SCALARS_FUSE {
            return a.mul_add(b, c);
        }
        integer::mul_add(a, b, c)
    }
}

/// What Horner's rule gives with fused steps, s[k] = fl(c[k] + x s[k+1]), if every lane is certain.
///
/// An early step's rounding seldom reaches s[0]. So plain arithmetic runs down to x s[2], an error
/// bound then encloses s[1], and only the last step is emulated, for both ends at once.
#[cfg_attr(optimised, inline(always))]
pub fn try_polynomial<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> Option<V> {
    let (simd, last) = (x.token(), coefficients.len() - 1);
    if last < 2 {
        return None;
    }
    let (c, x) = (
        #[cfg_attr(optimised, inline(always))]
        |k: usize| -> S::f64s { recast(V::splat(simd, coefficients[k])) },
        recast::<S, V, S::f64s>(x),
    );
    const ROOM: f64 = 1.0 + 1.0 / 64.0;

    // Up to this limit, |x| < 1 and |x s[1]| < |c[0]|. With constant coefficients, everything here
    // that does not depend on x is worked out by the compiler.
    let mut total = c(0).abs();
    for k in 1..last + 1 {
        total += c(k).abs();
    }
    let limit = c(0).abs() / (total * ROOM);

    // In x s[2], the term of c[k] meets k - 1 roundings in fused steps, 2 (k - 1) in plain ones,
    // and one more when `error` is added. Over k ≥ 2, `size` sums |c[k]| limit^(k-2), and `steps`
    // sums k - 1 times that.
    let (mut plain, mut size, mut steps) = (c(last) * x, c(last).abs(), c(last).abs());
    for k in (2..last).rev() {
        plain = (plain + c(k)) * x;
        size = size * limit + c(k).abs();
        steps = steps * limit + size;
    }
    let error = x * ((steps * 3.0 + size) * (U * ROOM));

    // s[1] lies between these. `error` has the sign of x, so x `first` ≤ x s[1] ≤ x `second`.
    // `ROOM` covers underflow, unless `error` is under 2^-1040. But then x s[2] is under 2^-980,
    // all three are within twice that of c[1], and `TINY` covers the difference.
    let (first, second) = ((plain - error) + c(1), (plain + error) + c(1));

    // |high| ≤ |c[0]|, so one subtraction finds what `sum` lost (Dekker). Eight roundings remain,
    // of numbers under 2^-22 |c[0]|.
    let (high, low) = product::<S>(first, x);
    let sum = c(0) + high;
    let rest = ((c(0) - sum) + high) + low;
    let margin = c(0).abs() * (8.0 * U / f64::from(1 << 22)) + TINY;
    let (lower, upper) = (sum + (rest - margin), sum + (rest + ((second - first) * x + margin)));
    (lower.simd_eq(upper) & x.abs().simd_le(limit)).all_true().then_some(recast(lower))
}
