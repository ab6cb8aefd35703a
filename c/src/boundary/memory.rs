//! The caller's memory and our own. A pointer to one object arrives as `Option<&T>`, which C sees
//! as a pointer that may be null.

use super::{Outcome, Refusal, Status, guarded};
use std::alloc::{Layout, alloc};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

#[inline]
pub fn required<T>(name: &'static str, pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(move || Refusal::of(Status::NullPointer, name, "is null"))
}

/// An array of the caller's that is not null, is aligned, and has a possible length.
#[derive(Clone, Copy)]
pub struct Buffer<T> {
    name: &'static str,
    cells: NonNull<[T]>,
}

impl<T> Buffer<T> {
    /// An empty one may be null.
    #[inline]
    pub fn new(name: &'static str, start: *const T, len: usize) -> Outcome<Self> {
        let start = match len {
            0 => NonNull::dangling(),
            _ => required(name, NonNull::new(start.cast_mut()))?,
        };
        if !start.is_aligned() {
            return Err(Refusal::of(Status::BadBuffer, name, "is misaligned"));
        }
        if len > isize::MAX as usize / size_of::<T>() {
            return Err(Refusal::of(Status::BadBuffer, name, "has an impossible length"));
        }
        Ok(Self { name, cells: NonNull::slice_from_raw_parts(start, len) })
    }

    /// Its first `len` cells.
    pub fn first(self, len: usize) -> Outcome<Self> {
        if self.cells.len() < len {
            return Err(Refusal::of(Status::BadBuffer, self.name, "is too short"));
        }
        Ok(Self { cells: NonNull::slice_from_raw_parts(self.cells.cast(), len), ..self })
    }

    /// Itself, if it shares no byte with a buffer that the call writes.
    #[inline]
    pub fn apart_from<U>(self, written: &Buffer<U>) -> Outcome<Self> {
        let (ours, theirs) = (self.addresses(), written.addresses());
        if ours.start.max(theirs.start) < ours.end.min(theirs.end) {
            let why = format_args!("{} overlaps {}", self.name, written.name);
            return Err(Refusal::new(Status::Overlap, why));
        }
        Ok(self)
    }

    fn addresses(&self) -> std::ops::Range<usize> {
        let start = self.cells.addr().get();
        start..start.saturating_add(self.cells.len() * size_of::<T>())
    }

    /// # Safety
    /// The cells hold values, and nothing writes them during `'a`.
    #[inline]
    pub unsafe fn read<'a>(self) -> &'a [T] {
        // SAFETY: `new` checked the pointer and the length; the caller vouches for the rest.
        unsafe { self.cells.as_ref() }
    }

    /// # Safety
    /// The cells hold values, and nothing else uses them during `'a`.
    #[inline]
    pub unsafe fn update<'a>(mut self) -> &'a mut [T] {
        // SAFETY: as in `read`.
        unsafe { self.cells.as_mut() }
    }

    /// # Safety
    /// The cells exist, and nothing else uses them during `'a`.
    #[inline]
    pub unsafe fn write<'a>(self) -> &'a mut [MaybeUninit<T>] {
        // SAFETY: as in `read`.
        unsafe { std::slice::from_raw_parts_mut(self.cells.as_ptr().cast(), self.cells.len()) }
    }
}

/// Writes `text` as a C string.
///
/// # Safety
/// `name` is null or valid for `len` bytes.
pub unsafe fn write_name(text: &str, name: *mut c_char, len: usize) -> Outcome {
    // SAFETY: our caller vouches for the memory.
    let cells = unsafe { Buffer::new("name", name, len)?.first(text.len() + 1)?.write() };
    for (cell, byte) in cells.iter_mut().zip(text.bytes().chain([0])) {
        cell.write(byte as c_char);
    }
    Ok(())
}

/// Where the caller wants the pointer to a new object.
pub type Slot<'a, T> = Option<&'a mut MaybeUninit<Box<T>>>;

/// Puts a new object on the heap. `Box::new` would abort if memory had run out.
pub fn create<T>(out: Slot<'_, T>, make: impl FnOnce() -> Outcome<T>) -> Status {
    guarded(|| {
        let (out, value) = (required("out", out)?, make()?);
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the size is not zero.
        let memory = NonNull::new(unsafe { alloc(Layout::new::<T>()) }.cast::<T>());
        let memory = memory.ok_or_else(|| Refusal::from(Status::OutOfMemory))?;
        // SAFETY: the global allocator gave this memory for a `T`, as `Box` requires.
        out.write(unsafe {
            memory.write(value);
            Box::from_raw(memory.as_ptr())
        });
        Ok(())
    })
}
