//! mean + A z, for many vectors z.

use super::panel::{Column, HEIGHT, try_collect, try_repeat};
use crate::backend::Backend;
use crate::cells::{Aligned, Blank, Cells, Pieces};
use crate::error::Error;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::fused::mul_add;
use crate::kernel::math::real::{Floats, Real};
use alloc::vec::Vec;
use core::ops::Range;
use fearless_simd::{dispatch, prelude::*};

/// Vectors multiplied at once. With two registers of rows, their sums fit in AVX2's registers.
pub const VECTORS: usize = 6;
/// Writing a value out of order takes as long as multiplying this many bytes of its row.
const SCATTER_BYTES: usize = 160;

/// A square matrix and a mean, without the zeros at the ends of the rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<F> {
    /// In the order that they are stored in.
    rows: Vec<Row>,
    /// Whether that order is by width, which gathers the zeros of a pivoted factor.
    is_sorted: bool,
    /// Each panel has the mean, and then as many columns as its last row's width.
    columns: Vec<Column<F>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// From this column on, the row and all those above it are zero.
    width: usize,
    index: usize,
    /// Where its panel starts.
    panel: usize,
}

impl<F: Float> Matrix<F> {
    /// `entry` takes a row and a column.
    pub fn new(mean: &[F], entry: impl Fn(usize, usize) -> F) -> Result<Self, Error> {
        let (dimension, zero) = (mean.len(), F::default());
        let mut rows = try_collect((0..dimension).map(|index| {
            let last = (0..dimension).rposition(|column| entry(index, column) != zero);
            Row { width: last.map_or(0, |last| last + 1), index, panel: 0 }
        }))?;
        let (mut widest, mut hidden_zeros) = (0, 0);
        for row in &rows {
            widest = row.width.max(widest);
            hidden_zeros += widest - row.width;
        }
        let is_sorted = hidden_zeros * size_of::<F>() > SCATTER_BYTES * dimension;
        if is_sorted {
            rows.sort_unstable();
        }
        let (mut widest, mut len) = (0, 0);
        for rows in rows.chunks_mut(HEIGHT) {
            for row in rows {
                widest = row.width.max(widest);
                (row.width, row.panel) = (widest, len);
            }
            len += 1 + widest;
        }

        let mut columns = try_repeat(Aligned([zero; HEIGHT]), len)?;
        for (i, row) in rows.iter().enumerate() {
            let panel = &mut columns[row.panel..];
            // A mean of -0 would let the skipped zeros show in the sign of a zero result.
            panel[0].0[i % HEIGHT] = mean[row.index] + zero;
            for (j, column) in panel[1..=row.width].iter_mut().enumerate() {
                column.0[i % HEIGHT] = entry(row.index, j);
            }
        }
        Ok(Self { rows, is_sorted, columns })
    }

    pub fn dimension(&self) -> usize {
        self.rows.len()
    }
}

