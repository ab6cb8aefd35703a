//! What the kernel needs to know of a distribution.

use crate::kernel::bits::{Domain, Reading};
use crate::kernel::math::{Elementary, Number};
use crate::kernel::sequences::Places;

/// The random numbers for one value. Those that a method does not ask for are zero.
pub struct Draws<T> {
    pub normal: T,
    pub words: [T; 2],
}

pub struct Attempt<T: Number> {
    pub value: T,
    /// Where the value must be drawn again.
    pub rejected: Option<T::Condition>,
}

impl<T: Number> Attempt<T> {
    #[cfg_attr(optimised, inline(always))]
    pub fn sure(value: T) -> Self {
        Self { value, rejected: None }
    }
}

/// How `K` constants and some draws make a value.
pub(crate) trait Method<const K: usize> {
    const READS_NORMAL: bool = false;
    /// What it makes of each word that it takes: two at the most.
    const WORDS: &[Reading] = &[];
    /// Where the draws for its retries come from, if it can reject.
    const RETRIES: Option<Domain> = None;
    const PLACES: Places =
        Places { normals: Self::READS_NORMAL as u64, words: Self::WORDS.len() as u64 };

    /// It may skip work that no value needs, by `Condition::any`, but that must change no value.
    fn attempt<T: Elementary>(constants: [T; K], draws: Draws<T>) -> Attempt<T>;
}

/// How `N` parameters make the constants of a method.
pub(crate) trait Law<const N: usize, const K: usize> {
    type Method: Method<K>;

    fn constants<T: Elementary>(parameters: [T; N]) -> [T; K];
}
