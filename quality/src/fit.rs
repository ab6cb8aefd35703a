//! Whether a sampler's values follow a law rounded to their type.
//!
//! Bins have their edges halfway between floats. So values that underflow to 0, overflow to ±∞, or
//! have only a few floats to choose from, are held to their true rates too.

use crate::laws::{Law, Point};
use crate::statistics::{poisson, to_normal, two_sided};
use gaussfill::Float;
use statrs::distribution::{ChiSquared, ContinuousCDF};
use std::f64::consts::LN_2;

const CENTRAL_BINS: u32 = 64;
/// The least expected count in a bin.
const FEWEST: f64 = 16.0;
/// Neighbours, a value's two words, and the widths of the registers.
const LAGS: [usize; 5] = [1, 2, 4, 8, 16];
const TILE: usize = 1 << 14;

/// Calls `fill` for at least `draws` values, and tests them by a chi-square, by the count in each
/// tail beyond each edge, and by the mean, variance and correlations of the bins' normal scores.
pub fn p_values<F: Float>(law: Law, draws: usize, mut fill: impl FnMut(&mut [F])) -> Vec<f64> {
    let tiles = draws.div_ceil(TILE);
    let n = (tiles * TILE) as f64;
    let (lasts, below) = bins::<F>(law, n);
    let chances: Vec<f64> = below.windows(2).map(|edges| edges[1] - edges[0]).collect();
    let normals = below.windows(2).map(|edges| to_normal(edges[0].midpoint(edges[1])));
    let scores = standardised(normals.collect(), &chances);

    let (mut counts, mut products) = (vec![0u64; chances.len()], [0.0; LAGS.len()]);
    let (mut tile, mut z) = (vec![F::default(); TILE], vec![0.0; TILE]);
    for _ in 0..tiles {
        fill(&mut tile);
        for (&x, z) in tile.iter().zip(&mut z) {
            if x.into().is_nan() {
                return vec![0.0];
            }
            let bin = lasts.partition_point(|&last| last < x);
            (counts[bin], *z) = (counts[bin] + 1, scores[bin]);
        }
        for (sum, lag) in products.iter_mut().zip(LAGS) {
            *sum += z.iter().zip(&z[lag..]).map(|(a, b)| a * b).sum::<f64>();
        }
    }

    let term = |(&count, chance): (&u64, &f64)| (count as f64 - chance * n).powi(2) / (chance * n);
    let statistic = counts.iter().zip(&chances).map(term).sum();
    let mut p_values = vec![ChiSquared::new(counts.len() as f64 - 1.0).unwrap().sf(statistic)];
    for edge in 1..counts.len() {
        let sides = [(&counts[..edge], below[edge]), (&counts[edge..], 1.0 - below[edge])];
        let tails = sides.into_iter().filter(|&(_, chance)| chance < 0.01);
        p_values.extend(tails.map(|(counts, chance)| poisson(counts.iter().sum(), chance * n)));
    }
    // With few bins these say nothing new, and are far from normal.
    if counts.len() > 8 {
        let squares = standardised(scores.iter().map(|z| z * z).collect(), &chances);
        let total = |scores: &[f64]| scores.iter().zip(&counts).map(|(z, &k)| z * k as f64).sum();
        let sums = [total(&scores), total(&squares)].into_iter().chain(products);
        p_values.extend(sums.map(|sum: f64| two_sided(sum / n.sqrt())));
    }
    p_values
}

/// The last float of each bin but the last, and the chance below each edge, from 0 to 1.
fn bins<F: Float>(law: Law, draws: f64) -> (Vec<F>, Vec<f64>) {
    let (least_chance, ulps) = (FEWEST / draws, law.ulps());
    let halves = (7..).map(|k| 0.5f64.powi(k)).take_while(|&chance| chance >= least_chance);
    let central = (1..CENTRAL_BINS).map(|k| f64::from(k) / f64::from(CENTRAL_BINS));
    let infinity = rank_of::<F>(f64::INFINITY);
    let up_to = |rank: i64| law.cdf(edge_above::<F>(rank));
    let first_to_reach = |chance: f64| {
        let (mut short, mut enough) = (-infinity - 1, infinity - 1);
        while enough.abs_diff(short) > 1 {
            let middle = short.midpoint(enough);
            *(if up_to(middle) < chance { &mut short } else { &mut enough }) = middle;
        }
        enough
    };
    let targets = halves.flat_map(|chance| [chance, 1.0 - chance]).chain(central);
    let mut ranks: Vec<i64> = targets.map(first_to_reach).collect();
    // Zero and the infinities get bins of their own, if they are common enough.
    ranks.extend([-infinity, 0, infinity - 1]);
    ranks.sort_unstable();

    let (mut lasts, mut below) = (Vec::new(), vec![0.0]);
    for (rank, chance) in ranks.into_iter().map(|rank| (rank, up_to(rank))) {
        let smaller = (chance - below[below.len() - 1]).min(1.0 - chance);
        // The values that rounding errors can carry over an edge must be few beside a count's noise.
        let in_doubt = up_to((rank + ulps).min(infinity - 1)) - up_to((rank - ulps).max(-infinity));
        if smaller >= 0.9 * least_chance && in_doubt * draws <= (smaller * draws).sqrt() {
            lasts.push(F::rounded_from(float_at::<F>(rank)));
            below.push(chance);
        }
    }
    below.push(1.0);
    (lasts, below)
}

/// How many floats above zero a positive one is.
fn rank_of<F: Float>(x: f64) -> i64 {
    if size_of::<F>() == 8 { x.to_bits() as i64 } else { (x as f32).to_bits().into() }
}

fn float_at<F: Float>(rank: i64) -> f64 {
    let bits = rank.unsigned_abs();
    let magnitude =
        if size_of::<F>() == 8 { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() };
    magnitude.copysign(rank as f64)
}

/// Halfway from this float to the next.
fn edge_above<F: Float>(rank: i64) -> Point {
    let [from, to] = [rank, rank + 1].map(float_at::<F>);
    if from.is_infinite() || to.is_infinite() {
        return if rank < 0 { to } else { from }.into();
    }
    let sum = from + to;
    let ln = if sum.is_finite() { sum.abs().ln() - LN_2 } else { from.abs().ln() };
    Point { x: from.midpoint(to), ln }
}

/// Shifted and scaled to a mean of 0 and a variance of 1.
fn standardised(scores: Vec<f64>, chances: &[f64]) -> Vec<f64> {
    let mean_of = |f: &dyn Fn(f64) -> f64| scores.iter().zip(chances).map(|(&z, p)| f(z) * p).sum();
    let mean: f64 = mean_of(&|z| z);
    let std_dev = f64::sqrt(mean_of(&|z| (z - mean).powi(2)));
    scores.iter().map(|z| (z - mean) / std_dev).collect()
}
