//! The sequence of raw words, and the uniforms made from it.

use super::engine::{Cache, Engine, Kind, Loop, Source};
use super::sequence::Map;
use crate::cells::{Blank, Cells, Pieces};
use crate::float::{Float, Scalar};
use crate::kernel::bits::xoshiro::{Strip, Xoshiro};
use crate::kernel::bits::{Reading, split_words};
use crate::kernel::compiled;
use crate::kernel::math::pack::is_sse;
use crate::kernel::math::real::{Bits, Floats, Real};
use crate::kernel::math::{Condition, Number, One, Pack};
use core::marker::PhantomData;
use fearless_simd::{dispatch, prelude::*};

#[derive(Clone)]
pub struct Words<F>(PhantomData<F>);

pub type Run<F, Shape, Out = F> =
    fn(&mut Engine<Words<F>>, &Source, Shape, Blank<Out>, &mut [Word<F>]);
pub type Word<F> = <F as Scalar>::Word;

impl<F: Float> Kind for Words<F> {
    type Value = F::Word;
    type Batch = [F::Word; 64];
    type InFlight = ();
    const GROUPS_IN_FLIGHT: usize = 0;
    const ID: u64 = 2 + F::INDEX;

    #[inline(always)]
    fn start(slot: &mut Option<Cache<Self>>, source: &Source, entry: u64) {
        fn start<F: Real>(slot: &mut Option<Cache<Words<F>>>, source: &Source, entry: u64) {
            Engine::start(slot, source, entry, Stepped(Raw));
        }
        compiled!(F, start as fn(&mut Option<Cache<Words<F>>>, &Source, u64))(slot, source, entry);
    }

    #[inline(always)]
    fn generate(
        engine: &mut Engine<Self>,
        source: &Source,
        out: Blank<F::Word>,
        for_buffer: &mut [F::Word],
    ) {
        compiled!(F, run as Run<F, Raw, Word<F>>)(engine, source, Raw, out, for_buffer);
    }
}

pub fn run<F: Real, T: Shape<F, Out: Copy + Send>>(
    engine: &mut Engine<Words<F>>,
    source: &Source,
    shape: T,
    mut out: Blank<'_, T::Out>,
    for_buffer: &mut [F::Word],
) {
    let two_blocks = 2 * Engine::<Words<F>>::BLOCK as usize;
    if out.len() >= two_blocks + engine.left_in_block() {
        engine.run(source, Stepped(shape), out.take(engine.left_in_block()), &mut []);
        dispatch!(source.backend.level(), simd => put_block_pairs(simd, engine, source, shape, &mut out));
    }
    engine.run(source, Stepped(shape), out, for_buffer);
}

/// Each xoshiro step waits for the last. Two blocks at once fill that time.
#[cfg_attr(optimised, inline(always))]
fn put_block_pairs<F: Real, S: Simd, T: Shape<F, Out: Copy + Send>>(
    simd: S,
    engine: &mut Engine<Words<F>>,
    source: &Source,
    shape: T,
    out: &mut Blank<'_, T::Out>,
) {
    let (block, group) = (Engine::<Words<F>>::BLOCK as usize, Words::<F>::GROUP);
    // On SSE, rotations keep the units busy already.
    if const { is_sse::<S>() } {
        return;
    }
    while out.len() >= 2 * block {
        let lanes = [engine.lend_block(source), engine.lend_block(source)];
        let mut both = out.take(2 * block);
        for index in 0..Strip::<S>::COUNT {
            let strip = Strip { simd, index };
            let (mut first, mut second) =
                (Xoshiro::load(strip, &lanes[0]), Xoshiro::load(strip, &lanes[1]));
            let (mut first_cells, mut second_cells) = both.r().split_at_out(block);
            for _ in 0..block / group {
                put::<F, S, T>(strip, &mut first, shape, first_cells.take(group));
                put::<F, S, T>(strip, &mut second, shape, second_cells.take(group));
            }
        }
    }
}

/// The map from [0, 1) to [low, high): `low`, the width, and the greatest value to give.
#[derive(Clone, Copy)]
pub struct Interval<N>(pub [N; 3]);

