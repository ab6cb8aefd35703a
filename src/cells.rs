//! The slices that draws write to.

use core::mem::{self, MaybeUninit};
use core::ops::Add;
use fearless_simd::prelude::*;
use uninit::out_ref::Out;

/// Cells to overwrite. They may be uninitialised, and the type allows no read.
pub type Blank<'a, T> = Out<'a, [T]>;

/// Cells to add to.
#[derive(Default)]
pub struct Signal<'a, T>(pub &'a mut [T]);

/// A slice that can be handed out piece by piece.
pub trait Pieces: Default + Send {
    type Value: Copy;

    fn count(&self) -> usize;
    /// Splits off the first `len` cells.
    fn take(&mut self, len: usize) -> Self;

    #[inline(always)]
    fn take_up_to(&mut self, len: usize) -> Self {
        self.take(len.min(self.count()))
    }
}

/// A [`Blank`] or a [`Signal`]. Each `put` takes as many values as there are cells.
pub trait Cells: Pieces {
    fn reborrow(&mut self) -> impl Cells<Value = Self::Value>;
    fn put_vector<S: Simd>(self, values: impl SimdBase<S, Element = Self::Value>);
    fn put_each(self, values: impl Iterator<Item = Self::Value>);
}

impl<T: Copy + Send> Pieces for &mut [T] {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }
    #[inline(always)]
    fn take(&mut self, len: usize) -> Self {
        let first;
        (first, *self) = mem::take(self).split_at_mut(len);
        first
    }
}

impl<T: Copy + Send> Pieces for Blank<'_, T> {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }
    #[inline(always)]
    fn take(&mut self, len: usize) -> Self {
        let first;
        (first, *self) = mem::take(self).split_at_out(len);
        first
    }
}

impl<T: Copy + Send> Cells for Blank<'_, T> {
    #[inline(always)]
    fn reborrow(&mut self) -> impl Cells<Value = T> {
        self.r()
    }
    #[cfg_attr(optimised, inline(always))]
    fn put_vector<S: Simd>(self, values: impl SimdBase<S, Element = T>) {
        self.copy_from_slice(values.as_slice());
    }
    #[inline(always)]
    fn put_each(self, values: impl Iterator<Item = T>) {
        for (cell, value) in self.into_iter().zip(values) {
            cell.write(value);
        }
    }
}

impl<T: Copy + Default + Send> Pieces for Signal<'_, T> {
    type Value = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.len()
    }
    #[inline(always)]
    fn take(&mut self, len: usize) -> Self {
        Self(Pieces::take(&mut self.0, len))
    }
}

impl<T: Copy + Default + Send + Add<Output = T>> Cells for Signal<'_, T> {
    #[inline(always)]
    fn reborrow(&mut self) -> impl Cells<Value = T> {
        Signal(&mut *self.0)
    }
    #[cfg_attr(optimised, inline(always))]
    fn put_vector<S: Simd>(self, values: impl SimdBase<S, Element = T>) {
        add_vector(self.0, values);
    }
    #[inline(always)]
    fn put_each(self, values: impl Iterator<Item = T>) {
        for (cell, value) in self.0.iter_mut().zip(values) {
            *cell = *cell + value;
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn add_vector<S: Simd, V: SimdBase<S>>(cells: &mut [V::Element], values: V) {
    (V::from_slice(values.token(), cells) + values).store_slice(cells);
}

/// `copy_from_slice`, without the call to `memcpy` that costs more than a few values do.
#[inline(always)]
pub fn copy_short<T: Copy + Send>(values: &[T], mut out: Blank<'_, T>) {
    match out.len() {
        0 => {}
        1 => _ = out.copy_from_slice(&values[..1]),
        len @ 2..=4 => {
            out.r().take(2).copy_from_slice(&values[..2]);
            out.split_at_out(len - 2).1.copy_from_slice(&values[len - 2..len]);
        }
        _ => _ = out.copy_from_slice(values),
    }
}

/// A value that starts on a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// Room for this many words on the stack, which costs only as much as is used.
pub struct Scratch<const WORDS: usize>(Aligned<[MaybeUninit<u64>; WORDS]>);

impl<const WORDS: usize> Scratch<WORDS> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(Aligned([const { MaybeUninit::uninit() }; WORDS]))
    }

    #[inline(always)]
    pub fn zeros<T: bytemuck::Pod>(&mut self, len: usize) -> &mut [T] {
        let words = Blank::<u64>::from(&mut self.0.0[..(len * size_of::<T>()).div_ceil(8)]).fill(0);
        &mut bytemuck::cast_slice_mut(words)[..len]
    }
}
