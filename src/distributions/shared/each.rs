//! Parameters for each cell.

use super::distribution::Distribution;
use super::rules::span_refusal;
use crate::backend::Backend;
use crate::cells::{Blank, Cells, Pieces, Scratch, Signal};
use crate::check::check_len;
use crate::error::Error;
use crate::float::Float;
use crate::generator::Generator;
use crate::kernel::passes::tiles::{TILE, Tiled, tile_len};
use crate::parameter::Parameter;
use core::array;
use core::mem::MaybeUninit;

/// Up to this many values are quicker one by one than as a pack.
const SINGLY: usize = 8;

/// One parameter's values, one for each cell of an output.
///
/// [`Parameter`] is one. A binding adds its own for arrays that are broadcast, strided or of another
/// type. It must give the same values each time that it is asked.
#[expect(clippy::len_without_is_empty, reason = "it is only compared")]
pub trait Column<F>: Sync {
    /// The value, if all cells have the same.
    fn constant(&self) -> Option<F>;
    /// The number of values, if that must be the output's length.
    fn len(&self) -> Option<usize>;
    /// As many values from `offset` on as `scratch` is long, in it or wherever they lie.
    fn values<'a>(&'a self, offset: usize, scratch: &'a mut [F]) -> &'a [F];
}

impl<F: Float> Column<F> for Parameter<'_, F> {
    #[inline]
    fn constant(&self) -> Option<F> {
        if let Self::All(value) = *self { Some(value) } else { None }
    }

    #[inline]
    fn len(&self) -> Option<usize> {
        if let Self::Each(values) = *self { Some(values.len()) } else { None }
    }

    #[inline]
    fn values<'a>(&'a self, offset: usize, scratch: &'a mut [F]) -> &'a [F] {
        match *self {
            Self::All(value) => Blank::from(scratch).fill(value),
            Self::Each(values) => &values[offset..][..scratch.len()],
        }
    }
}

/// The distribution `D` with parameters for each of some cells, checked once.
#[derive(Clone, Copy, Debug)]
pub struct Each<F, D, C, const N: usize> {
    columns: [C; N],
    len: usize,
    /// The distribution, if no parameter varies.
    same: Option<D>,
    float: core::marker::PhantomData<F>,
}

impl<F: Float, D: Distribution<F, N>, C: Column<F>, const N: usize> Each<F, D, C, N> {
    /// Checks the parameters of `len` cells.
    ///
    /// # Errors
    /// As `D`'s own `new`, with the cell's index; or if a column's length is not `len`.
    pub fn new(columns: [C; N], len: usize) -> Result<Self, Error> {
        let constants = columns.each_ref().map(C::constant);
        let same = if constants.iter().all(Option::is_some) {
            Some(D::from_parameters(constants.map(Option::unwrap_or_default))?)
        } else {
            for (index, column) in columns.iter().enumerate() {
                let name = D::NAMES[index];
                constants[index].map_or(Ok(()), |value| D::RULES.each[index].check(name, value))?;
                check_len(name, column.len().unwrap_or(len), len)?;
            }
            with_tiles(&columns, 0, len, |tiles| Self::check_tiles(tiles, len))?;
            None
        };
        Ok(Self { columns, len, same, float: core::marker::PhantomData })
    }

    fn check_tiles(tiles: &mut Tiles<'_, F, C, N>, len: usize) -> Result<(), Error> {
        let (backend, zero) = (Backend::best(), Parameter::All(F::default()));
        for offset in (0..len).step_by(tile_len::<F>()) {
            let len = tile_len::<F>().min(len - offset);
            let tile = tiles.tile(offset, len);
            for ((values, rule), name) in tile.into_iter().zip(D::RULES.each).zip(D::NAMES) {
                if let Parameter::Each(_) = values
                    && let Some(at) = rule.first_failure(backend, [values, zero], len)
                {
                    return Err(rule.refusal(name, Some(offset + at), values.at(at)));
                }
            }
            for &rule in D::RULES.span {
                let [low, high] = [tile[N - 2], tile[N - 1]];
                if let Some(at) = rule.first_failure(backend, [high, low], len) {
                    return Err(span_refusal(rule, Some(offset + at), low.at(at), high.at(at)));
                }
            }
        }
        Ok(())
    }

