//! The timed jobs, shared by the criterion benchmarks and the scoreboard.
#![cfg_attr(feature = "native", feature(portable_simd))]

mod baseline;
pub mod cases;
pub mod jobs;
#[cfg(feature = "native")]
mod peers;
