//! The `Generator` class. The doc comments become its docstrings.

use crate::arrays::with_float;
use crate::draw::{Argument, Argument::Number, draw};
use crate::law::{Law, value_error};
use crate::multivariate;
use crate::shared::Shared;
use gaussfill::{Backend, Threads};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Object<'py> = Bound<'py, PyAny>;
type Optional<'a, 'py> = Option<&'a Object<'py>>;
/// What a pickle holds: the checkpoint, the spawn count, `parallel`, and any chosen backend.
type State = (Vec<u8>, u64, bool, Option<String>);

/// A seeded source of normals and uniforms, with the methods of `numpy.random.Generator`.
///
/// `parallel=False` keeps large fills on the calling thread, and `backend` picks a name from
/// `backends()`. Neither changes a value. Threads may share a generator. It is not for secrets.
#[pyclass(frozen, module = "gaussfill")]
pub struct Generator {
    rng: Shared,
    spawned: AtomicU64,
}

impl From<gaussfill::Generator> for Generator {
    fn from(rng: gaussfill::Generator) -> Self {
        Self { rng: Shared::new(rng), spawned: 0.into() }
    }
}

fn configured(
    mut rng: gaussfill::Generator,
    parallel: bool,
    backend: Option<Backend>,
) -> gaussfill::Generator {
    rng.set_threads(if parallel { Threads::Auto } else { Threads::Single });
    rng.set_backend(backend.unwrap_or_else(Backend::best));
    rng
}

#[pymethods]
impl Generator {
    #[new]
    #[pyo3(signature = (seed=None, *, parallel=true, backend=None))]
    fn new(
        py: Python<'_>,
        seed: Optional,
        parallel: bool,
        backend: Option<&str>,
    ) -> PyResult<Self> {
        let key = py.import("gaussfill._seeding")?.call_method1("key", (seed,))?.extract()?;
        let backend = backend.map(str::parse).transpose().map_err(value_error)?;
        Ok(configured(gaussfill::Generator::from_key(key), parallel, backend).into())
    }

