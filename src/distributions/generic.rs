//! Any distribution, whatever its parameters: for generic code and for bindings.
//!
//! ```
//! use gaussfill::generic::Distribution;
//! use gaussfill::{Error, Generator, LogNormal};
//!
//! fn one<D: Distribution<f64, N>, const N: usize>(parameters: [f64; N]) -> Result<f64, Error> {
//!     Ok(D::from_parameters(parameters)?.sample(&mut Generator::new(42)))
//! }
//! assert_eq!(one::<LogNormal<f64>, 2>([0.0, 0.0]), Ok(1.0));
//! ```

pub use super::shared::{Column, Distribution, Each};
pub use crate::kernel::sequences::Places;

/// The same draws, under NumPy's rules for their parameters.
pub mod numpy {
    pub use crate::distributions::exponential::numpy::Exponential;
    pub use crate::distributions::gamma::numpy::Gamma;
    pub use crate::distributions::uniform::numpy::Uniform;
}
