//! A few values at a time.

use super::{BASELINE, BULK, OURS, ours};
use crate::baseline::{Real, Xoshiro, xoshiro, ziggurat_fill};
use crate::jobs::{Case, Job};
use std::hint::black_box;

pub fn add<F: Real>(cases: &mut Vec<Case>) {
    Job::<F>::new(cases, "normal_loop", BULK)
        .by(OURS, ours(), |rng, out| out.fill_with(|| rng.normal()))
        .by(BASELINE, xoshiro!(F), ziggurat_fill);
    Job::<F>::new(cases, "uniform_loop", 4096)
        .by(OURS, ours(), |rng, out| out.fill_with(|| rng.uniform()))
        .by(BASELINE, xoshiro!(F), |rng, out| out.fill_with(|| F::unit(rng)));
    Job::<F>::new(cases, "array_of_3", 3)
        .by(OURS, ours(), |rng, out| out.copy_from_slice(&rng.normal_array::<F, 3>()))
        .by(BASELINE, xoshiro!(F), |rng, out| ziggurat_fill(rng, &mut out[..3]));
    Job::<F>::new(cases, "new_vec", 4096)
        .by(OURS, ours(), |rng, out| _ = black_box(rng.normal_vec::<F>(out.len())))
        .by(BASELINE, xoshiro!(F), |rng, out| {
            black_box(out.iter().map(|_| F::ziggurat(rng)).collect::<Vec<_>>());
        });
    for size in [1, 20, 252] {
        Job::<F>::new(cases, "stream_then_draws", size)
            .by(OURS, (ours(), 0), |(parent, id), out| {
                *id += 1;
                let mut rng = parent.stream(*id);
                out.fill_with(|| rng.normal());
            })
            .by(BASELINE, 0, |id, out| {
                *id += 1;
                ziggurat_fill(&mut Xoshiro::<F, 0>::new(*id), out);
            });
    }
    Job::<F>::new(cases, "stream_then_fill", 252)
        .by(OURS, (ours(), 0), |(parent, id), out| {
            *id += 1;
            parent.stream(*id).fill_normal(out);
        })
        .by(BASELINE, 0, |id, out| {
            *id += 1;
            ziggurat_fill(&mut Xoshiro::<F, 1>::new(*id), out);
        });
    for size in [16, 100, 4096] {
        Job::<F>::new(cases, "fill_from_any_rng", size)
            .by(OURS, xoshiro!(F), |rng, out| gaussfill::fill_normal_from(rng, out))
            .by(BASELINE, xoshiro!(F), ziggurat_fill);
    }
}
