//! The multivariate normal, which is factored once and kept.

use crate::boundary::{Buffer, Outcome, Refusal, Slot, Status, create, in_both_types, required};
use crate::generator::update;
use gaussfill::{Generator, MultivariateNormal};

in_both_types! {
    "";
    fn new_multivariate(
        mean: *const F, dimension: usize, covariance: *const F, covariance_len: usize,
        tolerance: f64, out: Slot<MultivariateNormal<F>>
    ) -> Status {
        create(out, || {
            // SAFETY: the caller vouches for the memory.
            let (mean, covariance) =
                unsafe { arrays(mean, dimension, "covariance", covariance, covariance_len) }?;
            MultivariateNormal::from_covariance(mean, covariance, tolerance)
                .map_err(|error| Refusal::new(error.cause.into(), error))
        })
    }

    fn new_multivariate_repaired(
        mean: *const F, dimension: usize, covariance: *const F, covariance_len: usize,
        tolerance: f64, out: Slot<MultivariateNormal<F>>
    ) -> Status {
        create(out, || {
            // SAFETY: the caller vouches for the memory.
            let (mean, covariance) =
                unsafe { arrays(mean, dimension, "covariance", covariance, covariance_len) }?;
            Ok(MultivariateNormal::repaired(mean, covariance, tolerance)?)
        })
    }

    fn new_multivariate_from_factor(
        mean: *const F, dimension: usize, factor: *const F, factor_len: usize,
        out: Slot<MultivariateNormal<F>>
    ) -> Status {
        create(out, || {
            // SAFETY: the caller vouches for the memory.
            let (mean, factor) = unsafe { arrays(mean, dimension, "factor", factor, factor_len) }?;
            Ok(MultivariateNormal::from_factor(mean, factor)?)
        })
    }

    fn free_multivariate(law: Option<Box<MultivariateNormal<F>>>) {
        drop(law);
    }

    fn multivariate_dimension(law: Option<&MultivariateNormal<F>>) -> usize {
        required("law", law).map_or(0, MultivariateNormal::dimension)
    }

    fn multivariate_discrepancy(law: Option<&MultivariateNormal<F>>) -> f64 {
        required("law", law).map_or(f64::NAN, MultivariateNormal::discrepancy)
    }

    fn fill_multivariate(
        rng: Option<&mut Generator>, out: *mut F, len: usize, law: Option<&MultivariateNormal<F>>
    ) -> Status {
        update(rng, |rng| {
            // SAFETY: the caller vouches for the memory.
            let out = unsafe { Buffer::new("out", out, len)?.write() };
            Ok(required("law", law)?.fill_uninit(rng, out)?)
        })
    }
}

/// # Safety
/// Each pointer is null, or holds that many values during `'a`.
unsafe fn arrays<'a, F>(
    mean: *const F,
    dimension: usize,
    name: &'static str,
    matrix: *const F,
    len: usize,
) -> Outcome<(&'a [F], &'a [F])> {
    // SAFETY: our caller vouches for the memory.
    Ok(unsafe {
        (Buffer::new("mean", mean, dimension)?.read(), Buffer::new(name, matrix, len)?.read())
    })
}
