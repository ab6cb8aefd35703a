//! Tests of normality and independence. Each returns p-values: small ones reject.

use statrs::distribution::{ChiSquared, ContinuousCDF, DiscreteCDF, Normal, Poisson};
use std::f64::consts::{SQRT_2, TAU};

const FALSE_ALARM_RATE: f64 = 1e-4;

/// Whether the least of a family of p-values is at least the false-alarm rate over their number.
pub fn accepts(p_values: impl IntoIterator<Item = f64>) -> bool {
    let p_values: Vec<f64> = p_values.into_iter().collect();
    println!(
        "{} p-values, the least {:e}",
        p_values.len(),
        p_values.iter().copied().fold(1.0, f64::min)
    );
    p_values.iter().all(|&p| p >= FALSE_ALARM_RATE / p_values.len() as f64)
}

/// The normal with a uniform's quantile.
pub fn to_normal(uniform: f64) -> f64 {
    Normal::standard().inverse_cdf(uniform.max(1e-9))
}

/// Two-sided, for the count of a rare event.
pub fn poisson(found: u64, expected: f64) -> f64 {
    // The exact sums are slow for large counts, where this is as good.
    if expected > 1e6 {
        return two_sided((found as f64 - expected) / expected.sqrt());
    }
    let poisson = Poisson::new(expected).unwrap();
    let at_least = found.checked_sub(1).map_or(1.0, |fewer| poisson.sf(fewer));
    (2.0 * poisson.cdf(found).min(at_least)).min(1.0)
}

pub fn normal_cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}

/// The chance that a standard normal is at least this far from zero.
pub fn two_sided(score: f64) -> f64 {
    2.0 * normal_cdf(-score.abs())
}

/// The means of the Hermite polynomials of degree 1 to 4, which track mean, variance, skewness
/// and kurtosis. Each has mean 0 and variance k!.
pub fn moments(z: &[f64]) -> [f64; 4] {
    let test = |hermite: fn(f64) -> f64, variance: f64| {
        two_sided(z.iter().map(|&z| hermite(z)).sum::<f64>() / (variance * z.len() as f64).sqrt())
    };
    [
        test(|z| z, 1.0),
        test(|z| z * z - 1.0, 2.0),
        test(|z| z * (z * z - 3.0), 6.0),
        test(|z| z * z * (z * z - 6.0) + 3.0, 24.0),
    ]
}

/// Kolmogorov–Smirnov against the uniform distribution on [0, 1], for a large sample.
pub fn kolmogorov_smirnov(uniforms: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = uniforms.collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let n = sorted.len() as f64;
    let gap = |(i, &u): (usize, &f64)| (u - i as f64 / n).max((i + 1) as f64 / n - u);
    let lambda = n.sqrt() * sorted.iter().enumerate().map(gap).fold(0.0, f64::max);
    let term = |k: i32| -(-1f64).powi(k) * (-2.0 * (f64::from(k) * lambda).powi(2)).exp();
    2.0 * (1..=100).map(term).sum::<f64>()
}

/// Chi-square over bins of σ/4, with one more on each side for everything beyond 4.25σ.
pub fn chi_square(z: &[f64]) -> f64 {
    const EDGE: i32 = 17;
    let mut counts = [0.0; 2 * EDGE as usize + 2];
    for z in z {
        counts[(((4.0 * z).floor() as i32).clamp(-EDGE - 1, EDGE) + EDGE + 1) as usize] += 1.0;
    }
    let edges = (-EDGE..=EDGE).map(|edge| normal_cdf(f64::from(edge) / 4.0));
    let edges: Vec<f64> = [0.0].into_iter().chain(edges).chain([1.0]).collect();
    let term = |(count, edges): (&f64, &[f64])| {
        let expected = (edges[1] - edges[0]) * z.len() as f64;
        (count - expected).powi(2) / expected
    };
    let statistic = counts.iter().zip(edges.windows(2)).map(term).sum();
    ChiSquared::new(counts.len() as f64 - 1.0).unwrap().sf(statistic)
}

/// Whether points in the plane have a uniform angle, and a radius whose exp(-r²/2) is uniform.
pub fn polar(points: &[(f64, f64)]) -> [f64; 2] {
    [
        kolmogorov_smirnov(points.iter().map(|(x, y)| (-(x * x + y * y) / 2.0).exp())),
        kolmogorov_smirnov(points.iter().map(|&(x, y)| y.atan2(x) / TAU + 0.5)),
    ]
}

/// The correlation of z, and that of z², between two samples.
pub fn correlation(a: &[f64], b: &[f64]) -> [f64; 2] {
    let n = a.len().min(b.len()) as f64;
    let (mut plain, mut squares) = (0.0, 0.0);
    for (a, b) in a.iter().zip(b) {
        plain += a * b;
        squares += (a * a - 1.0) * (b * b - 1.0) / 2.0;
    }
    [plain, squares].map(|sum| two_sided(sum / n.sqrt()))
}

/// The moments, Kolmogorov–Smirnov and chi-square.
pub fn shape(z: &[f64]) -> Vec<f64> {
    let whole = kolmogorov_smirnov(z.iter().map(|&z| normal_cdf(z)));
    moments(z).into_iter().chain([whole, chi_square(z)]).collect()
}

/// The correlations between every two samples.
pub fn all_pairs(samples: &[Vec<f64>]) -> Vec<f64> {
    let with_earlier = |(i, a): (usize, &Vec<f64>)| {
        samples[..i].iter().flat_map(|b| correlation(a, b)).collect::<Vec<_>>()
    };
    samples.iter().enumerate().flat_map(with_earlier).collect()
}
