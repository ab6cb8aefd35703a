//! The fills that `time.js` times. Each export fills `len` values, `times` times over.

// The ziggurat is inlined only where it has one caller, which this generator arranges.
#[allow(dead_code)]
#[path = "../src/baseline.rs"]
mod baseline;

use baseline::{xoshiro, ziggurat_fill};
use gaussfill::{Float, Generator};
use std::hint::black_box;

#[inline(always)]
fn repeat<F: Float, R>(len: usize, times: usize, mut rng: R, fill: impl Fn(&mut R, &mut [F])) {
    let mut out = vec![F::default(); len];
    for _ in 0..times {
        fill(&mut rng, &mut out);
        black_box(&mut out);
    }
}

macro_rules! exports {
    ($float:ty, $ours:ident, $theirs:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $ours(len: usize, times: usize) {
            repeat::<$float, _>(len, times, Generator::new(1), Generator::fill_normal);
        }

        #[unsafe(no_mangle)]
        extern "C" fn $theirs(len: usize, times: usize) {
            repeat::<$float, _>(len, times, xoshiro!($float), ziggurat_fill);
        }
    };
}
exports!(f64, gaussfill_f64, rand_distr_f64);
exports!(f32, gaussfill_f32, rand_distr_f32);
