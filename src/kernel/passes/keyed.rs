//! Rows of noise for ids. Each counter gives a record of 32 bytes, and a row takes whole records.

use super::counters::{self, Planes, STEP};
use crate::cells::{Blank, Pieces, Scratch, copy_short};
use crate::float::Float;
use crate::kernel::bits::threefry::threefry;
use crate::kernel::bits::{Domain, Reading};
use crate::kernel::compiled;
use crate::kernel::math::pack::Packed;
use crate::kernel::math::real::Real;
use crate::kernel::sequences::Source;
use fearless_simd::{prelude::*, u64x8};

/// Counters in a tile.
const TILE: usize = 256;
/// Up to this many records are quicker one by one.
pub const FEW_RECORDS: usize = 6;

#[derive(Clone, Copy)]
pub enum Ids<'a> {
    Narrow(&'a [u32]),
    Wide(&'a [u64]),
}

impl Ids<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        match self {
            Self::Narrow(ids) => ids.len(),
            Self::Wide(ids) => ids.len(),
        }
    }

    #[inline(always)]
    fn copy(self, start: usize, out: &mut [u64]) {
        match self {
            Self::Narrow(ids) => {
                out.iter_mut().zip(&ids[start..]).for_each(|(to, &id)| *to = id.into())
            }
            Self::Wide(ids) => out.copy_from_slice(&ids[start..][..out.len()]),
        }
    }

    #[inline(always)]
    fn at(self, index: usize) -> u64 {
        match self {
            Self::Narrow(ids) => ids[index].into(),
            Self::Wide(ids) => ids[index],
        }
    }
}

/// The noise of one step, in one distribution.
#[derive(Clone, Copy)]
pub struct Noise<'a> {
    pub source: &'a Source,
    pub step: u64,
    pub is_normal: bool,
}

pub const fn record_len<F>() -> usize {
    32 / size_of::<F>()
}

impl Noise<'_> {
    #[inline(always)]
    fn domain<F: Float>(self) -> u64 {
        if self.is_normal { Domain::KeyedNormal } else { Domain::KeyedUniform }.of::<F>()
    }

    /// The values of `id` from the start of its record `index`, in the first `record_len` cells.
    #[inline(always)]
    pub fn record<F: Float>(self, id: u64, index: usize) -> [F; 8] {
        let words = threefry(&self.source.key, [id, self.step, index as u64, self.domain::<F>()]);
        let (mut values, len) = ([F::default(); 8], record_len::<F>());
        if self.is_normal {
            let normals = counters::normals_of_one::<F>(self.source.backend, words);
            values[..len].copy_from_slice(bytemuck::cast_slice(&normals));
        } else {
            for (i, value) in values[..len].iter_mut().enumerate() {
                let bit = i * F::WIDTH as usize;
                *value = Reading::Unit.of_one(F::word(words[bit / 64] >> (bit % 64)));
            }
        }
        values
    }

    /// Fills `out` with a row for each id, from its record `first` on.
    #[inline]
    pub fn fill<F: Float>(self, ids: Ids<'_>, first: usize, out: Blank<'_, F>) {
        compiled!(F, fill as fn(Noise<'_>, Ids<'_>, usize, Blank<'_, F>))(self, ids, first, out);
    }
}

fn fill<F: Real>(noise: Noise<'_>, ids: Ids<'_>, first: usize, mut out: Blank<'_, F>) {
    let (len, row_len) = (record_len::<F>(), out.len() / ids.len());
    let records = row_len.div_ceil(len);
    if records * ids.len() > FEW_RECORDS {
        return Tiles(noise, ids, first, out).dispatch(noise.source.backend);
    }
    for row in 0..ids.len() {
        let mut cells = out.take(row_len);
        for index in first..first + records {
            let cells = cells.take_up_to(len);
            copy_short(&noise.record::<F>(ids.at(row), index)[..cells.len()], cells);
        }
    }
}

struct Tiles<'a, F>(Noise<'a>, Ids<'a>, usize, Blank<'a, F>);

impl<F: Real> Packed for Tiles<'_, F> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        fill_tiles(simd, self.0, self.1, self.2, self.3);
    }
}

