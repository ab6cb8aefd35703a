//! Every timed job. The scoreboard runs these too.

use crate::baseline::{Real, Xoshiro, textbook, xoshiro, ziggurat_fill};
use crate::jobs::{Case, Job};
use gaussfill::{Backend, Generator, LogNormal, MultivariateNormal, Normal, Threads, Uniform};
use rayon::prelude::*;
use std::hint::black_box;
use wide::{f32x8, f64x8};

pub const OURS: &str = "gaussfill";
pub const BASELINE: &str = "rand_distr";
const PLAIN: &str = "plain fill";
pub const BULK: usize = 65_536;

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for add in
        [fills::<f64>, fills::<f32>, draws::<f64>, draws::<f32>, shaped::<f64>, shaped::<f32>]
    {
        add(&mut cases);
    }
    #[cfg(feature = "native")]
    {
        crate::peers::add(&mut cases, BULK);
        Job::<f64>::new(&mut cases, "native", BULK).by(BASELINE, xoshiro!(f64), ziggurat_fill);
        Job::<f32>::new(&mut cases, "native", BULK).by(BASELINE, xoshiro!(f32), ziggurat_fill);
    }
    Job::<f64>::new(&mut cases, "wide", 8)
        .by(OURS, ours(), |rng, out| out.copy_from_slice(&rng.normal_wide::<f64x8>().to_array()))
        .by(BASELINE, xoshiro!(f64), |rng, out| ziggurat_fill(rng, &mut out[..8]));
    Job::<f32>::new(&mut cases, "wide", 8)
        .by(OURS, ours(), |rng, out| out.copy_from_slice(&rng.normal_wide::<f32x8>().to_array()))
        .by(BASELINE, xoshiro!(f32), |rng, out| ziggurat_fill(rng, &mut out[..8]));
    cases
}

fn ours() -> Generator {
    let mut rng = Generator::new(1);
    rng.set_threads(Threads::Single);
    rng
}

fn on(backend: Backend) -> Generator {
    let mut rng = ours();
    rng.set_backend(backend);
    rng
}

fn fills<F: Real>(cases: &mut Vec<Case>) {
    let short = [1, 2, 3, 5, 8, 13, 16, 17, 31, 47, 64, 65, 100, 129, 252, 256];
    let mut sizes = [&short[..], &[1000, 1024, 1531, 4096, 10_007, BULK]].concat();
    // The free function keeps its position, so whole groups go first, as they do for a new generator.
    sizes.sort_by_key(|size| size % 16 != 0);
    for size in sizes {
        Job::<F>::new(cases, "fill", size)
            .by(OURS, ours(), Generator::fill_normal)
            .by("free function", (), |(), out| gaussfill::fill_normal(out))
            .by(BASELINE, xoshiro!(F), ziggurat_fill);
    }
    for backend in Backend::available() {
        let emulates_fma = backend.name().starts_with("sse");
        let sizes: &[usize] =
            if emulates_fma { &[BULK] } else { &[4096, 10_007, BULK, 1 << 20, 1 << 24] };
        for &size in sizes {
            Job::<F>::new(cases, "backend", size).by(
                backend.name(),
                on(backend),
                Generator::fill_normal,
            );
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
                        &format!("{misalignment} off a cache line, from index {start}"),
                        rng,
                        Generator::fill_normal,
                    );
            }
        }
    }
    Job::<F>::new(cases, "textbook", BULK).by("scalar", xoshiro!(F), |rng, out| {
        for pair in out.as_chunks_mut().0 {
            *pair = textbook(F::one() - F::unit(rng), F::unit(rng)).into();
        }
    });
    for size in [1 << 19, 1 << 20, 3_000_017, 1 << 24, 1 << 27] {
        Job::<F>::new(cases, "threads", size)
            .by("one thread", ours(), Generator::fill_normal)
            .by("all threads", Generator::new(1), Generator::fill_normal)
            .by("slice::fill", (), |(), out| {
                // What memory allows: all threads storing a constant.
                out.par_chunks_mut(BULK).for_each(|part| part.fill(black_box(F::of(1.5))));
            });
    }
    for size in [1 << 19, 1 << 20, 3_000_017] {
        Job::<F>::new(cases, "threads_asleep", size)
            .after_pause()
            .by("one thread", ours(), Generator::fill_normal)
            .by("all threads", Generator::new(1), Generator::fill_normal);
    }
}

