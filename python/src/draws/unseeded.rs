//! The free function.

use crate::arrays::{Kinds, Output};
use crate::calls::{Object, detach_if_long};
use crate::errors::exception;
use gaussfill::generic::Distribution;
use gaussfill::{Error, Float, Generator, Normal};
use pyo3::prelude::*;
use std::f64::consts::FRAC_1_SQRT_2;

/// Fill an array with standard normals, seeded by the operating system.
///
/// It takes whatever `out=` does. Each thread and each process gets other values.
///
/// >>> noise = np.zeros(3, np.float32)
/// >>> gaussfill.fill_normal(noise)
/// >>> bool(noise.all())
/// True
#[pyfunction]
pub fn fill_normal(array: &Object) -> PyResult<()> {
    let mut output = Output::given(array, None, Kinds::All)?;
    let fill = if output.dtype.is_single() { fill::<f32> } else { fill::<f64> };
    fill(array.py(), &mut output).map_err(exception)?;
    output.finish().map(drop)
}

fn fill<F: Float>(py: Python<'_>, output: &mut Output) -> Result<(), Error> {
    let (complex, mut cells) = (output.dtype.is_complex(), output.cells::<F>());
    detach_if_long(py, cells.len, || {
        if !complex {
            return cells.overwrite(1, &mut |_, out| Ok(gaussfill::fill_normal_uninit(out)));
        }
        let part = Normal::new(F::default(), F::rounded_from(FRAC_1_SQRT_2))?;
        let mut rng = Generator::from_os()?;
        cells.overwrite(1, &mut |_, out| Ok(part.fill_uninit(&mut rng, out)))
    })
}
