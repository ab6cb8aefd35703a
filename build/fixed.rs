//! Fixed-point numbers. Integer arithmetic gives the same bits on every build host.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

const FRACTION_BITS: u32 = 116;

/// A multiple of 2^-116 below 2^11 in magnitude.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Fixed(i128);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << FRACTION_BITS);

    pub fn sqrt(self) -> Self {
        // Newton's method halves a poor guess each step, and then doubles the correct bits.
        (0..13).fold(Self::ONE, |root, _| (root + self / root) / 2)
    }

    pub fn powi(self, exponent: usize) -> Self {
        (0..exponent).fold(Self::ONE, |power, _| power * self)
    }

    /// The nearest number with `digits` significant bits.
    pub fn round(self, digits: u32) -> Self {
        let length = i128::BITS - self.0.abs().leading_zeros();
        let unit = 1 << length.saturating_sub(digits);
        Self((self.0 + unit / 2) & -unit)
    }

    /// Exact once the number is rounded to 53 bits or fewer.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// `self · top / bottom`, rounded once. Only the result must be in range.
    pub fn times_ratio(self, top: Self, bottom: Self) -> Self {
        let [value, times, divisor] = [self, top, bottom].map(|number| number.0.unsigned_abs());
        let (whole, part) = (value / divisor, value % divisor);
        // Long multiplication, on a quotient and a remainder.
        let (mut quotient, mut remainder, mut bit) = (0, 0, 1 << 126);
        while bit > 0 {
            (quotient, remainder) = (quotient << 1, remainder << 1);
            if times & bit != 0 {
                (quotient, remainder) = (quotient + whole, remainder + part);
            }
            while remainder >= divisor {
                (quotient, remainder) = (quotient + 1, remainder - divisor);
            }
            bit >>= 1;
        }
        Self::with_sign_of_product(quotient, self, top) * bottom.0.signum()
    }

    fn with_sign_of_product(magnitude: u128, a: Self, b: Self) -> Self {
        Self(magnitude as i128 * a.0.signum() * b.0.signum())
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let halves = |x: Self| (x.0.unsigned_abs() >> 64, u128::from(x.0.unsigned_abs() as u64));
        let ((a_high, a_low), (b_high, b_low)) = (halves(self), halves(other));
        let middle = a_high * b_low + a_low * b_high + ((a_low * b_low) >> 64);
        let high = (a_high * b_high) << (128 - FRACTION_BITS);
        Self::with_sign_of_product(high + (middle >> (FRACTION_BITS - 64)), self, other)
    }
}

impl Div for Fixed {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.times_ratio(Self::ONE, other)
    }
}

impl Mul<i128> for Fixed {
    type Output = Self;
    fn mul(self, factor: i128) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i128> for Fixed {
    type Output = Self;
    fn div(self, divisor: i128) -> Self {
        Self(self.0 / divisor)
    }
}

impl Sum for Fixed {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
