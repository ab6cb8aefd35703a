//! How a sequence's values reach a slice.

use crate::Float;
use crate::kernel::{Engine, Interval, Kind, Normals, Scaling, Source, Target, Words};

/// Writes a few values from the buffer, or whole groups straight from the engine.
pub trait Writer<K: Kind>: Copy {
    type Out;
    fn write_buffered(self, values: &[K::Value], out: &mut [Self::Out]);
    fn write_groups(
        self,
        engine: &mut Engine<K>,
        source: &Source,
        target: Target<'_, K, Self::Out>,
    );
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
    fn write_groups(self, engine: &mut Engine<K>, source: &Source, target: Target<'_, K>) {
        K::generate(engine, source, target);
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
    fn write_groups(
        self,
        engine: &mut Engine<Normals<F>>,
        source: &Source,
        target: Target<'_, Normals<F>>,
    ) {
        (F::kernel_table().scaled)(engine, source, self, target);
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
    fn write_groups(
        self,
        engine: &mut Engine<Words<F>>,
        source: &Source,
        target: Target<'_, Words<F>, F>,
    ) {
        (F::kernel_table().uniforms)(engine, source, self, target);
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
