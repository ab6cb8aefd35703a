//! The inverse of the normal distribution function.

use crate::arrays::{self, Array, Kinds, Output, Request};
use crate::calls::{Object, Optional, detach_if_long};
use crate::errors::{element, exception, room_for};
use gaussfill::{Backend, Error, Float};
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

/// Return the standard normal below which the share `p` lies, within 4 ULP.
///
/// 0 and 1 give infinities, and a `p` outside [0, 1] raises ValueError. float32 stays float32.
/// `out` may be `p` itself.
///
/// >>> gaussfill.inverse_cdf([0, 0.5, 0.975]).round(2)
/// array([-inf, 0.  , 1.96])
#[pyfunction]
#[pyo3(signature = (p, *, out=None))]
pub fn inverse_cdf<'py>(p: &Object<'py>, out: Optional<'_, 'py>) -> PyResult<Object<'py>> {
    let py = p.py();
    if let (Ok(number), None) = (p.cast::<PyFloat>(), out)
        && let mut value = [number.value()]
        && gaussfill::inverse_cdf_in_place(&mut value).is_ok()
    {
        return Ok(PyFloat::new(py, value[0]).into_any());
    }
    let (mut p, dtype) = arrays::packed_floats(p)?;
    let request = Request::with_dtype(Some(p.shape().into()), Some(dtype), out, Kinds::Plain)?;
    let mut output = request.output(py, Vec::new)?;
    let in_place = output.is_same_run(&p);
    if !in_place {
        output.protect(&mut p)?;
    }
    let invert = if dtype.is_single() { invert::<f32> } else { invert::<f64> };
    invert(&p, in_place, &mut output).map_err(|error| match error {
        Error::InvalidValue { name, index, value, requirement } => {
            let name = element(name, p.shape(), p.shape(), index.unwrap_or(0));
            PyValueError::new_err(format!("{name} must be {requirement}, but is {value:?}"))
        }
        _ => exception(error),
    })?;
    // As from a ufunc, one number comes as a NumPy scalar.
    if p.ndim() == 0 && out.is_none() { output.finish()?.get_item(()) } else { output.finish() }
}

fn invert<F: Float>(p: &Array, in_place: bool, output: &mut Output) -> Result<(), Error> {
    let (py, one_run) = (p.py(), arrays::is_one_run(output.array()));
    let mut cells = output.cells::<F>();
    let len = cells.len;
    if in_place {
        let invert = &mut |_, p: &mut [F]| gaussfill::inverse_cdf_in_place(p);
        return detach_if_long(py, len, || cells.update(invert));
    }
    // SAFETY: this is its type, and it shares no memory with the output.
    let p = unsafe { arrays::as_slice::<F>(p) };
    detach_if_long(py, len, || {
        if one_run {
            return cells.overwrite(1, &mut |_, z| Backend::best().inverse_cdf_uninit(p, z));
        }
        // A refusal must come before the first tile is written.
        let mut z = room_for(len)?;
        z.extend_from_slice(p);
        gaussfill::inverse_cdf_in_place(&mut z)?;
        cells.overwrite(1, &mut |offset, tile| {
            Ok(tile.iter_mut().zip(&z[offset..]).for_each(|(cell, &z)| _ = cell.write(z)))
        })
    })
}
