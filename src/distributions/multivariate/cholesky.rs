//! Cholesky's method with pivoting, in `f64`, for covariances that may be singular or a little off.
//!
//! Variables are swapped into the order in which they are taken. The triangle's first columns then
//! hold the factor, and its last the covariance that the factor has not yet explained. Those are
//! updated for many pivots at once, for the cache's sake, with each sum in its plain order.

use super::covariance::{Covariance, Faults, for_each_pair};
use crate::backend::Backend;
use crate::error::Error;
use crate::float::{Float, Scalar};
use crate::kernel::passes::matrix::Matrix;
use crate::kernel::passes::panel::{HEIGHT, try_collect};
use crate::kernel::passes::triangle::Triangle;
use alloc::vec::Vec;
use core::mem;

/// Pivots that wait to be applied together.
const PENDING: usize = 64;

/// What makes a variable the next pivot.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The share of its variance that is left.
    ByCorrelation,
    /// The variance that is left.
    ByVariance,
}

/// What to do about errors that rounding of the entries does not explain.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    /// Stop. Pivots keep their own order where they are large enough, so a well-conditioned
    /// covariance gets the textbook factor.
    Try,
    /// Measure them against the slack.
    Judge,
    /// Cut back each entry that would take more variance than is left.
    Repair,
}

#[derive(Clone, Copy)]
struct Variable {
    index: usize,
    /// What its entries are divided by.
    unit: f64,
    /// Its standard deviation, in that unit.
    size: f64,
    /// The variance that the factor has not yet explained.
    left: f64,
    /// Its row's length in the factor, once it is taken.
    width: usize,
}

pub struct Factor {
    triangle: Triangle,
    /// By their places in the triangle.
    variables: Vec<Variable>,
    /// How many of them have been taken or dropped.
    done: usize,
    /// The place of each column's pivot.
    pivots: Vec<usize>,
    /// Room for `rounding_can_grow_to`.
    weights: Vec<f64>,
    /// Whether a pivot within the usual bound on rounding errors has turned out to be real.
    has_small_pivots: bool,
    pub faults: Faults,
    /// The sum of the squares of a repair's changes to the correlations.
    pub damage: f64,
}

impl Factor {
    pub fn new<C: Float, T: Float>(
        covariance: &Covariance<'_, C, T>,
        order: Order,
        task: Task,
    ) -> Result<Self, Error> {
        let (mut this, n) = (Self::load(covariance, order)?, covariance.dimension());
        let (backend, mut applied) = (Backend::best(), 0);
        while !this.is_complete() {
            let (place, rank) = (this.done, this.rank());
            if place % HEIGHT == 0 && rank - applied >= PENDING {
                this.triangle.subtract_products(backend, place..n, applied..rank);
                applied = rank;
            }
            let [least, largest] = this.choose_pivot(if task == Task::Try { 0.125 } else { 1.0 });
            this.triangle.subtract_products(backend, place..place + 1, applied..rank);
            this.triangle[(place, place)] = this.variables[place].left;

            let epsilon = Covariance::<C, T>::EPSILON;
            if task == Task::Repair {
                this.repair_column(epsilon);
            } else if this.is_real(epsilon, least, largest) {
                this.take_column(false);
            } else if !this.drop_column(covariance, task) && task == Task::Try {
                break;
            }
            this.variables[place].width = this.rank();
            this.done += 1;
        }
        Ok(this)
    }

