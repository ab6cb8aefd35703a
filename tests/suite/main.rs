//! The public interface against the scalar reference, for both float types on every backend.

#[macro_use]
mod common;

mod box_muller;
mod checkpoint;
mod distributions;
mod family;
mod interop;
mod inverse_cdf;
mod keyed;
mod multivariate;
mod multivariate_covariances;
mod programs;
mod sequences;
mod vectors;
