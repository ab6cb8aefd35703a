//! NumPy's rules for `size`, `dtype` and `out`.

use super::layout::{Axis, Layout};
use super::memory::recycling;
use super::{Array, Dtype, Kinds, copy, data, dimensions, flags, is_one_run, may_share_memory};
use crate::calls::{Object, Optional, call, helper, text};
use crate::errors::room_for;
use gaussfill::{Error, Float};
use half::f16;
use half::slice::HalfFloatSliceExt;
use numpy::npyffi::NPY_ARRAY_WRITEABLE;
use numpy::prelude::*;
use numpy::{PY_ARRAY_API, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// What a call says about its result.
pub struct Request<'py> {
    pub shape: Option<Vec<usize>>,
    pub dtype: Dtype,
    out: Option<Output<'py>>,
}

impl<'py> Request<'py> {
    #[inline(always)]
    pub fn new(
        size: Optional,
        dtype: Optional,
        out: Optional<'_, 'py>,
        kinds: Kinds,
    ) -> PyResult<Self> {
        let dtype = dtype.map(|name| Dtype::named(name, kinds)).transpose()?;
        Self::with_dtype(size.map(dimensions).transpose()?, dtype, out, kinds)
    }

    #[inline(always)]
    pub fn with_dtype(
        shape: Option<Vec<usize>>,
        dtype: Option<Dtype>,
        out: Optional<'_, 'py>,
        kinds: Kinds,
    ) -> PyResult<Self> {
        let out = out.map(|out| Output::given(out, dtype, kinds)).transpose()?;
        let dtype = out.as_ref().map(|out| out.dtype).or(dtype).unwrap_or(Dtype::Float64);
        Ok(Self { shape, dtype, out })
    }

    /// Whether the call gives no shape.
    pub fn is_scalar(&self) -> bool {
        self.shape.is_none() && self.out.is_none()
    }

    pub fn out_shape(&self) -> Option<&[usize]> {
        self.out.as_ref().map(Output::shape)
    }

    /// Asks for vectors: `size`, or all but the last axis of `out`, is followed by this length.
    pub fn end_with(&mut self, len: usize) {
        let of_out = self.out_shape().and_then(<[_]>::split_last).map(|(_, rest)| rest.into());
        let mut shape = self.shape.take().or(of_out).unwrap_or_default();
        shape.push(len);
        self.shape = Some(shape);
    }

    /// The caller's array or a new one. If the call gave no shape, `implied` does; and if that is
    /// empty, the result is a Python number.
    #[inline(always)]
    pub fn output(
        self,
        py: Python<'py>,
        implied: impl FnOnce() -> Vec<usize>,
    ) -> PyResult<Output<'py>> {
        match (self.out, self.shape) {
            (Some(out), Some(shape)) if shape != out.shape() => Err(PyValueError::new_err(
                format!("out must have shape {shape:?}, but has shape {:?}", out.shape()),
            )),
            (Some(out), _) => Ok(out),
            (None, Some(shape)) => Output::new(py, &shape, self.dtype, Returns::Array),
            (None, None) => match &implied()[..] {
                [] => Output::new(py, &[], self.dtype, Returns::Number),
                shape => Output::new(py, shape, self.dtype, Returns::Array),
            },
        }
    }
}

/// An array that can be written, and whose elements share no memory.
pub struct Output<'py> {
    array: Array<'py>,
    pub dtype: Dtype,
    returns: Returns<'py>,
}

enum Returns<'py> {
    Array,
    Number,
    /// The object that the array is a view of, and a function to call once that is written.
    Owner(Object<'py>, Option<Object<'py>>),
}

impl<'py> Output<'py> {
    fn new(
        py: Python<'py>,
        shape: &[usize],
        dtype: Dtype,
        returns: Returns<'py>,
    ) -> PyResult<Self> {
        let (descriptor, rank) = (dtype.descriptor(py), shape.len().try_into()?);
        let bytes =
            shape.iter().fold(descriptor.itemsize(), |bytes, &len| bytes.saturating_mul(len));
        // SAFETY: the call only reads the lengths, and checks them and their number. It takes over
        // the descriptor, and returns a new array or null with an error set.
        let array = recycling(py, bytes, || unsafe {
            let (lens, descriptor) = (shape.as_ptr().cast_mut(), descriptor.into_dtype_ptr());
            let array = PY_ARRAY_API.PyArray_Empty(py, rank, lens.cast(), descriptor, 0);
            Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
        })?;
        Ok(Self { array, dtype, returns })
    }

