//! Prints `job float size sampler ns-per-value`, tab-separated, for the cases whose names match an argument.

use gaussfill_benches::{cases, jobs::Case};
use std::time::{Duration, Instant};

const TIME_PER_CASE: Duration = Duration::from_millis(40);
const FEWEST_RUNS: usize = 3;

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    for case in cases::all() {
        let name = format!("{}\t{}\t{}\t{}", case.job, case.float, case.size, case.sampler);
        if filters.is_empty() || filters.contains(&case.job) {
            println!("{name}\t{:.4}", best_time(&case));
        }
    }
}

/// The quickest run is the one least disturbed by other work on the machine.
fn best_time(case: &Case) -> f64 {
    let mut run = (case.prepare)();
    run();
    let (start, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < FEWEST_RUNS || start.elapsed() < TIME_PER_CASE {
        let clock = Instant::now();
        run();
        (best, runs) = (best.min(clock.elapsed()), runs + 1);
    }
    best.as_secs_f64() * 1e9 / case.values as f64
}
