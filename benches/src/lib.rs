//! The timed jobs, shared by the criterion benchmarks and the scoreboard.

mod baseline;
pub mod cases;
pub mod jobs;
