//! The sequence of words, as exponentials.

use super::engine::{Engine, Kind, Loop, Source};
use super::sequence::{Map, Sequence};
use super::words::{Run, Word, Words, put_raw};
use crate::backend::Backend;
use crate::cells::{Blank, Cells};
use crate::float::Float;
use crate::kernel::bits::xoshiro::{Strip, Xoshiro};
use crate::kernel::bits::{Reading, split_words};
use crate::kernel::compiled;
use crate::kernel::math::log::{begin_exponential, finish_exponential};
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::Real;
use crate::kernel::math::{Pack, Packed};
use fearless_simd::prelude::*;

/// Exponentials with this scale. Their logarithms fill the time that xoshiro leaves idle.
#[derive(Clone, Copy)]
pub struct Exponential<F>(pub F);

impl<'a, F: Float> Map<Words<F>, Blank<'a, F>> for Exponential<F> {
    #[inline(always)]
    fn write_buffered(self, words: &[F::Word], out: Blank<'a, F>) {
        fn read<F: Real>(scale: Exponential<F>, words: &[F::Word], out: Blank<'_, F>) {
            (scale, words, out).dispatch(Backend::best());
        }
        compiled!(F, read as fn(Exponential<F>, &[Word<F>], Blank<'_, F>))(self, words, out);
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<Words<F>>,
        source: &Source,
        out: Blank<F>,
        for_buffer: &mut [F::Word],
    ) {
        fn run<F: Real>(
            engine: &mut Engine<Words<F>>,
            source: &Source,
            scale: Exponential<F>,
            out: Blank<F>,
            for_buffer: &mut [F::Word],
        ) {
            engine.run(source, scale, out, for_buffer);
        }
        compiled!(F, run as Run<F, Exponential<F>>)(engine, source, self, out, for_buffer);
    }
}

impl<F: Real> Packed for (Exponential<F>, &[F::Word], Blank<'_, F>) {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let (Exponential(scale), words, mut out) = self;
        for words in bytemuck::cast_slice(words).chunks(Pack::<F, S, U>::LEN) {
            let Pack(words) = Pack::<F, S, U>::load(simd, words);
            let standard =
                Reading::Exponential.of_pack::<F, S, U>(registers!(i => words[i].to_bits()));
            (standard * Pack::splat(simd, scale)).put(&mut out);
        }
    }
}

/// Steps from a logarithm's division to its polynomial, so that neither waits.
const DELAY: usize = 8;

impl<F: Real> Loop<Words<F>> for Exponential<F> {
    type Out = F;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        (): &mut (),
        mut out: impl Cells<Value = F>,
        for_buffer: &mut [F::Word],
    ) {
        let (half, scale) = (Words::<F>::GROUP / 2, Pack::<F, S, 1>::splat(strip.simd, self.0));
        let (steps, mut begun) = (out.count() / half, [[scale; 2]; DELAY]);
        for step in 0..steps + DELAY {
            let slot = &mut begun[step % DELAY];
            if step >= DELAY {
                strip.put((finish_exponential(*slot) * scale).0[0], out.take(half));
            }
            if step < steps {
                let words = split_words::<F, S>(xoshiro.next());
                *slot = begin_exponential(Reading::Signed.of_pack([words]));
            }
        }
        put_raw::<F, S>(strip, xoshiro, for_buffer);
    }
}

/// A batch of words.
const LEN: usize = 64;

/// The standard exponentials of `len` words from `start` on, for single draws. A logarithm alone
/// takes several times as long as its share of a pack.
///
/// They depend on the key alone, so no seek makes them stale.
#[derive(Clone)]
pub struct Ahead<F> {
    start: u64,
    len: u8,
    values: [F; LEN],
}

impl<F: Float> Sequence<Words<F>> {
    #[inline(always)]
    pub fn next_exponential(&mut self, source: &Source, ahead: &mut Option<Ahead<F>>) -> F {
        let word = self.next(source);
        let position = self.position().wrapping_sub(1);
        if let Some(Ahead { start, len, values }) = ahead {
            let index = position.wrapping_sub(*start);
            if index < u64::from(*len) {
                return values[index as usize % LEN];
            }
        }
        self.look_ahead(position, word, ahead)
    }

    #[cold]
    #[inline(never)]
    fn look_ahead(&self, start: u64, first: F::Word, ahead: &mut Option<Ahead<F>>) -> F {
        let (mut words, len) = ([first; LEN], 1 + self.peek().len());
        words[1..len].copy_from_slice(self.peek());
        let ahead =
            ahead.get_or_insert_with(|| Ahead { start, len: 0, values: [F::default(); LEN] });
        (ahead.start, ahead.len) = (start, len as u8);
        let padded = len.next_multiple_of(LEN / 2);
        let out = Blank::from(&mut ahead.values[..padded]);
        Exponential(F::rounded_from(1.0)).write_buffered(&words[..padded], out);
        ahead.values[0]
    }
}
