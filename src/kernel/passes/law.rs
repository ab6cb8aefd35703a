//! What the kernel needs to know of a distribution.

use crate::float::Float;
use crate::kernel::bits::Reading;
use crate::kernel::math::{Elementary, One};
use crate::kernel::sequences::{Places, Sequences, Source};

/// The random numbers for one value. Those that a method does not ask for are zero.
pub struct Draws<T> {
    pub normal: T,
    pub words: [T; 2],
}

/// How `K` constants and some draws make a value.
pub(crate) trait Method<const K: usize> {
    const READS_NORMAL: bool = false;
    /// What it makes of each word that it takes: two at the most.
    const WORDS: &[Reading] = &[];
    const PLACES: Places =
        Places { normals: Self::READS_NORMAL as u64, words: Self::WORDS.len() as u64 };

    fn value<T: Elementary>(constants: [T; K], draws: Draws<T>) -> T;

    /// The next value alone.
    #[inline(always)]
    fn sample<F: Float>(constants: [One<F>; K], from: &mut Sequences<F>, source: &Source) -> F {
        let zero = One(F::default());
        let mut draws = Draws { normal: zero, words: [zero; 2] };
        if Self::READS_NORMAL {
            draws.normal = One(from.normals.next(source));
        }
        for (word, reading) in draws.words.iter_mut().zip(Self::WORDS) {
            *word = One(reading.of_one(from.words.next(source)));
        }
        Self::value(constants, draws).0
    }
}

/// How `N` parameters make the constants of a method.
pub(crate) trait Law<const N: usize, const K: usize> {
    type Method: Method<K>;

    fn constants<T: Elementary>(parameters: [T; N]) -> [T; K];
}
