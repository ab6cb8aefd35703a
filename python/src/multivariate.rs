//! NumPy's rules for `multivariate_normal`.

use crate::arrays::{self, Real, detach_if_long, numpy};
use crate::law::value_error;
use crate::shared::Shared;
use gaussfill::MultivariateNormal;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn draw<'py, F: Real>(
    rng: &Shared,
    mean: &Bound<'py, PyAny>,
    cov: &Bound<'py, PyAny>,
    tolerance: f64,
    size: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = mean.py();
    let (mean, cov) = (arrays::from_numbers::<F>(mean)?, arrays::from_numbers::<F>(cov)?);
    let dimension = mean.len();
    if mean.ndim() != 1 || cov.shape() != [dimension; 2] {
        let (mean, cov) = (mean.shape(), cov.shape());
        return Err(PyValueError::new_err(format!(
            "mean must have shape [n] and cov shape [n, n], but they have shapes {mean:?} and {cov:?}"
        )));
    }
    let mut shape = match (size, out) {
        (Some(size), _) => arrays::dimensions(size)?,
        (None, Some(out)) => {
            arrays::writable::<F>(out)?.shape().split_last().map_or(vec![], |(_, rest)| rest.into())
        }
        (None, None) => vec![],
    };
    shape.push(dimension);
    let shape = shape.into_pyobject(py)?;
    let out = match out {
        Some(out) => arrays::output::<F>(Some(&shape), out)?,
        None => arrays::empty(&shape)?,
    };

    let flat = |array: &arrays::Array<'py, F>| -> PyResult<Vec<F>> {
        Ok(array.call_method0("copy")?.cast_into::<numpy::PyArrayDyn<F>>()?.to_vec()?)
    };
    let (mean, cov) = (flat(&mean)?, flat(&cov)?);
    let distribution = detach_if_long(py, cov.len(), || {
        MultivariateNormal::with_tolerance(&mean, &cov, tolerance)
    })
    .map_err(value_error)?;

    // NumPy's runs could end inside a vector, so any other layout is filled through a copy.
    let whole =
        if arrays::are_one_run(Some(&out), &[]) { out.clone() } else { arrays::empty(&shape)? };
    rng.reserve::<F>(false, out.len(), |rng| {
        arrays::for_each_run(Some(&whole), &[], |run, _| {
            detach_if_long(py, run.len(), || distribution.fill(rng, run)).map_err(value_error)
        })
    })?;
    if !whole.is(&out) {
        numpy(py)?.call_method1("copyto", (&out, whole))?;
    }
    Ok(out.into_any())
}
