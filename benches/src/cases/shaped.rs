//! Normals and uniforms with parameters.

use super::{BASELINE, BULK, OURS, PLAIN, SIZES, ours};
use crate::baseline::{Real, textbook, xoshiro};
use crate::jobs::{Case, Job};
use gaussfill::{Generator, LogNormal, Normal, Uniform};
use std::hint::black_box;

pub fn add<F: Real>(cases: &mut Vec<Case>) {
    let (mean, std_dev) = black_box((F::of(0.3), F::of(0.7)));
    let (normal, log_normal) =
        (Normal::new(mean, std_dev).unwrap(), LogNormal::new(mean, std_dev).unwrap());
    let noise = Normal::new(F::zero(), std_dev).unwrap();
    for size in [256, 4096, BULK] {
        Job::new(cases, "normal_scaled", size)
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
    for size in SIZES {
        Job::new(cases, "log_normal", size).by_us(move |rng, out| log_normal.fill(rng, out)).by(
            BASELINE,
            xoshiro!(F),
            move |rng, out| out.fill_with(|| (mean + std_dev * F::ziggurat(rng)).exp()),
        );
        Job::<F>::new(cases, "uniform", size).by_us(Generator::fill_uniform).by(
            BASELINE,
            xoshiro!(F),
            |rng, out| out.fill_with(|| F::unit(rng)),
        );
    }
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
        .by("textbook loop", uniforms, |[u1, u2], out| {
            for ((pair, &u1), &u2) in out.as_chunks_mut().0.iter_mut().zip(&*u1).zip(&*u2) {
                *pair = textbook(u1, u2).into();
            }
        });
}
