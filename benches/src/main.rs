//! Prints `job float size sampler ns-per-value`, tab-separated, for the cases whose names match an argument.
#![cfg_attr(feature = "native", feature(portable_simd))]

mod baseline;
mod cases;
mod jobs;
#[cfg(feature = "native")]
mod peers;

use cases::BULK;
use jobs::{Case, Run};
use std::time::{Duration, Instant};

const TIME_PER_CASE: Duration = Duration::from_millis(15);
const PAUSE: Duration = Duration::from_millis(2);
const FEWEST_RUNS: usize = 3;
const TURNS: u32 = 15;

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    let mut cases = cases::all();
    cases.retain(|case| filters.is_empty() || filters.contains(&case.job));
    // Large cases go alone, since each would find its slice evicted by the others.
    let are_rivals = |a: &Case, b: &Case| {
        a.size <= BULK && (&a.job, a.float, a.size) == (&b.job, b.float, b.size)
    };
    for rivals in cases.chunk_by(are_rivals) {
        for (case, time) in rivals.iter().zip(time_in_turns(rivals)) {
            println!("{}\t{}\t{}\t{}\t{time:.4}", case.job, case.float, case.size, case.sampler);
        }
    }
}

/// Short turns, so that all see the same processor frequency.
fn time_in_turns(cases: &[Case]) -> Vec<f64> {
    let turns = if cases.len() > 1 { TURNS } else { 1 };
    let mut runs: Vec<Run> = cases.iter().map(|case| (case.prepare)()).collect();
    let mut best = vec![f64::INFINITY; cases.len()];
    for _ in 0..turns {
        for ((case, run), best) in cases.iter().zip(&mut runs).zip(&mut best) {
            *best = best.min(time(case, run, TIME_PER_CASE / turns));
        }
    }
    best
}

/// The quickest run is the one least disturbed by other work on the machine. After a pause the
/// disturbance is what we measure, so those cases give their median.
fn time(case: &Case, run: &mut Run, duration: Duration) -> f64 {
    run();
    let (start, mut times) = (Instant::now(), Vec::new());
    let fewest_runs = if case.pause { 10 * FEWEST_RUNS } else { FEWEST_RUNS };
    while times.len() < fewest_runs || start.elapsed() < duration {
        let clock = Instant::now();
        while case.pause && clock.elapsed() < PAUSE {}
        let clock = Instant::now();
        run();
        times.push(clock.elapsed());
    }
    times.sort();
    times[if case.pause { times.len() / 2 } else { 0 }].as_secs_f64() * 1e9 / case.values as f64
}
