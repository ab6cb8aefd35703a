//! What the engine needs to know about a sequence, and about each way to write one out.

use super::engine::{Cache, Engine};
use super::xoshiro::{Row, Strip, Xoshiro};
use crate::Backend;
use fearless_simd::prelude::*;

/// A group is two steps of the eight lanes.
const GROUP_BYTES: usize = 2 * size_of::<Row>();

/// What a generator's four sequences share.
#[derive(Clone, Copy)]
pub struct Source {
    pub key: [u64; 4],
    pub backend: Backend,
}

/// Which of the four sequences.
pub trait Kind: Sized {
    type Value: bytemuck::Pod + Send + Sync;
    /// The whole groups made at once for short reads. More would make single draws little faster,
    /// and a generator larger.
    type Batch: bytemuck::Pod + AsRef<[Self::Value]> + AsMut<[Self::Value]> + Send;
    /// Groups that have left the lanes and are not yet finished.
    type InFlight: bytemuck::Pod + Send;
    /// How many those are.
    const GROUPS_IN_FLIGHT: usize;
    /// The sequence's word of the Threefry counter.
    const ID: u64;
    /// Values in a batch.
    const BATCH: usize = size_of::<Self::Batch>() / size_of::<Self::Value>();
    /// Values in a group.
    const GROUP: usize = GROUP_BYTES / size_of::<Self::Value>();

    /// Puts a cache in `slot` that holds the group at `entry`. See [`Engine::can_start_at`].
    fn start(slot: &mut Option<Cache<Self>>, source: &Source, entry: u64);
    /// Writes the next groups as they are.
    fn generate(engine: &mut Engine<Self>, source: &Source, target: Target<'_, Self>);
}

/// Where the next groups go.
pub struct Target<'a, K: Kind, Out = <K as Kind>::Value> {
    /// A whole number of groups.
    pub out: &'a mut [Out],
    /// Empty, or the group after `out`, unscaled, for the buffer to keep. A second run for it would
    /// add a tenth to the time of 1,000 values.
    pub for_buffer: &'a mut [K::Value],
}

impl<K: Kind, Out> Target<'_, K, Out> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.out.len() + self.for_buffer.len()
    }
}

/// Turns a strip of the lanes into that strip's part of each group in the target.
pub trait Pass<K: Kind>: Copy {
    type Out;

    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        in_flight: &mut K::InFlight,
        target: Target<'_, K, Self::Out>,
    );
}
