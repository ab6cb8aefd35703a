//! What the kernel needs to know of a distribution.

use crate::kernel::bits::{Domain, Reading};
use crate::kernel::math::{Elementary, Number};
use crate::kernel::sequences::Places;

/// The random numbers for one value. Those that a method does not ask for are zero.
pub struct Draws<T> {
    pub normals: [T; 2],
    pub words: [T; 2],
}

pub struct Attempt<T: Number> {
    pub value: T,
    /// Where the value must be drawn again, unless it is known to be nowhere.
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
    /// How many normals it takes: two at the most, and one if it can reject.
    const NORMALS: usize = 0;
    /// How many words it takes: two at the most.
    const WORDS: usize = 0;
    const READING: Reading = Reading::Unit;
    /// Where the draws for its retries come from, if it can reject.
    const RETRIES: Option<Domain> = None;
    const PLACES: Places = Places { normals: Self::NORMALS as u64, words: Self::WORDS as u64 };

    /// It may skip work that no value needs, by `Condition::any`, but that must change no value.
    fn attempt<T: Elementary>(constants: [T; K], draws: Draws<T>) -> Attempt<T>;
}

/// How `N` parameters make the constants of a method.
pub(crate) trait Law<const N: usize, const K: usize> {
    type Method: Method<K>;

    fn constants<T: Elementary>(parameters: [T; N]) -> [T; K];
}
