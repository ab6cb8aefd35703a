//! How matrices are stored: as panels of 16 rows, each column by column.

use crate::cells::Aligned;
use crate::error::Error;
use alloc::vec::Vec;

/// The rows in a panel: at least as many as the widest register holds.
pub const HEIGHT: usize = 16;

/// One column of a panel.
pub type Column<F> = Aligned<[F; HEIGHT]>;

/// The start of a matrix's row. The rest of it is zero.
pub trait Entries<F>: DoubleEndedIterator<Item = F> + ExactSizeIterator {}

impl<F, I: DoubleEndedIterator<Item = F> + ExactSizeIterator> Entries<F> for I {}

/// `collect`, with an error in place of an abort if memory runs out.
pub fn try_collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let (mut vector, bytes) = (Vec::new(), items.len().saturating_mul(size_of::<T>()));
    vector.try_reserve_exact(items.len()).map_err(|_| Error::OutOfMemory { bytes })?;
    vector.extend(items);
    Ok(vector)
}

/// `vec![value; len]`, with an error in place of an abort if memory runs out.
pub fn try_repeat<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    try_collect(core::iter::repeat_n(value, len))
}
