//! The Box–Muller transform as a software pipeline.
//!
//! One group's work is a long chain through a division and a square root, and a processor runs out
//! of room to wait before it runs out of ports. So each step works on several groups, at different
//! stages. The unfinished ones stay in the engine between calls, so that a short fill runs at the
//! speed of a long one.

use crate::kernel::bits::xoshiro::{Row, Strip};
use crate::kernel::math::angle::{self, place, sin_over_t};
use crate::kernel::math::log::{Reduced, radius, reduce};
use crate::kernel::math::real::{Bits, Floats, Real};
use fearless_simd::prelude::*;

/// Steps from a group's words going in to its normals coming out.
pub const DEPTH: usize = 4;
const RESULTS: usize = 8;

/// A pipeline's registers, in memory.
pub type InFlight = [Row; RESULTS + DEPTH];

pub struct Pipeline<F: Real, S: Simd> {
    /// What each stage has left for the next; `step` names them.
    results: [Floats<F, S>; RESULTS],
    /// From the newest group's to the oldest's.
    angle_words: [Bits<F, S>; DEPTH],
}

impl<F: Real, S: Simd> Pipeline<F, S> {
    /// Takes in a group's radius words and then its angle words, and finishes the oldest group.
    ///
    /// The order of the stages, and the place of the caller's own work among them, matter by a few
    /// percent. This order suits both AVX-512 and AVX2.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(
        &mut self,
        mut next_words: impl FnMut() -> Bits<F, S>,
        meanwhile: impl FnOnce(),
    ) -> [Floats<F, S>; 2] {
        let [radius_word, u1, s, k, r, t, cos, sin] = self.results;
        let [newest, second, third, oldest] = self.angle_words;

        let normals = place::<F, S>(r, [cos, sin], oldest);
        let next_t = F::angle_offset::<S>(second);
        let cos = angle::cos::<F, S>(t);
        let a = next_words();
        let reduced = reduce::<F, S>(u1);
        let u1 = F::radius_uniform::<S>(radius_word.to_bits(), newest);
        let b = next_words();
        meanwhile();
        let sin = sin_over_t::<F, S>(t) * t;
        let r = radius::<F, S>(Reduced { s, k });

        self.results = [SimdFloat::from_bits(a), u1, reduced.s, reduced.k, r, next_t, cos, sin];
        self.angle_words = [b, newest, second, third];
        normals
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(strip: Strip<S>, rows: &InFlight) -> Self {
        let mut pipeline =
            Self { results: [strip.load(&rows[0]); _], angle_words: [strip.load(&rows[0]); _] };
        for (result, row) in pipeline.results.iter_mut().zip(rows) {
            *result = strip.load(row);
        }
        for (word, row) in pipeline.angle_words.iter_mut().zip(&rows[RESULTS..]) {
            *word = strip.load(row);
        }
        pipeline
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(&self, strip: Strip<S>, rows: &mut InFlight) {
        for (&result, row) in self.results.iter().zip(&mut *rows) {
            strip.store(result, row);
        }
        for (&word, row) in self.angle_words.iter().zip(&mut rows[RESULTS..]) {
            strip.store(word, row);
        }
    }
}
