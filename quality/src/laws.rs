//! The distribution functions of the normal's relatives. They share nothing with the library.

use crate::statistics::normal_cdf;
use statrs::function::beta::{beta_reg, ln_beta};
use statrs::function::gamma::{gamma_lr, ln_gamma};

/// From this shape or number of degrees on, expansions about the normal are the more exact.
const NEARLY_NORMAL: f64 = 1e5;

/// With the parameters of the library's constructors.
#[derive(Clone, Copy, Debug)]
pub enum Law {
    Exp(f64),
    Gamma(f64, f64),
    ChiSquared(f64),
    StudentT(f64),
    Truncated(f64, f64, f64, f64),
}

/// A number, with the logarithm of its magnitude. That can tell the points between subnormal floats.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub ln: f64,
}

impl From<f64> for Point {
    fn from(x: f64) -> Self {
        Self { x, ln: x.abs().ln() }
    }
}

impl Law {
    /// With each parameter passed through `round`.
    pub fn map(self, round: impl Fn(f64) -> f64) -> Self {
        match self {
            Self::Exp(rate) => Self::Exp(round(rate)),
            Self::Gamma(shape, scale) => Self::Gamma(round(shape), round(scale)),
            Self::ChiSquared(degrees) => Self::ChiSquared(round(degrees)),
            Self::StudentT(degrees) => Self::StudentT(round(degrees)),
            Self::Truncated(mean, std_dev, low, high) => {
                Self::Truncated(round(mean), round(std_dev), round(low), round(high))
            }
        }
    }

    /// How far the library's values may be from perfectly rounded ones. Those of a truncated normal
    /// with central bounds come from the inverse CDF, and have its error.
    pub fn ulps(self) -> i64 {
        let Self::Truncated(mean, std_dev, low, high) = self else { return 0 };
        let near = (mean.clamp(low, high) - mean).abs() / std_dev;
        if near < 2.0 && (high - low) / std_dev * near.max(1.0) >= 0.25 { 4 } else { 0 }
    }

    /// The chance of a value below the point.
    pub fn cdf(self, at: Point) -> f64 {
        match self {
            Self::Exp(rate) => -(-rate * at.x.max(0.0)).exp_m1(),
            Self::Gamma(shape, scale) => gamma(shape, scale, at),
            Self::ChiSquared(degrees) => gamma(degrees / 2.0, 2.0, at),
            Self::StudentT(degrees) if at.x < 0.0 => t_tail(degrees, at),
            Self::StudentT(degrees) => 1.0 - t_tail(degrees, at),
            Self::Truncated(mean, std_dev, low, high) => {
                let peak = mean.clamp(low, high);
                let mass = |x: f64| mass_from_peak((peak - mean) / std_dev, (x - peak) / std_dev);
                let below = mass(low);
                (mass(at.x.clamp(low, high)) - below) / (mass(high) - below)
            }
        }
    }
}

fn gamma(shape: f64, scale: f64, at: Point) -> f64 {
    let x = at.x / scale;
    if at.x.is_sign_negative() {
        0.0
    } else if x < 1e-12 {
        (shape * (at.ln - scale.ln()) - ln_gamma(shape + 1.0)).exp()
    } else if shape >= NEARLY_NORMAL {
        // Wilson and Hilferty's cube root.
        let root_less_one = (((x - shape) / shape).ln_1p() / 3.0).exp_m1();
        normal_cdf((root_less_one + 1.0 / (9.0 * shape)) * 3.0 * shape.sqrt())
    } else if x > 1e9 {
        1.0
    } else {
        gamma_lr(shape, x)
    }
}

/// The chance of a value above the point's magnitude.
fn t_tail(degrees: f64, at: Point) -> f64 {
    let (x, half) = (at.x.abs(), degrees / 2.0);
    if degrees >= NEARLY_NORMAL {
        let x = x.min(40.0);
        normal_cdf(-x * (1.0 - (x * x + 1.0) / (4.0 * degrees)))
    } else if x > 1e7 * degrees.sqrt() {
        (half * (degrees.ln() - 2.0 * at.ln) - ln_beta(half, 0.5)).exp() / degrees
    } else {
        beta_reg(half, 0.5, degrees / (degrees + x * x)) / 2.0
    }
}

/// The integral of exp(-peak s - s²/2) from 0 to `offset`, by Gauss's rule of three points.
fn mass_from_peak(peak: f64, offset: f64) -> f64 {
    let (step, node) = (0.4 / (2.0 + peak.abs()), 0.15f64.sqrt());
    let density = |s: f64| (-s * (peak + s / 2.0)).exp();
    let piece = |k: i32| {
        let [from, to] =
            [k, k + 1].map(|k| (f64::from(k) * step).min(offset.abs()).copysign(offset));
        let (middle, width) = (from.midpoint(to), to - from);
        let sides = density(middle - node * width) + density(middle + node * width);
        (8.0 * density(middle) + 5.0 * sides) * width / 18.0
    };
    (0..100).map(piece).take_while(|&piece| piece != 0.0).sum()
}
