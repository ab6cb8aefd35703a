//! What every distribution shares: checks, threads, single draws, and parameters for each cell.

mod declare;
mod distribution;
mod each;
mod rules;

pub(crate) use declare::distribution;
pub use distribution::Distribution;
pub(crate) use distribution::{Declared, Shortcut};
pub use each::{Column, Each};
pub(crate) use rules::Rules;
