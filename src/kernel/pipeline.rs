//! The Box–Muller transform as a software pipeline.
//!
//! One group's work is a long chain through a division and a square root, and a processor runs out
//! of room to wait before it runs out of ports. So each step works on several groups, at different
//! stages. The unfinished ones stay in the engine between calls, so that a short fill runs at the
//! speed of a long one.

use super::angle::{cos_and_sin_over_t, place};
use super::radius::{Reduced, radius, reduce};
use super::real::{Bits, Floats, Real};
use super::xoshiro::{Row, Strip};
use fearless_simd::prelude::*;

/// Steps from a group's words going in to its normals coming out. A fourth gains nothing.
pub const DEPTH: usize = 3;

/// A pipeline's registers, in memory.
pub type InFlight = [Row; 8];

/// The groups in flight, from newest to oldest.
pub struct Pipeline<F: Real, S: Simd> {
    uniform: Floats<F, S>,
    reduced: Reduced<F, S>,
    radius: Floats<F, S>,
    /// The oldest group's angle.
    offset: Floats<F, S>,
    angle_words: [Bits<F, S>; DEPTH],
}

impl<F: Real, S: Simd> Pipeline<F, S> {
    /// Takes in one group's radius and angle words, and finishes the oldest group.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(&mut self, a: Bits<F, S>, b: Bits<F, S>) -> [Floats<F, S>; 2] {
        let [newest, middle, oldest] = self.angle_words;
        let [cos, sin_over_t] = cos_and_sin_over_t::<F, S>(self.offset);
        let reduced = reduce::<F, S>(self.uniform);
        let radius = radius(&self.reduced);
        let uniform = F::radius_uniform::<S>(a, b);
        let normals = place::<F, S>(self.radius, [cos, sin_over_t * self.offset], oldest);
        let offset = F::angle_offset::<S>(middle);
        *self = Self { uniform, reduced, radius, offset, angle_words: [b, newest, middle] };
        normals
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(strip: Strip<S>, rows: &InFlight) -> Self {
        let [uniform, s, k, radius, offset, newest, middle, oldest] = rows;
        Self {
            uniform: strip.load(uniform),
            reduced: Reduced { s: strip.load(s), k: strip.load(k) },
            radius: strip.load(radius),
            offset: strip.load(offset),
            angle_words: [strip.load(newest), strip.load(middle), strip.load(oldest)],
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, strip: Strip<S>, rows: &mut InFlight) {
        let [uniform, s, k, radius, offset, newest, middle, oldest] = rows;
        strip.store(self.uniform, uniform);
        strip.store(self.reduced.s, s);
        strip.store(self.reduced.k, k);
        strip.store(self.radius, radius);
        strip.store(self.offset, offset);
        strip.store(self.angle_words[0], newest);
        strip.store(self.angle_words[1], middle);
        strip.store(self.angle_words[2], oldest);
    }
}
