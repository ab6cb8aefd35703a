//! What every function needs where C meets Rust.

mod export;
mod memory;
mod status;

pub(crate) use export::in_both_types;
pub use memory::{Buffer, Slot, create, required, write_name};
pub use status::{Outcome, Refusal, Status, guarded};