    /// Fills memory that may be uninitialised with the next values. It writes every cell.
    ///
    /// # Panics
    /// If `out` has another length than was checked.
    pub fn fill_uninit(&self, rng: &mut Generator, out: &mut [MaybeUninit<F>]) {
        self.fill_blank(rng, out.into());
    }

    /// Adds the next values to `signal`.
    ///
    /// # Panics
    /// If `signal` has another length than was checked.
    pub fn add_to(&self, rng: &mut Generator, signal: &mut [F]) {
        assert_eq!(signal.len(), self.len, "the signal's length is not the one checked");
        let reader = rng.reader::<F>();
        let source = reader.source;
        reader.split(D::PLACES, Signal(signal), 1, |from, start, mut part| {
            let mut noise = Scratch::<{ 4 * TILE }>::new();
            let noise = noise.zeros::<F>(part.count().min(4 * tile_len::<F>()));
            with_tiles(&self.columns, start, part.count(), |tiles| {
                while part.count() > 0 {
                    let cells = part.take_up_to(noise.len());
                    D::fill_tiles(from, source, (&mut noise[..cells.count()]).into(), tiles);
                    tiles.start += cells.count();
                    cells.put_each(noise.iter().copied());
                }
            });
        });
    }

    pub(crate) fn fill_blank(&self, rng: &mut Generator, out: Blank<'_, F>) {
        assert_eq!(out.len(), self.len, "the output's length is not the one checked");
        if let Some(same) = self.same {
            return same.fill_blank(rng, out);
        }
        if out.len() <= SINGLY {
            return with_tiles(&self.columns, 0, out.len(), |tiles| {
                let tile = tiles.tile(0, out.len());
                out.put_each(
                    (0..).map(|i| D::unchecked(tile.map(|values| values.at(i))).sample(rng)),
                );
            });
        }
        let reader = rng.reader::<F>();
        let source = reader.source;
        reader.split(D::PLACES, out, 1, |from, start, part| {
            with_tiles(&self.columns, start, part.len(), |tiles| {
                D::fill_tiles(from, source, part, tiles)
            });
        });
    }
}

/// The columns from `start` on, with room for a tile of each.
struct Tiles<'a, F, C, const N: usize> {
    columns: &'a [C; N],
    start: usize,
    scratch: [&'a mut [F]; N],
}

fn with_tiles<F: Float, C: Column<F>, const N: usize, T>(
    columns: &[C; N],
    start: usize,
    len: usize,
    work: impl FnOnce(&mut Tiles<'_, F, C, N>) -> T,
) -> T {
    let mut room = [const { Scratch::<TILE>::new() }; N];
    let mut room = room.iter_mut().zip(columns);
    let scratch = array::from_fn(|_| match room.next() {
        Some((room, column)) if column.constant().is_none() => room.zeros(len.min(tile_len::<F>())),
        _ => &mut [],
    });
    work(&mut Tiles { columns, start, scratch })
}

impl<F: Float, C: Column<F>, const N: usize> Tiled<F, N> for Tiles<'_, F, C, N> {
    #[inline]
    fn tile(&mut self, offset: usize, len: usize) -> [Parameter<'_, F>; N] {
        let mut tile = [Parameter::All(F::default()); N];
        for ((values, column), scratch) in tile.iter_mut().zip(self.columns).zip(&mut self.scratch)
        {
            *values = match column.constant() {
                Some(value) => Parameter::All(value),
                None => {
                    Parameter::Each(&column.values(self.start + offset, &mut scratch[..len])[..len])
                }
            };
        }
        tile
    }
}
