//! A position in one sequence. It turns the engine's whole groups into reads of any length.

use super::engine::{Cache, Engine, Kind, Source};
use crate::cells::{Blank, Cells, copy_short};

/// What becomes of a sequence's values on their way to cells of type `C`.
pub(crate) trait Map<K: Kind, C>: Copy + Sync {
    fn write_buffered(self, values: &[K::Value], out: C);
    fn write_groups(
        self,
        engine: &mut Engine<K>,
        source: &Source,
        out: C,
        for_buffer: &mut [K::Value],
    );
}

#[derive(Clone, Copy)]
pub struct Unchanged;

impl<'a, K: Kind> Map<K, Blank<'a, K::Value>> for Unchanged {
    #[inline(always)]
    fn write_buffered(self, values: &[K::Value], out: Blank<'a, K::Value>) {
        copy_short(values, out);
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<K>,
        source: &Source,
        out: Blank<'a, K::Value>,
        for_buffer: &mut [K::Value],
    ) {
        K::generate(engine, source, out, for_buffer);
    }
}

/// Only `position()` is state: the cache can be dropped and made again.
#[derive(Clone)]
pub struct Sequence<K: Kind> {
    /// The position of the value after the buffer's last: the next that the engine writes.
    end: u64,
    /// Made on first use, so that seeks and new streams are cheap.
    cache: Option<Cache<K>>,
}

impl<K: Kind> Sequence<K> {
    #[inline(always)]
    pub fn at(position: u64) -> Self {
        Self { end: position, cache: None }
    }

    #[inline(always)]
    fn unread(&self) -> usize {
        self.cache.as_ref().map_or(0, |cache| cache.buffer.unread())
    }

    pub fn position(&self) -> u64 {
        self.end.wrapping_sub(self.unread() as u64)
    }

    pub fn seek(&mut self, position: u64) {
        if position != self.position() {
            (self.end, self.cache) = (position, None);
        }
    }

    #[inline]
    pub fn next(&mut self, source: &Source) -> K::Value {
        // With an `Option` in between, the compiler takes the refill for the likely path.
        match &mut self.cache {
            Some(Cache { buffer, .. }) if buffer.has_one() => buffer.take_one(),
            _ => {
                let value = self.next_after_refill(source);
                // This reads the buffer's index, so that a caller's loop can keep it in a register.
                assert!(self.cache.is_some());
                value
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn next_after_refill(&mut self, source: &Source) -> K::Value {
        self.refill(source);
        self.take(1).expect("a refill leaves values in the buffer")[0]
    }

    #[inline(always)]
    fn take(&mut self, len: usize) -> Option<&[K::Value]> {
        self.cache.as_mut()?.buffer.take(len)
    }

    /// The values that the next reads will give, as far as they are made.
    pub fn peek(&self) -> &[K::Value] {
        self.cache.as_ref().map_or(&[], |cache| cache.buffer.peek())
    }

    /// From one to `most` values, as they are.
    #[cfg(feature = "rand")]
    pub fn take_some(&mut self, source: &Source, most: usize) -> &[K::Value] {
        if self.unread() == 0 {
            self.refill(source);
        }
        self.take(most.min(self.unread())).expect("the buffer holds that many")
    }

    /// Fills `out` from the buffer if that holds enough, and otherwise hands it back.
    #[inline(always)]
    pub fn fill_if_buffered<C: Cells>(&mut self, map: impl Map<K, C>, out: C) -> Result<(), C> {
        let Some(values) = self.take(out.count()) else { return Err(out) };
        map.write_buffered(values, out);
        Ok(())
    }

    #[inline]
    pub fn fill<C: Cells>(&mut self, source: &Source, map: impl Map<K, C>, mut out: C) {
        while out.count() > 0 {
            match (self.unread(), &mut self.cache) {
                (0, Some(Cache { engine, buffer })) if out.count() >= K::BATCH / 2 => {
                    let now = out.take(out.count() - out.count() % K::GROUP);
                    // Buffer only the group that this read ends in: the next is likely long too.
                    let for_buffer = buffer.renew(if out.count() == 0 { 0 } else { K::GROUP });
                    self.end = self.end.wrapping_add((now.count() + for_buffer.len()) as u64);
                    map.write_groups(engine, source, now, for_buffer);
                }
                (0, _) => self.refill(source),
                (unread, _) => _ = self.fill_if_buffered(map, out.take_up_to(unread)),
            }
        }
    }

    /// Puts at least one value in the buffer, in place of any that it holds.
    #[cold]
    #[inline(never)]
    fn refill(&mut self, source: &Source) {
        let position = self.end;
        if let Some(Cache { engine, buffer }) = &mut self.cache {
            // Up to a round position, so that a round number of draws wastes none.
            let len = K::BATCH - position as usize % K::BATCH;
            self.end = position.wrapping_add(len as u64);
            K::generate(engine, source, buffer.renew(len).into(), &mut []);
        } else if Engine::<K>::can_start_at(position) {
            // One group only, since a new stream may be wanted for one value.
            self.end = position.wrapping_add(K::GROUP as u64);
            K::start(&mut self.cache, source, position);
        } else {
            self.refill_from_earlier(source);
        }
    }

    /// Starts at the nearest place where an engine can, and drops the values from there to here.
    #[inline(never)]
    fn refill_from_earlier(&mut self, source: &Source) {
        let position = self.end;
        self.end -= position % K::GROUP as u64;
        while !Engine::<K>::can_start_at(self.end) {
            self.end -= K::GROUP as u64;
        }
        let mut unwanted = (position - self.end) as usize;
        self.refill(source);
        while unwanted >= self.unread() {
            unwanted -= self.unread();
            self.refill(source);
        }
        self.take(unwanted).expect("the buffer holds more");
    }
}
