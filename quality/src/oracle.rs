//! ln, sincos, exp and the normal quantile to about 100 bits, in double-double arithmetic. It
//! shares nothing with the library or its build script.

use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::LazyLock;

/// The unevaluated sum of two floats.
#[derive(Clone, Copy, Debug)]
pub struct Precise(pub f64, pub f64);

pub const LN_2: Precise = Precise(std::f64::consts::LN_2, 2.3190468138462996e-17);
pub const HALF_PI: Precise = Precise(std::f64::consts::FRAC_PI_2, 6.123233995736766e-17);
const ONE: Precise = Precise(1.0, 0.0);

/// √(-2 ln u), for u in (0, 1].
pub fn radius(u: f64) -> Precise {
    // One Newton step from the platform's logarithm y: ln u = y + ln(1 + d), with d = u e^-y - 1.
    let (m, k) = libm::frexp(u);
    let (m, k) = if m < 0.75 { (2.0 * m, k - 1) } else { (m, k) };
    let y = Precise::from(m.ln());
    let d = Precise::from(m) * exp_minus_one(-y) + Precise::from(m - 1.0);
    ((y + d + LN_2 * f64::from(k).into()) * (-2.0).into()).sqrt()
}

/// cos(πt/2) and sin(πt/2), for |t| ≤ 1/2.
pub fn direction(t: f64) -> [Precise; 2] {
    let x = HALF_PI * t.into();
    [taylor(-(x * x), 0, 2), x * taylor(-(x * x), 1, 2)]
}

/// e^x as m and n, where e^x = m 2^n.
pub fn exp(x: f64) -> (Precise, i32) {
    let n = (x / LN_2.0).round();
    (ONE + exp_minus_one(Precise::from(x) - LN_2 * n.into()), n as i32)
}

/// The normal quantile of p, by one Newton step from `z`. That doubles the right digits of `z`, and
/// moves a wrong `z` far.
pub fn quantile(p: f64, z: f64) -> Precise {
    if p > 0.5 {
        return -quantile(1.0 - p, -z);
    }
    // A chance over the density at z.
    let half_square = Precise::from(z) * (z / 2.0).into();
    let (growth, exponent) = exp(half_square.0);
    let inverse = growth * (ONE + half_square.1.into()) * (HALF_PI * 4.0.into()).sqrt();
    let over_density = |chance: f64| inverse * libm::scalbn(chance, exponent).into();
    let excess = if z > -5.0 {
        // (Φ(z) - 1/2) / φ(z) = z + z³/3 + z⁵/15 + …
        let (mut sum, mut term, mut odd) = (Precise::from(0.0), Precise::from(z), 1.0);
        while term.0.abs() > 1e-32 * sum.0.abs() {
            odd += 2.0;
            (sum, term) = (sum + term, term * half_square / (odd / 2.0).into());
        }
        sum + inverse * libm::scalbn(1.0, exponent).into() * Precise::sum(0.5, -p)
    } else {
        // Laplace's continued fraction for Φ(z) / φ(z).
        let fraction = |rest, k: i32| Precise::from(-z) + Precise::from(f64::from(k)) / rest;
        ONE / (1..60).rev().fold(Precise::from(-z), fraction) - over_density(p)
    };
    Precise::from(z) - excess
}

fn exp_minus_one(x: Precise) -> Precise {
    x * taylor(x, 1, 1)
}

/// The sum of x^j / (first + j step)!.
fn taylor(x: Precise, first: usize, step: usize) -> Precise {
    static INVERSE_FACTORIALS: LazyLock<Vec<Precise>> = LazyLock::new(|| {
        let next = |value: &mut Precise, n: u32| {
            *value = *value / f64::from(n.max(1)).into();
            Some(*value)
        };
        (0..26).scan(ONE, next).collect()
    });
    INVERSE_FACTORIALS[first..].iter().step_by(step).rev().fold(0.0.into(), |sum, &c| sum * x + c)
}

impl Precise {
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self(high, (a - (high - from_b)) + (b - from_b))
    }

    pub fn sqrt(self) -> Self {
        let root = Self::from(self.0.sqrt());
        if root.0 == 0.0 {
            root
        } else {
            Self::sum(root.0, (self - root * root).0 / (2.0 * root.0))
        }
    }
}

impl From<f64> for Precise {
    fn from(value: f64) -> Self {
        Self(value, 0.0)
    }
}

impl Neg for Precise {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Add for Precise {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let Self(high, low) = Self::sum(self.0, other.0);
        Self::sum(high, low + (self.1 + other.1))
    }
}

impl Sub for Precise {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Precise {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let high = self.0 * other.0;
        Self::sum(high, self.0.mul_add(other.0, -high) + (self.0 * other.1 + self.1 * other.0))
    }
}

impl Div for Precise {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let first = self.0 / other.0;
        Self::sum(first, (self - other * first.into()).0 / other.0)
    }
}
