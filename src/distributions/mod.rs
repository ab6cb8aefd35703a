//! Distributions with parameters. Each checks them once, so that drawing cannot fail.

#[cfg(feature = "alloc")]
mod cholesky;
mod log_normal;
#[cfg(feature = "alloc")]
mod multivariate;
mod normal;
mod parameter;
mod uniform;

pub use log_normal::LogNormal;
#[cfg(feature = "alloc")]
pub use multivariate::MultivariateNormal;
pub use normal::Normal;
pub use parameter::Parameter;
pub use uniform::Uniform;
