//! The interface of a distribution.

use super::rules::Rules;
use crate::cells::Blank;
use crate::error::Error;
use crate::float::Float;
use crate::generator::Generator;
use crate::kernel::math::One;
use crate::kernel::passes::Method;
use crate::kernel::passes::packs::Pass;
use crate::kernel::passes::tiles::{self, Tiled};
use crate::kernel::sequences::{Places, Sequences, Source};
use core::mem::MaybeUninit;

/// A distribution of single numbers, with `N` parameters. It is sealed.
#[expect(private_bounds, reason = "the seal")]
pub trait Distribution<F: Float, const N: usize>: Declared<F, N> + Copy + Send + Sync {
    /// The parameters' names, as errors give them.
    const NAMES: [&'static str; N] = Self::RULES.names;
    /// What one value takes from the generator.
    const PLACES: Places;

    /// The type's own `new`.
    fn from_parameters(parameters: [F; N]) -> Result<Self, Error>;

    /// The next value.
    fn sample(&self, rng: &mut Generator) -> F;

    /// Fills memory that may be uninitialised with the next values. It writes every cell.
    #[inline]
    fn fill_uninit(&self, rng: &mut Generator, out: &mut [MaybeUninit<F>]) {
        self.fill_blank(rng, out.into());
    }
}

/// The private side of [`Distribution`].
pub(crate) trait Declared<F: Float, const N: usize> {
    const RULES: Rules<N>;

    fn unchecked(parameters: [F; N]) -> Self;
    fn fill_blank(&self, rng: &mut Generator, out: Blank<'_, F>);

    /// Fills on this thread.
    fn fill_tiles(
        from: &mut Sequences<F>,
        source: &Source,
        out: Blank<'_, F>,
        parameters: &mut impl Tiled<F, N>,
    );
}

/// How a method fills a slice when all cells share its constants.
pub(crate) trait Shortcut<const K: usize>: Method<K> + Sized {
    /// Up to this many values are quicker one by one than as a pack.
    const SINGLY: usize = 8;

    /// A method that fits in a sequence's own loop replaces this.
    #[inline]
    fn fill<F: Float>(
        constants: &[One<F>; K],
        pass: Pass<F, [One<F>; K]>,
        rng: &mut Generator,
        out: Blank<'_, F>,
    ) {
        let reader = rng.reader::<F>();
        let source = reader.source;
        reader.split(Self::PLACES, out, 1, |from, _, part| {
            tiles::fill::<F, Self, K, 0>(from, source, part, &mut (), |_, tile| {
                pass(source.backend, constants, tile)
            });
        });
    }
}
