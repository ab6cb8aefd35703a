//! Moments and a histogram, in constant memory.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use gaussfill::{Float, Normal};
use std::ops::Range;

pub const BINS_PER_SIGMA: i32 = 10;
/// Bins on each side of the mean. They reach 12.8σ, past any value.
pub const REACH: i32 = 128;
const LANES: usize = 8;
const BATCH: usize = 32 * LANES;

/// It holds values in standard deviations from the expected mean, so its sums do not cancel.
pub struct Summary {
    pub expected_mean: f64,
    pub expected_std_dev: f64,
    pub count: u64,
    /// Sums of the first four powers.
    powers: [f64; 4],
    bins: [u64; 2 * REACH as usize],
}

pub struct Moments {
    pub mean: f64,
    pub variance: f64,
    pub skewness: f64,
    pub kurtosis: f64,
}

impl Summary {
    pub fn new(normal: Normal<impl Float>) -> Self {
        let (expected_mean, expected_std_dev) = (normal.mean().into(), normal.std_dev().into());
        Self { expected_mean, expected_std_dev, count: 0, powers: [0.0; _], bins: [0; _] }
    }

    pub fn add(&mut self, values: &[impl Float]) {
        self.count += values.len() as u64;
        dispatch!(Level::new(), simd => self.accumulate(simd, values));
    }

    #[inline(always)]
    fn accumulate<S: Simd, F: Float>(&mut self, simd: S, values: &[F]) {
        // Adding this rounds to an integer and leaves it in the low bits.
        const TO_BIN: f64 = (1u64 << 52) as f64 + REACH as f64;
        let (mean, scale) = (self.expected_mean, self.expected_std_dev.recip().min(f64::MAX));
        let (mut sums, mut bins) = ([f64x8::splat(simd, 0.0); 4], [[0; LANES]; BATCH / LANES]);
        for values in values.chunks(BATCH) {
            for (values, bins) in values.chunks(LANES).zip(&mut bins) {
                let x = match values.first_chunk::<LANES>() {
                    Some(values) => f64x8::from_fn(simd, |i| values[i].into()),
                    // The mean adds nothing to the sums.
                    None => f64x8::from_fn(simd, |i| values.get(i).map_or(mean, |&x| x.into())),
                };
                let z = (x - mean) * scale;
                *bins = *(z * f64::from(BINS_PER_SIGMA) - 0.5 + TO_BIN).to_bits();
                let square = z * z;
                sums = [
                    sums[0] + z,
                    sums[1] + square,
                    sums[2] + square * z,
                    sums[3] + square * square,
                ];
            }
            for &bin in &bins.as_flattened()[..values.len()] {
                self.bins[usize::from(bin as u8)] += 1;
            }
        }
        self.powers
            .iter_mut()
            .zip(sums)
            .for_each(|(total, sums)| *total += sums.iter().sum::<f64>());
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.powers.iter_mut().zip(other.powers).for_each(|(total, part)| *total += part);
        self.bins.iter_mut().zip(other.bins).for_each(|(total, part)| *total += part);
    }

    pub fn moments(&self) -> Moments {
        let [m1, m2, m3, m4] = self.powers.map(|sum| sum / self.count as f64);
        let variance = (m2 - m1 * m1).clamp(0.0, f64::INFINITY);
        // Of one value, or of nearly equal ones, the higher moments are only rounding errors.
        let spread = if variance > 1e-5 * m2 { variance } else { f64::NAN };
        Moments {
            mean: self.expected_mean + self.expected_std_dev * m1,
            variance: self.expected_std_dev.powi(2) * variance,
            skewness: (m3 - 3.0 * m1 * m2 + 2.0 * m1.powi(3)) / (spread * spread.sqrt()),
            kurtosis: (m4 - 4.0 * m1 * m3 + 6.0 * m1 * m1 * m2 - 3.0 * m1.powi(4)) / spread.powi(2),
        }
    }

    /// The count in these bins, where bin 0 starts at the mean.
    pub fn found(&self, bins: Range<i32>) -> u64 {
        bins.map(|bin| self.bins[(bin + REACH) as usize]).sum()
    }

    pub fn expected(&self, bins: Range<i32>) -> f64 {
        if self.expected_std_dev == 0.0 {
            return if bins.contains(&0) { self.count as f64 } else { 0.0 };
        }
        let above =
            |bin| libm::erfc(f64::from(bin) / f64::from(BINS_PER_SIGMA) / 2f64.sqrt()) / 2.0;
        // From the nearer tail, where the difference does not cancel.
        let (low, high) =
            if bins.end <= 0 { (-bins.end, -bins.start) } else { (bins.start, bins.end) };
        self.count as f64 * (above(low) - above(high))
    }

    /// The value at which a bin starts.
    pub fn edge(&self, bin: i32) -> f64 {
        self.expected_mean + self.expected_std_dev * f64::from(bin) / f64::from(BINS_PER_SIGMA)
    }
}
