//! Where an array's cells lie, in C order, whatever its strides.

use super::{Array, data};
use numpy::prelude::*;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Axis {
    pub len: usize,
    pub stride: isize,
}

const UNIT: Axis = Axis { len: 1, stride: 0 };

/// A row is a run along the last axis. Axes that follow on in memory are merged.
pub struct Layout {
    first: *mut u8,
    pub row: Axis,
    /// The other axes, the innermost first.
    pub outer: Vec<Axis>,
}

// SAFETY: it only computes addresses. Whoever uses one answers for that.
unsafe impl Send for Layout {}
// SAFETY: as above.
unsafe impl Sync for Layout {}

impl Layout {
    #[inline]
    pub fn one_row(array: &Array, row: Axis) -> Self {
        Self { first: data(array), row, outer: Vec::new() }
    }

    /// The array as broadcast to `shape`, which it must fit, and then to any `last` axis.
    pub fn new(array: &Array, shape: &[usize], last: Option<Axis>) -> Self {
        let mut layout = Self::one_row(array, last.unwrap_or(UNIT));
        let mut own = array.shape().iter().zip(array.strides()).rev();
        for &len in shape.iter().rev() {
            let stride = own.next().filter(|&(&own, _)| own > 1).map_or(0, |(_, &stride)| stride);
            let inner = layout.outer.last_mut().unwrap_or(&mut layout.row);
            if inner.len == 1 {
                *inner = Axis { len, stride };
            } else if len == 1 || stride == inner.stride.wrapping_mul(inner.len as isize) {
                inner.len *= len;
            } else {
                layout.outer.push(Axis { len, stride });
            }
        }
        layout
    }

    /// The address of the cell with this flat index.
    #[inline]
    pub fn address(&self, cell: usize) -> *mut u8 {
        let (mut address, mut axis, mut rest) = (self.first, self.row, cell);
        for &next in &self.outer {
            address = address.wrapping_offset((rest % axis.len) as isize * axis.stride);
            (rest, axis) = (rest / axis.len, next);
        }
        address.wrapping_offset(rest as isize * axis.stride)
    }

    /// The `len` cells from `offset` on, if they lie as a slice of `T` does.
    #[inline]
    pub fn slice<T>(&self, offset: usize, len: usize) -> Option<*mut [T]> {
        let in_one_row = self.outer.is_empty() || offset % self.row.len + len <= self.row.len;
        let packed = in_one_row && (len == 1 || self.row.stride == size_of::<T>() as isize);
        let first = packed.then(|| self.address(offset).cast::<T>())?;
        first.is_aligned().then(|| std::ptr::slice_from_raw_parts_mut(first, len))
    }

    /// Covers the `len` cells from `offset` on with blocks, each of whole rows or of part of one.
    /// `visit` gets a block's places among those cells.
    #[inline]
    pub fn blocks(&self, offset: usize, len: usize, mut visit: impl FnMut(Block, Range<usize>)) {
        let next = self.outer.first().copied().unwrap_or(UNIT);
        let mut done = 0;
        while done < len {
            let (cell, left) = (offset + done, len - done);
            let row_len = left.min(self.row.len - cell % self.row.len);
            let rows = if row_len < self.row.len {
                1
            } else {
                (left / row_len).min(next.len - cell / row_len % next.len)
            };
            let row = Axis { len: row_len, ..self.row };
            let block = Block { first: self.address(cell), row, row_stride: next.stride };
            visit(block, done..done + rows * row_len);
            done += rows * row_len;
        }
    }
}

/// Evenly spaced rows.
#[derive(Clone, Copy)]
pub struct Block {
    pub first: *mut u8,
    pub row: Axis,
    pub row_stride: isize,
}

impl Block {
    /// Calls `visit` with each of `values`, and the address of the block's cell in its place.
    #[inline(always)]
    pub fn zip<T>(self, values: &mut [T], visit: impl Fn(&mut T, *mut u8)) {
        let mut start = self.first;
        for row in values.chunks_mut(self.row.len) {
            for (index, value) in row.iter_mut().enumerate() {
                visit(value, start.wrapping_offset(index as isize * self.row.stride));
            }
            start = start.wrapping_offset(self.row_stride);
        }
    }
}
