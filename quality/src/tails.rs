//! Counts of very large and very small values, and of all the others in fine bins.

use crate::statistics::{normal_cdf, poisson, two_sided};
use gaussfill::{Float, Generator};
use rayon::prelude::*;

const BEYOND: [f64; 3] = [5.0, 6.0, 6.5];
const BELOW: [f64; 3] = [1e-5, 1e-7, 1e-8];
const TILE: u64 = 1000;
const PART: u64 = 10_000 * TILE;

/// The fine bins cut each power of two from 2^-16 to 4 into 4,096, on each side of zero. So a
/// magnitude's bin is the top bits of its `f64`.
const FINE_BINS: usize = 18 << 12;
const FINE_SHIFT: u32 = 52 - 12;
const FIRST_BIN: u64 = (1023 - 16) << 12;

pub struct Count {
    pub name: String,
    pub found: u64,
    pub expected: f64,
}

impl Count {
    pub fn p_value(&self) -> f64 {
        poisson(self.found, self.expected)
    }
}

pub struct Census {
    draws: u64,
    /// The magnitudes outside the fine bins that any count needs.
    rare: Vec<f64>,
    /// For each sign.
    fine: Vec<[u32; 2]>,
    /// Whether the values were rounded to `f32`.
    is_single: bool,
}

impl Default for Census {
    fn default() -> Self {
        Self { draws: 0, rare: Vec::new(), fine: vec![[0; 2]; FINE_BINS], is_single: false }
    }
}

impl Census {
    /// Of one seed's first `draws` normals, rounded up to ten million.
    pub fn of<F: Float>(seed: u64, draws: u64) -> Self {
        let add_part = |mut census: Self, part: u64| {
            let (mut rng, mut tile) = (Generator::new(seed), [F::default(); TILE as usize]);
            rng.seek_normal::<F>(part * PART);
            for _ in 0..PART / TILE {
                rng.fill_normal(&mut tile);
                census.add(&tile);
            }
            census
        };
        let parts = (0..draws.div_ceil(PART)).into_par_iter();
        parts.fold(Self::default, add_part).reduce_with(Self::merge).unwrap_or_default()
    }

    pub fn add<F: Float>(&mut self, values: &[F]) {
        (self.draws, self.is_single) = (self.draws + values.len() as u64, size_of::<F>() == 4);
        for &z in values {
            let z: f64 = z.into();
            let bin = (z.abs().to_bits() >> FINE_SHIFT).wrapping_sub(FIRST_BIN);
            match self.fine.get_mut(bin as usize) {
                Some(counts) => counts[usize::from(z.is_sign_negative())] += 1,
                None if (BELOW[0]..=BEYOND[0]).contains(&z.abs()) => {}
                None => self.rare.push(z.abs()),
            }
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.draws += other.draws;
        self.rare.extend(other.rare);
        for (count, other) in self.fine.as_flattened_mut().iter_mut().zip(other.fine.as_flattened())
        {
            *count += other;
        }
        self
    }

    pub fn counts(&self) -> Vec<Count> {
        let row = |name, chance: f64, test: &dyn Fn(f64) -> bool| Count {
            name,
            found: self.rare.iter().filter(|&&z| test(z)).count() as u64,
            expected: chance * self.draws as f64,
        };
        let large = BEYOND.map(|x| row(format!("beyond {x}σ"), two_sided(x), &|z| z > x));
        let small =
            BELOW.map(|x| row(format!("below {x:e}"), 2.0 * normal_cdf(x) - 1.0, &|z| z < x));
        large.into_iter().chain(small).collect()
    }

    /// How many standard deviations the chi-square of the fine bins is above its mean.
    pub fn fine_score(&self) -> f64 {
        // A bin starts halfway between its first float and the one before.
        let chance_above_start = |bin: usize| {
            let first = f64::from_bits((FIRST_BIN + bin as u64) << FINE_SHIFT);
            let before = if self.is_single { (first as f32).next_down().into() } else { first };
            normal_cdf(-first.midpoint(before))
        };
        let (mut excess, mut variance) = (0.0, 0.0);
        for (bin, counts) in self.fine.iter().enumerate() {
            let expected =
                (chance_above_start(bin) - chance_above_start(bin + 1)) * self.draws as f64;
            for &count in counts {
                excess += (f64::from(count) - expected).powi(2) / expected - 1.0;
                variance += 2.0 + 1.0 / expected;
            }
        }
        excess / f64::sqrt(variance)
    }
}
