//! The sequences of normals and of words, read from any position in any length.

mod buffer;
mod engine;
mod exponentials;
mod normals;
mod pipeline;
mod readings;
mod sequence;
#[cfg(test)]
pub mod tests;
mod words;

pub use engine::Source;
pub use exponentials::Exponential;
pub use normals::{Normals, Scaling};
pub(crate) use sequence::{Map, Sequence, Unchanged};
pub use words::{Interval, Words};

use crate::float::Float;
use exponentials::Ahead;

/// One float type's two sequences.
#[derive(Clone)]
pub struct Sequences<F: Float> {
    pub normals: Sequence<Normals<F>>,
    pub words: Sequence<Words<F>>,
    pub exponentials: Option<Ahead<F>>,
}

impl<F: Float> Sequences<F> {
    #[inline(always)]
    pub fn at([normals, words]: [u64; 2]) -> Self {
        Self { normals: Sequence::at(normals), words: Sequence::at(words), exponentials: None }
    }

    #[inline]
    pub fn positions(&self) -> [u64; 2] {
        [self.normals.position(), self.words.position()]
    }
}

/// How far one value of a distribution moves the two sequences of its float type, whatever the
/// parameters. To start at value `n`, seek each sequence `n` times this far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places {
    /// In the sequence of normals.
    pub normals: u64,
    /// In the sequence of words, which `seek_uniform` moves.
    pub words: u64,
}

impl Places {
    pub(crate) const NORMAL: Self = Self { normals: 1, words: 0 };
    pub(crate) const WORD: Self = Self { normals: 0, words: 1 };

    /// The positions that are this many values on.
    #[inline]
    pub(crate) fn after(self, [normals, words]: [u64; 2], values: usize) -> [u64; 2] {
        let step = |from: u64, by: u64| from.wrapping_add(by.wrapping_mul(values as u64));
        [step(normals, self.normals), step(words, self.words)]
    }
}
