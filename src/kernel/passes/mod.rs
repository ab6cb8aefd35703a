//! The passes over a slice.

pub mod box_muller;
mod counters;
pub mod inverse_cdf;
pub mod keyed;
mod law;
#[cfg(feature = "alloc")]
pub mod matrix;
pub mod packs;
pub mod range;
mod retries;
pub mod single;
pub mod tiles;

pub(crate) use law::{Attempt, Draws, Law, Method};
