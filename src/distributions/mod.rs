//! Distributions with parameters. Each checks them once, so that drawing cannot fail.

mod chi_squared;
mod exponential;
mod gamma;
pub mod generic;
mod log_normal;
#[cfg(feature = "alloc")]
mod multivariate;
mod normal;
mod shared;
mod student_t;
#[cfg(test)]
mod tests;
mod truncated_normal;
mod uniform;

pub use chi_squared::ChiSquared;
pub use exponential::Exp;
pub use gamma::Gamma;
pub use log_normal::LogNormal;
#[cfg(feature = "alloc")]
pub use multivariate::MultivariateNormal;
pub use normal::Normal;
pub use student_t::StudentT;
pub use truncated_normal::TruncatedNormal;
pub use uniform::Uniform;
