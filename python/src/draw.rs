//! NumPy's rules for `size`, `out` and broadcast parameters.

use crate::arrays::{self, Array, Real, numpy};
use crate::law::Law;
use crate::shared::Shared;
use gaussfill::Parameter;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

/// A parameter as the caller gave it.
pub enum Argument<'py> {
    Number(f64),
    Other(Bound<'py, PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for Argument<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
            object.extract().map(Self::Number)
        } else {
            Ok(Self::Other(object.to_owned()))
        }
    }
}

/// A parameter in the output's type.
enum Operand<'py, F> {
    Number(F),
    Array(Array<'py, F>),
}

impl<'py, F: Real> Operand<'py, F> {
    fn new(argument: Argument<'py>, out: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let object = match argument {
            Argument::Number(value) => return Self::number(value),
            Argument::Other(object) => object,
        };
        let array = arrays::from_numbers::<F>(&object)?;
        Ok(match out {
            _ if array.ndim() == 0 => Self::number(object.extract()?)?,
            // As in `rng.normal(x, 1.0, out=x)`.
            Some(out)
                if numpy(out.py())?
                    .call_method1("may_share_memory", (&array, out))?
                    .is_truthy()? =>
            {
                Self::Array(array.call_method0("copy")?.cast_into()?)
            }
            _ => Self::Array(array),
        })
    }

    fn number(value: f64) -> PyResult<Self> {
        if value.is_finite() && F::of(value).into().is_infinite() {
            return Err(PyValueError::new_err(format!("{value:e} is too large for float32")));
        }
        Ok(Self::Number(F::of(value)))
    }

    fn array(&self) -> Option<&Array<'py, F>> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }
}

/// The parameters for one run, given the arrays' slices for it.
fn parameters<'a, F: Real>(
    operands: &[Operand<'_, F>; 2],
    slices: &[&'a [F]],
) -> [Parameter<'a, F>; 2] {
    let mut slices = slices.iter().copied();
    operands.each_ref().map(|operand| match operand {
        Operand::Number(value) => Parameter::All(*value),
        Operand::Array(_) => Parameter::Each(slices.next().unwrap_or_default()),
    })
}

pub fn draw<'py, F: Real>(
    py: Python<'py>,
    rng: &Shared,
    law: Law,
    [first, second]: [Argument<'py>; 2],
    size: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let operands = [Operand::<F>::new(first, out)?, Operand::new(second, out)?];
    let inputs: Vec<_> = operands.iter().filter_map(Operand::array).collect();
    let refuse = |error| law.exception(error);
    let out = match (out, size, &inputs[..]) {
        (Some(out), ..) => arrays::output(size, out)?,
        (None, Some(size), _) => arrays::empty(size)?,
        (None, None, []) => {
            let mut value = [F::default()];
            let result = law.fill(&mut rng.lock(), parameters(&operands, &[]), &mut value);
            return result.map(|()| PyFloat::new(py, value[0].into()).into_any()).map_err(refuse);
        }
        (None, None, [first, .., last] | [first @ last]) => {
            arrays::empty(&numpy(py)?.call_method1("broadcast", (first, last))?.getattr("shape")?)?
        }
    };
    inputs.iter().try_for_each(|input| check_broadcast(input.shape(), out.shape()))?;

    // All of them first: once values are drawn, a refusal could not leave everything untouched.
    arrays::for_each_run(None, &inputs, |_, slices| {
        let [first, second] = parameters(&operands, slices);
        let len = slices.first().map_or(1, |slice| slice.len());
        (0..len).try_for_each(|i| law.check(first.at(i), second.at(i))).map_err(refuse)
    })?;

    let fill = |rng: &mut gaussfill::Generator| {
        arrays::for_each_run(Some(&out), &inputs, |run, slices| {
            let parameters = parameters(&operands, slices);
            arrays::detach_if_long(py, run.len(), || law.fill(rng, parameters, run)).map_err(refuse)
        })
    };
    if out.len() < arrays::LONG && arrays::are_one_run(Some(&out), &inputs) {
        fill(&mut rng.lock())?;
    } else {
        rng.reserve::<F>(law == Law::Uniform, out.len(), fill)?;
    }
    Ok(out.into_any())
}

fn check_broadcast(from: &[usize], to: &[usize]) -> PyResult<()> {
    let mut axes = from.iter().rev().zip(to.iter().rev());
    if from.len() <= to.len() && axes.all(|(from, to)| from == to || *from == 1) {
        return Ok(());
    }
    Err(PyValueError::new_err(format!(
        "a parameter of shape {from:?} does not broadcast to the output's shape {to:?}"
    )))
}
