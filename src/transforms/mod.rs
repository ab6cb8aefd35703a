//! Normals from a caller's own uniforms.

mod box_muller;
mod inverse_cdf;

pub use box_muller::box_muller;
pub use inverse_cdf::{inverse_cdf, inverse_cdf_in_place};
