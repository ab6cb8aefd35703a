//! Counts of very large and very small values.

use crate::statistics::{normal_cdf, two_sided};
use gaussfill::{Float, Generator};
use rayon::prelude::*;
use statrs::distribution::{DiscreteCDF, Poisson};

const BEYOND: [f64; 3] = [5.0, 6.0, 6.5];
const BELOW: [f64; 3] = [1e-5, 1e-7, 1e-8];
const TILE: u64 = 1000;
const PART: u64 = 10_000 * TILE;

pub struct Count {
    pub name: String,
    pub found: u64,
    pub expected: f64,
}

impl Count {
    /// Two-sided, from the Poisson distribution.
    pub fn p_value(&self) -> f64 {
        let poisson = Poisson::new(self.expected).unwrap();
        let at_least = self.found.checked_sub(1).map_or(1.0, |fewer| poisson.sf(fewer));
        (2.0 * poisson.cdf(self.found).min(at_least)).min(1.0)
    }
}

/// Counts over one seed's first `draws` normals, rounded up to ten million.
pub fn count<F: Float>(seed: u64, draws: u64) -> Vec<Count> {
    let parts = draws.div_ceil(PART);
    let rare: Vec<f64> =
        (0..parts).into_par_iter().flat_map_iter(|part| rare_values::<F>(seed, part)).collect();
    let row = |name, chance: f64, test: &dyn Fn(f64) -> bool| Count {
        name,
        found: rare.iter().filter(|&&z| test(z)).count() as u64,
        expected: chance * (parts * PART) as f64,
    };
    let large = BEYOND.map(|x| row(format!("beyond {x}σ"), two_sided(x), &|z| z > x));
    let small = BELOW.map(|x| row(format!("below {x:e}"), 2.0 * normal_cdf(x) - 1.0, &|z| z < x));
    large.into_iter().chain(small).collect()
}

fn rare_values<F: Float>(seed: u64, part: u64) -> Vec<f64> {
    let mut rng = Generator::new(seed);
    rng.seek_normal::<F>(part * PART);
    let (mut tile, mut rare) = ([F::default(); TILE as usize], Vec::new());
    for _ in 0..PART / TILE {
        rng.fill_normal(&mut tile);
        let magnitudes = tile.iter().map(|&z| f64::abs(z.into()));
        rare.extend(magnitudes.filter(|z| !(BELOW[0]..=BEYOND[0]).contains(z)));
    }
    rare
}