    pub fn given(out: &Object<'py>, dtype: Option<Dtype>, kinds: Kinds) -> PyResult<Self> {
        let (array, returns): (Array, _) = match out.cast_exact::<PyUntypedArray>() {
            Ok(array) => (array.clone(), Returns::Array),
            Err(_) => {
                let (view, afterwards) = helper(out.py(), "view", (out,))?.extract()?;
                (view, Returns::Owner(out.clone(), afterwards))
            }
        };
        let descriptor = array.dtype();
        let fault = if flags(&array) & NPY_ARRAY_WRITEABLE == 0 {
            "is read-only"
        } else if !array.is_contiguous() && may_overlap_itself(&array) {
            "has elements that share memory"
        } else if descriptor.is_native_byteorder() == Some(false) {
            "is not in this machine's byte order"
        } else {
            let found = Dtype::among(kinds, "the output's dtype", &descriptor)?;
            let Some(asked) = dtype.filter(|&asked| asked != found) else {
                return Ok(Self { array, dtype: found, returns });
            };
            let (asked, found) = (text(asked.descriptor(out.py()).as_any())?, text(&descriptor)?);
            let message = format!("the output array must hold {asked}, but holds {found}");
            return Err(PyTypeError::new_err(message));
        };
        Err(PyValueError::new_err(format!("the output array {fault}")))
    }

    pub fn array(&self) -> &Array<'py> {
        &self.array
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    /// Whether an input of the same shape and dtype is this very run of memory.
    pub fn is_same_run(&self, input: &Array) -> bool {
        data(&self.array) == data(input) && is_one_run(&self.array) && is_one_run(input)
    }

    /// Replaces an input by a copy, if writing here could change it. As in `normal(x, out=x)`.
    pub fn protect(&self, input: &mut Array<'py>) -> PyResult<()> {
        if may_share_memory(&self.array, input) {
            *input = copy(input)?;
        }
        Ok(())
    }

    /// The cells, as `F`s: the type that the dtype is drawn in.
    #[inline(always)]
    pub fn cells<F: Float>(&mut self) -> Cells<'_, F> {
        assert_eq!(size_of::<F>() == 4, self.dtype.is_single());
        let (complex, size) = (self.dtype.is_complex(), self.dtype.part_size());
        let parts = complex.then_some(Axis { len: 2, stride: size as isize });
        let len = self.array.len() << usize::from(complex);
        let layout = if self.array.is_c_contiguous() {
            Layout::one_row(&self.array, Axis { len, stride: size as isize })
        } else {
            Layout::new(&self.array, self.array.shape(), parts)
        };
        Cells { layout, len, half: self.dtype == Dtype::Float16, array: PhantomData }
    }

    /// What the call returns.
    #[inline(always)]
    pub fn finish(self) -> PyResult<Object<'py>> {
        match self.returns {
            Returns::Array => Ok(self.array.into_any()),
            Returns::Number => call(&self.array.getattr("item")?, ()),
            Returns::Owner(owner, None) => Ok(owner),
            Returns::Owner(owner, Some(afterwards)) => call(&afterwards, ()).and(Ok(owner)),
        }
    }
}

/// False for every array made by slicing, reshaping or transposing.
fn may_overlap_itself(array: &Array) -> bool {
    let axes = array
        .strides()
        .iter()
        .map(|stride| stride.unsigned_abs())
        .zip(array.shape().iter().copied());
    let mut axes: Vec<_> = axes.filter(|&(_, len)| len > 1).collect();
    axes.sort_unstable();
    let extend = |span: usize, (stride, len): (usize, usize)| {
        (stride >= span).then(|| span.saturating_add(stride.saturating_mul(len - 1)))
    };
    axes.into_iter().try_fold(array.dtype().itemsize(), extend).is_none()
}