/// A tile runs down the ids at one record's place in their rows, or else along one row.
#[cfg_attr(optimised, inline(always))]
fn fill_tiles<F: Real, S: Simd>(
    simd: S,
    noise: Noise<'_>,
    ids: Ids<'_>,
    first: usize,
    mut out: Blank<'_, F>,
) {
    let (len, row_len) = (record_len::<F>(), out.len() / ids.len());
    let records = row_len.div_ceil(len);
    let runs_down = records < ids.len().min(STEP);
    let (rows_at_once, records_at_once) = if runs_down { (TILE, 1) } else { (1, TILE) };
    let most = if runs_down { ids.len() } else { records }.min(TILE).next_multiple_of(STEP);
    let mut room = Scratch::<{ 4 * TILE }>::new();
    let room = room.zeros::<u64>(4 * most);

    for row in (0..ids.len()).step_by(rows_at_once) {
        let rows = rows_at_once.min(ids.len() - row);
        let mut cells = out.take(rows * row_len);
        // Backwards, since a row's last record may run over into the next row.
        for index in (0..records).step_by(records_at_once).rev() {
            let count = rows * records_at_once.min(records - index);
            let mut rest = &mut *room;
            let mut planes =
                [(); 4].map(|()| Pieces::take(&mut rest, count.next_multiple_of(STEP)));
            let mut shared = [None, Some(noise.step), None, Some(noise.domain::<F>())];
            if runs_down {
                ids.copy(row, &mut planes[0][..count]);
                shared[2] = Some((first + index) as u64);
            } else {
                (0..).zip(&mut *planes[2]).for_each(|(i, word)| *word = (first + index) as u64 + i);
                shared[0] = Some(ids.at(row));
            }
            counters::hash(noise.source, shared, &mut planes);
            let (cells, stride) =
                (cells.r().split_at_out(index * len).1, if runs_down { row_len } else { len });
            // A short last record does not reach the last two planes.
            let pairs = if row_len - index * len > len / 2 { 2 } else { 1 };
            for [first, second] in &mut planes.as_chunks_mut().0[..pairs] {
                if noise.is_normal {
                    counters::to_normals::<F>(noise.source.backend, first, second);
                } else {
                    counters::to_uniforms::<F, S>(simd, first);
                    counters::to_uniforms::<F, S>(simd, second);
                }
            }
            write_records(simd, &planes, count, stride, cells);
        }
    }
}

/// Puts each counter's four words together, and writes those records `stride` cells apart.
#[cfg_attr(optimised, inline(always))]
fn write_records<F: Real, S: Simd>(
    simd: S,
    planes: &Planes<'_>,
    count: usize,
    stride: usize,
    mut out: Blank<'_, F>,
) {
    let (len, [a, b, c, d]) =
        (record_len::<F>(), planes.each_ref().map(|plane| plane.as_chunks::<8>().0));
    for (eight, ((a, b), (c, d))) in
        a.iter().zip(b).zip(c.iter().zip(d)).enumerate().take(count.div_ceil(8))
    {
        let ac = u64x8::load_array(simd, *a).interleave(u64x8::load_array(simd, *c));
        let bd = u64x8::load_array(simd, *b).interleave(u64x8::load_array(simd, *d));
        let ((first, second), (third, fourth)) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
        let records = [*first, *second, *third, *fourth];
        let (start, left) = (8 * eight * stride, count - 8 * eight);
        match out.r().get_out(start..start + 7 * stride + len) {
            Some(mut cells) if left >= 8 => {
                for (i, record) in bytemuck::cast_slice(&records).chunks_exact(len).enumerate() {
                    cells.r().split_at_out(i * stride).1.take(len).copy_from_slice(record);
                }
            }
            _ => write_last(records, left.min(8), stride, out.r().split_at_out(start).1),
        }
    }
}

#[inline(never)]
fn write_last<F: Real>(records: [[u64; 8]; 4], count: usize, stride: usize, mut out: Blank<'_, F>) {
    for record in bytemuck::cast_slice(&records).chunks_exact(record_len::<F>()).take(count) {
        let len = record.len().min(out.len());
        copy_short(&record[..len], out.r().take(len));
        out.take_up_to(stride);
    }
}
