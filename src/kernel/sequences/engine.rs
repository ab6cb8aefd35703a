//! Starts a sequence's cache, and runs its engine a group of values at a time.
//!
//! Each block of groups starts the lanes afresh.

use super::buffer::{Batch, Buffer};
use crate::backend::Backend;
use crate::cells::{Aligned, Blank, Cells};
use crate::kernel::bits::xoshiro::{self, Row, Strip, Xoshiro};
use bytemuck::Zeroable;
use fearless_simd::{dispatch, prelude::*};

const BLOCK_GROUPS: usize = 512;
/// A group is two steps of the eight lanes.
const GROUP_BYTES: usize = 2 * size_of::<Row>();

/// What a generator's four sequences share.
#[derive(Clone, Copy)]
pub struct Source {
    pub key: [u64; 4],
    pub backend: Backend,
}

/// Which of the four sequences.
pub(crate) trait Kind: Sized {
    type Value: bytemuck::Pod + Send + Sync;
    /// The whole groups made at once for short reads. More would make single draws little faster,
    /// and a generator larger.
    type Batch: Batch<Value = Self::Value>;
    /// Groups that have left the lanes and are not yet finished.
    type InFlight: bytemuck::Pod + Send;
    /// How many those are.
    const GROUPS_IN_FLIGHT: usize;
    /// The sequence's word of the Threefry counter.
    const ID: u64;
    /// Values in a batch.
    const BATCH: usize = Self::Batch::LEN;
    /// Values in a group.
    const GROUP: usize = GROUP_BYTES / size_of::<Self::Value>();

    /// Puts a cache in `slot` that holds the group at `entry`. See [`Engine::can_start_at`].
    fn start(slot: &mut Option<Cache<Self>>, source: &Source, entry: u64);
    /// [`Engine::run`], with the values as they are.
    fn generate(
        engine: &mut Engine<Self>,
        source: &Source,
        out: Blank<'_, Self::Value>,
        for_buffer: &mut [Self::Value],
    );
}

/// The inner loop: it turns a strip of the lanes into that strip's cells of each group.
pub(crate) trait Loop<K: Kind>: Copy {
    type Out;

    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        in_flight: &mut K::InFlight,
        out: impl Cells<Value = Self::Out>,
        for_buffer: &mut [K::Value],
    );
}

/// What a sequence keeps between reads: some values, and the engine that makes those after them.
#[derive(Clone)]
pub struct Cache<K: Kind> {
    pub buffer: Buffer<K::Batch>,
    pub engine: Engine<K>,
}

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Engine<K: Kind> {
    /// In the state for `lanes_position`, but stale at a block's start until a run seeds them.
    lanes: [Row; 4],
    in_flight: K::InFlight,
    /// The position of the next group to leave the lanes.
    lanes_position: u64,
}

/// Starting. A new stream's first value waits for the whole start, so seeding, filling the pipeline
/// and the first group are one run in registers. That run cannot reseed, so it must fit a block.
impl<K: Kind> Engine<K> {
    pub const BLOCK: u64 = (BLOCK_GROUPS * K::GROUP) as u64;
    /// The values that leave the lanes at the start.
    const START_LEN: u64 = ((K::GROUPS_IN_FLIGHT + 1) * K::GROUP) as u64;

    /// Whether an engine can start here: at a group that is not too near its block's end.
    #[inline(always)]
    pub fn can_start_at(position: u64) -> bool {
        position.is_multiple_of(K::GROUP as u64)
            && position % Self::BLOCK <= Self::BLOCK - Self::START_LEN
    }

    /// [`Kind::start`], where `inner` fills `in_flight` and writes one group for the buffer.
    #[inline(always)]
    pub(super) fn start(
        slot: &mut Option<Cache<K>>,
        source: &Source,
        entry: u64,
        inner: impl Loop<K, Out = K::Value>,
    ) {
        dispatch!(source.backend.level(), simd => outline_if_narrow(simd, #[cfg_attr(optimised, inline(always))] move || {
            Self::start_strips(simd, slot, &source.key, entry, inner);
        }));
    }

    #[cfg_attr(optimised, inline(always))]
    fn start_strips<S: Simd>(
        simd: S,
        slot: &mut Option<Cache<K>>,
        key: &[u64; 4],
        entry: u64,
        inner: impl Loop<K, Out = K::Value>,
    ) {
        let engine = Self {
            lanes: xoshiro::seed(simd, key, K::ID, entry / Self::BLOCK),
            in_flight: Zeroable::zeroed(),
            lanes_position: entry.wrapping_add(Self::START_LEN),
        };
        let groups_before = entry % Self::BLOCK / K::GROUP as u64;
        let Cache { buffer, engine } = slot.insert(Cache { buffer: Buffer::empty(), engine });
        for index in 0..Strip::<S>::COUNT {
            let strip = Strip { simd, index };
            let mut xoshiro = Xoshiro::load(strip, &engine.lanes);
            for _ in 0..2 * groups_before {
                xoshiro.next();
            }
            let (out, for_buffer) = (Blank::default(), buffer.renew(K::GROUP));
            inner.run(strip, &mut xoshiro, &mut engine.in_flight, out, for_buffer);
            xoshiro.store(strip, &mut engine.lanes);
        }
    }
}

