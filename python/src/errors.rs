//! The library's errors as Python's exceptions.

use gaussfill::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// An empty vector with room for `len` values. Unlike `with_capacity`, it cannot abort.
pub fn room_for<T>(len: usize) -> Result<Vec<T>, Error> {
    let (mut values, bytes) = (Vec::new(), len.saturating_mul(size_of::<T>()));
    values.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok(values)
}

/// Such as `scale[2, 0]`: the element of an array of shape `own` that broadcasting to `shape` puts
/// at the flat index `cell`.
pub fn element(name: &str, own: &[usize], shape: &[usize], mut cell: usize) -> String {
    let mut index = vec![0; own.len()];
    for ((place, own_len), len) in index.iter_mut().zip(own).rev().zip(shape.iter().rev()) {
        *place = cell % len % own_len;
        cell /= len;
    }
    if own.is_empty() { name.into() } else { format!("{name}{index:?}") }
}
