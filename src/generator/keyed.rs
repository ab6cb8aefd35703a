//! Noise keyed by a step and an id.

use super::Generator;
use crate::cells::{Blank, Pieces};
use crate::error::Error;
use crate::float::Float;
use crate::kernel::passes::keyed::{FEW_RECORDS, Ids, Noise, record_len};
use crate::kernel::sequences::Source;
use crate::threads::Threads;
use core::fmt;
use core::mem::MaybeUninit;

/// The noise of one time step: a row of values for each id, such as a particle's.
///
/// Value `j` of a row depends only on the generator's key, the step, the id, `j`, the distribution
/// and the float type. So it does not matter which thread or rank draws it, or in what order.
///
/// ```
/// use gaussfill::Generator;
///
/// let noise = Generator::new(42).keyed(1000);
/// let mut kicks = [[0.0f64; 3]; 2];
/// noise.fill_normal(&[7u32, 3], kicks.as_flattened_mut())?;
/// assert_eq!(kicks[1], noise.normals(3));
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// The words come straight from Threefry, and go through the same transform as a generator's.
#[derive(Clone, Copy)]
pub struct Keyed {
    source: Source,
    threads: Threads,
    step: u64,
}

/// `u32` or `u64`. An id's width does not change its values.
#[expect(private_bounds, reason = "the seal")]
pub trait Id: Width {}

trait Width: Sized + Sync {
    fn ids(ids: &[Self]) -> Ids<'_>;
}

impl Id for u32 {}
impl Id for u64 {}

impl Width for u32 {
    fn ids(ids: &[Self]) -> Ids<'_> {
        Ids::Narrow(ids)
    }
}

impl Width for u64 {
    fn ids(ids: &[Self]) -> Ids<'_> {
        Ids::Wide(ids)
    }
}

impl Generator {
    /// The noise of a time step, whatever has been drawn. It takes this generator's backend and
    /// thread setting, and does not move it.
    ///
    /// For a second kind of noise in the same steps, use `rng.stream(salt).keyed(step)`.
    #[inline]
    #[must_use]
    pub fn keyed(&self, step: u64) -> Keyed {
        Keyed { source: self.source, threads: self.threads, step }
    }
}

const NORMAL: bool = true;
const UNIFORM: bool = false;

impl Keyed {
    /// The first `N` standard normals of an id.
    #[inline]
    pub fn normals<F: Float, const N: usize>(&self, id: u64) -> [F; N] {
        self.row(NORMAL, id)
    }

    /// The first `N` uniforms in [0, 1) of an id.
    #[inline]
    pub fn uniforms<F: Float, const N: usize>(&self, id: u64) -> [F; N] {
        self.row(UNIFORM, id)
    }

    /// Fills `out` with a row of standard normals for each id.
    ///
    /// # Errors
    /// If the length of `out` is not a multiple of the number of ids.
    pub fn fill_normal<F: Float>(&self, ids: &[impl Id], out: &mut [F]) -> Result<(), Error> {
        self.fill(NORMAL, ids, out.into())
    }

    /// Fills `out` with a row of uniforms in [0, 1) for each id.
    ///
    /// # Errors
    /// As [`fill_normal`](Self::fill_normal).
    pub fn fill_uniform<F: Float>(&self, ids: &[impl Id], out: &mut [F]) -> Result<(), Error> {
        self.fill(UNIFORM, ids, out.into())
    }

    /// [`fill_normal`](Self::fill_normal) for memory that may be uninitialised.
    pub fn fill_normal_uninit<F: Float>(
        &self,
        ids: &[impl Id],
        out: &mut [MaybeUninit<F>],
    ) -> Result<(), Error> {
        self.fill::<F>(NORMAL, ids, out.into())
    }

    /// [`fill_uniform`](Self::fill_uniform) for memory that may be uninitialised.
    pub fn fill_uniform_uninit<F: Float>(
        &self,
        ids: &[impl Id],
        out: &mut [MaybeUninit<F>],
    ) -> Result<(), Error> {
        self.fill::<F>(UNIFORM, ids, out.into())
    }

    #[inline(always)]
    fn noise(&self, is_normal: bool) -> Noise<'_> {
        Noise { source: &self.source, step: self.step, is_normal }
    }

    #[inline(always)]
    fn row<F: Float, const N: usize>(&self, is_normal: bool, id: u64) -> [F; N] {
        let (noise, mut row) = (self.noise(is_normal), [F::default(); N]);
        if N > FEW_RECORDS * record_len::<F>() {
            noise.fill(Ids::Wide(&[id]), 0, Blank::from(&mut row[..]));
        } else {
            for (index, cells) in row.chunks_mut(record_len::<F>()).enumerate() {
                cells.copy_from_slice(&noise.record(id, index)[..cells.len()]);
            }
        }
        row
    }

    fn fill<F: Float>(
        &self,
        is_normal: bool,
        ids: &[impl Id],
        out: Blank<'_, F>,
    ) -> Result<(), Error> {
        if !out.len().is_multiple_of(ids.len()) {
            return Err(Error::PartialRow { len: out.len(), ids: ids.len() });
        }
        if out.is_empty() {
            return Ok(());
        }
        let (noise, row_len, len) =
            (self.noise(is_normal), out.len() / ids.len(), record_len::<F>());
        // Threads share the rows, unless each row is worth sharing.
        if self.threads.team_for(row_len * size_of::<F>()).is_some() {
            let mut out = out;
            for id in ids.chunks(1) {
                self.threads.share(out.take(row_len), len, |at, part| {
                    noise.fill(Width::ids(id), at / len, part)
                });
            }
        } else {
            self.threads.share(out, row_len, |at, part| {
                noise.fill(Width::ids(&ids[at / row_len..][..part.len() / row_len]), 0, part);
            });
        }
        Ok(())
    }
}

impl fmt::Debug for Keyed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keyed").field("key", &self.source.key).field("step", &self.step).finish()
    }
}
