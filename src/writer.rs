//! How a sequence's values reach a slice.

use crate::Float;
use crate::kernel::{Engine, Interval, Kind, Normals, Scaling, Source, Words};

/// Writes a few values from the buffer, or whole groups straight from the engine.
pub trait Writer<K: Kind>: Copy {
    type Out;
    fn write_buffered(self, values: &[K::Value], out: &mut [Self::Out]);
    fn write_groups(self, engine: &mut Engine<K>, source: &Source, out: &mut [Self::Out]);

    /// Also puts the group after them, as it is, in `buffer`.
    #[inline]
    fn write_groups_and_buffer(
        self,
        engine: &mut Engine<K>,
        source: &Source,
        out: &mut [Self::Out],
        buffer: &mut [K::Value],
    ) {
        self.write_groups(engine, source, out);
        K::generate(engine, source, buffer);
    }
}

/// Writes the values as they are.
#[derive(Clone, Copy)]
pub struct Plain;

impl<K: Kind> Writer<K> for Plain {
    type Out = K::Value;

    #[inline(always)]
    fn write_buffered(self, values: &[K::Value], out: &mut [K::Value]) {
        copy_short(values, out);
    }

    #[inline]
    fn write_groups(self, engine: &mut Engine<K>, source: &Source, out: &mut [K::Value]) {
        K::generate(engine, source, out);
    }

    #[inline]
    fn write_groups_and_buffer(
        self,
        engine: &mut Engine<K>,
        source: &Source,
        out: &mut [K::Value],
        buffer: &mut [K::Value],
    ) {
        K::generate_with_extra(engine, source, out, buffer);
    }
}

impl<F: Float> Writer<Normals<F>> for Scaling<F> {
    type Out = F;

    #[inline(always)]
    fn write_buffered(self, values: &[F], out: &mut [F]) {
        for (cell, &z) in out.iter_mut().zip(values) {
            *cell = self.apply(z, *cell);
        }
    }

    #[inline]
    fn write_groups(self, engine: &mut Engine<Normals<F>>, source: &Source, out: &mut [F]) {
        (F::kernel_table().normals)(engine, source, self, out);
    }
}

impl<F: Float> Writer<Words<F>> for Interval<F> {
    type Out = F;

    #[inline(always)]
    fn write_buffered(self, words: &[F::RandomWord], out: &mut [F]) {
        for (cell, &word) in out.iter_mut().zip(words) {
            *cell = self.place(F::unit_from_word(word));
        }
    }

    #[inline]
    fn write_groups(self, engine: &mut Engine<Words<F>>, source: &Source, out: &mut [F]) {
        (F::kernel_table().uniforms)(engine, source, self, out);
    }
}

/// `copy_from_slice`, without the call to `memcpy` that costs more than a few values do.
#[inline(always)]
pub fn copy_short<T: Copy>(values: &[T], out: &mut [T]) {
    match out.len() {
        0 => {}
        1 => out[0] = values[0],
        len @ 2..=4 => {
            out[..2].copy_from_slice(&values[..2]);
            out[len - 2..].copy_from_slice(&values[len - 2..len]);
        }
        _ => out.copy_from_slice(values),
    }
}
