//! Which factor a covariance gets. `docs/stream.md` defines each step, since it decides the values.

use super::cholesky::{Factor, Order, Task};
use super::covariance::{Covariance, Leeway};
use crate::error::{CovarianceError, Error, Requirement};
use crate::float::Float;
use crate::kernel::passes::matrix::Matrix;

/// The mean and an `A` whose `A Aᵀ` is the covariance, and the covariance's discrepancy.
///
/// The matrix is factored as the output's type if it can be, so that its own type does not change
/// the values. But its own type decides which errors count as rounding.
pub fn factor<F: Float, C: Float>(
    mean: &[F],
    entries: &[C],
    leeway: Leeway,
) -> Result<(Matrix<F>, f64), CovarianceError> {
    let n = mean.len();
    let given = Covariance::<C, C>::new(entries, n, leeway)?;
    if let Some(i) = given.std_devs.iter().position(|&x| F::rounded_from(x).into() > f64::MAX) {
        return Err(Requirement::Finite
            .refusal("covariance", Some(i * n + i), f64::INFINITY)
            .into());
    }

    let mut converted = None;
    if F::WIDTH > C::WIDTH || (F::WIDTH < C::WIDTH && fits_in_f32(&given, entries)) {
        let factor = plain(&Covariance::<C, F>::new(entries, n, leeway)?)?;
        if factor.faults.are_harmless() {
            let matrix = factor.matrix(mean)?;
            if F::WIDTH > C::WIDTH {
                return Ok((matrix, factor.faults.discrepancy));
            } else if factor.rank() == n && given.asymmetry.are_harmless() {
                return Ok((matrix, given.asymmetry.discrepancy));
            }
            converted = Some(matrix);
        }
    }

    let factor = plain(&given)?;
    let faults = factor.faults;
    let matrix = match (faults.refusal, converted) {
        (Some(cause), _) if !leeway.repairs => {
            return Err(CovarianceError { cause, off_by: Some(faults.off_by) });
        }
        (_, Some(matrix)) if faults.are_harmless() || leeway.repairs => matrix,
        _ if faults.are_harmless() => factor.matrix(mean)?,
        _ => {
            drop(factor);
            repaired(&given)?.matrix(mean)?
        }
    };
    Ok((matrix, faults.discrepancy))
}

/// Whether rounding to `f32` overflows no entry, and keeps the digits of each positive variance.
fn fits_in_f32<C: Float>(given: &Covariance<'_, C, C>, entries: &[C]) -> bool {
    let mut variances = (0..given.dimension()).map(|i| given.entry(i, i));
    variances.all(|variance| variance <= 0.0 || variance >= f32::MIN_POSITIVE.into())
        && entries.iter().all(|&entry| f32::rounded_from(entry.into()).is_finite())
}

/// Works on the correlations if it can. But a variance may be no more than a subtraction's rounding
/// error, as in a conditional covariance, and then its correlations are nonsense. Taking the largest
/// variances first leaves those until last.
fn plain<C: Float, T: Float>(covariance: &Covariance<'_, C, T>) -> Result<Factor, Error> {
    if (0..covariance.dimension()).all(|i| covariance.entry(i, i) >= 0.0) {
        let factor = Factor::new(covariance, Order::ByCorrelation, Task::Try)?;
        if factor.is_complete() {
            return Ok(factor);
        }
    }
    Factor::new(covariance, Order::ByVariance, Task::Judge)
}

/// One order suits variables in mixed units, and the other noisy variances.
fn repaired<C: Float>(covariance: &Covariance<'_, C, C>) -> Result<Factor, Error> {
    let first = Factor::new(covariance, Order::ByCorrelation, Task::Repair)?;
    let second = Factor::new(covariance, Order::ByVariance, Task::Repair)?;
    Ok(if first.damage < second.damage { first } else { second })
}
