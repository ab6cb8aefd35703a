//! Distributions with parameters. Each checks them once, so that drawing cannot fail.

pub mod generic;
mod log_normal;
#[cfg(feature = "alloc")]
mod multivariate;
mod normal;
mod shared;
mod uniform;

pub use log_normal::LogNormal;
#[cfg(feature = "alloc")]
pub use multivariate::MultivariateNormal;
pub use normal::Normal;
pub use uniform::Uniform;
