//! The distributions with two parameters, under NumPy's names and exceptions.

use crate::arrays::Real;
use gaussfill::{Error, Generator, LogNormal, Normal, Parameter, Requirement, Uniform};
use pyo3::PyErr;
use pyo3::exceptions::{PyOverflowError, PyValueError};

#[derive(Clone, Copy, PartialEq)]
pub enum Law {
    Normal,
    /// Adds to the output.
    Noise,
    LogNormal,
    Uniform,
}

impl Law {
    #[inline]
    pub fn check<F: Real>(self, first: F, second: F) -> Result<(), Error> {
        match self {
            Self::Uniform => Uniform::new(first, above(first, second)).map(drop),
            _ => Normal::new(first, second).map(drop),
        }
    }

    pub fn fill<F: Real>(
        self,
        rng: &mut Generator,
        parameters: [Parameter<'_, F>; 2],
        out: &mut [F],
    ) -> Result<(), Error> {
        use Parameter::{All, Each};
        match (self, parameters) {
            (Self::Normal, [All(mean), All(scale)]) => Normal::new(mean, scale)?.fill(rng, out),
            (Self::Normal, [mean, scale]) => Normal::fill_each(rng, mean, scale, out)?,
            (Self::Noise, [All(mean), All(scale)]) => Normal::new(mean, scale)?.add_to(rng, out),
            (Self::Noise, [mean, scale]) => Normal::add_each(rng, mean, scale, out)?,
            (Self::LogNormal, [All(mean), All(sigma)]) => {
                LogNormal::new(mean, sigma)?.fill(rng, out)
            }
            (Self::LogNormal, [mean, sigma]) => LogNormal::fill_each(rng, mean, sigma, out)?,
            (Self::Uniform, [All(low), All(high)]) => {
                Uniform::new(low, above(low, high))?.fill(rng, out)
            }
            (Self::Uniform, [low, high]) => {
                const TILE: usize = 512;
                let (mut lows, mut highs) = ([F::default(); TILE], [F::default(); TILE]);
                for (start, out) in (0..).step_by(TILE).zip(out.chunks_mut(TILE)) {
                    for i in 0..out.len() {
                        lows[i] = low.at(start + i);
                        highs[i] = above(lows[i], high.at(start + i));
                    }
                    Uniform::fill_each(
                        rng,
                        Each(&lows[..out.len()]),
                        Each(&highs[..out.len()]),
                        out,
                    )?;
                }
            }
        }
        Ok(())
    }

    pub fn exception(self, mut error: Error) -> PyErr {
        if let Error::InvalidValue { name, requirement, .. } = &mut error {
            *name = match (self, *name) {
                (Self::Uniform, _) if *requirement == Requirement::Finite => {
                    return PyOverflowError::new_err(error.to_string());
                }
                (Self::Normal, "mean") => "loc",
                (Self::LogNormal, "std_dev") => "sigma",
                (_, "std_dev") => "scale",
                (_, name) => name,
            };
        }
        value_error(error)
    }
}

/// NumPy allows equal bounds, and gives that value. So does the range that holds only it.
#[inline]
fn above<F: Real>(low: F, high: F) -> F {
    if low == high { high.next_up() } else { high }
}

pub fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
