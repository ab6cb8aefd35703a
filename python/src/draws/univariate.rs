//! Any of the library's distributions, under NumPy's rules for parameters and results.

use crate::arrays::{Argument, Broadcast, Dtype, Operand, Output, Request};
use crate::calls::{Object, detach_if_long};
use crate::errors::{element, exception};
use crate::state::Shared;
use gaussfill::generic::{Distribution, Each};
use gaussfill::{Error, Float, Generator, Normal, Requirement};
use numpy::prelude::*;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyFloat;

/// The distribution, if the parameters are valid numbers. Any others take the long way, by `Draw`.
#[inline(always)]
pub fn of_numbers<F: Float, D: Distribution<F, N>, const N: usize>(
    arguments: &[Argument; N],
) -> Option<D> {
    let mut numbers = [F::default(); N];
    for (number, argument) in numbers.iter_mut().zip(arguments) {
        let Argument::Number(value) = argument else { return None };
        *number = F::rounded_from(*value);
    }
    D::from_parameters(numbers).ok()
}

#[inline(always)]
pub fn sample<'py, F: Float, D: Distribution<F, N>, const N: usize>(
    py: Python<'py>,
    rng: &Shared,
    distribution: D,
) -> PyResult<Object<'py>> {
    let value = rng.with::<F, _>(py, D::PLACES, |rng| distribution.sample(rng))?;
    Ok(PyFloat::new(py, value.into()).into_any())
}

/// Any call whose dtype is drawn in `F`. `names` are Python's for the parameters.
#[inline(never)]
pub fn draw<'py, F: Float, D: Distribution<F, N>, const N: usize>(
    py: Python<'py>,
    rng: &Shared,
    names: &'static [&'static str; N],
    arguments: &[Argument<'py>; N],
    request: Request<'py>,
) -> PyResult<Object<'py>> {
    let same = of_numbers::<F, D, N>(arguments).filter(|_| !request.dtype.is_complex());
    let Some(distribution) = same else {
        return Draw::new(py, names, arguments, request)?.run::<F, D, false>(py, rng);
    };
    if request.is_scalar() && request.dtype != Dtype::Float16 {
        return sample(py, rng, distribution);
    }
    let mut output = request.output(py, Vec::new)?;
    let mut cells = output.cells::<F>();
    rng.fill::<F>(py, D::PLACES, cells.len, |rng| {
        cells.overwrite(1, &mut |_, out| Ok(distribution.fill_uninit(rng, out)))
    })?;
    output.finish()
}

/// Adds normal noise to the request's `out`.
pub fn add<'py, F: Float>(
    py: Python<'py>,
    rng: &Shared,
    scale: Argument<'py>,
    request: Request<'py>,
) -> PyResult<Object<'py>> {
    let arguments = [Argument::Number(0.0), scale];
    let same = of_numbers::<F, Normal<F>, _>(&arguments).filter(|_| !request.dtype.is_complex());
    let Some(noise) = same else {
        let draw = Draw::new(py, &["loc", "scale"], &arguments, request)?;
        return draw.run::<F, Normal<F>, true>(py, rng);
    };
    let mut output = request.output(py, Vec::new)?;
    let mut cells = output.cells::<F>();
    rng.fill::<F>(py, Normal::<F>::PLACES, cells.len, |rng| {
        cells.update(&mut |_, signal| Ok(noise.add_to(rng, signal)))
    })?;
    output.finish()
}

/// A call whose parameters fit its output.
struct Draw<'py, const N: usize> {
    names: &'static [&'static str; N],
    operands: [Operand<'py>; N],
    output: Output<'py>,
}

impl<'py, const N: usize> Draw<'py, N> {
    fn new(
        py: Python<'py>,
        names: &'static [&'static str; N],
        arguments: &[Argument<'py>; N],
        request: Request<'py>,
    ) -> PyResult<Self> {
        let mut operands = [const { Operand::Number(0.0) }; N];
        for (index, (operand, argument)) in operands.iter_mut().zip(arguments).enumerate() {
            let complex = index == 0 && request.dtype.is_complex();
            *operand =
                if complex { Operand::complex(py, argument)? } else { Operand::real(argument)? };
        }
        let output = request.output(py, || joint_shape(&operands))?;
        for (operand, name) in operands.iter_mut().zip(names) {
            if let Operand::Array(array, _) = operand {
                check_broadcast(name, array.shape(), output.shape())?;
                output.protect(array)?;
            }
        }
        Ok(Self { names, operands, output })
    }

