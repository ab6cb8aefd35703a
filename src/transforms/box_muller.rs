//! The transform alone.

use crate::backend::Backend;
use crate::cells::Blank;
use crate::check::check_len;
use crate::error::{Error, Requirement};
use crate::float::Float;
use crate::kernel::passes::box_muller::transform_each;
use core::mem::MaybeUninit;

/// Applies the Box–Muller transform to your own uniforms, such as quasi-random points.
///
/// With `r = sqrt(-2 ln u1[i])`, it writes `z1[i] = r cos(2π u2[i])` and `z2[i] = r sin(2π u2[i])`,
/// each within 6 ULP and with the same bits on every platform.
///
/// ```
/// let (mut z1, mut z2) = ([0.0; 2], [0.0; 2]);
/// gaussfill::box_muller(&[0.5, 1.0], &[0.25, 0.1], &mut z1, &mut z2)?;
/// assert_eq!(z1, [0.0, 0.0]);
/// assert!((z2[0] - 4f64.ln().sqrt()).abs() < 1e-15);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
/// If the lengths differ, or a `u1` is outside (0, 1] or a `u2` outside [0, 1].
pub fn box_muller<F: Float>(u1: &[F], u2: &[F], z1: &mut [F], z2: &mut [F]) -> Result<(), Error> {
    Backend::best().box_muller(u1, u2, z1, z2)
}

impl Backend {
    /// [`box_muller`] on this backend.
    pub fn box_muller<F: Float>(
        self,
        u1: &[F],
        u2: &[F],
        z1: &mut [F],
        z2: &mut [F],
    ) -> Result<(), Error> {
        self.transform([u1, u2], [z1.into(), z2.into()])
    }

    /// [`box_muller`] on this backend, into memory that may be uninitialised.
    pub fn box_muller_uninit<F: Float>(
        self,
        u1: &[F],
        u2: &[F],
        z1: &mut [MaybeUninit<F>],
        z2: &mut [MaybeUninit<F>],
    ) -> Result<(), Error> {
        self.transform([u1, u2], [z1.into(), z2.into()])
    }

    fn transform<F: Float>(
        self,
        [u1, u2]: [&[F]; 2],
        [z1, z2]: [Blank<'_, F>; 2],
    ) -> Result<(), Error> {
        check_len("u2", u2.len(), u1.len())?;
        check_len("z1", z1.len(), u1.len())?;
        check_len("z2", z2.len(), u1.len())?;
        Requirement::UnitWithoutZero.check_each(self, "u1", u1)?;
        Requirement::Unit.check_each(self, "u2", u2)?;
        transform_each(self, [u1, u2], [z1, z2]);
        Ok(())
    }
}
