//! Every timed job.

mod family;
mod fills;
mod keyed;
mod shaped;
mod single;

use crate::baseline::{Real, xoshiro, ziggurat_fill};
use crate::jobs::{Case, Job};
use gaussfill::{Backend, Generator, Threads};
use wide::{f32x8, f64x8};

pub const OURS: &str = "gaussfill";
pub const BASELINE: &str = "rand_distr";
const PLAIN: &str = "gaussfill, the plain fill";
pub const BULK: usize = 65_536;
/// The sizes at which the peers' own timers run too.
const SIZES: [usize; 2] = [1000, BULK];

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    #[cfg(feature = "native")]
    crate::peers::add(&mut cases, BULK);
    add::<f64>(&mut cases);
    add::<f32>(&mut cases);
    Job::<f64>::new(&mut cases, "wide", 8)
        .by(OURS, ours(), |rng, out| out.copy_from_slice(&rng.normal_wide::<f64x8>().to_array()))
        .by(BASELINE, xoshiro!(f64), |rng, out| ziggurat_fill(rng, &mut out[..8]));
    Job::<f32>::new(&mut cases, "wide", 8)
        .by(OURS, ours(), |rng, out| out.copy_from_slice(&rng.normal_wide::<f32x8>().to_array()))
        .by(BASELINE, xoshiro!(f32), |rng, out| ziggurat_fill(rng, &mut out[..8]));
    cases
}

fn add<F: Real>(cases: &mut Vec<Case>) {
    for add in
        [fills::add::<F>, single::add::<F>, shaped::add::<F>, family::add::<F>, keyed::add::<F>]
    {
        add(cases);
    }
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

impl<F: Real> Job<'_, F> {
    /// Ours as it comes, and held to AVX2.
    fn by_us(self, fill: impl Fn(&mut Generator, &mut [F]) + Clone + 'static) -> Self {
        let job = self.by(OURS, ours(), fill.clone());
        match "avx2".parse() {
            Ok(avx2) => job.by("gaussfill avx2", on(avx2), fill),
            Err(_) => job,
        }
    }
}
