//! What `check` found, as JSON or for a terminal.

use crate::summary::{BINS_PER_SIGMA, REACH, Summary};
use serde::Serialize;
use std::fmt;

const BAR_WIDTH: f64 = 44.0;

#[derive(Serialize)]
pub struct Report {
    pub backend: &'static str,
    pub dtype: &'static str,
    pub seed: u64,
    pub stream: Option<u64>,
    pub skip: u64,
    pub count: u64,
    pub threads: usize,
    /// The statistics and the comparison.
    pub seconds: f64,
    /// Generating alone, timed apart.
    pub values_per_second_per_thread: f64,
    pub histogram: Vec<Bin>,
    pub statistics: Vec<Statistic>,
    pub reference_compared: u64,
    pub reference_agrees: bool,
}

#[derive(Serialize)]
pub struct Bin {
    low: f64,
    high: f64,
    found: u64,
    expected: f64,
}

#[derive(Serialize)]
pub struct Statistic {
    name: String,
    found: f64,
    expected: f64,
    standard_error: f64,
}

/// Bins of σ/2, out to 4σ.
pub fn histogram(summary: &Summary) -> Vec<Bin> {
    let width = BINS_PER_SIGMA / 2;
    let bin = |start| Bin {
        low: summary.edge(start),
        high: summary.edge(start + width),
        found: summary.found(start..start + width),
        expected: summary.expected(start..start + width),
    };
    (-8..8).map(|index| bin(index * width)).collect()
}

pub fn statistics(summary: &Summary) -> Vec<Statistic> {
    let (moments, n, std_dev) = (summary.moments(), summary.count as f64, summary.expected_std_dev);
    let moments = [
        ("mean", moments.mean, summary.expected_mean, std_dev / n.sqrt()),
        ("variance", moments.variance, std_dev.powi(2), std_dev.powi(2) * (2.0 / n).sqrt()),
        ("skewness", moments.skewness, 0.0, (6.0 / n).sqrt()),
        ("kurtosis", moments.kurtosis, 3.0, (24.0 / n).sqrt()),
    ];
    let moments = moments.map(|(name, found, expected, standard_error)| Statistic {
        name: name.into(),
        found,
        expected,
        standard_error,
    });
    let tails = (3..=6).map(|sigmas| {
        let edge = sigmas * BINS_PER_SIGMA;
        let expected = 2.0 * summary.expected(edge..REACH);
        Statistic {
            name: format!("beyond {sigmas} sigma"),
            found: (summary.found(-REACH..-edge) + summary.found(edge..REACH)) as f64,
            expected,
            standard_error: (expected * (1.0 - expected / n)).sqrt(),
        }
    });
    moments.into_iter().chain(tails).collect()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { backend, dtype, seed, count, threads, seconds, reference_compared, .. } = self;
        writeln!(f, "samples     {count} {dtype} values of seed {seed}")?;
        writeln!(f, "backend     {backend}")?;
        let (rate, plural) =
            (self.values_per_second_per_thread / 1e6, if *threads == 1 { "" } else { "s" });
        writeln!(
            f,
            "throughput  {rate:.0} million values/s a thread ({seconds:.2} s with the statistics, on {threads} thread{plural})"
        )?;
        let verdict = if self.reference_agrees { "the same bits as" } else { "DIFFERS from" };
        writeln!(f, "reference   {verdict} the scalar code in {reference_compared} values\n")?;

        let tallest = self.histogram.iter().map(|bin| bin.found).fold(1, u64::max);
        for Bin { low, high, found, .. } in &self.histogram {
            let bar = "█".repeat((BAR_WIDTH * *found as f64 / tallest as f64).round() as usize);
            let [low, high] = [low, high].map(|&edge| rounded(edge, high - low));
            writeln!(f, "{low:>7} to {high:>7} {found:>12} {bar}")?;
        }

        writeln!(f, "\n{:16}{:>14}{:>14}{:>16}", "", "found", "expected", "standard error")?;
        for Statistic { name, found, expected, standard_error } in &self.statistics {
            let [found, expected, error] =
                [found, expected, standard_error].map(|&x| number(x, *standard_error));
            writeln!(f, "{name:15} {found:>14} {expected:>13} {error:>15}")?;
        }
        Ok(())
    }
}

/// A count as it is, and anything else rounded.
fn number(value: f64, resolution: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        format!("{value}")
    } else {
        rounded(value, resolution)
    }
}

/// To two digits of `resolution`.
fn rounded(value: f64, resolution: f64) -> String {
    let decimals = 1.0 - resolution.log10().floor();
    match value {
        _ if value.is_nan() => "undefined".into(),
        _ if (-9.0..=12.0).contains(&decimals) => format!("{value:.*}", decimals as usize),
        _ => format!("{value:.6e}"),
    }
}
