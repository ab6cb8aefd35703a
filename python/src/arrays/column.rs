//! A parameter, from the caller's object to one value for each cell of the output.

use super::layout::{Axis, Block, Layout};
use super::{Array, Dtype, data, floats};
use crate::calls::{Object, helper};
use fearless_simd::{Level, dispatch};
use gaussfill::Float;
use gaussfill::generic::Column;
use numpy::dtype;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyType};
use std::f64::consts::FRAC_1_SQRT_2;

/// A parameter as the caller gave it.
pub enum Argument<'py> {
    Number(f64),
    Other(Object<'py>),
}

impl<'py> FromPyObject<'_, 'py> for Argument<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyFloat>()
            || object.is_instance_of::<PyInt>()
            || is_scalar(&object)
        {
            object.extract().map(Self::Number)
        } else {
            Ok(Self::Other(object.to_owned()))
        }
    }
}

/// Whether it is one of NumPy's commonest scalars. Its `float64` is a Python float already.
fn is_scalar(object: &Object) -> bool {
    static TYPES: PyOnceLock<[Py<PyType>; 3]> = PyOnceLock::new();
    let py = object.py();
    let dtypes = || [dtype::<f32>(py), dtype::<i64>(py), dtype::<i32>(py)];
    let types = TYPES.get_or_init(py, || dtypes().map(|dtype| dtype.typeobj().unbind()));
    types.iter().any(|scalar| scalar.as_ptr() == object.get_type_ptr().cast())
}

/// A parameter that can be read in place.
pub enum Operand<'py> {
    Number(f64),
    /// Of `float64` or `float32`; or of `complex128`, for the mean of complex normals.
    Array(Array<'py>, Dtype),
}

impl<'py> Operand<'py> {
    pub fn real(argument: &Argument<'py>) -> PyResult<Self> {
        let (array, dtype) = match argument {
            Argument::Number(value) => return Ok(Self::Number(*value)),
            Argument::Other(object) => floats(object)?,
        };
        Ok(match array.ndim() {
            // SAFETY: this is the array's one element.
            0 => Self::Number(unsafe { read(data(&array), dtype) }),
            _ => Self::Array(array, dtype),
        })
    }

    pub fn complex(py: Python<'py>, argument: &Argument<'py>) -> PyResult<Self> {
        let array = match argument {
            Argument::Number(0.0) => return Ok(Self::Number(0.0)),
            Argument::Number(value) => helper(py, "numbers", (value, "D")),
            Argument::Other(object) => helper(py, "numbers", (object, "D")),
        };
        Ok(Self::Array(array?.cast_into()?, Dtype::Complex128))
    }

    pub fn shape(&self) -> &[usize] {
        if let Self::Array(array, _) = self { array.shape() } else { &[] }
    }
}

/// # Safety
/// A real number of that type, or one part of a complex one, must be at the address.
unsafe fn read(address: *const u8, dtype: Dtype) -> f64 {
    // SAFETY: the caller's promise.
    unsafe {
        match dtype {
            Dtype::Float32 => address.cast::<f32>().read_unaligned().into(),
            _ => address.cast::<f64>().read_unaligned(),
        }
    }
}

/// A pattern that repeats within this many cells is written out once, with as many again after it.
const SHORT_CYCLE: usize = 1024;

/// An operand, broadcast to the output and rounded to `F` a tile at a time.
pub struct Broadcast<F> {
    source: Source,
    /// √½ for the scale of complex normals, and otherwise 1.
    factor: f64,
    period: usize,
    cycle: Vec<F>,
}

enum Source {
    Number(f64),
    Array(Layout, Dtype),
}

impl<F: Float> Broadcast<F> {
    /// In a `complex` output each element is two cells.
    ///
    /// # Safety
    /// The operand must fit `shape`, outlive the column, and not be written meanwhile. As in NumPy
    /// itself, the user's other threads must leave it alone. No cell beyond `shape` may be asked for.
    pub unsafe fn new(operand: &Operand, shape: &[usize], complex: bool) -> Self {
        let (source, has_parts) = match operand {
            Operand::Number(value) => (Source::Number(*value), false),
            Operand::Array(array, dtype) => {
                let parts = Axis { len: 2, stride: if dtype.is_complex() { 8 } else { 0 } };
                let layout = Layout::new(array, shape, complex.then_some(parts));
                (Source::Array(layout, *dtype), dtype.is_complex())
            }
        };
        let factor = if complex && !has_parts { FRAC_1_SQRT_2 } else { 1.0 };
        let mut column = Self { source, factor, period: 0, cycle: Vec::new() };
        if let Source::Array(Layout { row, outer, .. }, _) = &column.source
            && let [inner @ .., Axis { len, stride: 0 }] = &outer[..]
            && let period = inner.iter().fold(row.len, |period, axis| period * axis.len)
            && period <= SHORT_CYCLE
            && period * len > 2 * SHORT_CYCLE
        {
            let mut cycle = vec![F::default(); period + SHORT_CYCLE];
            column.gather(0, &mut cycle);
            (column.period, column.cycle) = (period, cycle);
        }
        column
    }

