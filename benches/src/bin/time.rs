//! Prints `job float size sampler ns-per-value`, tab-separated, for the cases whose names match an argument.

use gaussfill_benches::{cases, jobs::Case};
use std::time::{Duration, Instant};

const TIME_PER_CASE: Duration = Duration::from_millis(15);
const PAUSE: Duration = Duration::from_millis(2);
const FEWEST_RUNS: usize = 3;

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    for case in cases::all() {
        let name = format!("{}\t{}\t{}\t{}", case.job, case.float, case.size, case.sampler);
        if filters.is_empty() || filters.contains(&case.job) {
            println!("{name}\t{:.4}", time(&case));
        }
    }
}

/// The quickest run is the one least disturbed by other work on the machine. After a pause the
/// disturbance is what we measure, so those cases give their median.
fn time(case: &Case) -> f64 {
    let mut run = (case.prepare)();
    run();
    let (start, mut times) = (Instant::now(), Vec::new());
    let fewest_runs = if case.pause { 10 * FEWEST_RUNS } else { FEWEST_RUNS };
    while times.len() < fewest_runs || start.elapsed() < TIME_PER_CASE {
        let clock = Instant::now();
        while case.pause && clock.elapsed() < PAUSE {}
        let clock = Instant::now();
        run();
        times.push(clock.elapsed());
    }
    times.sort();
    times[if case.pause { times.len() / 2 } else { 0 }].as_secs_f64() * 1e9 / case.values as f64
}
