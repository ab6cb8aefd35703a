//! Values keyed by id and step.

use crate::arrays::{self, Array, Kinds, Output, Request};
use crate::calls::{Object, Optional, detach_if_long, helper};
use crate::errors::{element, exception};
use crate::state::{Shared, word};
use gaussfill::{Float, Id, Keyed};
use numpy::ndarray::arr0;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

#[derive(Clone, Copy)]
pub enum Noise {
    Normal,
    Uniform,
}

pub fn draw<'py>(
    rng: &Shared,
    noise: Noise,
    [ids, step]: [&Object<'py>; 2],
    n: Optional,
    dtype: Optional,
    out: Optional<'_, 'py>,
) -> PyResult<Object<'py>> {
    let (py, step) = (ids.py(), word(step)?);
    let mut ids: Array = match ids.cast_exact() {
        Ok(array) if is_ready(array) => array.clone(),
        _ if ids.is_exact_instance_of::<PyInt>() => {
            arr0(word(ids)?).to_pyarray(py).as_untyped().clone()
        }
        _ => helper(py, "ids", (ids,))?.cast_into()?,
    };
    let mut request = Request::new(None, dtype, out, Kinds::Plain)?;
    // An `out` with one axis more than the ids gives the length of a row itself.
    let of_out = request.out_shape().filter(|shape| shape.len() == ids.ndim() + 1);
    let row_len = match n {
        Some(n) => Some(isize::try_from(word(n)?)?.unsigned_abs()),
        None => of_out.and_then(|shape| shape.last().copied()),
    };
    let shape: Vec<_> = ids.shape().iter().copied().chain(row_len).collect();
    request.shape = Some(shape).filter(|shape| out.is_some() || !shape.is_empty());
    let mut output = request.output(py, Vec::new)?;
    output.protect(&mut ids)?;

    let fill = match (output.dtype.is_single(), ids.dtype().itemsize()) {
        (true, 4) => fill::<f32, u32>,
        (true, _) => fill::<f32, u64>,
        (false, 4) => fill::<f64, u32>,
        (false, _) => fill::<f64, u64>,
    };
    fill(rng.without_words(|rng| rng.keyed(step)), noise, &ids, row_len.unwrap_or(1), &mut output)?;
    output.finish()
}

/// Whether these ids can be read as a slice of `u32` or `u64`, if none is negative.
fn is_ready(ids: &Array) -> bool {
    let dtype = ids.dtype();
    matches!((dtype.kind(), dtype.itemsize()), (b'i' | b'u', 4 | 8))
        && dtype.is_native_byteorder() == Some(true)
        && arrays::is_one_run(ids)
}

fn fill<F: Float, I>(
    keyed: Keyed,
    noise: Noise,
    array: &Array,
    row_len: usize,
    output: &mut Output,
) -> PyResult<()>
where
    I: Id + Copy + Default + Sync + Into<u64> + std::ops::BitOr<Output = I>,
{
    // SAFETY: the ids are integers of this width, and share no memory with the output.
    let ids = unsafe { arrays::as_slice::<I>(array) };
    let unused_bits = 64 - 8 * size_of::<I>();
    let signed = |id: I| (id.into() << unused_bits).cast_signed() >> unused_bits;
    if array.dtype().kind() == b'i'
        && signed(ids.iter().fold(I::default(), |any, &id| any | id)) < 0
        && let Some(at) = ids.iter().position(|&id| signed(id) < 0)
    {
        let (name, id) = (element("ids", array.shape(), array.shape(), at), signed(ids[at]));
        return Err(PyValueError::new_err(format!("{name} must not be negative, but is {id}")));
    }
    let mut cells = output.cells::<F>();
    detach_if_long(array.py(), cells.len, || {
        cells.overwrite(row_len, &mut |offset, out| {
            let ids = &ids[offset / row_len..][..out.len() / row_len];
            match noise {
                Noise::Normal => keyed.fill_normal_uninit(ids, out),
                Noise::Uniform => keyed.fill_uniform_uninit(ids, out),
            }
        })
    })
    .map_err(exception)
}
