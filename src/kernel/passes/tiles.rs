//! Fills a slice with any distribution: first a tile of draws, and then its method on packs of them.

use super::law::{Draws, Law, Method};
use crate::backend::Backend;
use crate::cells::{Blank, Pieces, Scratch};
use crate::float::Float;
use crate::kernel::math::pack::{MOST_BYTES, registers};
use crate::kernel::math::real::{Bits, Floats, Real};
use crate::kernel::math::{One, Pack, Packed};
use crate::kernel::sequences::{Sequences, Source, Unchanged};
use crate::parameter::Parameter;
use core::marker::PhantomData;
use fearless_simd::prelude::*;

/// Values in a tile. With its draws and parameters it must fit the first-level cache.
pub const TILE: usize = 512;

pub struct Tile<'a, F: Float> {
    /// These two are padded to whole packs.
    normals: &'a [F],
    words: &'a [F::Word],
    out: Blank<'a, F>,
}

impl<F: Float> Tile<'_, F> {
    pub fn len(&self) -> usize {
        self.out.len()
    }
}

pub type Pass<F, Constants> = fn(Backend, &Constants, Tile<'_, F>);
pub type EachPass<F, const N: usize> = fn(Backend, &[Parameter<'_, F>; N], Tile<'_, F>);

/// Fills `out` by calling `pass` with each tile and its offset.
#[inline]
pub fn fill<F: Float, M: Method<K>, const K: usize>(
    from: &mut Sequences<F>,
    source: &Source,
    mut out: Blank<'_, F>,
    mut pass: impl FnMut(usize, Tile<'_, F>),
) {
    let (normals_each, words_each) = (usize::from(M::READS_NORMAL), M::WORDS.len());
    let padded = out.len().min(TILE).next_multiple_of(MOST_BYTES / size_of::<F>());
    let (mut normals, mut words) = (Scratch::<F, TILE>::new(), Scratch::<_, { 2 * TILE }>::new());
    let (normals, words) = (normals.zeros(normals_each * padded), words.zeros(words_each * padded));
    for offset in (0..out.len()).step_by(TILE) {
        let out = out.take_up_to(TILE);
        from.normals.fill(source, Unchanged, Blank::from(&mut normals[..normals_each * out.len()]));
        from.words.fill(source, Unchanged, Blank::from(&mut words[..words_each * out.len()]));
        pass(offset, Tile { normals, words, out });
    }
}

/// The [`Pass`] for constants that all cells share.
pub fn with_constants<F: Real, M: Method<K>, const K: usize>(
    backend: Backend,
    constants: &[One<F>; K],
    tile: Tile<'_, F>,
) {
    Job::<F, M, _, K>(*constants, tile, PhantomData).dispatch(backend);
}

/// The [`EachPass`] for parameters that differ between cells.
pub fn with_parameters<F: Real, L: Law<N, K>, const N: usize, const K: usize>(
    backend: Backend,
    parameters: &[Parameter<'_, F>; N],
    tile: Tile<'_, F>,
) {
    Job::<F, L::Method, _, K>((*parameters, PhantomData::<L>), tile, PhantomData).dispatch(backend);
}

/// The constants of the pack at each offset.
trait Constants<F: Real, const K: usize> {
    fn at<S: Simd, const U: usize>(&self, simd: S, offset: usize) -> [Pack<F, S, U>; K];
}

impl<F: Real, const K: usize> Constants<F, K> for [One<F>; K] {
    #[cfg_attr(optimised, inline(always))]
    fn at<S: Simd, const U: usize>(&self, simd: S, _: usize) -> [Pack<F, S, U>; K] {
        Pack::splat_each(simd, self)
    }
}

impl<F: Real, L: Law<N, K>, const N: usize, const K: usize> Constants<F, K>
    for ([Parameter<'_, F>; N], PhantomData<L>)
{
    #[cfg_attr(optimised, inline(always))]
    fn at<S: Simd, const U: usize>(&self, simd: S, offset: usize) -> [Pack<F, S, U>; K] {
        let mut parameters = [Pack::splat(simd, F::default()); N];
        for index in 0..N {
            parameters[index] = Pack::load_parameter(simd, self.0[index], offset);
        }
        L::constants(parameters)
    }
}

struct Job<'a, F: Real, M, C, const K: usize>(C, Tile<'a, F>, PhantomData<M>);

impl<F: Real, M: Method<K>, C: Constants<F, K>, const K: usize> Packed for Job<'_, F, M, C, K> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let Self(constants, Tile { normals, words, mut out }, _) = self;
        let (len, zero) = (Pack::<F, S, U>::LEN, Pack::splat(simd, F::default()));
        for offset in (0..out.len()).step_by(len) {
            let mut draws = Draws { normal: zero, words: [zero; 2] };
            if const { M::READS_NORMAL } {
                draws.normal = Pack::load(simd, &normals[offset..][..len]);
            }
            let words = &words[offset * M::WORDS.len()..][..len * M::WORDS.len()];
            if const { !M::WORDS.is_empty() } {
                draws.words[0] = read::<F, S, M, U, K>(simd, words, 0);
            }
            if const { M::WORDS.len() == 2 } {
                draws.words[1] = read::<F, S, M, U, K>(simd, words, 1);
            }
            M::value(constants.at::<S, U>(simd, offset), draws).put(&mut out);
        }
    }
}

/// Each value's first or second word.
#[cfg_attr(optimised, inline(always))]
fn read<F: Real, S: Simd, M: Method<K>, const U: usize, const K: usize>(
    simd: S,
    words: &[F::Word],
    which: usize,
) -> Pack<F, S, U> {
    let len = Floats::<F, S>::LEN;
    Pack(registers!(i => {
        let words = &words[i * len * M::WORDS.len()..];
        let mut bits = Bits::<F, S>::from_slice(simd, &words[..len]);
        if const { M::WORDS.len() == 2 } {
            let next = Bits::<F, S>::from_slice(simd, &words[len..][..len]);
            bits = if which == 0 { bits.unzip_low(next) } else { bits.unzip_high(next) };
        }
        M::WORDS[which].of_register::<F, S>(bits)
    }))
}
