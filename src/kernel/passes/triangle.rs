//! The matrix that Cholesky's method works on, and the step that takes nearly all of its time.

use super::panel::{Column, Entries, HEIGHT, try_repeat};
use crate::backend::Backend;
use crate::cells::Aligned;
use crate::error::Error;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut, Range};
use fearless_simd::{dispatch, prelude::*};

/// Columns changed at once. With two registers of rows, their sums fit in AVX2's registers.
const SPAN: usize = 4;
/// Columns fetched from memory at once.
const BURST: usize = 128;

/// The lower triangle of a square matrix, indexed by row and column.
///
/// A panel ends with its diagonal square, in which the cells above the diagonal mean nothing.
pub struct Triangle {
    panels: usize,
    columns: Vec<Column<f64>>,
}

/// The number of columns in the panels above this one.
#[inline(always)]
fn start(panel: usize) -> usize {
    HEIGHT / 2 * panel * (panel + 1)
}

impl Triangle {
    pub fn zeros(dimension: usize) -> Result<Self, Error> {
        let panels = dimension.div_ceil(HEIGHT);
        Ok(Self { panels, columns: try_repeat(Aligned([0.0; HEIGHT]), start(panels))? })
    }

    /// The first `len` entries of a row.
    #[inline]
    pub fn row(&self, row: usize, len: usize) -> impl Entries<f64> {
        self.columns[start(row / HEIGHT)..][..len].iter().map(move |column| column.0[row % HEIGHT])
    }

    /// Copies a column to `cells`, in whole panels from the one that holds `row`.
    pub fn read_column(&self, column: usize, row: usize, cells: &mut [f64]) {
        for (panel, cells) in cells.as_chunks_mut().0.iter_mut().enumerate().skip(row / HEIGHT) {
            *cells = self.columns[start(panel) + column].0;
        }
    }

    /// The reverse of `read_column`.
    pub fn write_column(&mut self, column: usize, row: usize, cells: &[f64]) {
        for (panel, cells) in cells.as_chunks().0.iter().enumerate().skip(row / HEIGHT) {
            self.columns[start(panel) + column].0 = *cells;
        }
    }

    /// Takes `self[i, k] · self[j, k]` from each `self[i, j]`, for one `k` after another.
    ///
    /// Products are rounded, so it makes no difference how the range of `k` is split between calls.
    pub fn subtract_products(&mut self, backend: Backend, j: Range<usize>, k: Range<usize>) {
        dispatch!(backend.level(), simd => self.subtract_products_on(simd, j, k));
    }

    #[cfg_attr(optimised, inline(always))]
    fn subtract_products_on<S: Simd>(&mut self, simd: S, j: Range<usize>, k: Range<usize>) {
        for panel in j.start / HEIGHT..self.panels {
            let (above, own) = self.columns.split_at_mut(start(panel));
            let (own, targets) = own.split_at_mut(j.start);
            let left = &own[k.clone()];
            let (mut column, end) = (j.start, j.end.min(HEIGHT * (panel + 1)));
            while column < end {
                let mirror = above.get(start(column / HEIGHT)..).filter(|rest| !rest.is_empty());
                let right = &mirror.unwrap_or(own)[k.clone()];
                let (targets, row) = (&mut targets[column - j.start..], column % HEIGHT);
                if (column - j.start).is_multiple_of(BURST) {
                    fetch(simd, &targets[..BURST.min(end - column)]);
                }
                column += if row + SPAN <= HEIGHT && column + SPAN <= end {
                    subtract::<S, SPAN>(simd, targets, left, right, row)
                } else {
                    subtract::<S, 1>(simd, targets, left, right, row)
                };
            }
        }
    }
}

/// Reads each cache line, so that the waits for memory overlap. Between sums they would not.
#[cfg_attr(optimised, inline(always))]
fn fetch<S: Simd>(simd: S, columns: &[Column<f64>]) {
    let mut sum = S::f64s::splat(simd, 0.0);
    for half in columns.iter().flat_map(|column| column.0.chunks_exact(HEIGHT / 2)) {
        sum += S::f64s::from_slice(simd, &half[..S::f64s::LEN]);
    }
    core::hint::black_box(sum);
}

/// Takes `left` times the transpose of `N` rows of `right` from the first `N` targets. Returns `N`.
#[cfg_attr(optimised, inline(always))]
fn subtract<S: Simd, const N: usize>(
    simd: S,
    targets: &mut [Column<f64>],
    left: &[Column<f64>],
    right: &[Column<f64>],
    row: usize,
) -> usize {
    let (len, targets) = (S::f64s::LEN, &mut targets[..N]);
    for top in (0..HEIGHT / (2 * len)).map(|pair| 2 * len * pair) {
        let mut sums = [[S::f64s::splat(simd, 0.0); 2]; N];
        for n in 0..N {
            sums[n] = load_pair(simd, &targets[n].0[top..]);
        }
        for (left, right) in left.iter().zip(right) {
            let [upper, lower] = load_pair(simd, &left.0[top..]);
            for (sum, &factor) in sums.iter_mut().zip(&right.0[row..][..N]) {
                *sum = [sum[0] - upper * factor, sum[1] - lower * factor];
            }
        }
        for n in 0..N {
            sums[n][0].store_slice(&mut targets[n].0[top..][..len]);
            sums[n][1].store_slice(&mut targets[n].0[top + len..][..len]);
        }
    }
    N
}

#[cfg_attr(optimised, inline(always))]
fn load_pair<S: Simd>(simd: S, cells: &[f64]) -> [S::f64s; 2] {
    let (upper, lower) = cells[..2 * S::f64s::LEN].split_at(S::f64s::LEN);
    [S::f64s::from_slice(simd, upper), S::f64s::from_slice(simd, lower)]
}

impl Index<(usize, usize)> for Triangle {
    type Output = f64;

    #[inline(always)]
    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.columns[start(row / HEIGHT) + column].0[row % HEIGHT]
    }
}

impl IndexMut<(usize, usize)> for Triangle {
    #[inline(always)]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.columns[start(row / HEIGHT) + column].0[row % HEIGHT]
    }
}