/// Running.
impl<K: Kind> Engine<K> {
    /// Writes the next groups to `out`. `for_buffer` is empty, or takes the group after them as it
    /// is: a second run for that would add a tenth to the time of 1,000 values.
    #[inline(always)]
    pub(super) fn run<L: Loop<K>, C: Cells<Value = L::Out>>(
        &mut self,
        source: &Source,
        inner: L,
        out: C,
        for_buffer: &mut [K::Value],
    ) {
        if out.count() + for_buffer.len() <= self.left_in_block() {
            self.run_in_block(source, inner, out, for_buffer);
        } else {
            self.run_across_blocks(source, inner, out, for_buffer);
        }
    }

    /// Zero at a block's start, which sends the next run to `run_across_blocks` to seed the lanes.
    #[inline(always)]
    pub(super) fn left_in_block(&self) -> usize {
        (self.lanes_position.wrapping_neg() % Self::BLOCK) as usize
    }

    /// From a block's start, with nothing in flight: passes over that block, and returns its lanes.
    #[inline(always)]
    pub(super) fn lend_block(&mut self, source: &Source) -> [Row; 4] {
        reseed(&mut self.lanes, source, K::ID, self.lanes_position / Self::BLOCK);
        self.lanes_position = self.lanes_position.wrapping_add(Self::BLOCK);
        self.lanes
    }

    #[inline(never)]
    fn run_across_blocks<L: Loop<K>, C: Cells<Value = L::Out>>(
        &mut self,
        source: &Source,
        inner: L,
        mut out: C,
        for_buffer: &mut [K::Value],
    ) {
        let mut left = self.left_in_block();
        while out.count() + for_buffer.len() > left {
            self.run_in_block(source, inner, out.take(left), &mut []);
            reseed(&mut self.lanes, source, K::ID, self.lanes_position / Self::BLOCK);
            left = Self::BLOCK as usize;
        }
        self.run_in_block(source, inner, out, for_buffer);
    }

    /// A function of its own, because a call beside the vector loop makes it spill.
    #[inline(never)]
    fn run_in_block<L: Loop<K>, C: Cells<Value = L::Out>>(
        &mut self,
        source: &Source,
        inner: L,
        out: C,
        for_buffer: &mut [K::Value],
    ) {
        self.lanes_position =
            self.lanes_position.wrapping_add((out.count() + for_buffer.len()) as u64);
        dispatch!(source.backend.level(), simd => outline_if_narrow(simd, #[cfg_attr(optimised, inline(always))] || {
            self.run_strips(simd, inner, out, for_buffer);
        }));
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_strips<S: Simd, L: Loop<K>, C: Cells<Value = L::Out>>(
        &mut self,
        simd: S,
        inner: L,
        mut out: C,
        for_buffer: &mut [K::Value],
    ) {
        // This aligns the stack frame. Otherwise a spilled register can straddle two pages, which
        // takes up to 75% longer at some stack depths.
        core::hint::black_box(&mut Aligned(0u8));
        for index in 0..Strip::<S>::COUNT {
            let strip = Strip { simd, index };
            let mut xoshiro = Xoshiro::load(strip, &self.lanes);
            inner.run(strip, &mut xoshiro, &mut self.in_flight, out.reborrow(), for_buffer);
            xoshiro.store(strip, &mut self.lanes);
        }
    }
}

/// `seed`, out of line: the loops need it once a block.
#[cold]
#[inline(never)]
fn reseed(lanes: &mut [Row; 4], source: &Source, sequence: u64, block: u64) {
    dispatch!(source.backend.level(), simd => *lanes = xoshiro::seed(simd, &source.key, sequence, block));
}

/// Calls `job`, and keeps the narrowest instruction sets' code out of the function that dispatches.
/// The compiler would put it there, and the wider ones would pay for its stack frame.
#[cfg_attr(optimised, inline(always))]
fn outline_if_narrow<S: Simd>(simd: S, job: impl FnOnce()) {
    #[inline(never)]
    fn call<S: Simd>(simd: S, job: impl FnOnce()) {
        simd.vectorize(job);
    }
    let is_128_bit = S::u64s::LEN == 2;
    if is_128_bit { call(simd, job) } else { job() }
}
