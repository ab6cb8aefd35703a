//! The standard normal's tail probability, and its inverse.

use super::exp::exp;
use super::log::minus_log2;
use super::number::{Condition, Number};
use super::pack::{Pack, registers};
use super::real::{Floats, Real, power_of_two};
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
    let is_far = !offset.lt(offset.of(F::CENTRAL_LIMIT - 3.0));
    if !is_far.any() {
        return central;
    }
    // A pack that has one far value seldom has two.
    let tail = below.min(above);
    let mut flagged =
        registers!(i => u32::from(is_far.0[i].any_true()) << i).into_iter().sum::<u32>();
    let (mut values, inputs) = (central.0, [tail.0, (below - above).0, offset.0]);
    while flagged != 0 {
        let i = flagged.trailing_zeros() as usize;
        patch_far::<F, S>(&mut values[i], &[inputs[0][i], inputs[1][i], inputs[2][i]]);
        flagged &= flagged - 1;
    }
    Pack(values)
}

/// √L times a polynomial in log2 L, where L is -log2 of the smaller tail.
#[inline(never)]
fn patch_far<F: Real, S: Simd>(values: &mut Floats<F, S>, inputs: &[Floats<F, S>; 3]) {
    values.token().vectorize(
        #[cfg_attr(optimised, inline(always))]
        || {
            let [tail, side, offset] =
                [Pack::<F, S, 1>([inputs[0]]), Pack([inputs[1]]), Pack([inputs[2]])];
            let (zero, is_central) = (tail.of(0.0), offset.lt(offset.of(F::CENTRAL_LIMIT - 3.0)));
            let depth = minus_log2(None, tail * power_of_two::<f64>(64), 64.0);
            let far = (-minus_log2(None, depth, 5.0)).polynomial(F::FAR) * depth.sqrt();
            let far = zero.lt(tail).select(far, zero.of(f64::INFINITY));
            [*values] = is_central.select(Pack([*values]), side.lt(zero).select(-far, far)).0;
        },
    );
}