fn draws<F: Real>(cases: &mut Vec<Case>) {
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
        let job = Job::<F>::new(cases, "stream_then_draws", size)
            .by(OURS, (ours(), 0), |(parent, id), out| {
                *id += 1;
                let mut rng = parent.stream(*id);
                out.fill_with(|| rng.normal());
            })
            .by(BASELINE, 0, |id, out| {
                *id += 1;
                ziggurat_fill(&mut Xoshiro::<F, 0>::new(*id), out);
            });
        if size == 1 {
            job.timed_on(BULK).by("one draw in a long loop", xoshiro!(F), ziggurat_fill);
        }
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

fn shaped<F: Real>(cases: &mut Vec<Case>) {
    let (mean, std_dev) = black_box((F::of(0.3), F::of(0.7)));
    let (normal, log_normal) =
        (Normal::new(mean, std_dev).unwrap(), LogNormal::new(mean, std_dev).unwrap());
    let noise = Normal::new(F::zero(), std_dev).unwrap();
    for size in [256, 4096, BULK] {
        Job::new(cases, "scaled", size)
            .by(OURS, ours(), move |rng, out| normal.fill(rng, out))
            .by(PLAIN, ours(), Generator::fill_normal)
            .by(BASELINE, xoshiro!(F), move |rng, out| {
                out.fill_with(|| mean + std_dev * F::ziggurat(rng))
            });
        Job::new(cases, "add_centred", size)
            .by(OURS, ours(), move |rng, out| noise.add_to(rng, out))
            .by(PLAIN, ours(), Generator::fill_normal)
            .by(BASELINE, xoshiro!(F), move |rng, out| {
                out.iter_mut().for_each(|x| *x = *x + std_dev * F::ziggurat(rng))
            });
        Job::new(cases, "add_to", size)
            .by(OURS, ours(), move |rng, out| normal.add_to(rng, out))
            .by(PLAIN, ours(), Generator::fill_normal)
            .by(BASELINE, xoshiro!(F), move |rng, out| {
                out.iter_mut().for_each(|x| *x = *x + (mean + std_dev * F::ziggurat(rng)))
            });
    }
    Job::new(cases, "log_normal", BULK)
        .by(OURS, ours(), move |rng, out| log_normal.fill(rng, out))
        .by(BASELINE, xoshiro!(F), move |rng, out| {
            out.fill_with(|| (mean + std_dev * F::ziggurat(rng)).exp())
        });
    Job::new(cases, "log_normal_loop", 4096)
        .by(OURS, ours(), move |rng, out| out.fill_with(|| log_normal.sample(rng)))
        .by(BASELINE, xoshiro!(F), move |rng, out| {
            out.fill_with(|| (mean + std_dev * F::ziggurat(rng)).exp())
        });

    let std_devs = vec![std_dev; 4096];
    Job::new(cases, "std_dev_each", std_devs.len())
        .by(OURS, (ours(), std_devs.clone()), move |(rng, std_devs), out| {
            Normal::fill_each(rng, mean, &*std_devs, out).unwrap();
        })
        .by(BASELINE, (xoshiro!(F), std_devs), move |(rng, std_devs), out| {
            out.iter_mut()
                .zip(std_devs)
                .for_each(|(x, std_dev)| *x = mean + *std_dev * F::ziggurat(rng));
        });

    let range = Uniform::new(mean, std_dev).unwrap();
    Job::<F>::new(cases, "uniform", BULK).by(OURS, ours(), Generator::fill_uniform).by(
        BASELINE,
        xoshiro!(F),
        |rng, out| out.fill_with(|| F::unit(rng)),
    );
    Job::new(cases, "uniform_range", BULK)
        .by(OURS, ours(), move |rng, out| range.fill(rng, out))
        .by(BASELINE, xoshiro!(F), move |rng, out| {
            out.fill_with(|| mean + (std_dev - mean) * F::unit(rng))
        });

    let mut rng = ours();
    let uniforms =
        [(); 2].map(|()| (0..2048).map(|_| F::one() - rng.uniform()).collect::<Vec<F>>());
    Job::<F>::new(cases, "box_muller", 4096)
        .by(OURS, uniforms.clone(), |[u1, u2], out| {
            let (z1, z2) = out.split_at_mut(u1.len());
            gaussfill::box_muller(u1, u2, z1, z2).unwrap();
        })
        .by(BASELINE, uniforms, |[u1, u2], out| {
            for ((pair, &u1), &u2) in out.as_chunks_mut().0.iter_mut().zip(&*u1).zip(&*u2) {
                *pair = textbook(u1, u2).into();
            }
        });

    multivariate::<F, 3>(cases);
    multivariate::<F, 16>(cases);
    multivariate::<F, 100>(cases);
}

/// Unit variances with all correlations 1/2. The baseline knows the dimension at compile time and
/// adds up the columns of the triangular factor, which the compiler vectorises.
fn multivariate<F: Real, const N: usize>(cases: &mut Vec<Case>) {
    let covariance: Vec<F> =
        (0..N * N).map(|i| F::of(if i / N == i % N { 1.0 } else { 0.5 })).collect();
    let distribution = MultivariateNormal::new(&[F::one(); N], &covariance).unwrap();
    let entry = |i: usize, j: usize| {
        let diagonal = ((j + 2) as f64 / (2 * j + 2) as f64).sqrt();
        F::of(if i == j { diagonal } else { f64::from(i > j) * diagonal / (j + 2) as f64 })
    };
    let columns: Vec<[F; N]> = (0..N).map(|j| std::array::from_fn(|i| entry(i, j))).collect();
    Job::new(cases, &format!("multivariate_{N}"), 1200 * N)
        .by(OURS, ours(), move |rng, out| distribution.fill(rng, out).unwrap())
        .by(BASELINE, xoshiro!([F; N]), move |rng, out| {
            for vector in out.as_chunks_mut::<N>().0 {
                let mut sums = [F::one(); N];
                for (j, column) in columns[..N].iter().enumerate() {
                    // Whole short columns, and aligned long ones, beat the exact triangle.
                    let (z, first) = (F::ziggurat(rng), if N <= 16 { 0 } else { j / 8 * 8 });
                    sums[first..]
                        .iter_mut()
                        .zip(&column[first..])
                        .for_each(|(sum, &a)| *sum = *sum + a * z);
                }
                *vector = sums;
            }
        });
}
