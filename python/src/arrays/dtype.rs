//! The element types that a draw can write.

use crate::calls::{Object, call, text};
use half::f16;
use numpy::prelude::*;
use numpy::{Complex32, Complex64, PyArrayDescr, dtype};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

#[derive(Clone, Copy, PartialEq)]
pub enum Dtype {
    Float64,
    Float32,
    Float16,
    Complex128,
    Complex64,
}

/// Which of them a draw offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Kinds {
    /// `float64` and `float32`.
    Plain,
    All,
}

impl Dtype {
    pub fn of(descriptor: &Bound<'_, PyArrayDescr>) -> Option<Self> {
        let found = match descriptor.char() {
            b'd' => Self::Float64,
            b'f' => Self::Float32,
            b'e' => Self::Float16,
            b'D' => Self::Complex128,
            b'F' => Self::Complex64,
            _ => return None,
        };
        (descriptor.is_native_byteorder() == Some(true)).then_some(found)
    }

    /// Reads a `dtype` argument.
    pub fn named(name: &Object, kinds: Kinds) -> PyResult<Self> {
        static SCALAR_TYPES: PyOnceLock<[Py<PyType>; 2]> = PyOnceLock::new();
        let py = name.py();
        let [double, single] = SCALAR_TYPES.get_or_init(py, || {
            [dtype::<f64>(py), dtype::<f32>(py)].map(|of| of.typeobj().unbind())
        });
        if name.is(double) || name.is(single) {
            return Ok(if name.is(double) { Self::Float64 } else { Self::Float32 });
        }
        let descriptor = call(&py.get_type::<PyArrayDescr>(), (name,))?;
        Self::among(kinds, "dtype", descriptor.cast()?)
    }

    pub fn among(kinds: Kinds, what: &str, descriptor: &Bound<'_, PyArrayDescr>) -> PyResult<Self> {
        let choices = match (Self::of(descriptor), kinds) {
            (Some(found @ (Self::Float64 | Self::Float32)), _) | (Some(found), Kinds::All) => {
                return Ok(found);
            }
            (_, Kinds::Plain) => "float64 or float32",
            (_, Kinds::All) => "float64, float32, float16, complex128 or complex64",
        };
        let found = text(descriptor)?;
        Err(PyTypeError::new_err(format!("{what} must be {choices}, but is {found}")))
    }

    pub fn descriptor(self, py: Python<'_>) -> Bound<'_, PyArrayDescr> {
        match self {
            Self::Float64 => dtype::<f64>(py),
            Self::Float32 => dtype::<f32>(py),
            Self::Float16 => dtype::<f16>(py),
            Self::Complex128 => dtype::<Complex64>(py),
            Self::Complex64 => dtype::<Complex32>(py),
        }
    }

    /// Whether it is drawn in `f32`.
    pub fn is_single(self) -> bool {
        !matches!(self, Self::Float64 | Self::Complex128)
    }

    pub fn is_complex(self) -> bool {
        matches!(self, Self::Complex128 | Self::Complex64)
    }

    /// The bytes in one real number.
    pub fn part_size(self) -> usize {
        match self {
            Self::Float64 | Self::Complex128 => 8,
            Self::Float32 | Self::Complex64 => 4,
            Self::Float16 => 2,
        }
    }
}