    /// Writes the values to the output, or with `ADD` adds them.
    #[inline(never)]
    fn run<F: Float, D: Distribution<F, N>, const ADD: bool>(
        mut self,
        py: Python<'py>,
        rng: &Shared,
    ) -> PyResult<Object<'py>> {
        // An empty output still has its parameters checked.
        let joint = self.output.array().is_empty().then(|| joint_shape(&self.operands));
        let shape = joint.as_deref().unwrap_or(self.output.shape());
        let complex = self.output.dtype.is_complex();
        // SAFETY: `new` has checked the shapes and copied what shares memory with the output. The
        // columns are asked for `len` cells, and go before `self` does.
        let columns = self
            .operands
            .each_ref()
            .map(|from| unsafe { Broadcast::<F>::new(from, shape, complex) });
        let len = shape.iter().product::<usize>() << usize::from(complex);

        let check = |offset: usize, len: usize| {
            Each::<F, D, _, N>::new(columns.each_ref().map(|all| all.starting_at(offset)), len)
        };
        let varying = self.operands.iter().any(|operand| matches!(operand, Operand::Array(..)));
        let whole = detach_if_long(py, if varying { len } else { 0 }, || check(0, len))
            .map_err(|error| self.refusal(error, D::NAMES, &columns, shape))?;

        let mut cells = self.output.cells::<F>();
        // A tile of an output that is not one slice needs an `Each` of its own length.
        let run = |offset, run_len| if run_len == len { Ok(whole) } else { check(offset, run_len) };
        rng.fill::<F>(py, D::PLACES, cells.len, |rng: &mut Generator| {
            if ADD {
                cells.update(&mut |at, signal| Ok(run(at, signal.len())?.add_to(rng, signal)))
            } else {
                cells.overwrite(1, &mut |at, out| Ok(run(at, out.len())?.fill_uninit(rng, out)))
            }
        })?;
        self.output.finish()
    }

    /// The library's error, in the caller's own names, indices and numbers.
    #[cold]
    fn refusal<F: Float>(
        &self,
        error: Error,
        library_names: [&str; N],
        columns: &[Broadcast<F>; N],
        shape: &[usize],
    ) -> PyErr {
        let Error::InvalidValue { name, index, value, requirement } = error else {
            return exception(error);
        };
        let at = index.unwrap_or(0) >> usize::from(self.output.dtype.is_complex());
        let of_both_bounds =
            matches!(requirement, Requirement::AboveLow | Requirement::NotBelowLow);
        let message = match library_names.iter().position(|&known| known == name) {
            Some(which) if !of_both_bounds => {
                let name = element(self.names[which], self.operands[which].shape(), shape, at);
                let given = columns[which].given(index.unwrap_or(0));
                let message = format!("{name} must be {requirement}, but is {given:?}");
                if given.is_normal() && !value.is_normal() {
                    return PyValueError::new_err(format!(
                        "{message}, which is {value:?} in float32"
                    ));
                }
                message
            }
            _ => {
                let place = index.map(|_| element(" at index ", shape, shape, at));
                format!(
                    "{name} must be {requirement}, but is {value:?}{}",
                    place.unwrap_or_default()
                )
            }
        };
        // As NumPy's `uniform` does.
        if self.names[..] == ["low", "high"] && requirement == Requirement::Finite {
            return PyOverflowError::new_err(message);
        }
        PyValueError::new_err(message)
    }
}

/// The shape that the operands broadcast to, if they do.
fn joint_shape(operands: &[Operand]) -> Vec<usize> {
    let rank = operands.iter().map(|operand| operand.shape().len()).max().unwrap_or(0);
    let mut joint = vec![1; rank];
    for operand in operands {
        let axes = joint.iter_mut().rev().zip(operand.shape().iter().rev());
        axes.filter(|(joint, _)| **joint == 1).for_each(|(joint, &len)| *joint = len);
    }
    joint
}

fn check_broadcast(name: &str, from: &[usize], to: &[usize]) -> PyResult<()> {
    let mut axes = from.iter().rev().zip(to.iter().rev());
    if from.len() <= to.len() && axes.all(|(from, to)| from == to || *from == 1) {
        return Ok(());
    }
    Err(PyValueError::new_err(format!(
        "{name} has shape {from:?}, which does not broadcast to the output's shape {to:?}"
    )))
}
