//! Rayon and `std` abort if a small allocation fails, and a serial fill makes none. So threads are
//! used only where there is memory to spare.

/// Bytes to hand a fill to threads that are running.
pub const TO_SHARE: usize = 2 << 10;
/// Bytes to count the cores, or to start threads.
pub const TO_START: usize = 64 << 10;

/// `None` unless the allocator can give this many bytes now.
pub fn find(bytes: usize) -> Option<()> {
    let mut spare = std::vec::Vec::<u8>::new();
    spare.try_reserve(bytes).ok()?;
    drop(core::hint::black_box(spare));
    Some(())
}
