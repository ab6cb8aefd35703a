//! The functions that give values.

mod distributions;
mod keyed;
mod multivariate;
mod sequences;
mod transforms;
