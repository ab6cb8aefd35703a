//! The passes over a slice.

pub mod box_muller;
mod law;
#[cfg(feature = "alloc")]
pub mod matrix;
pub mod range;
pub mod tiles;

pub(crate) use law::{Draws, Law, Method};
