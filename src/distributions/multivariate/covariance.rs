//! A covariance as it was given, and the errors that it is allowed.

use crate::error::Error;
use crate::float::{Float, Scalar};
use crate::kernel::passes::panel::try_collect;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// How far a correlation may be off, at the least: about eight digits.
const CORRELATION_TOLERANCE: f64 = 1.0 / (1u64 << 26) as f64;
/// How far an entry may be off, at the least, as a share of the largest related variance.
const NOISE_SHARE: f64 = 1.0 / (1u64 << 40) as f64;
/// The share of the largest related variance by which a tolerance may move a variance.
const VISIBLE_SHARE: f64 = 1.0 / 1024.0;
/// The share of a variance by which it may be missed when a repair is asked for.
const STRICT_SHARE: f64 = 1.0 / 65536.0;

/// What the caller allows beyond rounding.
#[derive(Clone, Copy)]
pub struct Leeway {
    pub tolerance: f64,
    pub repairs: bool,
}

/// What is wrong with a matrix.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// Why it is not acceptable, if so.
    pub refusal: Option<Error>,
    /// The largest error that is not allowed.
    pub off_by: f64,
    /// The largest error of all, on the scale of NumPy's `tol`.
    pub discrepancy: f64,
    /// Whether the factor misses a variance by so much that a repair is better.
    pub moves_a_variance: bool,
}

impl Faults {
    pub fn refuse(&mut self, cause: Error, error: f64) {
        (self.refusal, self.off_by) = (self.refusal.or(Some(cause)), self.off_by.max(error));
    }

    pub fn are_harmless(&self) -> bool {
        self.refusal.is_none() && !self.moves_a_variance
    }
}

/// Entries of the type `C`, which are read as the type `T` and allowed its rounding.
pub struct Covariance<'a, C, T> {
    entries: &'a [C],
    read_as: PhantomData<T>,
    leeway: Leeway,
    is_symmetric: bool,
    pub std_devs: Vec<f64>,
    /// For each variable, the largest variance among those that it is correlated with.
    pub related: Vec<f64>,
    /// The error allowed in a variable that is correlated with no large one.
    least_allowance: f64,
    /// The faults that show without factoring.
    pub asymmetry: Faults,
}

impl<'a, C: Float, T: Float> Covariance<'a, C, T> {
    pub const EPSILON: f64 = 1.0 / (1u64 << T::FRACTION_BITS) as f64;

    pub fn new(entries: &'a [C], n: usize, leeway: Leeway) -> Result<Self, Error> {
        let entry = |i: usize, j: usize| Self::read(entries[i * n + j]);
        let variances = try_collect((0..n).map(|i| entry(i, i).max(0.0)))?;
        let largest = variances.iter().copied().fold(0.0, f64::max);
        let (mut related, mut is_symmetric) = (try_collect(variances.iter().copied())?, true);
        for_each_pair(n, |i, j| {
            let (lower, upper) = (entry(i, j), entry(j, i));
            is_symmetric &= lower == upper;
            for (one, other) in [(i, j), (j, i)] {
                if variances[other] > related[one] && (lower != 0.0 || upper != 0.0) {
                    related[one] = variances[other];
                }
            }
        });
        let mut std_devs = variances;
        std_devs.iter_mut().for_each(|variance| *variance = f64::square_root(*variance));

        let least_allowance = 4.0 * (f64::EPSILON * largest).max(Self::EPSILON * largest.min(1.0));
        let (read_as, asymmetry) = (PhantomData, Faults::default());
        let this = Self {
            entries,
            read_as,
            leeway,
            is_symmetric,
            std_devs,
            related,
            least_allowance,
            asymmetry,
        };
        Ok(if is_symmetric { this } else { Self { asymmetry: this.find_asymmetry(), ..this } })
    }

    fn find_asymmetry(&self) -> Faults {
        let (n, mut faults) = (self.dimension(), Faults::default());
        let tolerance = Self::correlation_tolerance(n.min(128) as f64);
        for_each_pair(n, |row, column| {
            let gap = (self.entry(row, column) - self.entry(column, row)).abs();
            if gap > 0.0 {
                let scale = self.std_devs[row] * self.std_devs[column];
                faults.discrepancy = faults.discrepancy.max(gap / (1.0 + scale));
                if gap > tolerance * scale + self.slack(row, column) {
                    faults.refuse(Error::Asymmetric { row, column }, gap);
                }
            }
        });
        faults
    }

    pub fn dimension(&self) -> usize {
        self.std_devs.len()
    }

    fn read(entry: C) -> f64 {
        T::rounded_from(entry.into()).into()
    }

    pub fn entry(&self, i: usize, j: usize) -> f64 {
        Self::read(self.entries[i * self.dimension() + j])
    }

    /// The average of an entry and its mirror image.
    pub fn average(&self, i: usize, j: usize) -> f64 {
        let lower = self.entry(i, j);
        if self.is_symmetric { lower } else { lower + (self.entry(j, i) - lower) / 2.0 }
    }

    /// How far a correlation may be off, if its rounding errors can grow by this factor.
    pub fn correlation_tolerance(growth: f64) -> f64 {
        CORRELATION_TOLERANCE.max(32.0 * growth * Self::EPSILON)
    }

    /// The error that a subtraction, as in conditioning, may have left in a variable's entries.
    fn allowance(&self, i: usize) -> f64 {
        self.least_allowance.max(NOISE_SHARE.max(4.0 * Self::EPSILON) * self.related[i])
    }

    /// How far an entry may be off, whatever its own size.
    pub fn slack(&self, i: usize, j: usize) -> f64 {
        let given = if self.leeway.repairs { f64::INFINITY } else { self.leeway.tolerance };
        given.max(self.allowance(i)).max(self.allowance(j))
    }

    /// How far a factor may miss a positive variance.
    pub fn variance_slack(&self, i: usize) -> f64 {
        let slack = self.allowance(i).max(VISIBLE_SHARE * self.related[i]);
        let strict = self.leeway.tolerance + STRICT_SHARE * self.entry(i, i);
        if self.leeway.repairs { slack.min(strict) } else { slack }
    }
}

/// Visits each row and column below the diagonal, square by square, so that the mirrored entries
/// stay in the cache.
#[inline(always)]
pub fn for_each_pair(n: usize, mut visit: impl FnMut(usize, usize)) {
    const SIDE: usize = 32;
    for top in (0..n).step_by(SIDE) {
        for left in (0..=top).step_by(SIDE) {
            for row in top..n.min(top + SIDE) {
                (left..row.min(left + SIDE)).for_each(|column| visit(row, column));
            }
        }
    }
}
