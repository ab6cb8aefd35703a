//! The stream in plain scalar code: slow, readable, and equal to every backend bit for bit.
//!
//! It follows `docs/stream.md`. It takes xoshiro256++ from the `rand_xoshiro` crate. With the kernel
//! it shares only the polynomial coefficients and a software multiply-add, since MinGW's and the
//! `libm` crate's round some results wrongly. Tests hold that one to a processor's own.
//!
//! ```
//! use gaussfill::{Generator, reference};
//!
//! let expected = reference::double::normals([42, 0, 0, 0], 0).next();
//! assert_eq!(Some(Generator::new(42).normal()), expected);
//! ```

mod family;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A generator's key.
pub type Key = [u64; 4];

/// Threefry4x64-20.
pub fn threefry(key: Key, counter: [u64; 4]) -> [u64; 4] {
    const ROTATIONS: [[u32; 2]; 8] =
        [[14, 16], [52, 57], [23, 40], [5, 37], [25, 33], [46, 12], [58, 22], [32, 32]];
    let parity = key.iter().fold(0x1BD1_1BDA_A9FC_1A22, |parity, word| parity ^ word);
    let keys = [key[0], key[1], key[2], key[3], parity];
    let mut x = counter;
    for round in 0..=20 {
        if round % 4 == 0 {
            for (i, word) in x.iter_mut().enumerate() {
                *word = word.wrapping_add(keys[(round / 4 + i) % 5]);
            }
            x[3] = x[3].wrapping_add(round as u64 / 4);
        }
        if round < 20 {
            let pairs = if round % 2 == 0 { [(0, 1), (2, 3)] } else { [(0, 3), (2, 1)] };
            for ((i, j), distance) in pairs.into_iter().zip(ROTATIONS[round % 8]) {
                x[i] = x[i].wrapping_add(x[j]);
                x[j] = x[j].rotate_left(distance) ^ x[i];
            }
        }
    }
    x
}

/// The key of [`Generator::stream`](crate::Generator::stream).
pub fn stream_key(key: Key, id: u64) -> Key {
    threefry(key, [id, 0, 0, 1])
}

/// The key of [`Generator::spawned`](crate::Generator::spawned).
pub fn spawned_key(key: Key, index: u64) -> Key {
    threefry(key, [index, 0, 0, 2])
}

/// A block's 512 groups, each two steps of the eight lanes.
fn block(key: Key, sequence: u64, block: u64) -> impl Iterator<Item = [[u64; 8]; 2]> {
    let mut lanes: [_; 8] = core::array::from_fn(|lane| {
        let state = threefry(key, [lane as u64, block, sequence, 0]).map(u64::to_le_bytes);
        Xoshiro256PlusPlus::from_seed(core::array::from_fn(|i| state[i / 8][i % 8]))
    });
    (0..512).map(move |_| [(); 2].map(|()| lanes.each_mut().map(|lane| lane.next_u64())))
}

