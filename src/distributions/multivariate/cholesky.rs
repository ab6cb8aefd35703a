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
use crate::kernel::passes::panel::{HEIGHT, try_collect, try_repeat};
use crate::kernel::passes::triangle::Triangle;
use alloc::vec::Vec;
use core::mem;

/// Pivots that wait to be applied together.
const PENDING: usize = 96;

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
    /// Its row's length in the factor, once it is taken.
    width: usize,
}

/// Variables are numbered by their places in the triangle.
pub struct Factor {
    triangle: Triangle,
    variables: Vec<Variable>,
    /// The variances that the factor has not yet explained.
    left: Vec<f64>,
    /// The pivot's place. The variables before it have been taken or dropped.
    place: usize,
    /// The pivot's column.
    column: Vec<f64>,
    /// The place of the pivot of each of the factor's columns.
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
        let (backend, epsilon, mut applied) = (Backend::best(), Covariance::<C, T>::EPSILON, 0);
        while !this.is_complete() {
            let (place, rank) = (this.place, this.rank());
            if place % HEIGHT == 0 && rank - applied >= PENDING {
                this.triangle.subtract_products(backend, place..n, applied..rank);
                applied = rank;
            }
            let [least, largest] = extremes(&this.left[place..]);
            this.choose_pivot(if task == Task::Try { largest * 0.125 } else { largest });
            this.triangle.subtract_products(backend, place..place + 1, applied..rank);
            this.triangle.read_column(place, place, &mut this.column);
            this.column[place] = this.left[place];

            if task == Task::Repair {
                this.repair_column(epsilon);
            } else if this.is_real(epsilon, least, largest) {
                this.divide_column();
                this.take_column();
            } else if !this.drop_column(covariance, task) && task == Task::Try {
                break;
            }
            this.variables[place].width = this.rank();
            this.place += 1;
        }
        Ok(this)
    }

    fn load<C: Float, T: Float>(
        covariance: &Covariance<'_, C, T>,
        order: Order,
    ) -> Result<Self, Error> {
        let n = covariance.dimension();
        let over = |value: f64, unit: f64| if value == 0.0 { 0.0 } else { value / unit };
        let variables =
            try_collect(covariance.std_devs.iter().enumerate().map(|(index, &std_dev)| {
                let unit = if order == Order::ByCorrelation { std_dev } else { 1.0 };
                Variable { index, unit, size: over(std_dev, unit), width: 0 }
            }))?;
        let scaled = |i: usize, j: usize| {
            over(over(covariance.average(i, j), variables[i].unit), variables[j].unit)
        };
        let (mut triangle, mut pivots) = (Triangle::zeros(n)?, try_repeat(0, n)?);
        for_each_pair(n, |i, j| triangle[(i, j)] = scaled(i, j));
        pivots.clear();
        Ok(Self {
            triangle,
            left: try_collect((0..n).map(|i| scaled(i, i)))?,
            variables,
            place: 0,
            column: try_repeat(0.0, n.next_multiple_of(HEIGHT))?,
            pivots,
            weights: try_repeat(0.0, n)?,
            has_small_pivots: false,
            faults: covariance.asymmetry,
            damage: 0.0,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.place == self.variables.len()
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    pub fn matrix<F: Float>(&self, mean: &[F]) -> Result<Matrix<F>, Error> {
        let mut places = try_collect(0..mean.len())?;
        places.sort_unstable_by_key(|&place| self.variables[place].index);
        Matrix::new(mean, |row| {
            let (place, Variable { unit, width, .. }) = (places[row], self.variables[places[row]]);
            self.triangle.row(place, width).map(move |entry| F::rounded_from(unit * entry))
        })
    }

    /// Brings forward the first variable with this much variance left, or else the first.
    fn choose_pivot(&mut self, enough: f64) {
        let (first, mut best) = (self.place, (self.place, usize::MAX));
        let rest = (first..).zip(self.variables[first..].iter().zip(&self.left[first..]));
        for (place, (variable, &left)) in rest {
            // Those that fall short rank after all the others.
            let rank = variable.index + usize::from(left < enough) * self.left.len();
            if rank < best.1 {
                best = (place, rank);
            }
        }
        if best.0 != first {
            self.swap(first, best.0);
        }
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.variables.swap(first, second);
        self.left.swap(first, second);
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
        let (place, n) = (self.place, self.variables.len());
        let (size, left) = (self.variables[place].size, self.left[place]);
        // In a valid covariance no entry is above the largest variance.
        if !self.column[place..n].iter().all(|entry| entry.abs() <= 2.0 * largest) {
            return false;
        }
        if left > n as f64 * epsilon * size * size {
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

    fn divide_column(&mut self) {
        let root = f64::square_root(self.left[self.place]);
        self.column[self.place..self.left.len()].iter_mut().for_each(|entry| *entry /= root);
        self.column[self.place] = root;
    }

    /// Makes the pivot's column the factor's next.
    fn take_column(&mut self) {
        for (left, entry) in self.left[self.place..].iter_mut().zip(&self.column[self.place..]) {
            *left -= entry * entry;
        }
        self.triangle.write_column(self.rank(), self.place, &self.column);
        self.pivots.push(self.place);
    }

    /// Leaves the pivot's column out of the factor, and notes the errors that this makes. Returns
    /// whether they are allowed.
    fn drop_column<C: Float, T: Float>(
        &mut self,
        covariance: &Covariance<'_, C, T>,
        task: Task,
    ) -> bool {
        let (place, n) = (self.place, self.variables.len());
        let (pivot, epsilon) = (self.variables[place], Covariance::<C, T>::EPSILON);
        let [narrow, wide] =
            [n.min(4), n].map(|growth| Covariance::<C, T>::correlation_tolerance(growth as f64));
        let negligible = narrow * covariance.related[pivot.index];
        // An error between the two tolerances is allowed only if rounding can grow to its size.
        let (mut worst, mut worst_place, mut is_allowed) = (0.0, place, true);
        for (i, other) in self.variables.iter().enumerate().skip(place) {
            let error = self.column[i].abs();
            let (scale, units) = (other.size * pivot.size, other.unit * pivot.unit);
            let slack =
                if task == Task::Try { 0.0 } else { covariance.slack(other.index, pivot.index) };
            let is_possible = error <= wide * scale + slack;
            let is_doubtful = error > narrow * scale + slack && error * units > negligible;
            is_allowed &= is_possible;
            if (is_doubtful || !is_possible) && error > worst {
                (worst, worst_place) = (error, i);
            }
            let numpy_scale = 1.0 + scale * units;
            if error * units > self.faults.discrepancy * numpy_scale {
                // A valid entry can reach the geometric mean of its two variances.
                let valid = f64::square_root(self.left[place].max(0.0) * self.left[i].max(0.0));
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
            self.faults.moves_a_variance |= pivot.size > 0.0 && self.left[place].abs() > allowed;
        }
        is_allowed
    }

    fn repair_column(&mut self, epsilon: f64) {
        let (place, size) = (self.place, self.variables[self.place].size);
        let is_real = self.left[place] > 4.0 * epsilon * size * size;
        if is_real {
            self.divide_column();
        }
        let root = if is_real { self.column[place] } else { 1.0 };
        for i in place + 1..self.left.len() {
            let limit = if is_real { f64::square_root(self.left[i].max(0.0)) } else { 0.0 };
            let change = (self.column[i].abs() - limit) * root;
            if change > 0.0 {
                let share = (change / self.variables[i].size / size).min(1.0);
                self.damage += share * share;
            }
            self.column[i] = self.column[i].min(limit).max(-limit);
        }
        if is_real {
            self.take_column();
        }
    }
}

/// The least and the largest of 0 and the values.
fn extremes(values: &[f64]) -> [f64; 2] {
    // Several at a time, and without `min` and `max`, which are slow for NaN's sake.
    let (mut least, mut largest) = ([0.0; 8], [0.0; 8]);
    let (whole, rest) = values.as_chunks::<8>();
    let mut include = |values: &[f64]| {
        for (i, &value) in values.iter().enumerate() {
            least[i] = if value < least[i] { value } else { least[i] };
            largest[i] = if value > largest[i] { value } else { largest[i] };
        }
    };
    whole.iter().for_each(|values| include(values));
    include(rest);
    [least.into_iter().fold(0.0, f64::min), largest.into_iter().fold(0.0, f64::max)]
}
