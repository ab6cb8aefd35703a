//! mean + A z, for many vectors z.

use super::panel::{Column, Entries, HEIGHT, try_collect, try_repeat};
use crate::backend::Backend;
use crate::cells::{Aligned, Blank, Cells, Pieces};
use crate::error::Error;
use crate::float::Float;
use crate::kernel::compiled;
use crate::kernel::math::fused::mul_add;
use crate::kernel::math::pack::Packed;
use crate::kernel::math::real::{Floats, Real};
use alloc::vec::Vec;
use fearless_simd::prelude::*;

/// Vectors multiplied at once by two registers of rows: their sums fit in AVX2's registers.
const VECTORS_BY_TWO: usize = 6;
/// The same by one register: enough independent sums to hide a multiply-add's latency.
const VECTORS_BY_ONE: usize = 8;
/// A number of vectors that leaves none over for either.
pub const VECTORS: usize = 24;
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
    pub fn new<E: Entries<F>>(mean: &[F], entries_of: impl Fn(usize) -> E) -> Result<Self, Error> {
        let (dimension, zero) = (mean.len(), F::default());
        let mut rows = try_collect((0..dimension).map(|index| {
            let last = entries_of(index).rposition(|entry| entry != zero);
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
            for (column, entry) in panel[1..=row.width].iter_mut().zip(entries_of(row.index)) {
                column.0[i % HEIGHT] = entry;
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
        Product(matrix, z, out).dispatch(backend);
    }
    compiled!(F, run as fn(Backend, &Matrix<F>, &[F], Blank<'_, F>))(backend, matrix, z, out);
}

struct Product<'a, F>(&'a Matrix<F>, &'a [F], Blank<'a, F>);

impl<F: Real> Packed for Product<'_, F> {
    type Output = ();

    /// The last band's register may run over into the next vectors' cells. Going up the rows, and
    /// forward through the vectors, writes those cells again afterwards.
    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd, const U: usize>(self, simd: S) {
        let Self(matrix, z, mut out) = self;
        let mut bands = matrix.dimension().div_ceil(Floats::<F, S>::LEN);
        while bands >= 2 {
            bands -= 2;
            let pair = [Band::new(simd, matrix, bands), Band::new(simd, matrix, bands + 1)];
            sweep::<F, S, 2, VECTORS_BY_TWO>(matrix, pair, z, out.r());
        }
        if bands == 1 {
            sweep::<F, S, 1, VECTORS_BY_ONE>(matrix, [Band::new(simd, matrix, 0)], z, out);
        }
    }
}

/// Writes these bands' rows of mean + A z, for `N` vectors at a time. They stay in the cache meanwhile.
#[cfg_attr(optimised, inline(always))]
fn sweep<F: Real, S: Simd, const B: usize, const N: usize>(
    matrix: &Matrix<F>,
    bands: [Band<'_, F, S>; B],
    z: &[F],
    mut out: Blank<'_, F>,
) {
    let (dimension, top, len) = (matrix.dimension(), bands[0].top, Floats::<F, S>::LEN);
    let (reach, mut done) = ((N - 1) * dimension + B * len, 0);
    // The shortest vectors have one band, and a call anywhere in their loop would slow them.
    while B == 1
        && !matrix.is_sorted
        && let Some(z) = z.get(done..done + N * dimension)
        && let Some(cells) = out.r().get_out(done + top..done + top + reach)
    {
        store::<F, S, B, N>(times::<F, S, B, N>(&bands, z, dimension), dimension, cells);
        done += z.len();
    }
    while B > 1
        && let Some(z) = z.get(done..done + N * dimension)
    {
        let values = times::<F, S, B, N>(&bands, z, dimension);
        match out.r().get_out(done + top..done + top + reach) {
            Some(cells) if !matrix.is_sorted => store::<F, S, B, N>(values, dimension, cells),
            // A copy, so that the other arm's values stay in registers.
            _ => {
                scatter::<F, S, B, N>(&{ values }, &matrix.rows, top, out.r().split_at_out(done).1)
            }
        }
        done += z.len();
    }
    while let Some(z) = z.get(done..done + dimension) {
        let values = times::<F, S, B, 1>(&bands, z, dimension);
        match out.r().get_out(done + top..done + top + B * len) {
            Some(cells) if !matrix.is_sorted => store::<F, S, B, 1>(values, dimension, cells),
            _ => scatter::<F, S, B, 1>(&values, &matrix.rows, top, out.r().split_at_out(done).1),
        }
        done += z.len();
    }
}

/// Writes whole registers, with each vector's `dimension` cells after the last one's.
#[cfg_attr(optimised, inline(always))]
fn store<F: Real, S: Simd, const B: usize, const N: usize>(
    values: [[Floats<F, S>; B]; N],
    dimension: usize,
    mut cells: Blank<'_, F>,
) {
    for (n, values) in values.iter().enumerate() {
        let mut cells = cells.r().split_at_out(n * dimension).1;
        for &register in values {
            cells.take(Floats::<F, S>::LEN).put_vector(register);
        }
    }
}

/// The rows that one register holds. The last band may be short.
struct Band<'a, F: Real, S: Simd> {
    top: usize,
    mean: Floats<F, S>,
    columns: &'a [Column<F>],
}

impl<'a, F: Real, S: Simd> Band<'a, F, S> {
    const LEN: usize = Floats::<F, S>::LEN;

    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, matrix: &'a Matrix<F>, number: usize) -> Self {
        let top = number * Self::LEN;
        let Row { panel, width, .. } = matrix.rows[matrix.dimension().min(top + Self::LEN) - 1];
        let mean = Self::load(simd, &matrix.columns[panel], top);
        Self { top, mean, columns: &matrix.columns[panel + 1..][..width] }
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(simd: S, column: &Column<F>, top: usize) -> Floats<F, S> {
        SimdBase::from_slice(simd, &column.0[top % HEIGHT / Self::LEN * Self::LEN..][..Self::LEN])
    }

    #[cfg_attr(optimised, inline(always))]
    fn column(&self, j: usize) -> Floats<F, S> {
        Self::load(self.mean.token(), &self.columns[j], self.top)
    }
}

/// These bands of mean + A z, for the first `N` vectors. The last band is the widest.
#[cfg_attr(optimised, inline(always))]
fn times<F: Real, S: Simd, const B: usize, const N: usize>(
    bands: &[Band<'_, F, S>; B],
    z: &[F],
    dimension: usize,
) -> [[Floats<F, S>; B]; N] {
    let (first, last) = (&bands[0], &bands[B - 1]);
    let (width, zero) = (last.columns.len(), SimdBase::splat(last.mean.token(), F::default()));
    let shared = if B == 1 { 0 } else { first.columns.len().min(width) };
    let vectors: [&[F]; N] = core::array::from_fn(|n| &z[n * dimension..][..width]);
    let mut sums = [[zero; B]; N];
    for j in 0..shared {
        let columns = [first.column(j), last.column(j)];
        for (n, vector) in vectors.iter().enumerate() {
            for b in 0..B {
                sums[n][b] = mul_add(columns[b], vector[j], sums[n][b]);
            }
        }
    }
    for j in shared..width {
        let column = last.column(j);
        for (n, vector) in vectors.iter().enumerate() {
            sums[n][B - 1] = mul_add(column, vector[j], sums[n][B - 1]);
        }
    }
    for sums in &mut sums {
        for b in 0..B {
            sums[b] += bands[b].mean;
        }
    }
    sums
}

/// Writes the values one by one, where their rows belong.
#[inline(never)]
fn scatter<F: Real, S: Simd, const B: usize, const N: usize>(
    values: &[[Floats<F, S>; B]; N],
    rows: &[Row],
    top: usize,
    mut out: Blank<'_, F>,
) {
    let mut vectors: [_; N] = core::array::from_fn(|_| out.take(rows.len()));
    for (b, rows) in (0..B).zip(rows[top..].chunks(Floats::<F, S>::LEN)) {
        for (i, row) in rows.iter().enumerate() {
            for (vector, values) in vectors.iter_mut().zip(values) {
                let cell = vector.r().get_out(row.index).expect("a row's index is in range");
                cell.write(values[b].as_slice()[i]);
            }
        }
    }
}
