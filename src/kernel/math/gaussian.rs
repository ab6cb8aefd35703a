//! The standard normal's tail probability, and its inverse.

use super::exp::exp;
use super::log::minus_log2;
use super::number::{Condition, Number};
use super::pack::Pack;
use super::real::{Real, power_of_two};
use fearless_simd::prelude::*;

/// e^(-x²/2) / (x + 4), times a polynomial in (4 - x) / (4 + x).
#[cfg_attr(optimised, inline(always))]
pub fn upper_tail<F: Real, S: Simd, const U: usize>(x: Pack<F, S, U>) -> Pack<F, S, U> {
    let x = x.min(x.of(14.0));
    let inverse = x.of(1.0) / (x + 4.0);
    let tail = exp(x * x * -0.5) * (((x.of(4.0) - x) * inverse).polynomial(F::TAIL) * inverse);
    x.of(0.0).lt(x).select(tail, x.of(0.5))
}

/// The centre has the form of Giles, "Approximating the erfinv function" (2011): one logarithm and
/// one polynomial serve 99.9% of uniform inputs, so that a pack rarely needs the rest.
#[cfg_attr(optimised, inline(always))]
pub fn quantile<F: Real, S: Simd, const U: usize>(
    centred: Pack<F, S, U>,
    below: Pack<F, S, U>,
    above: Pack<F, S, U>,
) -> Pack<F, S, U> {
    // -log2(4 · below · above) - 3. It is large or NaN if the product is subnormal or zero.
    let offset = minus_log2(None, below * above, -5.0);
    let central = offset.polynomial(F::CENTRAL) * centred;
    let is_central = offset.lt(offset.of(6.0));
    if !(!is_central).any() {
        return central;
    }

    let (tail, zero) = (below.min(above), centred.of(0.0));
    let depth = minus_log2(None, tail * power_of_two::<f64>(64), 64.0);
    let far = (-minus_log2(None, depth, 5.0)).polynomial(F::FAR) * depth.sqrt();
    let far = zero.lt(tail).select(far, zero.of(f64::INFINITY));
    is_central.select(central, centred.lt(zero).select(-far, far))
}
