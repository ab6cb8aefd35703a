//! Other crates' traits and types, each behind the feature of its name.

#[cfg(feature = "rand")]
pub mod rand;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "wide")]
pub mod wide;
