//! A generator that Python threads may share.
//!
//! The lock is held only for a moment, with the GIL, and never across a call into Python. So no
//! thread waits for another's fill, and `fork` cannot leave it locked in a child.

use crate::arrays::Real;
use gaussfill::Generator;
use pyo3::PyResult;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Boxed, since Python does not align objects to cache lines.
pub struct Shared(Mutex<Box<Generator>>);

impl Shared {
    pub fn new(rng: Generator) -> Self {
        Self(Mutex::new(Box::new(rng)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Box<Generator>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets aside the next `len` normals or uniforms, and lets `draw` take them without the lock.
    pub fn reserve<F: Real>(
        &self,
        uniforms: bool,
        len: usize,
        draw: impl FnOnce(&mut Generator) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut rng = self.lock();
        let mut own = Generator::clone(&rng);
        if uniforms {
            rng.seek_uniform::<F>(own.uniform_position::<F>().wrapping_add(len as u64));
        } else {
            rng.seek_normal::<F>(own.normal_position::<F>().wrapping_add(len as u64));
        }
        drop(rng);
        draw(&mut own)?;
        let mut rng = self.lock();
        if **rng == own {
            // The same state, but ready to go on without a seek.
            **rng = own;
        }
        Ok(())
    }
}
