//! Rejected cells, gathered so that their retries are vectors too.
//!
//! A retry draws from Threefry of the cell's positions, so it takes nothing from the sequences.

use super::counters::{self, STEP};
use super::law::Method;
use super::packs::Tile;
use crate::cells::{Aligned, Blank};
use crate::float::Float;
use crate::kernel::sequences::{Map, Source};
use crate::parameter::Parameter;
use core::array;

/// Cells retried at once: whole packs, and whole steps of Threefry.
const LEN: usize = 128;
/// No method rejects more than a third of its attempts, so only parameters that changed after their
/// check could get this far.
const MOST_ATTEMPTS: u64 = 1000;

/// The counter for a cell's retry, given its positions. The first retry is attempt 1.
#[inline(always)]
pub fn counter<F: Float, M: Method<K>, const K: usize>(
    positions: [u64; 2],
    attempt: u64,
) -> [u64; 4] {
    let domain = M::RETRIES.expect("only a method with retries rejects").of::<F>();
    let [normal, word] = positions;
    let if_read = |places: u64, position: u64| if places > 0 { position } else { 0 };
    [if_read(M::PLACES.normals, normal), if_read(M::PLACES.words, word), attempt, domain]
}

pub struct Retries<F, const N: usize> {
    /// The positions of the output's first cell.
    start: [u64; 2],
    len: usize,
    cells: [usize; LEN],
    attempts: [u64; LEN],
    parameters: [[F; LEN]; N],
}

impl<F: Float, const N: usize> Retries<F, N> {
    pub fn new(start: [u64; 2]) -> Self {
        let parameters = [[F::default(); LEN]; N];
        Self { start, len: 0, cells: [0; LEN], attempts: [0; LEN], parameters }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn is_full(&self) -> bool {
        self.len == LEN
    }

    #[inline(always)]
    pub fn push(&mut self, cell: usize, parameters: [F; N]) {
        self.keep(cell, 1, parameters);
    }

    #[inline(always)]
    fn keep(&mut self, cell: usize, attempt: u64, parameters: [F; N]) {
        (self.cells[self.len], self.attempts[self.len]) = (cell, attempt);
        for (column, value) in self.parameters.iter_mut().zip(parameters) {
            column[self.len] = value;
        }
        self.len += 1;
    }

    /// Tries each cell once more, and keeps those that are rejected again.
    #[inline(never)]
    pub fn run<M: Method<K>, const K: usize>(
        &mut self,
        source: &Source,
        mut out: Blank<'_, F>,
        pass: &impl Fn(&[Parameter<'_, F>; N], Tile<'_, F>) -> usize,
    ) {
        let len = core::mem::take(&mut self.len);
        let mut planes = Aligned([[0; LEN]; 4]);
        let [a, b, c, d] = &mut planes.0;
        for i in 0..len {
            let positions = M::PLACES.after(self.start, self.cells[i]);
            [a[i], b[i], c[i], d[i]] = counter::<F, M, K>(positions, self.attempts[i]);
        }
        let mut planes = [a, b, c, d].map(|plane| &mut plane[..len.next_multiple_of(STEP)]);
        counters::hash(source, [None; 4], &mut planes);
        let [a, b, c, d] = planes;

        let (mut normals, mut words) = ([F::default(); LEN], [F::Word::default(); 2 * LEN]);
        if M::NORMALS > 0 {
            counters::to_normals::<F>(source.backend, a, b);
            for (normal, cosines) in normals.iter_mut().zip(&*a) {
                *normal = bytemuck::cast_slice(array::from_ref(cosines))[0];
            }
        }
        for (words, (&first, &second)) in words.chunks_exact_mut(M::WORDS).zip(c.iter().zip(&*d)) {
            words.copy_from_slice(&[F::word(first), F::word(second)][..M::WORDS]);
        }

        let mut read = [F::default(); 2 * LEN];
        let count = M::WORDS * len.next_multiple_of(STEP);
        M::READING.write_buffered(&words[..count], Blank::from(&mut read[..count]));

        let (mut values, mut rejected) = ([F::default(); LEN], [F::Word::default(); LEN]);
        let tile = Tile {
            normals: &normals,
            words: &read,
            out: Blank::from(&mut values[..len]),
            rejected: &mut rejected,
        };
        let count = pass(&self.parameters.each_ref().map(|column| Parameter::Each(column)), tile);
        for (&cell, &value) in self.cells.iter().zip(&values[..len]) {
            out.r().get_out(cell).expect("the cell is the output's").write(value);
        }
        for i in rejected[..count].iter().map(|&index| index.into() as usize) {
            if i < len && self.attempts[i] < MOST_ATTEMPTS {
                self.keep(
                    self.cells[i],
                    self.attempts[i] + 1,
                    array::from_fn(|n| self.parameters[n][i]),
                );
            }
        }
    }
}
