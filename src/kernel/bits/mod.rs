//! The random bits: Threefry for keys and seeds, xoshiro for the lanes, and words read as floats.

mod domain;
mod reading;
pub mod threefry;
pub mod xoshiro;

pub use domain::Domain;
pub use reading::{Reading, split_words};