/// What the two float types have in common.
macro_rules! stream {
    ($float:ident, $word:ty, $normals:literal, $words:literal) => {
        const PER_STEP: usize = 512 / <$word>::BITS as usize;

        /// A sequence's values from `start` on, given how a group's words become values.
        fn sequence<T>(
            key: Key,
            id: u64,
            start: u64,
            values: impl Fn([[$word; PER_STEP]; 2]) -> [[T; PER_STEP]; 2],
        ) -> impl Iterator<Item = T> {
            let (group_len, block_len) = (2 * PER_STEP as u64, 1024 * PER_STEP as u64);
            let blocks = (start / block_len..).map(move |block| block % (u64::MAX / block_len + 1));
            blocks
                .flat_map(move |block| super::block(key, id, block))
                .skip((start % block_len / group_len) as usize)
                .flat_map(move |steps| values(steps.map(split)))
                .flatten()
                .skip((start % group_len) as usize)
        }

        /// The words behind uniforms, from index `start` on.
        pub fn words(key: Key, start: u64) -> impl Iterator<Item = $word> {
            sequence(key, $words, start, |group| group)
        }

        /// The uniform in [0, 1) that a word gives.
        pub fn uniform(word: $word) -> $float {
            let digits = $float::MANTISSA_DIGITS;
            (word >> (<$word>::BITS - digits)) as $float / (1u64 << digits) as $float
        }

        /// The radius word and angle word behind each normal, from index `start` on, and whether
        /// the normal is the cosine (0) or the sine (1).
        pub fn normal_words(key: Key, start: u64) -> impl Iterator<Item = ($word, $word, usize)> {
            sequence(key, $normals, start, |[a, b]| {
                [0, 1].map(|half| core::array::from_fn(|i| (a[i], b[i], half)))
            })
        }

        /// The standard normals from index `start` on.
        pub fn normals(key: Key, start: u64) -> impl Iterator<Item = $float> {
            normal_words(key, start).map(|(a, b, half)| pair(a, b)[half])
        }

        /// The words of a keyed row, in a domain.
        fn keyed_words(
            key: Key,
            step: u64,
            id: u64,
            domain: u64,
        ) -> impl Iterator<Item = [$word; PER_STEP / 2]> {
            (0..).map(move |record| {
                let [a, b, c, d] = super::threefry(key, [id, step, record, domain + $normals]);
                *split([a, b, c, d, 0, 0, 0, 0]).first_chunk().unwrap()
            })
        }

        /// The endless row of [`Keyed::normals`](crate::Keyed::normals).
        pub fn keyed_normals(key: Key, step: u64, id: u64) -> impl Iterator<Item = $float> {
            // Each pair of Threefry's words is a group of one lane.
            let half = PER_STEP / 8;
            keyed_words(key, step, id, 3).flat_map(move |words| {
                (0..words.len()).map(move |place| {
                    let (which, first) = (place / half % 2, place - place / half % 2 * half);
                    pair(words[first], words[first + half])[which]
                })
            })
        }

        /// The endless row of [`Keyed::uniforms`](crate::Keyed::uniforms).
        pub fn keyed_uniforms(key: Key, step: u64, id: u64) -> impl Iterator<Item = $float> {
            keyed_words(key, step, id, 5).flatten().map(uniform)
        }

        /// The two normals that a radius word and an angle word give.
        pub fn pair(a: $word, b: $word) -> [$float; 2] {
            let (quadrant, t) = angle(b);
            let (r, [cos, sin]) = (radius(u1(a, b)), direction(t));
            turn([cos * r, sin * r], quadrant)
        }

        /// [`box_muller`](crate::box_muller) on one pair of uniforms.
        pub fn box_muller(u1: $float, u2: $float) -> [$float; 2] {
            let quadrant = (4.0 * u2).round_ties_even();
            let t = 4.0 * u2 - quadrant.abs();
            let r = radius(u1) / SCALE;
            let (cos, sin) = (horner(COS, t * t) * SCALE, horner(SIN, t * t) * (t * SCALE));
            turn([cos * r, sin * r], quadrant as u32 % 4)
        }

        /// √(-log2 u1): the Box–Muller radius over √(2 ln 2).
        pub fn radius(u1: $float) -> $float {
            let (mut m, mut k) = (u1, 0.0);
            while m < core::$float::consts::FRAC_1_SQRT_2 {
                (m, k) = (2.0 * m, k + 1.0);
            }
            let s = (1.0 - m) / (1.0 + m);
            fma(s, horner(LOG, s * s), k).sqrt()
        }

        /// √(2 ln 2) times cos(πt/2) and sin(πt/2), for |t| ≤ 1/2.
        pub fn direction(t: $float) -> [$float; 2] {
            [horner(COS, t * t), horner(SIN, t * t) * t]
        }

        /// The exponential behind [`LogNormal`](crate::LogNormal).
        pub fn exp(x: $float) -> $float {
            let (n, r) = exp_reduce(x.clamp(-EXP_LIMIT, EXP_LIMIT));
            let power = |n: i32| {
                let biased = (n + $float::MAX_EXP - 1) as $word;
                $float::from_bits(biased << ($float::MANTISSA_DIGITS - 1))
            };
            horner(EXP, r) * power(n as i32 / 2) * power(n as i32 - n as i32 / 2)
        }

        /// x = n ln 2 + r, with n whole.
        fn exp_reduce(x: $float) -> ($float, $float) {
            let shift = 1.5 / $float::EPSILON;
            let n = fma(x, core::$float::consts::LOG2_E, shift) - shift;
            (n, fma(n, -LN_2[1], fma(n, -LN_2[0], x)))
        }

        fn horner(coefficients: &[$float], x: $float) -> $float {
            coefficients.iter().rev().fold(0.0, |sum, &next| fma(sum, x, next))
        }

        fn turn([x, y]: [$float; 2], right_angles: u32) -> [$float; 2] {
            [[x, y], [-y, x], [-x, -y], [y, -x]][right_angles as usize]
        }
    };
}

/// The `f64` sequences.
pub mod double {
    use super::Key;
    use crate::coefficients::double::*;
    use crate::kernel::math::fused::scalar_mul_add as fma;

    const SCALE: f64 = (1u128 << 64) as f64;
    const EXP_LIMIT: f64 = 750.0;

    fn split(step: [u64; 8]) -> [u64; 8] {
        step
    }

    /// The radius's uniform, in [2^-64, 1).
    pub fn u1(a: u64, _: u64) -> f64 {
        ((a | 1) as f64 / SCALE).min(1f64.next_down())
    }

    /// The angle (q + t) π/2, as q and t.
    pub fn angle(b: u64) -> (u32, f64) {
        let quadrant = (b >> 62) as u32;
        let t = ((b | 1) % (1 << 52)) as f64 / (1u64 << 52) as f64 - 0.5;
        (quadrant, if quadrant % 2 == 1 { -t } else { t })
    }

    stream!(f64, u64, 0, 2);
    super::family::family!(f64, u64, i64, 0);
}

/// The `f32` sequences.
pub mod single {
    use super::Key;
    use crate::coefficients::single::*;
    use crate::kernel::math::fused::scalar_mul_add as fma;

    const SCALE: f32 = (1u32 << 31) as f32;
    const EXP_LIMIT: f32 = 105.0;

    fn split(step: [u64; 8]) -> [u32; 16] {
        core::array::from_fn(|i| (step[i / 2] >> (32 * (i % 2))) as u32)
    }

    /// The radius's uniform, in [2^-40, 1).
    pub fn u1(a: u32, b: u32) -> f32 {
        let fraction = ((b | 1) % 512) as f32 / 512.0;
        ((a as i32 as f32 + fraction).abs() / SCALE).min(1f32.next_down())
    }

    /// The angle (q + t) π/2, as q and t.
    pub fn angle(b: u32) -> (u32, f32) {
        let quadrant = 2 * (b & 1) + ((b >> 1) & 1);
        let t = (b as i32 as f32 + 0.5) / (2.0 * SCALE);
        (quadrant, if quadrant % 2 == 1 { -t } else { t })
    }

    stream!(f32, u32, 1, 3);
    super::family::family!(f32, u32, i32, 1);
}
