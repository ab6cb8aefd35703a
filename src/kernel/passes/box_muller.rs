//! The Box–Muller transform of a caller's own uniforms.

use crate::backend::Backend;
use crate::cells::Blank;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::angle::{cos, place, sin_over_t};
use crate::kernel::math::log::{radius, reduce};
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Floats, Real, power_of_two};
use crate::kernel::math::{Pack, Packed};
use fearless_simd::prelude::*;

/// All four slices have one length.
#[inline]
pub fn transform_each<F: Float>(backend: Backend, u: [&[F]; 2], z: [Blank<'_, F>; 2]) {
    fn run<F: Real>(backend: Backend, u: [&[F]; 2], z: [Blank<'_, F>; 2]) {
        Job(u, z).dispatch(backend);
    }
    compiled!(F, run as fn(Backend, [&[F]; 2], [Blank<'_, F>; 2]))(backend, u, z);
}

struct Job<'a, 'b, F>([&'a [F]; 2], [Blank<'b, F>; 2]);

impl<F: Real> Packed for Job<'_, '_, F> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let (Self([u1, u2], [mut z1, mut z2]), len) = (self, Pack::<F, S, U>::LEN);
        for (u1, u2) in u1.chunks(len).zip(u2.chunks(len)) {
            let (Pack(u1), Pack(u2)) =
                (Pack::<F, S, U>::load(simd, u1), Pack::<F, S, U>::load(simd, u2));
            let pairs = registers!(i => transform::<F, S>(u1[i], u2[i]));
            Pack::<F, S, U>(registers!(i => pairs[i][0])).put(&mut z1);
            Pack::<F, S, U>(registers!(i => pairs[i][1])).put(&mut z2);
        }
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
