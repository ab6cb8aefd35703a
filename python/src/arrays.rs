//! NumPy arrays as slices.

use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_ALIGNED, NPY_ARRAY_WRITEABLE};
use numpy::prelude::*;
use numpy::{Element, PY_ARRAY_API, PyArrayDescr, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

/// From this many values on, other Python threads run during a fill.
pub const LONG: usize = 1 << 15;

pub type Array<'py, F> = Bound<'py, PyArrayDyn<F>>;

pub trait Real: gaussfill::Float + Element {
    fn of(value: f64) -> Self;
    fn next_up(self) -> Self;
}

impl Real for f64 {
    fn of(value: f64) -> Self {
        value
    }
    fn next_up(self) -> Self {
        self.next_up()
    }
}

impl Real for f32 {
    fn of(value: f64) -> Self {
        value as Self
    }
    fn next_up(self) -> Self {
        self.next_up()
    }
}

/// Calls a generic function with the float type that `dtype` names, or else that of `out`.
macro_rules! with_float {
    ($dtype:expr, $out:expr, $($function:ident)::+($($argument:expr),*)) => {
        if $crate::arrays::is_single($dtype, $out)? {
            $($function)::+::<f32>($($argument),*)
        } else {
            $($function)::+::<f64>($($argument),*)
        }
    };
}
pub(crate) use with_float;

pub fn is_single(
    dtype: Option<&Bound<'_, PyAny>>,
    out: Option<&Bound<'_, PyAny>>,
) -> PyResult<bool> {
    let dtype = match (dtype, out) {
        (Some(dtype), _) => PyArrayDescr::new(dtype.py(), dtype)?,
        (None, Some(out)) => return Ok(out.cast::<PyUntypedArray>()?.dtype().itemsize() == 4),
        (None, None) => return Ok(false),
    };
    match (dtype.char(), dtype.is_native_byteorder()) {
        (code @ (b'f' | b'd'), Some(true)) => Ok(code == b'f'),
        _ => Err(PyTypeError::new_err(format!("dtype must be float64 or float32, but is {dtype}"))),
    }
}

pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// `numpy.empty`, which brings NumPy's rules for sizes and its errors for impossible ones.
pub fn empty<'py, F: Real>(shape: &Bound<'py, PyAny>) -> PyResult<Array<'py, F>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = shape.py();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, F::get_dtype(py)))?.cast_into()?)
}

/// The caller's array, if it can be written and has any `shape` asked for.
pub fn output<'py, F: Real>(
    shape: Option<&Bound<'py, PyAny>>,
    out: &Bound<'py, PyAny>,
) -> PyResult<Array<'py, F>> {
    let out = writable::<F>(out)?;
    match shape.map(dimensions).transpose()? {
        Some(shape) if shape != out.shape() => Err(PyValueError::new_err(format!(
            "out must have shape {shape:?}, but has shape {:?}",
            out.shape()
        ))),
        _ => Ok(out),
    }
}

/// The shape that a `size` means, from an array whose elements take no memory.
pub fn dimensions(size: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    let no_fields = PyList::empty(size.py());
    numpy(size.py())?.call_method1("empty", (size, no_fields))?.getattr("shape")?.extract()
}

/// Reads numbers as NumPy's generators do, and rounds them to `F`.
pub fn from_numbers<'py, F: Real>(numbers: &Bound<'py, PyAny>) -> PyResult<Array<'py, F>> {
    let py = numbers.py();
    // SAFETY: the call takes over the descriptor, and returns a new reference or null with an error set.
    let doubles = unsafe {
        let (dtype, no_context) = (f64::get_dtype(py).into_dtype_ptr(), std::ptr::null_mut());
        let array = PY_ARRAY_API.PyArray_FromAny(
            py,
            numbers.as_ptr(),
            dtype,
            0,
            0,
            NPY_ARRAY_ALIGNED,
            no_context,
        );
        Bound::from_owned_ptr_or_err(py, array)?
    };
    Ok(if size_of::<F>() == 8 {
        doubles
    } else {
        doubles.call_method1("astype", (F::get_dtype(py),))?
    }
    .cast_into()?)
}

