//! Cholesky's method with pivoting, for covariances that may be singular.
//!
//! It works in `f64`. `docs/stream.md` defines each step, since the factor decides the values.

use crate::error::Error;
use crate::float::Float;
use alloc::{vec, vec::Vec};

/// How far a correlation may be off, at the least: about eight digits.
const CORRELATION_TOLERANCE: f64 = 1.0 / (1u64 << 26) as f64;
/// How far any entry may be off, at the least, as a share of the largest variance.
const NOISE_SHARE: f64 = 1.0 / (1u64 << 40) as f64;

/// A row-major `A` with `A Aᵀ = covariance`, to within rounding or `slack` in each entry.
pub fn factor<F: Float>(covariance: &[F], n: usize, slack: f64) -> Result<Vec<F>, Error> {
    let entry = |i: usize, j: usize| -> f64 { covariance[i * n + j].into() };
    let epsilon = 1.0 / (1u64 << F::FRACTION_BITS) as f64;
    let largest = (0..n).map(|i| entry(i, i)).fold(0.0, f64::max);
    let slack = slack.max(NOISE_SHARE.max(4.0 * epsilon) * largest);
    let problem = Problem {
        covariance,
        std_devs: (0..n).map(|i| sqrt(entry(i, i).max(0.0))).collect(),
        rank_tolerance: n as f64 * epsilon,
        tolerance: CORRELATION_TOLERANCE.max(32.0 * n as f64 * epsilon),
    };

    for (row, column) in lower_triangle(n) {
        let allowed = problem.tolerance * problem.std_devs[row] * problem.std_devs[column] + slack;
        if (entry(row, column) - entry(column, row)).abs() > allowed {
            return Err(Error::Asymmetric { row, column });
        }
    }
    // First on the correlations, with pivots in their own order where they are large enough. That
    // keeps a well-conditioned factor triangular, which halves the cost of using it. But a variance
    // may be no more than a subtraction's rounding error, as in a conditional covariance, and then
    // its correlations are nonsense. Taking the largest variances first leaves those until last.
    (problem.attempt(&problem.std_devs, 0.125, 0.0))
        .or_else(|| problem.attempt(&vec![1.0; n], 1.0, slack))
        .ok_or(Error::Indefinite)
}

struct Problem<'a, F> {
    covariance: &'a [F],
    std_devs: Vec<f64>,
    /// The share of a variance below which what is left of it counts as zero.
    rank_tolerance: f64,
    /// How far a correlation may be off.
    tolerance: f64,
}

impl<F: Float> Problem<'_, F> {
    /// Factors the covariance of the variables over their `units`. Each pivot is the first variance
    /// left that reaches `pivot_share` of the largest.
    fn attempt(&self, units: &[f64], pivot_share: f64, slack: f64) -> Option<Vec<F>> {
        let n = units.len();
        let scaled = |value: f64, unit: f64| if value == 0.0 { 0.0 } else { value / unit };
        let sizes: Vec<f64> = (0..n).map(|i| scaled(self.std_devs[i], units[i])).collect();
        let mut residual = vec![0.0; n * n];
        for (i, j) in lower_triangle(n) {
            let [lower, upper]: [f64; 2] =
                [i * n + j, j * n + i].map(|at| self.covariance[at].into());
            residual[i * n + j] = scaled(scaled(lower + (upper - lower) / 2.0, units[i]), units[j]);
        }

        let (mut factor, mut rank) = (vec![F::default(); n * n], 0);
        let (mut left, mut column): (Vec<usize>, _) = ((0..n).collect(), vec![0.0; n]);
        while !left.is_empty() {
            let mut variances = left.iter().map(|&i| residual[i * n + i]);
            let largest = variances.clone().fold(0.0, f64::max);
            let pivot =
                left.remove(variances.position(|v| v >= pivot_share * largest).unwrap_or(0));
            for (i, entry) in column.iter_mut().enumerate() {
                *entry = core::mem::take(&mut residual[i.max(pivot) * n + i.min(pivot)]);
            }

            // In a valid covariance no entry is above the largest variance.
            let is_real = column[pivot] > self.rank_tolerance * sizes[pivot] * sizes[pivot]
                && column.iter().all(|entry| entry.abs() <= 2.0 * largest);
            if !is_real {
                let allowed = |i: usize| self.tolerance * sizes[i] * sizes[pivot] + slack;
                (0..n).all(|i| column[i].abs() <= allowed(i)).then_some(())?;
                continue;
            }

            let root = sqrt(column[pivot]);
            for i in 0..n {
                column[i] = if i == pivot { root } else { column[i] / root };
                factor[i * n + rank] = F::rounded_from(units[i] * column[i]);
            }
            (column[pivot], rank) = (0.0, rank + 1);
            for &i in &left {
                for (entry, other) in residual[i * n..=i * n + i].iter_mut().zip(&column) {
                    *entry -= column[i] * other;
                }
            }
        }
        Some(factor)
    }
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
