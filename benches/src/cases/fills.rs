//! The plain fill: every length, backend and thread setting.

use super::{BASELINE, BULK, OURS, on, ours};
use crate::baseline::{Real, textbook, xoshiro, ziggurat_fill};
use crate::jobs::{Case, Job};
use gaussfill::{Backend, Generator};
use rand::Rng;
use rayon::prelude::*;
use std::hint::black_box;

pub fn add<F: Real>(cases: &mut Vec<Case>) {
    let short = [1, 2, 3, 5, 8, 13, 16, 17, 31, 47, 64, 65, 100, 129, 252, 256];
    let mut sizes = [&short[..], &[1000, 1024, 1531, 4096, 10_007, BULK]].concat();
    // The free function keeps its position, so whole groups go first, as they do for a new generator.
    sizes.sort_by_key(|size| size % 16 != 0);
    for size in sizes {
        Job::<F>::new(cases, "normal", size)
            .by_us(Generator::fill_normal)
            .by("gaussfill, the free function", (), |(), out| gaussfill::fill_normal(out))
            .by(BASELINE, xoshiro!(F), ziggurat_fill);
    }
    for size in [1 << 20, 1 << 24] {
        Job::<F>::new(cases, "normal", size).by_us(Generator::fill_normal);
    }
    for backend in Backend::available() {
        let emulates_fma = backend.name().starts_with("sse");
        if emulates_fma {
            Job::<F>::new(cases, &format!("normal_{backend}"), BULK)
                .by(OURS, on(backend), Generator::fill_normal)
                .by("textbook loop", xoshiro!(F), |rng, out| {
                    for pair in out.as_chunks_mut().0 {
                        *pair = textbook(F::one() - F::unit(rng), F::unit(rng)).into();
                    }
                })
                .by(BASELINE, xoshiro!(F), ziggurat_fill);
        }
        for size in
            [1000, 1024, 1039, 1531, 2049, 8191, 50_021].into_iter().filter(|_| !emulates_fma)
        {
            for (misalignment, start) in [(0, 0), (0, 1), (1, 0), (3, 5), (4, 0)] {
                let mut rng = on(backend);
                rng.seek_normal::<F>(start);
                Job::<F>::new(cases, &format!("cliffs_{backend}"), size)
                    .misaligned(misalignment)
                    .by(
                        &format!("gaussfill, {misalignment} off a cache line, from index {start}"),
                        rng,
                        Generator::fill_normal,
                    );
            }
        }
    }
    for size in [2, 16, 1000] {
        // The size counts words of 8 bytes.
        if size_of::<F>() == 8 {
            Job::<[u8; 8]>::new(cases, "fill_bytes", size)
                .by(OURS, ours(), |rng, out| rng.fill_bytes(out.as_flattened_mut()))
                .by("rand_xoshiro", xoshiro!(u8), |rng, out| {
                    rng.fill_bytes(out.as_flattened_mut())
                });
        }
    }
    for size in [1 << 19, 1 << 20, 3_000_017, 1 << 24, 1 << 27] {
        Job::<F>::new(cases, "threads", size)
            .by("gaussfill, one thread", ours(), Generator::fill_normal)
            .by(OURS, Generator::new(1), Generator::fill_normal)
            .by("gaussfill's bound: storing a constant", (), |(), out| {
                // What memory allows: all threads storing a constant.
                out.par_chunks_mut(BULK).for_each(|part| part.fill(black_box(F::of(1.5))));
            });
    }
    for size in [1 << 19, 1 << 20, 3_000_017] {
        Job::<F>::new(cases, "threads_asleep", size)
            .after_pause()
            .by("gaussfill, one thread", ours(), Generator::fill_normal)
            .by(OURS, Generator::new(1), Generator::fill_normal);
    }
}