pub fn writable<'py, F: Real>(array: &Bound<'py, PyAny>) -> PyResult<Array<'py, F>> {
    let untyped = array.cast::<PyUntypedArray>()?;
    // SAFETY: the cast above checked that this is a live array.
    let flags = unsafe { (*_PyArray_GET_ITEM_DATA(untyped.as_array_ptr())).flags };
    let fault = if flags & NPY_ARRAY_WRITEABLE == 0 {
        "is read-only"
    } else if !untyped.is_contiguous() && may_overlap_itself(untyped) {
        "has elements that share memory"
    } else if let Ok(typed) = array.cast() {
        return Ok(typed.clone());
    } else if untyped.dtype().is_native_byteorder() == Some(false) {
        "is not in this machine's byte order"
    } else {
        let (expected, found) = (F::get_dtype(array.py()), untyped.dtype());
        return Err(PyTypeError::new_err(format!(
            "the output array must hold {expected}, but holds {found}"
        )));
    };
    Err(PyValueError::new_err(format!("the output array {fault}")))
}

/// False for every array made by slicing, reshaping or transposing.
fn may_overlap_itself(array: &Bound<'_, PyUntypedArray>) -> bool {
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

/// Whether these arrays are each one slice, of the same shape.
pub fn are_one_run<F: Real>(out: Option<&Array<'_, F>>, inputs: &[&Array<'_, F>]) -> bool {
    let mut all = out.into_iter().chain(inputs.iter().copied());
    let shape = all.clone().next().map(|first| first.shape());
    all.all(|array| array.is_c_contiguous() && array.is_aligned() && Some(array.shape()) == shape)
}

/// Passes the arrays to `visit` in C order, as runs of matching slices. Inputs are broadcast, and
/// none may share memory with `out`. Any buffers are of a fixed size.
pub fn for_each_run<'py, F: Real>(
    out: Option<&Array<'py, F>>,
    inputs: &[&Array<'py, F>],
    mut visit: impl FnMut(&mut [F], &[&[F]]) -> PyResult<()>,
) -> PyResult<()> {
    let mut visit_run = |out: Option<&Array<'py, F>>, inputs: &[&Array<'py, F>]| {
        let mut slices: [&[F]; 2] = [&[]; 2];
        for (slice, input) in slices.iter_mut().zip(inputs) {
            // SAFETY: the call checks the layout, and no input shares memory with `out`. As in
            // NumPy itself, the user's other threads must leave the arrays alone meanwhile.
            *slice = unsafe { input.as_slice()? };
        }
        // SAFETY: as above; and `out` is new or has passed `writable`.
        let out = out.map(|out| unsafe { out.as_slice_mut() }).transpose()?;
        visit(out.unwrap_or_default(), &slices[..inputs.len()])
    };
    let Some(first) = out.or(inputs.first().copied()) else { return visit_run(None, &[]) };
    if are_one_run(out, inputs) {
        return visit_run(out, inputs);
    }

    let py = first.py();
    let operands: Vec<_> = out.into_iter().chain(inputs.iter().copied()).collect();
    let access = out.map(|_| "readwrite").into_iter().chain(inputs.iter().map(|_| "readonly"));
    let access =
        PyList::new(py, access.map(|mode| (mode, "contig", "aligned")).collect::<Vec<_>>())?;
    let (flags, unset) = (("external_loop", "buffered", "zerosize_ok"), py.None());
    let arguments = (operands, flags, access, &unset, "C", "safe", &unset, &unset, 2 * LONG);
    let iterator = numpy(py)?.call_method1("nditer", arguments)?;
    let result = iterator.try_iter()?.try_for_each(|run| {
        let run = run?;
        let arrays: Vec<Array<F>> =
            if run.is_instance_of::<PyTuple>() { run.extract()? } else { vec![run.cast_into()?] };
        let arrays: Vec<_> = arrays.iter().collect();
        visit_run(out.map(|_| arrays[0]), &arrays[arrays.len() - inputs.len()..])
    });
    iterator.call_method0("close").and(result)
}

pub fn detach_if_long<T: Send>(py: Python<'_>, len: usize, work: impl FnOnce() -> T + Send) -> T {
    if len < LONG { work() } else { py.detach(work) }
}
