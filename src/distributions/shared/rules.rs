//! The checks of a distribution's parameters.

use crate::error::{Error, Requirement};
use crate::float::Float;

pub struct Rules<const N: usize> {
    pub names: [&'static str; N],
    pub each: [Requirement; N],
    /// What `high - low` must be, where those are the last two parameters.
    pub span: &'static [Requirement],
}

impl<const N: usize> Rules<N> {
    #[inline(always)]
    pub fn check<F: Float>(&self, parameters: [F; N]) -> Result<(), Error> {
        for ((rule, name), value) in self.each.iter().zip(self.names).zip(parameters) {
            rule.check(name, value)?;
        }
        for &rule in self.span {
            let [low, high] = [parameters[N - 2], parameters[N - 1]];
            if !rule.is_met_by(high - low) {
                return Err(span_refusal(rule, None, low, high));
            }
        }
        Ok(())
    }
}

pub fn span_refusal<F: Float>(rule: Requirement, index: Option<usize>, low: F, high: F) -> Error {
    match rule {
        Requirement::Finite => rule.refusal("(high - low)", index, high - low),
        _ => rule.refusal("high", index, high),
    }
}
