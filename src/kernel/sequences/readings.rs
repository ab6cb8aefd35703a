//! The sequence of words, under any reading.

use super::engine::{Engine, Source};
use super::exponentials::Exponential;
use super::sequence::Map;
use super::words::{Run, Signed, Unit, Words, run};
use crate::cells::{Blank, Cells};
use crate::float::Float;
use crate::kernel::bits::Reading;
use crate::kernel::compiled;

impl<'a, F: Float> Map<Words<F>, Blank<'a, F>> for Reading {
    #[inline(always)]
    fn write_buffered(self, words: &[F::Word], out: Blank<'a, F>) {
        match self {
            Self::Exponential => Exponential(F::rounded_from(1.0)).write_buffered(words, out),
            _ => out.put_each(words.iter().map(|&word| self.of_one(word))),
        }
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<Words<F>>,
        source: &Source,
        out: Blank<F>,
        for_buffer: &mut [F::Word],
    ) {
        match self {
            Self::Unit => compiled!(F, run as Run<F, Unit>)(engine, source, Unit, out, for_buffer),
            Self::Signed => {
                compiled!(F, run as Run<F, Signed>)(engine, source, Signed, out, for_buffer)
            }
            Self::Exponential => {
                Exponential(F::rounded_from(1.0)).write_groups(engine, source, out, for_buffer)
            }
        }
    }
}
