//! The elementary functions, and the numbers that they work on.

pub mod angle;
mod elementary;
mod exp;
pub mod fused;
pub mod gaussian;
pub mod log;
mod number;
pub mod pack;
pub mod real;

pub use elementary::Elementary;
pub use number::{Condition, Number, One};
pub use pack::{Pack, Packed};
