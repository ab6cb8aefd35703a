//! mean + A z, for many vectors z.

use crate::backend::Backend;
use crate::cells::copy_short;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::fused::mul_add;
use crate::kernel::math::real::{Floats, Real};
use alloc::vec::Vec;
use fearless_simd::{dispatch, prelude::*};

/// Vectors multiplied at once: enough independent sums to hide a multiply-add's latency.
const BATCH: usize = 8;

/// A square matrix and a mean, cut into panels as tall as the widest register.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<F> {
    dimension: usize,
    /// Each holds its rows of the mean and then of each column, up to its last non-zero column.
    panels: Vec<Vec<F>>,
}

impl<F: Float> Matrix<F> {
    pub const BATCH: usize = BATCH;
    const PANEL_ROWS: usize = 64 / size_of::<F>();

    /// `factor` is in row-major order.
    pub fn new(mean: &[F], factor: &[F]) -> Self {
        let (dimension, zero) = (mean.len(), F::default());
        let panel = |(mean, rows): (&[F], &[F])| {
            let is_used = |column| rows.chunks(dimension).any(|row| row[column] != zero);
            let columns = (0..dimension).rposition(is_used).map_or(0, |last| last + 1);
            let mut panel = alloc::vec![zero; (1 + columns) * Self::PANEL_ROWS];
            for (i, row) in rows.chunks(dimension).enumerate() {
                // A mean of -0 would let the skipped zeros show in the sign of a zero result.
                panel[i] = mean[i] + zero;
                for (j, &entry) in row[..columns].iter().enumerate() {
                    panel[(1 + j) * Self::PANEL_ROWS + i] = entry;
                }
            }
            panel
        };
        let rows = mean.chunks(Self::PANEL_ROWS).zip(factor.chunks(Self::PANEL_ROWS * dimension));
        Self { dimension, panels: rows.map(panel).collect() }
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }
}

#[inline]
pub fn multiply<F: Float>(backend: Backend, matrix: &Matrix<F>, z: &[F], out: &mut [F]) {
    fn run<F: Real>(backend: Backend, matrix: &Matrix<F>, z: &[F], out: &mut [F]) {
        dispatch!(backend.level(), simd => multiply_on(simd, matrix, z, out));
    }
    compiled!(F, run as fn(Backend, &Matrix<F>, &[F], &mut [F]))(backend, matrix, z, out);
}

/// A register of last rows may run over into the next vectors' cells. Going up the rows, and
/// forward through the vectors, writes those cells again afterwards.
#[cfg_attr(optimised, inline(always))]
fn multiply_on<F: Real, S: Simd>(simd: S, matrix: &Matrix<F>, z: &[F], out: &mut [F]) {
    let (dimension, len) = (matrix.dimension, Floats::<F, S>::LEN);
    for row in (0..dimension.div_ceil(len)).rev().map(|register| register * len) {
        let rows = Rows::<F, S>::new(simd, matrix, row);
        let (batch, reach) = (BATCH * dimension, (BATCH - 1) * dimension + len);
        let mut done = 0;
        while let Some((z, cells)) =
            z.get(done..done + batch).zip(out.get_mut(done + row..done + row + reach))
        {
            for (n, values) in rows.times::<BATCH>(z, dimension).into_iter().enumerate() {
                values.store_slice(&mut cells[n * dimension..][..len]);
            }
            done += batch;
        }
        while done < z.len() {
            let ([values], cells) = (rows.times(&z[done..], dimension), &mut out[done + row..]);
            match cells.get_mut(..len) {
                Some(cells) => values.store_slice(cells),
                None => copy_short(&values.as_slice()[..cells.len()], cells.into()),
            }
            done += dimension;
        }
    }
}

/// As many rows of the mean and the matrix as one register holds.
struct Rows<'a, F: Real, S: Simd> {
    mean: Floats<F, S>,
    columns: &'a [F],
    /// Where these rows start in each of the panel's columns.
    offset: usize,
}

impl<'a, F: Real, S: Simd> Rows<'a, F, S> {
    const HEIGHT: usize = Matrix::<F>::PANEL_ROWS;

    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, matrix: &'a Matrix<F>, row: usize) -> Self {
        let (mean, columns) = matrix.panels[row / Self::HEIGHT].split_at(Self::HEIGHT);
        let offset = row % Self::HEIGHT;
        Self {
            mean: SimdBase::from_slice(simd, &mean[offset..][..Floats::<F, S>::LEN]),
            columns,
            offset,
        }
    }

    /// These rows of mean + A z, for the first `N` vectors of `z`.
    #[cfg_attr(optimised, inline(always))]
    fn times<const N: usize>(&self, z: &[F], dimension: usize) -> [Floats<F, S>; N] {
        let (simd, width) = (self.mean.token(), self.columns.len() / Self::HEIGHT);
        let vectors: [&[F]; N] = core::array::from_fn(|n| &z[n * dimension..][..width]);
        let mut sums = [Floats::<F, S>::splat(simd, F::default()); N];
        for (j, column) in (0..width).zip(self.columns.chunks_exact(Self::HEIGHT)) {
            let column =
                Floats::<F, S>::from_slice(simd, &column[self.offset..][..Floats::<F, S>::LEN]);
            for n in 0..N {
                sums[n] = mul_add(column, vectors[n][j], sums[n]);
            }
        }
        for sum in &mut sums {
            *sum += self.mean;
        }
        sums
    }
}
