//! Rows of noise for ids. Each counter gives a record of 32 bytes, and a row takes whole records.

use super::counters::{self, Planes, STEP};
use crate::cells::{Blank, Pieces, Scratch, copy_short};
use crate::float::Float;
use crate::kernel::bits::threefry::threefry;
use crate::kernel::bits::{Domain, Reading};
use crate::kernel::compiled;
use crate::kernel::math::real::Real;
use crate::kernel::sequences::Source;
use fearless_simd::{dispatch, prelude::*};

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

    /// Fills `out` with the cells from `offset` on, of the table that has a row for each id.
    #[inline]
    pub fn fill<F: Float>(self, ids: Ids<'_>, row_len: usize, offset: usize, out: Blank<'_, F>) {
        let fill = compiled!(F, fill as fn(Noise<'_>, Ids<'_>, Cursor, Blank<'_, F>));
        fill(self, ids, Cursor { row_len, row: offset / row_len, column: offset % row_len }, out);
    }
}

#[derive(Clone, Copy)]
struct Cursor {
    row_len: usize,
    row: usize,
    column: usize,
}

impl Cursor {
    /// Moves to the next record, and returns how many cells were left of this one.
    #[inline(always)]
    fn advance<F>(&mut self) -> usize {
        let end = (self.column / record_len::<F>() + 1) * record_len::<F>();
        let cells = end.min(self.row_len) - self.column;
        (self.row, self.column) =
            if end < self.row_len { (self.row, end) } else { (self.row + 1, 0) };
        cells
    }

    /// The records that the next `cells` cells lie in, from a record's start.
    fn records<F>(self, cells: usize) -> usize {
        let (len, end) = (record_len::<F>(), self.column + cells);
        end / self.row_len * self.row_len.div_ceil(len) + (end % self.row_len).div_ceil(len)
            - self.column / len
    }
}

fn fill<F: Real>(noise: Noise<'_>, ids: Ids<'_>, mut at: Cursor, mut out: Blank<'_, F>) {
    let len = record_len::<F>();
    let is_short = at.records::<F>(out.len()) <= FEW_RECORDS;
    while !out.is_empty() && (is_short || !at.column.is_multiple_of(len)) {
        let (record, first) = (noise.record::<F>(ids.at(at.row), at.column / len), at.column % len);
        let cells = out.take_up_to(at.advance::<F>());
        copy_short(&record[first..][..cells.len()], cells);
    }
    if !out.is_empty() {
        dispatch!(noise.source.backend.level(), simd => fill_tiles(simd, noise, ids, at, out));
    }
}

#[cfg_attr(optimised, inline(always))]
fn fill_tiles<F: Real, S: Simd>(
    simd: S,
    noise: Noise<'_>,
    ids: Ids<'_>,
    mut at: Cursor,
    mut out: Blank<'_, F>,
) {
    let mut left = at.records::<F>(out.len());
    let (mut planes, mut records) =
        (Scratch::<u64, { 4 * TILE }>::new(), Scratch::<u64, { 4 * TILE }>::new());
    let most = 4 * left.min(TILE).next_multiple_of(STEP);
    let (planes, records) = (planes.zeros(most), records.zeros(most));
    while left > 0 {
        let count = left.min(TILE);
        let mut rest = &mut *planes;
        let mut planes = [(); 4].map(|()| Pieces::take(&mut rest, count.next_multiple_of(STEP)));
        write_counters::<F>(noise, ids, at, count, &mut planes);
        counters::hash(noise.source, &mut planes);
        // Short rows do not reach the last two planes.
        let pairs = if at.row_len > record_len::<F>() / 2 { 2 } else { 1 };
        for [first, second] in &mut planes.as_chunks_mut().0[..pairs] {
            if noise.is_normal {
                counters::to_normals::<F>(noise.source.backend, first, second);
            } else {
                counters::to_uniforms::<F, S>(simd, first);
                counters::to_uniforms::<F, S>(simd, second);
            }
        }
        interleave(simd, &planes, records);
        write_rows(bytemuck::cast_slice(&records[..4 * count]), &mut at, &mut out);
        left -= count;
    }
}

#[inline(always)]
fn write_counters<F: Real>(
    noise: Noise<'_>,
    ids: Ids<'_>,
    mut at: Cursor,
    count: usize,
    planes: &mut Planes<'_>,
) {
    let [id, step, index, domain] = planes;
    let (id, index) = (&mut id[..count], &mut index[..count]);
    step.fill(noise.step);
    domain.fill(noise.domain::<F>());
    if at.row_len <= record_len::<F>() {
        index.fill(0);
        match ids {
            Ids::Narrow(ids) => {
                id.iter_mut().zip(&ids[at.row..]).for_each(|(to, &id)| *to = id.into())
            }
            Ids::Wide(ids) => id.copy_from_slice(&ids[at.row..][..count]),
        }
    } else {
        for (id, index) in id.iter_mut().zip(index) {
            (*id, *index) = (ids.at(at.row), (at.column / record_len::<F>()) as u64);
            at.advance::<F>();
        }
    }
}

/// Puts each counter's four words together.
#[cfg_attr(optimised, inline(always))]
fn interleave<S: Simd>(simd: S, [a, b, c, d]: &Planes<'_>, records: &mut [u64]) {
    let len = S::u64s::LEN;
    let ab = a.chunks_exact(len).zip(b.chunks_exact(len));
    let cd = c.chunks_exact(len).zip(d.chunks_exact(len));
    for (((a, b), (c, d)), records) in ab.zip(cd).zip(records.chunks_exact_mut(4 * len)) {
        let ac = S::u64s::from_slice(simd, a).interleave(S::u64s::from_slice(simd, c));
        let bd = S::u64s::from_slice(simd, b).interleave(S::u64s::from_slice(simd, d));
        let ((first, second), (third, fourth)) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
        for (words, cells) in
            [first, second, third, fourth].into_iter().zip(records.chunks_exact_mut(len))
        {
            words.store_slice(cells);
        }
    }
}

/// Where there is room a record is written whole, and the next overwrites what its row did not need.
#[inline(always)]
fn write_rows<F: Real>(records: &[F], at: &mut Cursor, out: &mut Blank<'_, F>) {
    let (len, mut cursor, mut rest) = (record_len::<F>(), *at, core::mem::take(out));
    let mut records = records.chunks_exact(len);
    if cursor.row_len <= len {
        while rest.len() >= len
            && let Some(record) = records.next()
        {
            rest.r().take(len).copy_from_slice(record);
            rest.take(cursor.row_len);
            cursor.row += 1;
        }
    }
    for record in records {
        match rest.r().get_out(..len) {
            Some(cells) => _ = cells.copy_from_slice(record),
            None => copy_short(&record[..rest.len()], rest.r()),
        }
        rest.take_up_to(cursor.advance::<F>());
    }
    (*at, *out) = (cursor, rest);
}
