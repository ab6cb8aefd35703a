//! Parameters that may differ from cell to cell.

use crate::float::Float;

/// One value for the whole output, or one for each cell. Pass a number or a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter<'a, F> {
    /// The same for every cell.
    All(F),
    /// As many as the output has cells.
    Each(&'a [F]),
}

impl<F: Float> Parameter<'_, F> {
    /// The value for the cell at `index`.
    ///
    /// # Panics
    /// If the index is past the end of a slice.
    #[inline]
    pub fn at(self, index: usize) -> F {
        match self {
            Self::All(value) => value,
            Self::Each(values) => values[index],
        }
    }
}

impl<F: Float> From<F> for Parameter<'_, F> {
    fn from(value: F) -> Self {
        Self::All(value)
    }
}

impl<'a, F: Float> From<&'a [F]> for Parameter<'a, F> {
    fn from(values: &'a [F]) -> Self {
        Self::Each(values)
    }
}

impl<'a, F: Float, const N: usize> From<&'a [F; N]> for Parameter<'a, F> {
    fn from(values: &'a [F; N]) -> Self {
        Self::Each(values)
    }
}

#[cfg(feature = "alloc")]
impl<'a, F: Float> From<&'a alloc::vec::Vec<F>> for Parameter<'a, F> {
    fn from(values: &'a alloc::vec::Vec<F>) -> Self {
        Self::Each(values)
    }
}
