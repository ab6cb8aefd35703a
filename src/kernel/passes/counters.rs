//! Draws straight from Threefry, for many counters at once.
//!
//! A plane holds one word of each counter. The passes work in place, so a plane's 64 bits for a
//! counter come to hold one `f64`, or two `f32`.

use crate::backend::Backend;
use crate::float::Float;
use crate::kernel::bits::threefry::{Lanes, threefry_each};
use crate::kernel::bits::{Reading, split_words};
use crate::kernel::compiled;
use crate::kernel::math::Packed;
use crate::kernel::math::angle::{cos, place, sin_over_t};
use crate::kernel::math::log::{radius, reduce};
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::Real;
use crate::kernel::sequences::Source;
use core::marker::PhantomData;
use fearless_simd::{dispatch, prelude::*, u64x2, u64x8};

/// The length of a plane is a multiple of this.
pub const STEP: usize = 32;

pub type Planes<'a> = [&'a mut [u64]; 4];

/// Replaces each counter by its Threefry. Words that all counters share need not be in the planes.
pub fn hash(source: &Source, shared: [Option<u64>; 4], planes: &mut Planes<'_>) {
    Hash(&source.key, &shared, planes).dispatch(source.backend);
}

struct Hash<'a, 'b>(&'a [u64; 4], &'a [Option<u64>; 4], &'a mut Planes<'b>);

impl Packed for Hash<'_, '_> {
    type Output = ();

    /// Four registers for each word keep a processor busy.
    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        if const { S::u64s::LEN < 4 } {
            hash_in::<S, u64x8<S>>(simd, *self.0, *self.1, self.2);
        } else if const { S::u64s::LEN < 8 } {
            hash_in::<S, [u64x8<S>; 2]>(simd, *self.0, *self.1, self.2);
        } else {
            hash_in::<S, [[u64x8<S>; 2]; 2]>(simd, *self.0, *self.1, self.2);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn hash_in<S: Simd, W: Lanes<S>>(
    simd: S,
    key: [u64; 4],
    shared: [Option<u64>; 4],
    [a, b, c, d]: &mut Planes<'_>,
) {
    let (ab, cd) = (pairs(a, b, W::COUNT), pairs(c, d, W::COUNT));
    for ((a, b), (c, d)) in ab.zip(cd) {
        let counters = [
            load(simd, shared[0], a),
            load(simd, shared[1], b),
            load(simd, shared[2], c),
            load::<S, W>(simd, shared[3], d),
        ];
        for (words, plane) in threefry_each(&key, counters).into_iter().zip([a, b, c, d]) {
            words.store(plane);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn load<S: Simd, W: Lanes<S>>(simd: S, shared: Option<u64>, words: &[u64]) -> W {
    match shared {
        Some(word) => W::load(simd, &[word; STEP][..W::COUNT]),
        None => W::load(simd, words),
    }
}

#[inline(always)]
fn pairs<'a>(
    a: &'a mut [u64],
    b: &'a mut [u64],
    len: usize,
) -> impl Iterator<Item = (&'a mut [u64], &'a mut [u64])> {
    a.chunks_exact_mut(len).zip(b.chunks_exact_mut(len))
}

/// Replaces radius words by the cosine outputs, and angle words by the sine outputs.
#[inline]
pub fn to_normals<F: Float>(backend: Backend, radii: &mut [u64], angles: &mut [u64]) {
    fn run<F: Real>(
        backend: Backend,
        radii: &mut [u64],
        angles: &mut [u64],
        float: PhantomData<F>,
    ) {
        ToNormals(radii, angles, float).dispatch(backend);
    }
    let run = compiled!(F, run as fn(Backend, &mut [u64], &mut [u64], PhantomData<F>));
    run(backend, radii, angles, PhantomData);
}

struct ToNormals<'a, F>(&'a mut [u64], &'a mut [u64], PhantomData<F>);

impl<F: Real> Packed for ToNormals<'_, F> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let len = S::u64s::LEN;
        for (a, b) in pairs(self.0, self.1, U * len) {
            let normals = transform::<F, S, U>(
                registers!(i => S::u64s::from_slice(simd, &a[i * len..][..len])),
                registers!(i => S::u64s::from_slice(simd, &b[i * len..][..len])),
            );
            registers!(i => normals[i][0].store_slice(&mut a[i * len..][..len]));
            registers!(i => normals[i][1].store_slice(&mut b[i * len..][..len]));
        }
    }
}

/// [`to_normals`] of one counter's words: the first two, and then the last two.
#[inline]
pub fn normals_of_one<F: Float>(backend: Backend, [a, b, c, d]: [u64; 4]) -> [u64; 4] {
    fn run<F: Real>(
        backend: Backend,
        a: u64,
        b: u64,
        c: u64,
        d: u64,
        _: PhantomData<F>,
    ) -> [u64; 4] {
        dispatch!(backend.level(), simd => of_one_on::<F, _>(simd, [a, c], [b, d]))
    }
    let run = compiled!(F, run as fn(Backend, u64, u64, u64, u64, PhantomData<F>) -> [u64; 4]);
    run(backend, a, b, c, d, PhantomData)
}

#[cfg_attr(optimised, inline(always))]
fn of_one_on<F: Real, S: Simd>(simd: S, radii: [u64; 2], angles: [u64; 2]) -> [u64; 4] {
    let radii = S::u64s::block_splat(u64x2::load_array(simd, radii));
    let angles = S::u64s::block_splat(u64x2::load_array(simd, angles));
    let [[cosines, sines]] = transform::<F, S, 1>([radii], [angles]);
    [cosines[0], sines[0], cosines[1], sines[1]]
}

/// The stages of the sequences' pipeline, one after another.
#[cfg_attr(optimised, inline(always))]
fn transform<F: Real, S: Simd, const U: usize>(
    a: [S::u64s; U],
    b: [S::u64s; U],
) -> [[S::u64s; 2]; U] {
    let b = registers!(i => split_words::<F, S>(b[i]));
    let u1 = registers!(i => F::radius_uniform::<S>(split_words::<F, S>(a[i]), b[i]));
    let reduced = registers!(i => reduce::<F, S>(u1[i]));
    let t = registers!(i => F::angle_offset::<S>(b[i]));
    let cosine = registers!(i => cos::<F, S>(t[i]));
    let r = registers!(i => radius(reduced[i]));
    let sine = registers!(i => sin_over_t::<F, S>(t[i]) * t[i]);
    registers!(i => {
        let [x, y] = place::<F, S>(r[i], [cosine[i], sine[i]], b[i]);
        [x.bitcast(), y.bitcast()]
    })
}

/// Replaces words by uniforms in [0, 1).
#[cfg_attr(optimised, inline(always))]
pub fn to_uniforms<F: Real, S: Simd>(simd: S, plane: &mut [u64]) {
    for cells in plane.chunks_exact_mut(S::u64s::LEN) {
        let words = split_words::<F, S>(S::u64s::from_slice(simd, cells));
        Reading::Unit.of_pack::<F, S, 1>([words]).0[0].bitcast::<S::u64s>().store_slice(cells);
    }
}
