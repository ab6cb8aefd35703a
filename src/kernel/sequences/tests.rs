//! The kernel on chosen words, which no seed is known to give.

use super::pipeline::{DEPTH, Pipeline};
use super::words::Interval;
use crate::backend::Backend;
use crate::kernel::bits::Reading;
use crate::kernel::bits::threefry::threefry;
use crate::kernel::bits::xoshiro::Strip;
use crate::kernel::math::One;
use crate::kernel::math::real::{Bits, Real};
use crate::reference::{self, double, single};
use fearless_simd::{dispatch, prelude::*};
use std::vec::Vec;

/// 0, all ones, and each power of two ± 1 with its complement.
pub fn extreme_words<F: Real>() -> Vec<F::Word> {
    let near_powers = (0..F::WIDTH).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    near_powers.flat_map(|word: u64| [word, !word]).map(F::word).collect()
}

/// The pair that each lane of a register makes of the same two words.
fn in_every_lane<F: Real, S: Simd>(simd: S, a: F::Word, b: F::Word) -> Vec<[F; 2]> {
    let mut pipeline = Pipeline::<F, S>::load(Strip { simd, index: 0 }, &[[0; _]; _]);
    let mut words = [a, b].into_iter().cycle().map(|word| Bits::<F, S>::splat(simd, word));
    let mut step = || pipeline.step(|| words.next().unwrap(), || ());
    let [.., [cos, sin]] = [(); DEPTH + 1].map(|()| step());
    cos.as_slice().iter().zip(sin.as_slice()).map(|(&cos, &sin)| [cos, sin]).collect()
}

/// Checks every pairing of extreme words on every backend, and returns the largest magnitude.
fn reach<F: Real>(expected: fn(F::Word, F::Word) -> [F; 2]) -> f64 {
    let (words, mut largest) = (extreme_words::<F>(), 0.0);
    for backend in Backend::available() {
        for (&a, &b) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
            let expected = expected(a, b);
            let lanes = dispatch!(backend.level(), simd => in_every_lane::<F, _>(simd, a, b));
            let [a, b]: [u64; 2] = [a.into(), b.into()];
            assert!(lanes.iter().all(|&pair| pair == expected), "{backend}: {a} {b}");
            for z in expected.map(Into::<f64>::into) {
                assert!(z.is_finite() && z != 0.0, "{a} {b} gave {z}");
                largest = z.abs().max(largest);
            }
        }
    }
    largest
}

#[test]
fn extreme_f64_words_reach_9_4_sigma() {
    assert!((9.419..9.42).contains(&reach::<f64>(double::pair)));
}

#[test]
fn extreme_f32_words_reach_7_4_sigma() {
    assert!((7.446..7.447).contains(&reach::<f32>(single::pair)));
}

fn largest_word_stays_below_high<F: Real>() {
    let unit: F = Reading::Unit.of_one(F::word(u64::MAX));
    assert_eq!(unit, F::just_below(F::rounded_from(1.0)));
    for bounds in
        [[0.0, 1.0], [1.0, 2.0], [-3.0, 0.0], [0.1, 0.3], [1e6, 1e6 + 1.0], [-1e30, 1e-30]]
    {
        let [low, high] = bounds.map(F::rounded_from);
        let One(value) = Interval::new(One(low), One(high)).place(One(unit));
        assert!((low..high).contains(&value), "{bounds:?}");
    }
}

#[test]
fn the_largest_word_stays_below_the_upper_bound() {
    largest_word_stays_below_high::<f64>();
    largest_word_stays_below_high::<f32>();
}

/// The answers published with Random123.
#[test]
fn threefry_gives_the_known_answers() {
    let cases = [
        (
            [0; 4],
            [0; 4],
            [0x09218ebde6c85537, 0x55941f5266d86105, 0x4bd25e16282434dc, 0xee29ec846bd2e40b],
        ),
        (
            [!0; 4],
            [!0; 4],
            [0x29c24097942bba1b, 0x0371bbfb0f6f4e11, 0x3c231ffa33f83a1c, 0xcd29113fde32d168],
        ),
        (
            [0x452821e638d01377, 0xbe5466cf34e90c6c, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd],
            [0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89],
            [0xa7e8fde591651bd9, 0xbaafd0c30138319b, 0x84a5c1a729e685b9, 0x901d406ccebc1ba4],
        ),
    ];
    for (key, counter, expected) in cases {
        assert_eq!(threefry(&key, counter), expected);
        assert_eq!(reference::threefry(key, counter), expected);
    }
}
