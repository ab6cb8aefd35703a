//! The Box–Muller transform of a caller's own uniforms.

use super::angle::{cos, place, sin_over_t};
use super::radius::{radius, reduce};
use super::real::{Floats, Real, power_of_two};
use crate::Backend;
use fearless_simd::{dispatch, prelude::*};

pub fn box_muller<F: Real>(backend: Backend, u1: &[F], u2: &[F], z1: &mut [F], z2: &mut [F]) {
    dispatch!(backend.level(), simd => transform_each(simd, u1, u2, z1, z2));
}

#[cfg_attr(optimised, inline(always))]
fn transform_each<F: Real, S: Simd>(simd: S, u1: &[F], u2: &[F], z1: &mut [F], z2: &mut [F]) {
    let len = Floats::<F, S>::LEN;
    let inputs = u1.chunks_exact(len).zip(u2.chunks_exact(len));
    for ((u1, u2), (z1, z2)) in inputs.zip(z1.chunks_exact_mut(len).zip(z2.chunks_exact_mut(len))) {
        let [x, y] =
            transform::<F, S>(SimdBase::from_slice(simd, u1), SimdBase::from_slice(simd, u2));
        x.store_slice(z1);
        y.store_slice(z2);
    }
    for i in u1.len() / len * len..u1.len() {
        let [x, y] = transform::<F, S>(SimdBase::splat(simd, u1[i]), SimdBase::splat(simd, u2[i]));
        (z1[i], z2[i]) = (x[0], y[0]);
    }
}

#[cfg_attr(optimised, inline(always))]
fn transform<F: Real, S: Simd>(u1: Floats<F, S>, u2: Floats<F, S>) -> [Floats<F, S>; 2] {
    let scale = power_of_two::<F>(F::UNIFORM_SCALE as i32);
    let radius = radius(reduce::<F, S>(u1 * scale));

    // 4 u2 = q + t exactly. Adding `integers` rounds to q and leaves it in the low bits.
    let integers = power_of_two::<F>(F::FRACTION_BITS as i32);
    let right_angles = u2 * power_of_two::<F>(2);
    let shifted = right_angles + integers;
    let (q, t) = (shifted.to_bits(), right_angles - (shifted - integers));
    // In odd quadrants `place` mirrors the direction, which reverses the offset.
    let t = Floats::<F, S>::from_bits(t.to_bits() ^ (q << (F::WIDTH - 1)));
    let word = ((q & F::word(1)) << F::SWAP_BIT) | (((q >> 1) & F::word(1)) << F::NEGATE_BIT);

    // Scaled up until the last step, so that the sine of a subnormal angle keeps its bits.
    let direction = [cos::<F, S>(t) * scale, sin_over_t::<F, S>(t) * (t * scale)];
    let unscale = power_of_two::<F>(-(F::UNIFORM_SCALE as i32));
    place::<F, S>(radius * unscale, direction, word)
}