    fn load<C: Float, T: Float>(
        covariance: &Covariance<'_, C, T>,
        order: Order,
    ) -> Result<Self, Error> {
        let over = |value: f64, unit: f64| if value == 0.0 { 0.0 } else { value / unit };
        let variables =
            try_collect(covariance.std_devs.iter().enumerate().map(|(index, &std_dev)| {
                let unit = if order == Order::ByCorrelation { std_dev } else { 1.0 };
                let left = over(over(covariance.entry(index, index), unit), unit);
                Variable { index, unit, size: over(std_dev, unit), left, width: 0 }
            }))?;
        let (n, faults) = (variables.len(), covariance.asymmetry);
        let (mut pivots, weights) = (try_collect(0..n)?, try_collect((0..n).map(|_| 0.0))?);
        pivots.clear();
        let mut triangle = Triangle::zeros(n)?;
        for_each_pair(n, |i, j| {
            let (lower, upper) = (covariance.entry(i, j), covariance.entry(j, i));
            let average = lower + (upper - lower) / 2.0;
            triangle[(i, j)] = over(over(average, variables[i].unit), variables[j].unit);
        });
        let (done, has_small_pivots, damage) = (0, false, 0.0);
        Ok(Self { triangle, variables, done, pivots, weights, has_small_pivots, faults, damage })
    }