#[inline]
pub fn multiply<F: Float>(backend: Backend, matrix: &Matrix<F>, z: &[F], out: Blank<'_, F>) {
    fn run<F: Real>(backend: Backend, matrix: &Matrix<F>, z: &[F], out: Blank<'_, F>) {
        dispatch!(backend.level(), simd => multiply_on(simd, matrix, z, out));
    }
    compiled!(F, run as fn(Backend, &Matrix<F>, &[F], Blank<'_, F>))(backend, matrix, z, out);
}

/// Each pair of bands stays in the cache while it meets every vector.
///
/// The last band's register may run over into the next vectors' cells. Going up the rows, and
/// forward through the vectors, writes those cells again afterwards.
#[cfg_attr(optimised, inline(always))]
fn multiply_on<F: Real, S: Simd>(simd: S, matrix: &Matrix<F>, z: &[F], mut out: Blank<'_, F>) {
    let (dimension, len) = (matrix.dimension(), Floats::<F, S>::LEN);
    for top in (0..dimension.div_ceil(len)).rev().step_by(2).map(|band| band * len) {
        let upper = Band::<F, S>::new(simd, matrix, top.saturating_sub(len)..top);
        let pair = [upper, Band::new(simd, matrix, top..dimension.min(top + len))];
        let mut done = 0;
        while let Some(z) = z.get(done..done + VECTORS * dimension) {
            write::<F, S, VECTORS>(matrix, &pair, z, out.r().split_at_out(done).1);
            done += z.len();
        }
        while let Some(z) = z.get(done..done + dimension) {
            write::<F, S, 1>(matrix, &pair, z, out.r().split_at_out(done).1);
            done += z.len();
        }
    }
}

/// Writes these rows of mean + A z, for `N` vectors.
#[cfg_attr(optimised, inline(always))]
fn write<F: Real, S: Simd, const N: usize>(
    matrix: &Matrix<F>,
    [upper, lower]: &[Band<'_, F, S>; 2],
    z: &[F],
    mut out: Blank<'_, F>,
) {
    let (dimension, shared, width) = (matrix.dimension(), upper.columns.len(), lower.columns.len());
    assert!(shared <= width);
    let vectors: [&[F]; N] = core::array::from_fn(|n| &z[n * dimension..][..width]);
    let zeros = [Floats::<F, S>::splat(lower.mean.token(), F::default()); N];
    let (mut upper_sums, mut lower_sums) = (zeros, zeros);
    for j in 0..shared {
        upper.add_column(j, &vectors, &mut upper_sums);
        lower.add_column(j, &vectors, &mut lower_sums);
    }
    for j in shared..width {
        lower.add_column(j, &vectors, &mut lower_sums);
    }
    lower.write(matrix, lower_sums, out.r());
    if !upper.rows.is_empty() {
        upper.write(matrix, upper_sums, out);
    }
}

/// The rows in one register. The last band may be short, and above the first is an empty one.
struct Band<'a, F: Real, S: Simd> {
    rows: Range<usize>,
    mean: Floats<F, S>,
    columns: &'a [Column<F>],
}

impl<'a, F: Real, S: Simd> Band<'a, F, S> {
    const LEN: usize = Floats::<F, S>::LEN;

    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, matrix: &'a Matrix<F>, rows: Range<usize>) -> Self {
        let last = matrix.rows[rows.clone()].last();
        let (panel, width) = last.map_or((0, 0), |row| (row.panel, row.width));
        let mean = Self::load(simd, &matrix.columns[panel], rows.start);
        Self { rows, mean, columns: &matrix.columns[panel + 1..][..width] }
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(simd: S, column: &Column<F>, top: usize) -> Floats<F, S> {
        SimdBase::from_slice(simd, &column.0[top % HEIGHT / Self::LEN * Self::LEN..][..Self::LEN])
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_column<const N: usize>(&self, j: usize, z: &[&[F]; N], sums: &mut [Floats<F, S>; N]) {
        let column = Self::load(self.mean.token(), &self.columns[j], self.rows.start);
        for n in 0..N {
            sums[n] = mul_add(column, z[n][j], sums[n]);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn write<const N: usize>(
        &self,
        matrix: &Matrix<F>,
        mut values: [Floats<F, S>; N],
        mut out: Blank<'_, F>,
    ) {
        let (dimension, top) = (matrix.dimension(), self.rows.start);
        for value in &mut values {
            *value += self.mean;
        }
        match out.r().get_out(top..top + (N - 1) * dimension + Self::LEN) {
            Some(mut cells) if !matrix.is_sorted => {
                for (n, value) in values.into_iter().enumerate() {
                    cells.r().split_at_out(n * dimension).1.take(Self::LEN).put_vector(value);
                }
            }
            _ => {
                let mut spilled = [[F::default(); HEIGHT]; N];
                for n in 0..N {
                    values[n].store_slice(&mut spilled[n][..Self::LEN]);
                }
                scatter(&spilled, &matrix.rows[self.rows.clone()], dimension, out);
            }
        }
    }
}

/// Writes each vector's values one by one, where their rows belong.
#[inline(never)]
fn scatter<F: Float, const N: usize>(
    values: &[[F; HEIGHT]; N],
    rows: &[Row],
    dimension: usize,
    mut out: Blank<'_, F>,
) {
    let mut vectors: [_; N] = core::array::from_fn(|_| out.take(dimension));
    for (i, row) in (0..HEIGHT).zip(rows) {
        for (vector, values) in vectors.iter_mut().zip(values) {
            vector.r().get_out(row.index).expect("a row's index is in range").write(values[i]);
        }
    }
}
