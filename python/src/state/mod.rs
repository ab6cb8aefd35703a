//! The one state behind a `Generator` and its `BitGenerator`, which threads may share.
//!
//! There are two locks. A spin lock guards the generator, only for a moment and never across a call
//! into Python. The bit generator's `lock` is what NumPy holds while its algorithms read a batch of
//! words; our draws wait for it only to take such a batch back.

mod words;

use crate::calls::{LONG, Object, call, helper, text};
use crate::errors::{exception, room_for};
use gaussfill::generic::Places;
use gaussfill::{Backend, Error, Float, Generator, Threads};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyInt};
use spin::{mutex::SpinMutex, relax::Yield};
use words::{Batch, BitGen};

/// In this order, since small offsets keep the code for a word short.
#[repr(C)]
struct State {
    wide: Batch<u64>,
    narrow: Batch<u32>,
    /// Unlike a `Mutex`, it can be freed in a child process.
    rng: SpinMutex<Generator, Yield>,
}

/// A generator's key, positions and settings.
#[pyclass(frozen, module = "gaussfill._native")]
pub struct Shared {
    /// One state, which never moves: NumPy copies its address. Python does not align its objects
    /// to cache lines, and a `Box` would abort where memory is short.
    state: Vec<State>,
    lock: Py<PyAny>,
}

impl Shared {
    #[inline]
    fn state(&self) -> &State {
        &self.state[0]
    }

    /// Runs a short job that reads no words, nor their positions.
    #[inline]
    pub fn without_words<T>(&self, job: impl FnOnce(&mut Generator) -> T) -> T {
        job(&mut self.state().rng.lock())
    }

    /// Runs a short job that reads what `places` says, in `F`'s sequences.
    #[inline]
    pub fn with<F: Float, T>(
        &self,
        py: Python<'_>,
        places: Places,
        job: impl FnOnce(&mut Generator) -> T,
    ) -> PyResult<T> {
        let state = self.state();
        let loan = if size_of::<F>() == 8 { &state.wide.loan } else { &state.narrow.loan };
        let mut rng = state.rng.lock();
        if places.words > 0 {
            loan.postpone();
            if loan.unread() > 0 {
                drop(rng);
                return self.with_all(py, job);
            }
        }
        Ok(job(&mut rng))
    }

    /// Runs a short job that may read or change anything.
    #[cold]
    pub fn with_all<T>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut Generator) -> T,
    ) -> PyResult<T> {
        let (state, lock) = (self.state(), self.lock.bind(py));
        let mut rng = state.rng.lock();
        if state.wide.loan.unread() + state.narrow.loan.unread() == 0 {
            return Ok(job(&mut rng));
        }
        drop(rng);
        call(&lock.getattr(intern!(py, "acquire"))?, ())?;
        let mut rng = state.rng.lock();
        state.wide.loan.take_back::<f64>(&mut rng);
        state.narrow.loan.take_back::<f32>(&mut rng);
        let result = job(&mut rng);
        drop(rng);
        call(&lock.getattr(intern!(py, "release"))?, ())?;
        Ok(result)
    }

    /// Lets `fill` draw `len` values. It must draw all of them, or fail and draw none.
    #[inline]
    pub fn fill<F: Float>(
        &self,
        py: Python<'_>,
        places: Places,
        len: usize,
        fill: impl FnOnce(&mut Generator) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        if len < LONG {
            self.with::<F, _>(py, places, fill)?.map_err(exception)
        } else {
            self.fill_detached::<F>(py, places, len, fill)
        }
    }

    /// Sets aside the places of `len` values, and lets `fill` take them with no lock and no GIL.
    #[inline(never)]
    pub fn fill_detached<F: Float>(
        &self,
        py: Python<'_>,
        places: Places,
        len: usize,
        fill: impl FnOnce(&mut Generator) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let skip = |rng: &mut Generator, len: u64| {
            let (normals, words) = (rng.normal_position::<F>(), rng.uniform_position::<F>());
            rng.seek_normal::<F>(normals.wrapping_add(places.normals.wrapping_mul(len)));
            rng.seek_uniform::<F>(words.wrapping_add(places.words.wrapping_mul(len)));
        };
        let mut own = self.with::<F, _>(py, places, |rng| {
            let own = rng.clone();
            skip(rng, len as u64);
            own
        })?;
        let result = py.detach(|| fill(&mut own));
        if result.is_err() {
            skip(&mut own, len as u64);
        }
        self.without_words(|rng| match result {
            // Another thread has drawn meanwhile.
            _ if *rng != own => {}
            // The same state, but ready to go on without a seek.
            Ok(()) => *rng = own,
            Err(_) => skip(rng, (len as u64).wrapping_neg()),
        });
        result.map_err(exception)
    }
}