    /// A cell's parameter, as the caller gave it.
    pub fn given(&self, cell: usize) -> f64 {
        match &self.source {
            Source::Number(value) => *value,
            // SAFETY: the promise made to `new`.
            Source::Array(layout, dtype) => unsafe { read(layout.address(cell), *dtype) },
        }
    }

    fn gather(&self, offset: usize, values: &mut [F]) {
        match &self.source {
            Source::Number(value) => values.fill(F::rounded_from(value * self.factor)),
            Source::Array(layout, dtype) => layout.blocks(offset, values.len(), |block, places| {
                let values = &mut values[places];
                dispatch!(Level::new(), _ => match dtype {
                    Dtype::Float32 => self.gather_block::<f32>(block, values),
                    _ => self.gather_block::<f64>(block, values),
                });
            }),
        }
    }

    #[inline(always)]
    fn gather_block<T: Float>(&self, block: Block, values: &mut [F]) {
        let (factor, size) = (self.factor, size_of::<T>() as isize);
        let convert = |address: *mut u8| {
            // SAFETY: the promise made to `new`.
            F::rounded_from(unsafe { address.cast::<T>().read_unaligned() }.into() * factor)
        };
        let Block { first, row, row_stride } = block;
        // The common cases are spelt out, so that each compiles to a loop that knows its strides.
        match (row.len, row.stride, row_stride == size) {
            (2, 0, true) => {
                repeat::<F, 2>(values, |row| convert(first.wrapping_offset(row * size)))
            }
            (3, 0, true) => {
                repeat::<F, 3>(values, |row| convert(first.wrapping_offset(row * size)))
            }
            (4, 0, true) => {
                repeat::<F, 4>(values, |row| convert(first.wrapping_offset(row * size)))
            }
            (len, 0, _) => {
                for (start, row) in (0..values.len()).step_by(len).zip(0..) {
                    let value = convert(first.wrapping_offset(row * row_stride));
                    match values[start..].first_chunk_mut::<16>() {
                        // What spills into the next rows is written over.
                        Some(chunk) if len <= 16 => *chunk = [value; _],
                        _ => values[start..][..len].fill(value),
                    }
                }
            }
            (len, stride, _) if stride == size => {
                Block { row: Axis { len, stride: size }, ..block }
                    .zip(values, |value, address| *value = convert(address))
            }
            _ => block.zip(values, |value, address| *value = convert(address)),
        }
    }
}

/// Rows of `N` equal values, such as one scale for a particle's three coordinates.
#[inline(always)]
fn repeat<F: Copy, const N: usize>(values: &mut [F], of_row: impl Fn(isize) -> F) {
    for (row, index) in values.as_chunks_mut::<N>().0.iter_mut().zip(0..) {
        *row = [of_row(index); N];
    }
}

/// The cells of a column from one on.
#[derive(Clone, Copy)]
pub struct Tail<'a, F>(&'a Broadcast<F>, usize);

impl<F> Broadcast<F> {
    pub fn starting_at(&self, cell: usize) -> Tail<'_, F> {
        Tail(self, cell)
    }
}

impl<F: Float> Column<F> for Tail<'_, F> {
    fn constant(&self) -> Option<F> {
        let Source::Number(value) = self.0.source else { return None };
        Some(F::rounded_from(value * self.0.factor))
    }

    fn len(&self) -> Option<usize> {
        None
    }

    fn values<'a>(&'a self, offset: usize, scratch: &'a mut [F]) -> &'a [F] {
        let (column, offset, len) = (self.0, self.1 + offset, scratch.len());
        if column.period > 0 && len <= SHORT_CYCLE {
            return &column.cycle[offset % column.period..][..len];
        }
        if let Source::Array(layout, dtype) = &column.source
            && (dtype.part_size(), column.factor) == (size_of::<F>(), 1.0)
            && let Some(values) = layout.slice(offset, len)
        {
            // SAFETY: the promise made to `Broadcast::new`; and the type was compared above.
            return unsafe { &*values };
        }
        column.gather(offset, scratch);
        scratch
    }
}