    /// Draw standard normals: one float, an array of shape `size`, or into `out`.
    #[pyo3(signature = (size=None, dtype=None, out=None))]
    fn standard_normal<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        self.normal(py, Number(0.0), Number(1.0), size, dtype, out)
    }

    /// Draw uniforms in [0, 1): one float, an array of shape `size`, or into `out`.
    #[pyo3(signature = (size=None, dtype=None, out=None))]
    fn random<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        self.uniform(py, Number(0.0), Number(1.0), size, dtype, out)
    }

    /// Draw normals with mean `loc` (default 0) and standard deviation `scale` (default 1).
    #[pyo3(signature = (loc=Number(0.0), scale=Number(1.0), size=None, *, dtype=None, out=None))]
    fn normal<'py>(
        &self,
        py: Python<'py>,
        loc: Argument<'py>,
        scale: Argument<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        with_float!(dtype, out, draw(py, &self.rng, Law::Normal, [loc, scale], size, out))
    }

    /// Draw uniforms in [low, high), by default [0, 1). Equal bounds give that value.
    #[pyo3(signature = (low=Number(0.0), high=Number(1.0), size=None, *, dtype=None, out=None))]
    fn uniform<'py>(
        &self,
        py: Python<'py>,
        low: Argument<'py>,
        high: Argument<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        with_float!(dtype, out, draw(py, &self.rng, Law::Uniform, [low, high], size, out))
    }

    /// Draw exp(x), where x is normal with this `mean` (default 0) and `sigma` (default 1).
    #[pyo3(signature = (mean=Number(0.0), sigma=Number(1.0), size=None, *, dtype=None, out=None))]
    fn lognormal<'py>(
        &self,
        py: Python<'py>,
        mean: Argument<'py>,
        sigma: Argument<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        with_float!(dtype, out, draw(py, &self.rng, Law::LogNormal, [mean, sigma], size, out))
    }

    /// Draw normal vectors, in an array of shape `size + (len(mean),)`. `cov` may be singular.
    ///
    /// A `cov` that is asymmetric or indefinite by more than rounding or `tol` raises ValueError,
    /// unless `check_valid` is "ignore". `method` has no effect.
    #[pyo3(signature = (mean, cov, size=None, check_valid="warn", tol=1e-8, *, method="svd", dtype=None, out=None))]
    #[expect(clippy::too_many_arguments, reason = "NumPy's signature")]
    fn multivariate_normal<'py>(
        &self,
        mean: &Object<'py>,
        cov: &Object<'py>,
        size: Optional<'_, 'py>,
        check_valid: &str,
        tol: f64,
        method: &str,
        dtype: Optional,
        out: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let tolerance = if check_valid == "ignore" { f64::MAX } else { tol };
        check_choice("check_valid", check_valid, ["warn", "raise", "ignore"])?;
        check_choice("method", method, ["svd", "eigh", "cholesky"])?;
        with_float!(dtype, out, multivariate::draw(&self.rng, mean, cov, tolerance, size, out))
    }

    /// Add normal noise with standard deviation `scale` (default 1) to an array, in place.
    #[pyo3(signature = (array, scale=Number(1.0)))]
    fn add_normal<'py>(&self, array: &Object<'py>, scale: Argument<'py>) -> PyResult<()> {
        let (py, out) = (array.py(), Some(array));
        with_float!(None, out, draw(py, &self.rng, Law::Noise, [Number(0.0), scale], None, out))
            .map(drop)
    }

    /// Return an independent child: the same id always gives the same child, whatever has been drawn.
    fn stream(&self, #[pyo3(from_py_with = word)] id: u64) -> Self {
        self.rng.lock().stream(id).into()
    }

    /// Return `n_children` new independent children. None of them is one that `stream` gives.
    fn spawn(&self, n_children: usize) -> PyResult<Vec<Self>> {
        let mut children = Vec::new();
        children
            .try_reserve(n_children)
            .map_err(|_| PyMemoryError::new_err(format!("cannot hold {n_children} generators")))?;
        let (first, parent) = (self.spawned.fetch_add(n_children as u64, Relaxed), self.rng.lock());
        children
            .extend((0..n_children as u64).map(|index| parent.spawned(first.wrapping_add(index))));
        Ok(children.into_iter().map(Self::from).collect())
    }

    /// Move to the normal with this index, in constant time. Each dtype has its own sequence.
    #[pyo3(signature = (index, dtype=None))]
    fn seek_normal(
        &self,
        #[pyo3(from_py_with = word)] index: u64,
        dtype: Optional,
    ) -> PyResult<()> {
        with_float!(dtype, None, gaussfill::Generator::seek_normal(&mut self.rng.lock(), index));
        Ok(())
    }

    /// Move to the uniform with this index, in constant time. Each dtype has its own sequence.
    #[pyo3(signature = (index, dtype=None))]
    fn seek_uniform(
        &self,
        #[pyo3(from_py_with = word)] index: u64,
        dtype: Optional,
    ) -> PyResult<()> {
        with_float!(dtype, None, gaussfill::Generator::seek_uniform(&mut self.rng.lock(), index));
        Ok(())
    }

    /// Return the index of the next normal.
    #[pyo3(signature = (dtype=None))]
    fn normal_position(&self, dtype: Optional) -> PyResult<u64> {
        Ok(with_float!(dtype, None, gaussfill::Generator::normal_position(&self.rng.lock())))
    }

    /// Return the index of the next uniform.
    #[pyo3(signature = (dtype=None))]
    fn uniform_position(&self, dtype: Optional) -> PyResult<u64> {
        Ok(with_float!(dtype, None, gaussfill::Generator::uniform_position(&self.rng.lock())))
    }

    /// Return a checkpoint that Rust and C can load too. Unlike a pickle it has no spawn count.
    fn to_bytes(&self) -> Vec<u8> {
        self.rng.lock().to_bytes().into()
    }

    /// Restore a checkpoint.
    #[staticmethod]
    fn from_bytes(checkpoint: Vec<u8>) -> PyResult<Self> {
        gaussfill::Generator::from_bytes(&checkpoint).map(Self::from).map_err(value_error)
    }

    /// The name of the instruction set in use.
    #[getter]
    fn backend(&self) -> &'static str {
        self.rng.lock().backend().name()
    }

    /// Whether large fills use all cores.
    #[getter]
    fn parallel(&self) -> bool {
        self.rng.lock().threads() != Threads::Single
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,), State) {
        let chosen = Some(self.backend()).filter(|&name| name != Backend::best().name());
        let state =
            (self.to_bytes(), self.spawned.load(Relaxed), self.parallel(), chosen.map(Into::into));
        (py.get_type::<Self>(), (0,), state)
    }

    fn __setstate__(&self, state: State) -> PyResult<()> {
        let (checkpoint, spawned, parallel, backend) = state;
        let rng = gaussfill::Generator::from_bytes(&checkpoint).map_err(value_error)?;
        // A pickle must open on a machine that lacks its backend.
        **self.rng.lock() = configured(rng, parallel, backend.and_then(|name| name.parse().ok()));
        self.spawned.store(spawned, Relaxed);
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<gaussfill.Generator on {}>", self.backend())
    }
}

fn word(number: &Object) -> PyResult<u64> {
    number.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(number.py()) {
            PyValueError::new_err(format!(
                "expected an integer from 0 to 2**64 - 1, but got {number}"
            ))
        } else {
            error
        }
    })
}

fn check_choice(name: &str, value: &str, choices: [&str; 3]) -> PyResult<()> {
    if choices.contains(&value) {
        return Ok(());
    }
    Err(PyValueError::new_err(format!("{name} must be one of {choices:?}, but is {value:?}")))
}
