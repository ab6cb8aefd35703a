//! Eight xoshiro256++ generators (Blackman and Vigna, 2019) side by side.

use super::domain::Domain;
use super::threefry::{rotate_left, threefry_x8};
use crate::cells::Cells;
use fearless_simd::prelude::*;

pub const LANES: usize = 8;

/// One word for each lane, in memory.
pub type Row = [u64; LANES];

/// As many neighbouring lanes as one register holds.
///
/// The lanes are independent, so narrow hardware runs one strip at a time and does not spill.
#[derive(Clone, Copy)]
pub struct Strip<S> {
    pub simd: S,
    pub index: usize,
}

impl<S: Simd> Strip<S> {
    pub const COUNT: usize = {
        assert!(LANES.is_multiple_of(S::u64s::LEN), "a register is wider than the lanes");
        LANES / S::u64s::LEN
    };

    #[cfg_attr(optimised, inline(always))]
    pub fn load<V: Bytes<Bytes = S::u8s>>(self, row: &Row) -> V {
        let lanes = &row[self.index * S::u64s::LEN..][..S::u64s::LEN];
        S::u64s::from_slice(self.simd, lanes).bitcast()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, vector: impl Bytes<Bytes = S::u8s>, row: &mut Row) {
        let lanes = &mut row[self.index * S::u64s::LEN..][..S::u64s::LEN];
        vector.bitcast::<S::u64s>().store_slice(lanes);
    }

    /// Puts a register in this strip's cells of `half`, which holds one step of every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn put<V: SimdBase<S>>(self, values: V, mut half: impl Cells<Value = V::Element>) {
        half.take(self.index * V::LEN);
        half.take(V::LEN).put_vector(values);
    }
}

/// The state of one strip, as (s0, s1, s0 ^ s2, s3): in that basis a step needs one xor fewer on
/// hardware with a three-input xor.
pub struct Xoshiro<S: Simd>([S::u64s; 4]);

impl<S: Simd> Xoshiro<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn load(strip: Strip<S>, [a, b, c, d]: &[Row; 4]) -> Self {
        Self([strip.load(a), strip.load(b), strip.load(c), strip.load(d)])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, strip: Strip<S>, rows: &mut [Row; 4]) {
        for (vector, row) in self.0.into_iter().zip(rows) {
            strip.store(vector, row);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn next(&mut self) -> S::u64s {
        let [s0, s1, s0_s2, s3] = self.0;
        let s1_s3 = s1 ^ s3;
        let next_s0 = s0 ^ s1_s3;
        self.0 = [next_s0, s1 ^ s0_s2, next_s0 ^ (s0_s2 ^ (s1 << 17)), rotate_left(s1_s3, 45)];
        rotate_left(s0 + s3, 23) + s0
    }
}

/// The lanes at the start of a block.
#[cfg_attr(optimised, inline(always))]
pub fn seed<S: Simd>(simd: S, key: &[u64; 4], sequence: u64, block: u64) -> [Row; 4] {
    let [s0, s1, s2, s3] = threefry_x8(simd, key, [0, block, sequence, Domain::Lanes as u64]);
    [*s0, *s1, *(s0 ^ s2), *s3]
}
