//! Other crates' traits and types, each behind the feature of its name.

#[cfg(any(feature = "rand_08", feature = "rand_09"))]
mod older_rand;
#[cfg(feature = "rand")]
pub mod rand;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "wide")]
pub mod wide;
