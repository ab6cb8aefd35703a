//! NumPy arrays as the library's slices and columns.

mod column;
mod dtype;
mod layout;
pub mod memory;
mod output;

pub use column::{Argument, Broadcast, Operand};
pub use dtype::{Dtype, Kinds};
pub use output::{Output, Request};

use crate::calls::{Object, call, helper};
use numpy::PyUntypedArray;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use std::ops::Range;

pub type Array<'py> = Bound<'py, PyUntypedArray>;

fn data(array: &Array) -> *mut u8 {
    // SAFETY: this is a live array.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() }
}

fn flags(array: &Array) -> std::ffi::c_int {
    // SAFETY: this is a live array.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags }
}

pub fn is_one_run(array: &Array) -> bool {
    array.is_c_contiguous() && array.is_aligned()
}

/// The array's elements.
///
/// # Safety
/// They must be `T`s, in this machine's byte order, and nothing may write them meanwhile. As in
/// NumPy itself, the user's other threads must leave them alone.
pub unsafe fn as_slice<'a, T>(array: &'a Array) -> &'a [T] {
    assert!(is_one_run(array));
    // An empty array's address need not be aligned.
    if array.is_empty() {
        return &[];
    }
    // SAFETY: the layout was checked above, and the caller vouches for the rest.
    unsafe { std::slice::from_raw_parts(data(array).cast(), array.len()) }
}

/// Numbers as an array: of `float32` if they come so, and otherwise of `float64`.
fn floats<'py>(numbers: &Object<'py>) -> PyResult<(Array<'py>, Dtype)> {
    let with_type = |array: Array<'py>| match Dtype::of(&array.dtype()) {
        Some(dtype @ (Dtype::Float64 | Dtype::Float32)) => Some((array, dtype)),
        _ => None,
    };
    if let Some(ready) = numbers.cast_exact().ok().cloned().and_then(with_type) {
        return Ok(ready);
    }
    let array = helper(numbers.py(), "floats", (numbers,))?.cast_into()?;
    Ok(with_type(array).expect("the helper gives floats"))
}

/// The same, as one run.
pub fn packed_floats<'py>(numbers: &Object<'py>) -> PyResult<(Array<'py>, Dtype)> {
    let (array, dtype) = floats(numbers)?;
    Ok((if is_one_run(&array) { array } else { copy(&array)? }, dtype))
}

/// A copy in C order.
fn copy<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    Ok(call(&array.getattr("copy")?, ())?.cast_into()?)
}

/// The addresses from an array's lowest byte to its highest.
fn extent(array: &Array) -> Range<usize> {
    let first = data(array).addr();
    let mut extent = first..first + array.dtype().itemsize();
    for (&len, &stride) in array.shape().iter().zip(array.strides()) {
        let end = if stride < 0 { &mut extent.start } else { &mut extent.end };
        *end = end.wrapping_add_signed(stride.wrapping_mul(len.saturating_sub(1) as isize));
    }
    extent
}

fn may_share_memory(first: &Array, second: &Array) -> bool {
    let (first, second) = (extent(first), extent(second));
    first.start < second.end && second.start < first.end
}

/// The shape that a `size` means.
pub fn dimensions(size: &Object) -> PyResult<Vec<usize>> {
    let plain =
        |len: &Object| usize::try_from(len.cast::<PyInt>().ok()?.extract::<isize>().ok()?).ok();
    let shape = match size.cast::<PyTuple>() {
        Ok(lens) => lens.iter().map(|len| plain(&len)).collect(),
        Err(_) => plain(size).map(|len| vec![len]),
    };
    shape.map_or_else(|| helper(size.py(), "dimensions", (size,))?.extract(), Ok)
}