    pub fn is_complete(&self) -> bool {
        self.done == self.variables.len()
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    pub fn matrix<F: Float>(&self, mean: &[F]) -> Result<Matrix<F>, Error> {
        let mut places = try_collect(0..mean.len())?;
        places.sort_unstable_by_key(|&place| self.variables[place].index);
        Matrix::new(mean, |row, column| {
            let Variable { unit, width, .. } = self.variables[places[row]];
            F::rounded_from(if column < width {
                unit * self.triangle[(places[row], column)]
            } else {
                0.0
            })
        })
    }

    /// Brings forward the first variable whose variance left reaches `share` of the largest.
    /// Returns the least and the largest variance left, with 0 among them.
    fn choose_pivot(&mut self, share: f64) -> [f64; 2] {
        let (first, rest) = (self.done, &self.variables[self.done..]);
        let (mut least, mut largest) = (0.0, 0.0);
        for &Variable { left, .. } in rest {
            least = if left < least { left } else { least };
            largest = if left > largest { left } else { largest };
        }
        let rank = |variable: &Variable| (variable.left < share * largest, variable.index);
        let best = (first..).zip(rest).min_by_key(|(_, variable)| rank(variable));
        if let Some((place, _)) = best.filter(|&(place, _)| place != first) {
            self.swap(first, place);
        }
        [least, largest]
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.variables.swap(first, second);
        let factor = (0..self.rank()).map(|k| [(first, k), (second, k)]);
        let between = (first + 1..second).map(|i| [(i, first), (second, i)]);
        let below = (second + 1..self.variables.len()).map(|i| [(i, first), (i, second)]);
        factor.chain(between).chain(below).for_each(|[a, b]| {
            let value = self.triangle[a];
            self.triangle[a] = mem::replace(&mut self.triangle[b], value);
        });
    }

    /// Whether the pivot is more than rounding.
    fn is_real(&mut self, epsilon: f64, least: f64, largest: f64) -> bool {
        let (place, n) = (self.done, self.variables.len());
        let Variable { size, left, .. } = self.variables[place];
        // In a valid covariance no entry is above the largest variance.
        if !(place..n).all(|i| self.triangle[(i, place)].abs() <= 2.0 * largest) {
            return false;
        } else if left > n as f64 * epsilon * size * size {
            return true;
        }
        // That bound is far too wide for most large matrices. A pivot under it is real, unless
        // errors of its size show in a negative variance, or can come from those of the entries.
        // The second term of `noise` is for the arithmetic that made the entries, and for ours.
        let noise = (2.0 * epsilon).max(64.0 * f64::EPSILON);
        let is_real = left > (8.0 * epsilon * size * size).max(-2.0 * least)
            && (self.has_small_pivots || !self.rounding_can_grow_to(place, left / noise));
        self.has_small_pivots |= is_real;
        is_real
    }

    /// Whether errors of 1 in the correlations could move a variance left by this much.
    ///
    /// It is the variance of the variable less its regression on the pivots. So they could move it
    /// by the square of the sum of the weights' magnitudes, each times its variable's size.
    fn rounding_can_grow_to(&mut self, place: usize, error: f64) -> bool {
        let mut sum = self.variables[place].size;
        for (k, &pivot) in self.pivots.iter().enumerate().rev() {
            if sum * sum >= error {
                break;
            }
            let mut rest = self.triangle[(place, k)];
            for (&later, weight) in self.pivots.iter().zip(&self.weights).skip(k + 1) {
                rest -= self.triangle[(later, k)] * weight;
            }
            self.weights[k] = rest / self.triangle[(pivot, k)];
            sum += self.weights[k].abs() * self.variables[pivot].size;
        }
        sum * sum >= error
    }

    /// Makes the pivot's column the factor's next.
    fn take_column(&mut self, cuts_back: bool) {
        let (place, rank) = (self.done, self.rank());
        let root = f64::square_root(self.variables[place].left);
        self.triangle[(place, rank)] = root;
        for i in place + 1..self.variables.len() {
            let mut entry = self.triangle[(i, place)] / root;
            if cuts_back {
                let limit = f64::square_root(self.variables[i].left.max(0.0));
                self.add_damage(i, (entry.abs() - limit) * root);
                entry = entry.min(limit).max(-limit);
            }
            self.triangle[(i, rank)] = entry;
            self.variables[i].left -= entry * entry;
        }
        self.pivots.push(place);
    }

    /// Leaves the pivot's column out of the factor, and notes the errors that this makes. Returns
    /// whether they are allowed.
    fn drop_column<C: Float, T: Float>(
        &mut self,
        covariance: &Covariance<'_, C, T>,
        task: Task,
    ) -> bool {
        let (place, n) = (self.done, self.variables.len());
        let (pivot, epsilon) = (self.variables[place], Covariance::<C, T>::EPSILON);
        let [narrow, wide] =
            [n.min(4), n].map(|growth| Covariance::<C, T>::correlation_tolerance(growth as f64));
        // The largest error beyond the narrow tolerance, and whether any is beyond the wide one.
        let (mut worst, mut worst_place, mut is_allowed) = (0.0, place, true);
        for (i, other) in self.variables.iter().enumerate().skip(place) {
            let error = self.triangle[(i, place)].abs();
            let (scale, units) = (other.size * pivot.size, other.unit * pivot.unit);
            let slack =
                if task == Task::Try { 0.0 } else { covariance.slack(other.index, pivot.index) };
            is_allowed &= error <= wide * scale + slack;
            if error > narrow * scale + slack && error > worst {
                (worst, worst_place) = (error, i);
            }
            let numpy_scale = 1.0 + scale * units;
            if error * units > self.faults.discrepancy * numpy_scale {
                // A valid entry can reach the geometric mean of its two variances.
                let valid = f64::square_root(pivot.left.max(0.0) * other.left.max(0.0));
                let discrepancy = (error - valid) * units / numpy_scale;
                self.faults.discrepancy = self.faults.discrepancy.max(discrepancy);
            }
        }
        if is_allowed && worst > 0.0 && self.faults.refusal.is_none() {
            let mut places = [place, worst_place].into_iter();
            is_allowed =
                places.any(|place| self.rounding_can_grow_to(place, worst / (32.0 * epsilon)));
        }
        if task == Task::Judge {
            if !is_allowed || self.faults.refusal.is_some() {
                self.faults.refuse(Error::Indefinite, worst);
            }
            let allowed = narrow * pivot.size * pivot.size + covariance.variance_slack(pivot.index);
            self.faults.moves_a_variance |= pivot.size > 0.0 && pivot.left.abs() > allowed;
        }
        is_allowed
    }

    fn repair_column(&mut self, epsilon: f64) {
        let (place, Variable { size, left, .. }) = (self.done, self.variables[self.done]);
        if left > 4.0 * epsilon * size * size {
            return self.take_column(true);
        }
        for i in place + 1..self.variables.len() {
            self.add_damage(i, self.triangle[(i, place)].abs());
        }
    }

    /// Counts a change to the covariance of a variable and the pivot.
    fn add_damage(&mut self, place: usize, change: f64) {
        if change > 0.0 {
            let share =
                (change / self.variables[place].size / self.variables[self.done].size).min(1.0);
            self.damage += share * share;
        }
    }
}
