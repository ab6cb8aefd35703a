//! The passes over a slice.

pub mod box_muller;
mod counters;
pub mod inverse_cdf;
pub mod keyed;
mod law;
#[cfg(feature = "alloc")]
pub mod matrix;
pub mod packs;
#[cfg(feature = "alloc")]
pub mod panel;
pub mod range;
mod retries;
pub mod single;
pub mod tiles;
#[cfg(feature = "alloc")]
pub mod triangle;

pub(crate) use law::{Attempt, Draws, Law, Method};
