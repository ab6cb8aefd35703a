//! Normals from a caller's own uniforms.

mod box_muller;

pub use box_muller::box_muller;
