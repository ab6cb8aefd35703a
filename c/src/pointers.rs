//! Checks of the caller's pointers. Those to one object arrive as `Option<&T>`, which C sees as a
//! pointer that may be null.

use crate::status::Status;
use std::ptr::NonNull;

#[inline]
pub fn required<T>(pointer: Option<T>) -> Result<T, Status> {
    pointer.ok_or(Status::GaussfillNullPointer)
}

/// A buffer that is not null, is aligned, and has a possible length. An empty one may be null.
#[inline]
pub fn buffer<T>(start: *mut T, len: usize) -> Result<NonNull<[T]>, Status> {
    let start = if len == 0 { NonNull::dangling() } else { required(NonNull::new(start))? };
    if !start.is_aligned() || len > isize::MAX as usize / size_of::<T>() {
        return Err(Status::GaussfillBadBuffer);
    }
    Ok(NonNull::slice_from_raw_parts(start, len))
}
