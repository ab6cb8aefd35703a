//! A parameter, from the caller's object to one value for each cell of the output.

use super::layout::{Axis, Block, Layout};
use super::{Array, Dtype, data, floats};
use crate::calls::{Object, helper};
use gaussfill::Float;
use gaussfill::generic::Column;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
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
        if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
            object.extract().map(Self::Number)
        } else {
            Ok(Self::Other(object.to_owned()))
        }
    }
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
                if *dtype == Dtype::Float32 {
                    self.gather_block::<f32>(block, &mut values[places]);
                } else {
                    self.gather_block::<f64>(block, &mut values[places]);
                }
            }),
        }
    }

    fn gather_block<T: Float>(&self, block: Block, values: &mut [F]) {
        let (factor, size) = (self.factor, size_of::<T>() as isize);
        let convert = |address: *mut u8| {
            // SAFETY: the promise made to `new`.
            F::rounded_from(unsafe { address.cast::<T>().read_unaligned() }.into() * factor)
        };
        let gather = |block: Block, values: &mut [F]| {
            block.zip(values, |value, address| *value = convert(address));
        };
        // The common cases are spelt out, so that each compiles to a loop that knows its strides.
        match (block.row.len, block.row.stride) {
            (2, 0) => repeat::<F, 2>(block, values, convert),
            (3, 0) => repeat::<F, 3>(block, values, convert),
            (4, 0) => repeat::<F, 4>(block, values, convert),
            (len, 0) => values.chunks_mut(len).zip(0..).for_each(|(row, index)| {
                row.fill(convert(block.first.wrapping_offset(index * block.row_stride)));
            }),
            (len, stride) if stride == size => {
                gather(Block { row: Axis { len, stride: size }, ..block }, values);
            }
            _ => gather(block, values),
        }
    }
}

/// Rows of `N` equal values, such as one scale for a particle's three coordinates.
#[inline(always)]
fn repeat<F: Copy, const N: usize>(block: Block, values: &mut [F], read: impl Fn(*mut u8) -> F) {
    for (row, index) in values.as_chunks_mut::<N>().0.iter_mut().zip(0..) {
        *row = [read(block.first.wrapping_offset(index * block.row_stride)); N];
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