impl<N: Number> Interval<N> {
    /// Equal bounds give that one value.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(low: N, high: N) -> Self {
        Self([low, high - low, low.lt(high).select(high.below(), low + 0.0)])
    }

    /// Rounding could otherwise reach `high`.
    #[cfg_attr(optimised, inline(always))]
    pub fn place(self, unit: N) -> N {
        let [low, width, last] = self.0;
        (unit * width + low).min(last)
    }
}

impl<'a, F: Float> Map<Words<F>, Blank<'a, F>> for Interval<One<F>> {
    #[inline(always)]
    fn write_buffered(self, words: &[F::Word], out: Blank<'a, F>) {
        out.put_each(words.iter().map(|&word| self.place(One(Reading::Unit.of_one(word))).0));
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<Words<F>>,
        source: &Source,
        out: Blank<F>,
        for_buffer: &mut [F::Word],
    ) {
        compiled!(F, run as Run<F, Interval<One<F>>>)(engine, source, self, out, for_buffer);
    }
}

/// What the loop does to a register of words.
pub(crate) trait Shape<F: Real>: Copy {
    type Out;
    type Register<S: Simd>: SimdBase<S, Element = Self::Out>;

    fn apply<S: Simd>(self, words: Bits<F, S>) -> Self::Register<S>;
}

#[derive(Clone, Copy)]
struct Raw;

impl<F: Real> Shape<F> for Raw {
    type Out = F::Word;
    type Register<S: Simd> = Bits<F, S>;

    #[cfg_attr(optimised, inline(always))]
    fn apply<S: Simd>(self, words: Bits<F, S>) -> Bits<F, S> {
        words
    }
}

#[derive(Clone, Copy)]
pub struct Unit;

#[derive(Clone, Copy)]
pub struct Signed;

/// The shapes that read a word as a float, and then may change it.
macro_rules! shapes {
    ($($shape:ty: $reading:ident, |$self:ident, $simd:pat_param, $x:ident| $value:expr;)*) => {$(
        impl<F: Real> Shape<F> for $shape {
            type Out = F;
            type Register<S: Simd> = Floats<F, S>;

            #[cfg_attr(optimised, inline(always))]
            fn apply<S: Simd>($self, words: Bits<F, S>) -> Floats<F, S> {
                let ($simd, $x) = (words.token(), Reading::$reading.of_pack::<F, S, 1>([words]));
                $value.0[0]
            }
        }
    )*};
}

shapes! {
    Unit: Unit, |self, _, unit| unit;
    Signed: Signed, |self, _, signed| signed;
    Interval<One<F>>: Unit, |self, simd, unit| Interval(Pack::splat_each(simd, &self.0)).place(unit);
}

#[derive(Clone, Copy)]
struct Stepped<T>(T);

impl<F: Real, T: Shape<F>> Loop<Words<F>> for Stepped<T> {
    type Out = T::Out;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        (): &mut (),
        out: impl Cells<Value = T::Out>,
        for_buffer: &mut [F::Word],
    ) {
        put::<F, S, T>(strip, xoshiro, self.0, out);
        put_raw::<F, S>(strip, xoshiro, for_buffer);
    }
}

#[cfg_attr(optimised, inline(always))]
fn put<F: Real, S: Simd, T: Shape<F>>(
    strip: Strip<S>,
    xoshiro: &mut Xoshiro<S>,
    shape: T,
    mut out: impl Cells<Value = T::Out>,
) {
    let half = Words::<F>::GROUP / 2;
    while out.count() >= 2 * half {
        let mut group = out.take(2 * half);
        strip.put(shape.apply::<S>(split_words::<F, S>(xoshiro.next())), group.take(half));
        strip.put(shape.apply::<S>(split_words::<F, S>(xoshiro.next())), group);
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn put_raw<F: Real, S: Simd>(strip: Strip<S>, xoshiro: &mut Xoshiro<S>, out: &mut [F::Word]) {
    put::<F, S, Raw>(strip, xoshiro, Raw, Blank::from(out));
}
