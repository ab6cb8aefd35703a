//! The values that wait for short reads.

use crate::cells::Aligned;
use bytemuck::{Pod, Zeroable};
use core::num::NonZeroUsize;

/// An array of whole groups.
pub trait Batch: Copy + Zeroable + AsRef<[Self::Value]> + AsMut<[Self::Value]> + Send {
    type Value: Copy;
    const LEN: usize;
}

impl<T: Pod + Send, const LEN: usize> Batch for [T; LEN]
where
    Self: Zeroable,
{
    type Value = T;
    const LEN: usize = LEN;
}

/// Up to a batch of values. The unread ones are always the last.
#[derive(Clone)]
pub struct Buffer<B> {
    values: Aligned<B>,
    /// Counted from 1. An enclosing `Option` keeps its `None` in the unused 0, so that one
    /// comparison finds both a missing buffer and an empty one.
    next: NonZeroUsize,
}

impl<B: Batch> Buffer<B> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { values: Aligned(Zeroable::zeroed()), next: NonZeroUsize::MIN.saturating_add(B::LEN) }
    }

    #[inline(always)]
    pub fn unread(&self) -> usize {
        B::LEN + 1 - self.next.get()
    }

    pub fn peek(&self) -> &[B::Value] {
        &self.values.0.as_ref()[self.next.get() - 1..]
    }

    /// The next `len` values, if there are that many.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> Option<&[B::Value]> {
        let next = self.next.checked_add(len)?;
        let values = self.values.0.as_ref().get(self.next.get() - 1..next.get() - 1)?;
        self.next = next;
        Some(values)
    }

    #[inline(always)]
    pub fn has_one(&self) -> bool {
        self.next.get() - 1 < B::LEN
    }

    #[inline(always)]
    pub fn take_one(&mut self) -> B::Value {
        let value = self.values.0.as_ref()[self.next.get() - 1];
        self.next = self.next.saturating_add(1);
        value
    }

    /// The cells for `len` new values, which replace any unread ones.
    #[inline(always)]
    pub fn renew(&mut self, len: usize) -> &mut [B::Value] {
        let start = B::LEN - len;
        self.next = NonZeroUsize::MIN.saturating_add(start);
        &mut self.values.0.as_mut()[start..]
    }
}
