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
    pub words: &'a [F],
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
    const ARE_SHARED: bool = false;

    fn at<S: Simd, const U: usize>(&self, simd: S, offset: usize) -> [Pack<F, S, U>; K];
}

impl<F: Real, const K: usize> Constants<F, K> for [One<F>; K] {
    const ARE_SHARED: bool = true;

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
        for (pack, &parameter) in parameters.iter_mut().zip(&self.0) {
            *pack = Pack::load_parameter(simd, parameter, offset);
        }
        L::constants(parameters)
    }
}

struct Job<'a, F: Real, M, C, const K: usize>(C, Tile<'a, F>, PhantomData<M>);

impl<F: Real, M: Method<K>, C: Constants<F, K>, const K: usize> Packed for Job<'_, F, M, C, K> {
    type Output = usize;
    const SIZE: usize = if C::ARE_SHARED { 8 } else { 4 };

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) -> usize {
        let Self(constants, Tile { normals, words, mut out, rejected }, _) = self;
        let mut count = 0;
        let (len, zero) = (Pack::<F, S, U>::LEN, Pack::splat(simd, F::default()));
        for offset in (0..out.len()).step_by(len) {
            let mut draws = Draws { normals: [zero; 2], words: [zero; 2] };
            let normals = &normals[offset * M::NORMALS..][..len * M::NORMALS];
            let words = &words[offset * M::WORDS..][..len * M::WORDS];
            if const { M::NORMALS > 0 } {
                draws.normals[0] = Pack(deal(simd, normals, M::NORMALS, 0));
            }
            if const { M::NORMALS > 1 } {
                draws.normals[1] = Pack(deal(simd, normals, 2, 1));
            }
            if const { M::WORDS > 0 } {
                draws.words[0] = Pack(deal(simd, words, M::WORDS, 0));
            }
            if const { M::WORDS > 1 } {
                draws.words[1] = Pack(deal(simd, words, 2, 1));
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

/// Each value's first or second draw, where it has one or two.
#[cfg_attr(optimised, inline(always))]
fn deal<S: Simd, V: SimdBase<S>, const U: usize>(
    simd: S,
    draws: &[V::Element],
    each: usize,
    which: usize,
) -> [V; U] {
    registers!(i => {
        let first = V::from_slice(simd, &draws[i * each * V::LEN..][..V::LEN]);
        let last = V::from_slice(simd, &draws[((i + 1) * each - 1) * V::LEN..][..V::LEN]);
        match (each, which) {
            (1, _) => first,
            (_, 0) => first.unzip_low(last),
            _ => first.unzip_high(last),
        }
    })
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