#[pymethods]
impl Shared {
    /// Start at a key of 32 bytes, and point the `bitgen_t` of a new bit generator here.
    #[new]
    fn new(key: &[u8], capsule: &Bound<'_, PyCapsule>, lock: Py<PyAny>) -> PyResult<Self> {
        let bitgen = capsule.pointer_checked(Some(c"BitGenerator"))?.cast::<BitGen>();
        let rng = <Generator as rand_core::SeedableRng>::from_seed(key.try_into()?);
        // With no message, since making one takes memory too.
        let mut state = room_for(1).map_err(|_| PyMemoryError::new_err(()))?;
        state.push(State {
            rng: SpinMutex::new(rng),
            wide: Batch::empty(),
            narrow: Batch::empty(),
        });
        // SAFETY: a capsule of that name holds a `bitgen_t`. Its bit generator keeps this object
        // for life, and whatever copies the struct keeps the bit generator.
        unsafe { bitgen.write(BitGen::over(&state[0])) };
        Ok(Self { state, lock })
    }

    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        key_bytes(py, self.without_words(|rng| rng.key()))
    }

    fn stream_key<'py>(&self, id: &Object<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let word = word(id)?;
        key_bytes(id.py(), self.without_words(|rng| rng.stream(word).key()))
    }

    fn spawned_key<'py>(&self, py: Python<'py>, index: u64) -> PyResult<Bound<'py, PyBytes>> {
        key_bytes(py, self.without_words(|rng| rng.spawned(index).key()))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.with_all(py, |rng| rng.to_bytes())?))
    }

    /// Take a checkpoint's key and positions, and the default settings.
    fn restore(&self, py: Python<'_>, checkpoint: &[u8]) -> PyResult<()> {
        let restored = Generator::from_bytes(checkpoint).map_err(exception)?;
        self.with_all(py, |rng| *rng = restored)
    }

    /// Change the settings that are given.
    fn configure(&self, parallel: Option<bool>, backend: Option<&str>) -> PyResult<()> {
        let backend = backend.map(str::parse::<Backend>).transpose().map_err(exception)?;
        let threads = parallel.map(|all| if all { Threads::Auto } else { Threads::Single });
        self.without_words(|rng| {
            rng.set_threads(threads.unwrap_or(rng.threads()));
            rng.set_backend(backend.unwrap_or(rng.backend()));
        });
        Ok(())
    }

    fn copy_settings(&self, other: &Self) {
        let (threads, backend) = other.without_words(|rng| (rng.threads(), rng.backend()));
        self.without_words(|rng| {
            rng.set_threads(threads);
            rng.set_backend(backend);
        });
    }

    #[getter]
    fn backend(&self) -> &'static str {
        self.without_words(|rng| rng.backend().name())
    }

    #[getter]
    fn parallel(&self) -> bool {
        self.without_words(|rng| rng.threads() != Threads::Single)
    }

    /// Recover in a child process, while it has one thread, from a batch that was being lent.
    fn after_fork(&self) -> PyResult<()> {
        let lock = &self.state().rng;
        if lock.is_locked() {
            // SAFETY: the thread that held it does not exist in this process.
            unsafe { lock.force_unlock() };
            // Its buffers may be half written. The positions are all that counts.
            let mut rng = lock.lock();
            let mut fresh = Generator::from_bytes(&rng.to_bytes()).map_err(exception)?;
            fresh.set_threads(rng.threads());
            fresh.set_backend(rng.backend());
            *rng = fresh;
        }
        Ok(())
    }
}

/// Unlike `PyBytes::new`, it does not panic where memory is short.
fn key_bytes(py: Python<'_>, key: [u64; 4]) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, 32, |bytes| {
        bytes.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        Ok(())
    })
}

/// An id, a step or an index.
pub fn word(number: &Object) -> PyResult<u64> {
    let integer = if number.is_instance_of::<PyInt>() {
        number.clone()
    } else {
        helper(number.py(), "index", (number,))?
    };
    integer.extract().or_else(|error: PyErr| {
        if !error.is_instance_of::<PyOverflowError>(number.py()) {
            return Err(error);
        }
        let number = text(number)?;
        let message = format!("expected an integer from 0 to 2**64 - 1, but got {number}");
        Err(PyValueError::new_err(message))
    })
}
