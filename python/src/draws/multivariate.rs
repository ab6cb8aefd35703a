//! NumPy's rules for `multivariate_normal`.

use crate::arrays::{self, Dtype, Kinds, Output, Request};
use crate::calls::{LONG, Object, Optional, detach_if_long, helper};
use crate::errors::{exception, room_for};
use crate::state::Shared;
use gaussfill::generic::Distribution;
use gaussfill::{CovarianceError, Float, Generator, MultivariateNormal, Normal};
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// A mean and a covariance that are each one run, and how to judge the covariance.
pub struct Multivariate<'a, 'py> {
    mean: (arrays::Array<'py>, Dtype),
    cov: (arrays::Array<'py>, Dtype),
    check_valid: &'a str,
    tol: f64,
}

impl<'a, 'py> Multivariate<'a, 'py> {
    pub fn new(
        mean: &Object<'py>,
        cov: &Object<'py>,
        check_valid: &'a str,
        tol: f64,
    ) -> PyResult<Self> {
        let py = mean.py();
        let read = |numbers| arrays::packed_floats(numbers);
        let (mean, cov) = read(mean).and_then(|mean| Ok((mean, read(cov)?))).or_else(|error| {
            let complex = helper(py, "any_complex", (mean, cov))?.is_truthy()?;
            Err(if complex {
                PyTypeError::new_err("mean and cov must not be complex")
            } else {
                error
            })
        })?;
        let shapes = (mean.0.shape(), cov.0.shape());
        if shapes.0.len() != 1 || shapes.1 != [mean.0.len(); 2] {
            return Err(PyValueError::new_err(format!(
                "mean must have shape [n] and cov shape [n, n], but they have shapes {:?} and {:?}",
                shapes.0, shapes.1
            )));
        }
        Ok(Self { mean, cov, check_valid, tol })
    }

    pub fn draw(
        &self,
        rng: &Shared,
        size: Optional,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let mut request = Request::new(size, dtype, out, Kinds::Plain)?;
        request.end_with(self.mean.0.len());
        let mut output = request.output(self.mean.0.py(), Vec::new)?;
        let fill = if output.dtype.is_single() { Self::fill::<f32> } else { Self::fill::<f64> };
        fill(self, rng, &mut output)?;
        output.finish()
    }

    fn fill<F: Float>(&self, rng: &Shared, output: &mut Output) -> PyResult<()> {
        let (py, dimension) = (self.mean.0.py(), self.mean.0.len());
        let distribution = match self.cov.1 {
            Dtype::Float32 => self.factor::<F, f32>()?,
            _ => self.factor::<F, f64>()?,
        };
        let mut cells = output.cells::<F>();
        let (len, places) = (cells.len, Normal::<F>::PLACES);
        let fill = |rng: &mut Generator| {
            cells.overwrite(dimension, &mut |_, out| distribution.fill_uninit(rng, out))
        };
        if len.saturating_mul(dimension) < LONG {
            rng.fill::<F>(py, places, len, fill)
        } else {
            rng.fill_detached::<F>(py, places, len, fill)
        }
    }

    /// `C` is the covariance's own type.
    fn factor<F: Float, C: Float>(&self) -> PyResult<MultivariateNormal<F>> {
        let (py, tol, repair) = (self.mean.0.py(), self.tol, self.check_valid == "ignore");
        let mut mean = room_for(self.mean.0.len()).map_err(exception)?;
        // SAFETY: these are the arrays' types, and the output is written only after this returns.
        let cov = unsafe {
            match self.mean.1 {
                Dtype::Float32 => mean.extend(rounded::<f32, F>(arrays::as_slice(&self.mean.0))),
                _ => mean.extend(rounded::<f64, F>(arrays::as_slice(&self.mean.0))),
            }
            arrays::as_slice::<C>(&self.cov.0)
        };
        let distribution = detach_if_long(py, cov.len(), || match repair {
            true => MultivariateNormal::repaired(&mean, cov, tol).map_err(exception),
            false => MultivariateNormal::from_covariance(&mean, cov, tol).map_err(refusal),
        })?;
        let off_by = distribution.discrepancy();
        if off_by > tol && !repair {
            // It opens with NumPy's words, which programs filter by.
            let message = format!(
                "covariance is not symmetric positive-semidefinite. It is off by {off_by:?}, which \
                 rounding explains, but which is more than tol={tol:?}"
            );
            if self.check_valid == "raise" {
                return Err(PyValueError::new_err(message));
            }
            helper(py, "warn", (message,))?;
        }
        Ok(distribution)
    }
}

fn rounded<From: Float, To: Float>(values: &[From]) -> impl Iterator<Item = To> {
    values.iter().map(|&value| To::rounded_from(value.into()))
}

fn refusal(CovarianceError { cause, off_by, .. }: CovarianceError) -> PyErr {
    let Some(off_by) = off_by else { return exception(cause) };
    PyValueError::new_err(format!(
        "{cause}. It is off by {off_by:?}: tol={off_by:?} accepts it, and check_valid=\"ignore\" \
         repairs it and keeps its variances"
    ))
}

pub fn check_choice(name: &str, value: &str, choices: [&str; 3]) -> PyResult<()> {
    if choices.contains(&value) {
        return Ok(());
    }
    Err(PyValueError::new_err(format!("{name} must be one of {choices:?}, but is {value:?}")))
}
