//! A method's vector pass over one tile.

use super::law::{Draws, Law, Method};
use crate::backend::Backend;
use crate::cells::Blank;
use crate::float::Float;
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Bits, Floats, Real};
use crate::kernel::math::{One, Pack, Packed};
use crate::parameter::Parameter;
use core::marker::PhantomData;
use fearless_simd::prelude::*;

/// All but `out` are padded to whole packs.
pub struct Tile<'a, F: Float> {
    pub normals: &'a [F],
    pub words: &'a [F::Word],
    pub out: Blank<'a, F>,
    /// Takes the indices of rejected cells, in order. Those of the padding may be among them.
    pub rejected: &'a mut [F::Word],
}

/// It returns the number of rejected cells.
pub type Pass<F, Constants> = fn(Backend, &Constants, Tile<'_, F>) -> usize;
pub type EachPass<F, const N: usize> = fn(Backend, &[Parameter<'_, F>; N], Tile<'_, F>) -> usize;

/// The [`Pass`] for constants that all cells share.
pub fn with_constants<F: Real, M: Method<K>, const K: usize>(
    backend: Backend,
    constants: &[One<F>; K],
    tile: Tile<'_, F>,
) -> usize {
    Job::<F, M, _, K>(*constants, tile, PhantomData).dispatch(backend)
}

/// The [`EachPass`] for parameters that differ between cells.
pub fn with_parameters<F: Real, L: Law<N, K>, const N: usize, const K: usize>(
    backend: Backend,
    parameters: &[Parameter<'_, F>; N],
    tile: Tile<'_, F>,
) -> usize {
    Job::<F, L::Method, _, K>((*parameters, PhantomData::<L>), tile, PhantomData).dispatch(backend)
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
    type Output = usize;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) -> usize {
        let Self(constants, Tile { normals, words, mut out, rejected }, _) = self;
        let mut count = 0;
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
            let attempt = M::attempt(constants.at::<S, U>(simd, offset), draws);
            attempt.value.put(&mut out);
            if let Some(masks) = attempt.rejected {
                registers!(i => {
                    let first = offset + i * Floats::<F, S>::LEN;
                    count += list::<F, S>(simd, masks.0[i], first, &mut rejected[count..]);
                });
            }
        }
        count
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
    M::WORDS[which].of_pack::<F, S, U>(registers!(i => {
        let words = &words[i * len * M::WORDS.len()..];
        let mut bits = Bits::<F, S>::from_slice(simd, &words[..len]);
        if const { M::WORDS.len() == 2 } {
            let next = Bits::<F, S>::from_slice(simd, &words[len..][..len]);
            bits = if which == 0 { bits.unzip_low(next) } else { bits.unzip_high(next) };
        }
        bits
    }))
}

/// Writes the indices of the true lanes, with no branch to mispredict, and counts them.
#[cfg_attr(optimised, inline(always))]
fn list<F: Real, S: Simd>(
    simd: S,
    mask: <Floats<F, S> as SimdBase<S>>::Mask,
    first: usize,
    indices: &mut [F::Word],
) -> usize {
    let all = Bits::<F, S>::from_fn(simd, |lane| F::word(lane as u64)) + F::word(first as u64);
    all.compress(mask).store_slice(&mut indices[..Floats::<F, S>::LEN]);
    mask.to_bitmask().count_ones() as usize
}
