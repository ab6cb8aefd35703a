//! The functions to approximate, and their constants, from power series.

use crate::fixed::Fixed;

/// Sums 1 + t(1) + t(2) + …, where `next(k, t(k - 1))` is t(k), until the terms vanish.
pub fn series(next: impl Fn(i128, Fixed) -> Fixed) -> Fixed {
    let (mut sum, mut term, mut k) = (Fixed::ZERO, Fixed::ONE, 0);
    while term != Fixed::ZERO {
        k += 1;
        (sum, term) = (sum + term, next(k, term));
    }
    sum
}

/// atanh(x) / x, given x². A negative square gives atan.
pub fn atanh_over_x(square: Fixed) -> Fixed {
    series(|k, term| term * square * (2 * k - 1) / (2 * k + 1))
}

/// sin(x) / x, given x².
pub fn sin_over_x(square: Fixed) -> Fixed {
    series(|k, term| -term * square / (2 * k * (2 * k + 1)))
}

/// cos(x), given x².
pub fn cos(square: Fixed) -> Fixed {
    series(|k, term| -term * square / (2 * k * (2 * k - 1)))
}

pub fn exp(x: Fixed) -> Fixed {
    series(|k, term| term * x / k)
}

/// ln x = 2 atanh((x - 1) / (x + 1)), after square roots have brought x near 1.
pub fn ln(x: Fixed) -> Fixed {
    let root = x.sqrt().sqrt();
    let ratio = (root - Fixed::ONE) / (root + Fixed::ONE);
    atanh_over_x(ratio * ratio) * ratio * 8
}

/// (t - t²/2 + t³/3 - ln(1 + t)) / t⁴.
pub fn ln_remainder(t: Fixed) -> Fixed {
    series(|k, term| -term * t * (k + 3) / (k + 4)) / 4
}

/// ln 2 = 2 atanh(1/3).
pub fn ln_2() -> Fixed {
    atanh_over_x(Fixed::ONE / 9) * 2 / 3
}

/// π/4 = atan(1/2) + atan(1/3).
pub fn pi() -> Fixed {
    (atanh_over_x(-Fixed::ONE / 4) / 2 + atanh_over_x(-Fixed::ONE / 9) / 3) * 4
}
