//! Noise for shuffled ids. Sizes count ids here, and times are for one id.

use super::{OURS, ours};
use crate::baseline::{Real, Xoshiro, ziggurat_fill};
use crate::jobs::{Case, Job};
use rand::seq::SliceRandom;

const RESEEDED: &str = "reseeded xoshiro and rand_distr";

pub fn add<F: Real>(cases: &mut Vec<Case>) {
    for ids in [10, 100, 1000, 10_000] {
        rows::<F, 3>(cases, ids);
    }
    for rows in [rows::<F, 1>, rows::<F, 2>, rows::<F, 4>, rows::<F, 6>, rows::<F, 100>] {
        rows(cases, 1000);
    }
    let ids = shuffled(1000);
    Job::<F>::new(cases, "keyed_3_loop", ids.len())
        .rows_of(3)
        .by(OURS, (ours(), ids.clone()), |(rng, ids), out| {
            let noise = rng.keyed(7);
            for (row, &id) in out.as_chunks_mut::<3>().0.iter_mut().zip(&*ids) {
                *row = noise.normals(id.into());
            }
        })
        .by(RESEEDED, ids, |ids, out| reseeded::<F, 3>(ids, out));
}

fn shuffled(len: usize) -> Vec<u32> {
    let mut ids: Vec<u32> = (0..len as u32).collect();
    ids.shuffle(&mut ours());
    ids
}

fn rows<F: Real, const N: usize>(cases: &mut Vec<Case>, len: usize) {
    let (ids, our_ids) = (shuffled(len), shuffled(len));
    Job::<F>::new(cases, &format!("keyed_{N}"), len)
        .rows_of(N)
        .by_us(move |rng, out| rng.keyed(7).fill_normal(&our_ids, out).unwrap())
        .by(RESEEDED, ids, |ids, out| reseeded::<F, N>(ids, out));
}

#[inline(never)]
fn reseeded<F: Real, const N: usize>(ids: &[u32], out: &mut [F]) {
    for (row, &id) in out.as_chunks_mut::<N>().0.iter_mut().zip(ids) {
        ziggurat_fill(&mut Xoshiro::<[F; N], 2>::new(7 << 32 | u64::from(id)), row);
    }
}
