//! Single exponentials. A logarithm alone takes several times as long as its share of a pack, so
//! those of all the buffered words are made at once.

use super::{Sequences, Source};
use crate::backend::Backend;
use crate::cells::Blank;
use crate::float::{Float, Scalar};
use crate::kernel::bits::Reading;
use crate::kernel::compiled;
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Bits, Floats, Real};
use crate::kernel::math::{Pack, Packed};
use fearless_simd::prelude::*;

/// A batch of words, which is whole packs.
const LEN: usize = 64;

/// Those of `len` words from `start` on. They depend on the key alone, so no seek makes them stale.
#[derive(Clone)]
pub struct Exponentials<F> {
    start: u64,
    len: u8,
    values: [F; LEN],
}

impl<F: Float> Sequences<F> {
    /// The next word, as an exponential.
    #[inline(always)]
    pub fn next_exponential(&mut self, source: &Source) -> F {
        let word = self.words.next(source);
        let position = self.words.position().wrapping_sub(1);
        if let Some(Exponentials { start, len, values }) = &self.exponentials {
            let index = position.wrapping_sub(*start);
            if index < u64::from(*len) {
                return values[index as usize % LEN];
            }
        }
        self.make_exponentials(source.backend, position, word)
    }

    #[cold]
    #[inline(never)]
    fn make_exponentials(&mut self, backend: Backend, start: u64, first: F::Word) -> F {
        fn read<F: Real>(backend: Backend, words: &[F::Word; LEN], out: &mut [F]) {
            Job(words, out.into()).dispatch(backend);
        }
        let (mut words, rest) = ([first; LEN], self.words.peek());
        let len = 1 + rest.len();
        words[1..len].copy_from_slice(rest);
        let empty = || Exponentials { start, len: 0, values: [F::default(); LEN] };
        let made = self.exponentials.get_or_insert_with(empty);
        (made.start, made.len) = (start, len as u8);
        let read = compiled!(F, read as fn(Backend, &[<F as Scalar>::Word; LEN], &mut [F]));
        read(backend, &words, &mut made.values[..len.next_multiple_of(LEN / 2)]);
        made.values[0]
    }
}

struct Job<'a, F: Real>(&'a [F::Word; LEN], Blank<'a, F>);

impl<F: Real> Packed for Job<'_, F> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let (Self(words, mut out), len) = (self, Floats::<F, S>::LEN);
        for offset in (0..out.len()).step_by(Pack::<F, S, U>::LEN) {
            let words =
                registers!(i => Bits::<F, S>::from_slice(simd, &words[offset + i * len..][..len]));
            Reading::Exponential.of_pack::<F, S, U>(words).put(&mut out);
        }
    }
}
