//! Fills a slice with any distribution: a tile of draws, its method's pass, and then any retries.

use super::law::Method;
use super::packs::Tile;
use super::retries::Retries;
use crate::cells::{Blank, Scratch};
use crate::float::Float;
use crate::kernel::math::pack::MOST_BYTES;
use crate::kernel::sequences::{Sequences, Source, Unchanged};
use crate::parameter::Parameter;

/// The words of 8 bytes in a tile. With its draws and parameters it must fit the first-level cache.
pub const TILE: usize = 512;

pub const fn tile_len<F>() -> usize {
    TILE * 8 / size_of::<F>()
}

/// Parameters that are fetched a tile at a time.
pub(crate) trait Tiled<F, const N: usize> {
    fn tile(&mut self, offset: usize, len: usize) -> [Parameter<'_, F>; N];
}

/// No parameters, for a pass that has its constants.
impl<F> Tiled<F, 0> for () {
    fn tile(&mut self, _: usize, _: usize) -> [Parameter<'_, F>; 0] {
        []
    }
}

#[inline]
pub fn fill<F: Float, M: Method<K>, const K: usize, const N: usize>(
    from: &mut Sequences<F>,
    source: &Source,
    mut out: Blank<'_, F>,
    parameters: &mut impl Tiled<F, N>,
    pass: impl Fn(&[Parameter<'_, F>; N], Tile<'_, F>) -> usize,
) {
    let (normals_each, words_each) = (M::NORMALS, M::WORDS);
    let padded = out.len().min(tile_len::<F>()).next_multiple_of(MOST_BYTES / size_of::<F>());
    let (mut normals, mut words) = (Scratch::<{ 2 * TILE }>::new(), Scratch::<{ 2 * TILE }>::new());
    let (normals, words) = (normals.zeros(normals_each * padded), words.zeros(words_each * padded));
    let mut rejected = Scratch::<TILE>::new();
    let rejected = rejected.zeros::<F::Word>(if M::RETRIES.is_some() { padded } else { 0 });
    let (start, mut retries) = (from.positions(), None);

    for offset in (0..out.len()).step_by(tile_len::<F>()) {
        let len = tile_len::<F>().min(out.len() - offset);
        from.normals.fill(source, Unchanged, Blank::from(&mut normals[..normals_each * len]));
        from.words.fill(source, M::READING, Blank::from(&mut words[..words_each * len]));
        let cells = out.r().split_at_out(offset).1.split_at_out(len).0;
        let parameters = parameters.tile(offset, len);
        let count = pass(&parameters, Tile { normals, words, out: cells, rejected });
        if M::RETRIES.is_some() {
            let rejected = rejected[..count].iter().map(|&index| index.into() as usize);
            for index in rejected.take_while(|&index| index < len) {
                let retries = retries.get_or_insert_with(|| Retries::<F, N>::new(start));
                retries.push(offset + index, parameters.map(|parameter| parameter.at(index)));
                while retries.is_full() {
                    retries.run::<M, K>(source, out.r(), &pass);
                }
            }
        }
    }
    while let Some(retries) = retries.as_mut().filter(|retries| !retries.is_empty()) {
        retries.run::<M, K>(source, out.r(), &pass);
    }
}
