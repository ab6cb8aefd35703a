//! Values that have been made and not yet read.

use super::kind::Kind;
use bytemuck::Zeroable;
use core::num::NonZeroUsize;

/// A value that starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// Up to a batch of values. The unread ones are always the last.
#[derive(Clone)]
pub struct Buffer<K: Kind> {
    values: Aligned<K::Batch>,
    /// Counted from 1. An enclosing `Option` keeps its `None` in the unused 0, so that one
    /// comparison finds both a missing buffer and an empty one.
    next: NonZeroUsize,
}

impl<K: Kind> Buffer<K> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            values: Aligned(Zeroable::zeroed()),
            next: NonZeroUsize::MIN.saturating_add(K::BATCH),
        }
    }

    #[inline(always)]
    pub fn unread(&self) -> usize {
        K::BATCH + 1 - self.next.get()
    }

    /// The next `len` values, if there are that many.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> Option<&[K::Value]> {
        let next = self.next.checked_add(len)?;
        let values = self.values.0.as_ref().get(self.next.get() - 1..next.get() - 1)?;
        self.next = next;
        Some(values)
    }

    #[inline(always)]
    pub fn take_one(&mut self) -> Option<K::Value> {
        let value = *self.values.0.as_ref().get(self.next.get() - 1)?;
        self.next = self.next.saturating_add(1);
        Some(value)
    }

    /// The cells for `len` new values, which replace any unread ones.
    #[inline(always)]
    pub fn renew(&mut self, len: usize) -> &mut [K::Value] {
        let start = K::BATCH - len;
        self.next = NonZeroUsize::MIN.saturating_add(start);
        &mut self.values.0.as_mut()[start..]
    }
}
