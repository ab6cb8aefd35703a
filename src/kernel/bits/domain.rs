//! The uses of Threefry.

/// The last word of a Threefry counter, which keeps its uses apart.
#[derive(Clone, Copy)]
pub enum Domain {
    Lanes = 0,
    Stream = 1,
    Spawn = 2,
}
