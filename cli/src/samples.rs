//! The values that the options name, produced a tile at a time.

use crate::options::Sampling;
use crate::progress::Progress;
use crate::summary::Summary;
use anyhow::{Result, anyhow, ensure};
use gaussfill::reference::{Key, double, single};
use gaussfill::{Float, Generator, Normal};
use rayon::{ThreadPoolBuilder, prelude::*};
use std::io::{self, Write};

/// Values summarised at once, in the first-level cache.
const TILE: u64 = 2048;
/// Values in one thread's task. Tasks are added up in order, so threads never change a sum.
const TASK: u64 = 128 * TILE;
const TASKS_AT_ONCE: u64 = 256;

/// One Box–Muller pair, from the scalar reference.
pub struct Pair {
    pub uniforms: (f64, f64),
    pub normals: (f64, f64),
}

pub trait Value: Float + bytemuck::Pod + zmij::Float {
    const NAME: &str;
    /// Runs of this many cosines and this many sines alternate.
    const RUN: u64 = 64 / size_of::<Self>() as u64;

    fn to_little_endian(self) -> Self;
    fn reference_normals(key: Key, start: u64) -> impl Iterator<Item = Self>;
    fn reference_pairs(key: Key, start: u64) -> impl Iterator<Item = Pair>;
}

macro_rules! value {
    ($float:ident, $reference:ident) => {
        impl Value for $float {
            const NAME: &str = stringify!($float);

            fn to_little_endian(self) -> Self {
                Self::from_bits(self.to_bits().to_le())
            }
            fn reference_normals(key: Key, start: u64) -> impl Iterator<Item = Self> {
                $reference::normals(key, start)
            }
            fn reference_pairs(key: Key, start: u64) -> impl Iterator<Item = Pair> {
                $reference::normal_words(key, start).filter(|&(.., half)| half == 0).map(
                    |(a, b, _)| {
                        let (quadrant, t) = $reference::angle(b);
                        let u2 = ((f64::from(quadrant) + f64::from(t)) / 4.0).rem_euclid(1.0);
                        let normals = $reference::pair(a, b).map(f64::from).into();
                        Pair { uniforms: ($reference::u1(a, b).into(), u2), normals }
                    },
                )
            }
        }
    };
}
value!(f64, double);
value!(f32, single);

pub struct Samples<F> {
    pub seed: u64,
    pub count: u64,
    pub normal: Normal<F>,
    /// At the first value.
    pub rng: Generator,
}

impl<F: Value> Samples<F> {
    pub fn new(options: &Sampling) -> Result<Self> {
        for (name, value) in [("--mean", options.mean), ("--std", options.std_dev)] {
            ensure!(
                F::rounded_from(value).into().is_finite(),
                "{name} must be a finite {}, but is {value:?}",
                F::NAME
            );
        }
        let normal =
            Normal::new(F::rounded_from(options.mean), F::rounded_from(options.std_dev))
                .map_err(|_| anyhow!("--std must not be negative, but is {:?}", options.std_dev))?;
        let seed = match options.seed {
            Some(seed) => seed,
            None => {
                // Of 53 bits, so that it survives any reader of JSON.
                let seed = Generator::from_os()?.key()[0] >> 11;
                _ = writeln!(io::stderr(), "seed {seed}");
                seed
            }
        };
        let mut rng = Generator::new(seed);
        if let Some(id) = options.stream {
            rng = rng.stream(id);
        }
        rng.set_backend(options.backend);
        rng.seek_normal::<F>(options.skip);
        Ok(Self { seed, count: options.count, normal, rng })
    }

    /// The index in the sequence of the value at this offset.
    pub fn index(&self, offset: u64) -> u64 {
        self.rng.normal_position::<F>().wrapping_add(offset)
    }

    pub fn generator_at(&self, offset: u64) -> Generator {
        let mut rng = self.rng.clone();
        rng.seek_normal::<F>(self.index(offset));
        rng
    }

    /// Passes each tile to `add`, with its first value's index. Returns the summaries, and the
    /// number of threads that made them.
    pub fn summarise<const N: usize>(
        &self,
        add: impl Fn(&mut [Summary; N], u64, &[F]) + Sync,
    ) -> ([Summary; N], usize) {
        let empty = || [(); N].map(|()| Summary::new(self.normal));
        let task = |task: u64| {
            let (mut rng, mut buffer) =
                (self.generator_at(task * TASK), [F::default(); TILE as usize]);
            let mut summaries = empty();
            for offset in
                (task * TASK..self.count).step_by(TILE as usize).take((TASK / TILE) as usize)
            {
                let tile = &mut buffer[..TILE.min(self.count - offset) as usize];
                self.normal.fill(&mut rng, tile);
                add(&mut summaries, self.index(offset), tile);
            }
            summaries
        };
        let (tasks, mut totals) = (self.count.div_ceil(TASK), empty());
        let threads = gaussfill::thread_limit().min(tasks.min(TASKS_AT_ONCE) as usize);
        // Where threads cannot start, this one does the work.
        let pool = (threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
            .flatten();
        let progress = Progress::new(tasks);
        for first in (0..tasks).step_by(TASKS_AT_ONCE as usize) {
            let batch = first..tasks.min(first + TASKS_AT_ONCE);
            let done: Vec<_> = match &pool {
                Some(pool) => pool.install(|| batch.into_par_iter().map(task).collect()),
                None => batch.map(task).collect(),
            };
            progress.advance(done.len() as u64);
            for summaries in done {
                totals.iter_mut().zip(&summaries).for_each(|(total, part)| total.merge(part));
            }
        }
        (totals, if pool.is_some() { threads } else { 1 })
    }
}