/// An output that is not one slice is written through tiles of about this many cells.
const TILE: usize = 4096;
/// And of at least this many rows, over which a matrix product spreads the cost of its matrix.
const TILE_ROWS: usize = 256;

/// Gets a run of cells, and its offset.
type Visit<'a, T> = dyn FnMut(usize, &mut [T]) -> Result<(), Error> + 'a;

/// An output's real numbers in C order, to write with or without the GIL. No slice of an input
/// that shares its memory may be alive.
pub struct Cells<'a, F> {
    layout: Layout,
    pub len: usize,
    half: bool,
    array: PhantomData<&'a mut [F]>,
}

impl<F: Float> Cells<'_, F> {
    /// Has `fill` write every cell. It gets runs of whole rows of `row_len`, with their offsets.
    #[inline]
    pub fn overwrite(
        &mut self,
        row_len: usize,
        fill: &mut Visit<MaybeUninit<F>>,
    ) -> Result<(), Error> {
        self.runs(row_len, false, &mut |offset, run| {
            // SAFETY: the run is ours alone, and the library writes only values to it.
            fill(offset, unsafe { &mut *(run as *mut [MaybeUninit<F>]) })
        })
    }

    /// Has `change` work on the present values, in runs.
    pub fn update(&mut self, change: &mut Visit<F>) -> Result<(), Error> {
        // SAFETY: the run is ours alone, and holds the values that the caller asked us to read.
        self.runs(1, true, &mut |offset, run| change(offset, unsafe { &mut *run }))
    }

    #[inline]
    fn runs(
        &mut self,
        row_len: usize,
        read: bool,
        visit: &mut dyn FnMut(usize, *mut [F]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.len == 0 {
            return Ok(());
        } else if let Some(all) = self.layout.slice(0, self.len).filter(|_| !self.half) {
            return visit(0, all);
        }
        self.tiles(row_len, read, visit)
    }

    #[inline(never)]
    fn tiles(
        &mut self,
        row_len: usize,
        read: bool,
        visit: &mut dyn FnMut(usize, *mut [F]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let tile_len = self.len.min(row_len.saturating_mul(TILE_ROWS.max(TILE / row_len)));
        let mut tile = room_for(tile_len)?;
        tile.resize(tile_len, F::default());
        for offset in (0..self.len).step_by(tile_len) {
            let tile = &mut tile[..tile_len.min(self.len - offset)];
            if read {
                self.load(offset, tile);
            }
            visit(offset, tile)?;
            self.store(offset, tile);
        }
        Ok(())
    }

    fn load(&self, offset: usize, tile: &mut [F]) {
        if !self.half {
            return self.copy::<F, true>(offset, tile);
        }
        let halves = &mut [f16::ZERO; TILE][..tile.len()];
        self.copy::<f16, true>(offset, halves);
        halves.convert_to_f32_slice(as_singles(tile));
    }

    fn store(&self, offset: usize, tile: &mut [F]) {
        if !self.half {
            return self.copy::<F, false>(offset, tile);
        }
        let halves = &mut [f16::ZERO; TILE][..tile.len()];
        halves.convert_from_f32_slice(as_singles(tile));
        self.copy::<f16, false>(offset, halves);
    }

    /// Copies between a tile and the cells from `offset` on, which are `T`s.
    fn copy<T: Copy, const LOAD: bool>(&self, offset: usize, tile: &mut [T]) {
        self.layout.blocks(offset, tile.len(), |block, places| {
            // SAFETY: each address is that of a cell of the output.
            block.zip(&mut tile[places], |value, address| unsafe {
                if LOAD {
                    *value = address.cast::<T>().read_unaligned();
                } else {
                    address.cast::<T>().write_unaligned(*value);
                }
            });
        });
    }
}

fn as_singles<F: Float>(values: &mut [F]) -> &mut [f32] {
    assert_eq!(size_of::<F>(), 4);
    // SAFETY: `f32` is the one `Float` of that size.
    unsafe { &mut *(std::ptr::from_mut(values) as *mut [f32]) }
}
