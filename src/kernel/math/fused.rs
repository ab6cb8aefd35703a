//! Multiply-adds, rounded once on every instruction set.

use fearless_simd::prelude::*;

/// `a * b + c`, rounded once on every instruction set.
#[cfg_attr(optimised, inline(always))]
pub fn mul_add<S: Simd, V: SimdFloat<S>>(
    a: V,
    b: impl SimdInto<V, S>,
    c: impl SimdInto<V, S>,
) -> V {
    a.mul_add_precise(b, c)
}

/// Horner's rule; the constant term comes first.
#[cfg_attr(optimised, inline(always))]
pub fn polynomial<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> V {
    let last = coefficients.len() - 1;
    let mut sum = V::splat(x.token(), coefficients[last]);
    for index in (0..last).rev() {
        sum = mul_add(sum, x, coefficients[index]);
    }
    sum
}
