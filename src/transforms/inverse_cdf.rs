//! The inverse of the normal distribution function.

use crate::backend::Backend;
use crate::cells::{Blank, Scratch};
use crate::check::check_len;
use crate::error::{Error, Requirement};
use crate::float::Float;
use crate::kernel::passes::inverse_cdf::invert_each;
use crate::kernel::passes::tiles::{TILE, tile_len};
use crate::threads::Threads;
use core::mem::MaybeUninit;

/// Writes the standard normal `z[i]` that has the chance `p[i]` of a value below it.
///
/// It turns quasi-random points or a copula's uniforms into normals. Each is within 4 ULP, subnormal
/// `p` included, with the same bits on every platform. 0 gives -∞, and 1 gives +∞. Large slices are
/// shared between threads, as under [`Threads::Auto`].
///
/// ```
/// let mut z = [0.0f64; 3];
/// gaussfill::inverse_cdf(&[0.5, 0.975, 0.0], &mut z)?;
/// assert!(z[0] == 0.0 && (z[1] - 1.959963984540054).abs() < 1e-15 && z[2] == f64::NEG_INFINITY);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
/// If the lengths differ, or a `p` is outside [0, 1].
pub fn inverse_cdf<F: Float>(p: &[F], z: &mut [F]) -> Result<(), Error> {
    Backend::best().inverse_cdf(p, z)
}

/// Replaces each `p` by what [`inverse_cdf`] gives.
///
/// # Errors
/// If a `p` is outside [0, 1].
pub fn inverse_cdf_in_place<F: Float>(p: &mut [F]) -> Result<(), Error> {
    let backend = Backend::best();
    Requirement::Unit.check_each(backend, "p", p)?;
    Threads::Auto.share(p, 1, |_, part| {
        let mut copy = Scratch::<TILE>::new();
        let copy = copy.zeros::<F>(part.len().min(tile_len::<F>()));
        for tile in part.chunks_mut(tile_len::<F>()) {
            let p = Blank::from(&mut copy[..tile.len()]).copy_from_slice(tile);
            invert_each(backend, p, tile.into());
        }
    });
    Ok(())
}

impl Backend {
    /// [`inverse_cdf`] on this backend.
    pub fn inverse_cdf<F: Float>(self, p: &[F], z: &mut [F]) -> Result<(), Error> {
        self.invert(p, z.into())
    }

    /// [`inverse_cdf`] on this backend, into memory that may be uninitialised.
    pub fn inverse_cdf_uninit<F: Float>(
        self,
        p: &[F],
        z: &mut [MaybeUninit<F>],
    ) -> Result<(), Error> {
        self.invert(p, z.into())
    }

    fn invert<F: Float>(self, p: &[F], z: Blank<'_, F>) -> Result<(), Error> {
        check_len("z", z.len(), p.len())?;
        Requirement::Unit.check_each(self, "p", p)?;
        Threads::Auto
            .share(z, 1, |offset, part| invert_each(self, &p[offset..][..part.len()], part));
        Ok(())
    }
}
