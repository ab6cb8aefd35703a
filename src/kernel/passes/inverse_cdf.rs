//! The inverse of the normal distribution function, over a slice.

use crate::backend::Backend;
use crate::cells::Blank;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::real::Real;
use crate::kernel::math::{Elementary, Number, Pack, Packed};
use fearless_simd::prelude::*;

/// The slices have one length.
#[inline]
pub fn invert_each<F: Float>(backend: Backend, p: &[F], z: Blank<'_, F>) {
    fn run<F: Real>(backend: Backend, p: &[F], z: Blank<'_, F>) {
        Job(p, z).dispatch(backend);
    }
    compiled!(F, run as fn(Backend, &[F], Blank<'_, F>))(backend, p, z);
}

struct Job<'a, F>(&'a [F], Blank<'a, F>);

impl<F: Real> Packed for Job<'_, F> {
    type Output = ();
    const SIZE: usize = 8;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let Self(p, mut z) = self;
        for p in p.chunks(Pack::<F, S, U>::LEN) {
            let p = Pack::<F, S, U>::load(simd, p);
            (p - 0.5).quantile(p, p.of(1.0) - p).put(&mut z);
        }
    }
}
