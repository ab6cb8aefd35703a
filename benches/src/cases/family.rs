//! The other distributions, and the inverse CDF.

use super::{BASELINE, OURS, SIZES, ours};
use crate::baseline::{Real, Sampler, xoshiro};
use crate::jobs::{Case, Job};
use gaussfill::generic::Distribution;
use gaussfill::{Exp, Gamma, Generator, StudentT, TruncatedNormal};
use rand::RngExt;
use std::hint::black_box;

/// The length of a loop of single draws, and of parameters for each cell.
const SOME: usize = 4096;

pub fn add<F: Real>(cases: &mut Vec<Case>) {
    let number = |value| black_box(F::of(value));
    let (rate, scale) = (number(0.7), number(1.3));
    beside(cases, "exponential", Exp::new(rate).unwrap(), Exp::fill, F::exponential(rate));
    for shape in [0.5, 2.0, 50.0] {
        let (ours, theirs) = (Gamma::new(number(shape), scale), F::gamma(number(shape), scale));
        beside(cases, &format!("gamma_{shape}"), ours.unwrap(), Gamma::fill, theirs);
    }
    let degrees = number(5.0);
    beside(
        cases,
        "student_t",
        StudentT::new(degrees).unwrap(),
        StudentT::fill,
        F::student_t(degrees),
    );

    let mut rng = ours();
    let mut between = |low: f64, high: f64, len| -> Vec<F> {
        (0..len).map(|_| F::of(rng.random_range(low..high))).collect()
    };
    let shapes = between(0.5, 10.0, SOME);
    Job::new(cases, "gamma_each", SOME)
        .by(OURS, (ours(), shapes.clone()), move |(rng, shapes), out| {
            Gamma::fill_each(rng, &*shapes, scale, out).unwrap();
        })
        .by(BASELINE, (xoshiro!(F), shapes), move |(rng, shapes), out| {
            for (cell, &shape) in out.iter_mut().zip(&*shapes) {
                *cell = rng.sample(F::gamma(shape, scale));
            }
        });

    let (zero, one, infinity) = (F::zero(), F::one(), F::infinity());
    for (name, low, high) in [
        ("central", -1.0, 1.5),
        ("half", 0.0, f64::INFINITY),
        ("tail", 8.0, f64::INFINITY),
        ("near_tail", 2.0, 2.2),
        ("narrow", 0.9, 1.1),
    ] {
        let truncated = TruncatedNormal::new(zero, one, number(low), number(high)).unwrap();
        for size in SIZES {
            Job::new(cases, &format!("truncated_{name}"), size)
                .by_us(move |rng, out| truncated.fill(rng, out));
        }
        Job::new(cases, &format!("truncated_{name}_loop"), SOME).by(
            OURS,
            ours(),
            move |rng, out| out.fill_with(|| truncated.sample(rng)),
        );
    }
    let lows = between(-3.0, 5.0, SOME);
    Job::new(cases, "truncated_each", SOME).by_us(move |rng, out| {
        TruncatedNormal::fill_each(rng, zero, one, &lows, infinity, out).unwrap();
    });

    for size in SIZES {
        let p = between(0.0, 1.0, size);
        Job::new(cases, "inverse_cdf", size)
            .by_us(move |rng, z| rng.backend().inverse_cdf(&p, z).unwrap());
    }
}

/// Fills, and single draws in a loop.
fn beside<F: Real, D: Distribution<F, N> + 'static, const N: usize, Theirs: Sampler<F>>(
    cases: &mut Vec<Case>,
    name: &str,
    distribution: D,
    fill: fn(&D, &mut Generator, &mut [F]),
    theirs: Theirs,
) {
    let their_loop = move |rng: &mut _, out: &mut [F]| out.fill_with(|| theirs.sample(rng));
    let their_rng = xoshiro!(Theirs);
    for size in SIZES {
        Job::new(cases, name, size).by_us(move |rng, out| fill(&distribution, rng, out)).by(
            BASELINE,
            their_rng.clone(),
            their_loop,
        );
    }
    Job::new(cases, &format!("{name}_loop"), SOME)
        .by(OURS, ours(), move |rng, out| out.fill_with(|| distribution.sample(rng)))
        .by(BASELINE, their_rng, their_loop);
}
