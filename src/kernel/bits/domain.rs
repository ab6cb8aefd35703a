//! The uses of Threefry.

use crate::float::Float;

/// The last word of a Threefry counter, which keeps its uses apart.
#[derive(Clone, Copy)]
pub enum Domain {
    Lanes = 0,
    Stream = 1,
    Spawn = 2,
    // Each of these is that of `f64`, and leaves the next for `f32`.
    KeyedNormal = 3,
    KeyedUniform = 5,
    GammaRetry = 7,
    TruncatedRetry = 9,
}

impl Domain {
    #[inline(always)]
    pub fn of<F: Float>(self) -> u64 {
        self as u64 + F::INDEX
    }
}
