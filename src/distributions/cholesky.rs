//! Cholesky's method with pivoting, for covariances that may be singular.
//!
//! It works in `f64`. `docs/stream.md` defines each step, since the factor decides the values.

use crate::{Error, Float};
use alloc::{vec, vec::Vec};

/// A pivot must be at least this share of the largest one left. Taking the first such, and not the
/// largest, keeps a well-conditioned factor triangular, which halves the cost of using it.
const PIVOT_SHARE: f64 = 0.125;
/// How far a correlation may be off, at the least: about eight digits.
const CORRELATION_TOLERANCE: f64 = 1.0 / (1 << 26) as f64;

/// A row-major `A` with `A Aᵀ = covariance`.
pub fn factor<F: Float>(covariance: &[F], n: usize) -> Result<Vec<F>, Error> {
    let entry = |i: usize, j: usize| -> f64 { covariance[i * n + j].into() };
    let std_devs: Vec<f64> = (0..n).map(|i| sqrt(entry(i, i).max(0.0))).collect();
    let largest = std_devs.iter().copied().fold(0.0, f64::max);
    let rounding = n as f64 / (1u64 << F::FRACTION_BITS) as f64;
    let noise = 32.0 * rounding;
    let tolerance = noise.max(CORRELATION_TOLERANCE);

    for (row, column) in lower_triangle(n) {
        let allowed = (tolerance * std_devs[row] * std_devs[column]).max(noise * largest * largest);
        if (entry(row, column) - entry(column, row)).abs() > allowed {
            return Err(Error::Asymmetric { row, column });
        }
    }
    // Each variable in its own units, so that a small variance beside a large one is kept. If that
    // fails, some may be no more than a subtraction's rounding errors, as in a conditional covariance.
    factor_scaled(covariance, &std_devs, rounding, tolerance)
        .or_else(|| factor_scaled(covariance, &vec![largest; n], noise / 2.0, noise))
        .ok_or(Error::Indefinite)
}

/// Factors the covariance of the variables over their `units`, until no variance above
/// `rank_tolerance` is left. Fails if any entry left is above `tolerance`.
fn factor_scaled<F: Float>(
    covariance: &[F],
    units: &[f64],
    rank_tolerance: f64,
    tolerance: f64,
) -> Option<Vec<F>> {
    let n = units.len();
    let mut residual = vec![0.0; n * n];
    for (i, j) in lower_triangle(n) {
        let entry: f64 = covariance[i * n + j].into();
        if entry != 0.0 {
            residual[i * n + j] = entry / units[i] / units[j];
        }
    }

    let mut factor = vec![F::default(); n * n];
    let mut column = vec![0.0; n];
    for step in 0..n {
        let mut diagonal = (0..n).map(|i| residual[i * n + i]);
        let largest = diagonal.clone().fold(0.0, f64::max);
        let is_pivot = |variance| variance > rank_tolerance && variance >= PIVOT_SHARE * largest;
        let Some(pivot) = diagonal.position(is_pivot) else { break };

        let root = sqrt(residual[pivot * n + pivot]);
        for i in 0..n {
            let entry = core::mem::take(&mut residual[i.max(pivot) * n + i.min(pivot)]);
            column[i] = if i == pivot { root } else { entry / root };
            factor[i * n + step] = F::rounded_from(units[i] * column[i]);
        }
        column[pivot] = 0.0;
        for (i, row) in residual.chunks_mut(n).enumerate().filter(|&(i, _)| column[i] != 0.0) {
            for (entry, other) in row[..=i].iter_mut().zip(&column) {
                *entry -= column[i] * other;
            }
        }
    }
    residual.iter().all(|entry| entry.abs() <= tolerance).then_some(factor)
}

fn lower_triangle(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(|i| (0..=i).map(move |j| (i, j)))
}

#[cfg(feature = "std")]
fn sqrt(x: f64) -> f64 {
    x.sqrt()
}

#[cfg(not(feature = "std"))]
use libm::sqrt;
