//! The library's speed on one thread. Timed among the statistics, it would show their cost too.

use crate::samples::{Samples, Value};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Few enough to stay in the second-level cache, and enough to hide the clock's own time.
const LEN: usize = 1 << 15;
const CACHE_LINE: usize = 64;
const TIME: Duration = Duration::from_millis(20);

/// Of the quickest fill, which other work on the machine disturbed least.
pub fn values_per_second<F: Value>(samples: &Samples<F>) -> f64 {
    let (mut rng, mut storage) = (samples.rng.clone(), vec![F::default(); LEN + CACHE_LINE]);
    let first = storage.as_ptr().align_offset(CACHE_LINE);
    let is_standard = samples.normal.mean().into() == 0.0 && samples.normal.std_dev().into() == 1.0;
    let (start, mut quickest) = (Instant::now(), Duration::MAX);
    while start.elapsed() < TIME || quickest == Duration::MAX {
        let (clock, out) = (Instant::now(), black_box(&mut storage[first..][..LEN]));
        if is_standard {
            rng.fill_normal(out)
        } else {
            samples.normal.fill(&mut rng, out)
        }
        quickest = quickest.min(clock.elapsed());
    }
    LEN as f64 / quickest.as_secs_f64()
}
