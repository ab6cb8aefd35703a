mod cholesky;

use crate::backend::Backend;
use crate::cells::Blank;
use crate::check::check_len;
use crate::error::{Error, Requirement};
use crate::float::Float;
use crate::generator::Generator;
use crate::kernel::passes::matrix::{Matrix, multiply};
use crate::kernel::sequences::{Places, Unchanged};
use alloc::{vec, vec::Vec};

/// The normals for one product, which it should find in the first-level cache.
const TILE_BYTES: usize = 8 << 10;
/// Fills up to this long allocate nothing.
const STACK_LEN: usize = 32;

/// The multivariate normal distribution, factored once and reused.
///
/// A vector is `mean + A z`, where `A Aᵀ` is the covariance and `z` holds the generator's next
/// `dimension` standard normals. Matrices are slices in row-major order.
///
/// ```
/// use gaussfill::{Generator, MultivariateNormal};
///
/// let returns = MultivariateNormal::new(&[0.0, 1.0], &[1.0, 0.9, 0.9, 1.0])?;
/// let mut pairs = [[0.0; 2]; 100];
/// returns.fill(&mut Generator::new(42), pairs.as_flattened_mut())?;
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MultivariateNormal<F>(Matrix<F>);

impl<F: Float> MultivariateNormal<F> {
    /// Factors a covariance, which may be singular, by Cholesky's method with pivoting.
    ///
    /// # Errors
    /// If an entry is infinite or NaN, the sizes do not match, or the covariance is asymmetric or
    /// indefinite by more than rounding explains.
    pub fn new(mean: &[F], covariance: &[F]) -> Result<Self, Error> {
        Self::with_tolerance(mean, covariance, 0.0)
    }

    /// Like [`new`](Self::new), for a covariance whose entries may each be off by `tolerance`.
    ///
    /// A conditional covariance can need this, as its rounding errors have the size of the larger
    /// numbers that it was computed from.
    ///
    /// # Errors
    /// As `new`, or if the tolerance is negative, infinite or NaN.
    pub fn with_tolerance(mean: &[F], covariance: &[F], tolerance: f64) -> Result<Self, Error> {
        check_square(mean, "covariance", covariance)?;
        Requirement::NotNegative.check("tolerance", tolerance)?;
        Ok(Self(Matrix::new(mean, &cholesky::factor(covariance, mean.len(), tolerance)?)))
    }

    /// Takes a ready factor `A`: any square matrix, triangular or not.
    ///
    /// # Errors
    /// If an entry is infinite or NaN, or the sizes do not match.
    pub fn from_factor(mean: &[F], factor: &[F]) -> Result<Self, Error> {
        check_square(mean, "factor", factor)?;
        Ok(Self(Matrix::new(mean, factor)))
    }

    /// The length of one vector.
    pub fn dimension(&self) -> usize {
        self.0.dimension()
    }

    /// The next vector.
    pub fn sample(&self, rng: &mut Generator) -> Vec<F> {
        let mut vector = vec![F::default(); self.dimension()];
        self.fill_vectors(rng, &mut vector);
        vector
    }

    /// Fills `out` with the next vectors, one after another.
    ///
    /// # Errors
    /// If the length of `out` is not a multiple of the dimension.
    pub fn fill(&self, rng: &mut Generator, out: &mut [F]) -> Result<(), Error> {
        if !out.len().is_multiple_of(self.dimension()) {
            return Err(Error::PartialVector { len: out.len(), dimension: self.dimension() });
        }
        self.fill_vectors(rng, out);
        Ok(())
    }

    fn fill_vectors(&self, rng: &mut Generator, out: &mut [F]) {
        let reader = rng.reader::<F>();
        let source = reader.source;
        reader.split(Places::NORMAL, out, self.dimension(), |from, _, part| {
            let (mut on_stack, mut on_heap);
            let normals: &mut [F] = if part.len() <= STACK_LEN {
                on_stack = [F::default(); STACK_LEN];
                &mut on_stack
            } else {
                let batch = Matrix::<F>::BATCH * self.dimension();
                let tile_len = (TILE_BYTES / size_of::<F>()).next_multiple_of(batch);
                on_heap = vec![F::default(); tile_len.min(part.len())];
                &mut on_heap
            };
            for tile in part.chunks_mut(normals.len()) {
                let normals = &mut normals[..tile.len()];
                from.normals.fill(source, Unchanged, Blank::from(&mut *normals));
                multiply(source.backend, &self.0, normals, tile);
            }
        });
    }
}

fn check_square<F: Float>(mean: &[F], name: &'static str, matrix: &[F]) -> Result<(), Error> {
    if mean.is_empty() {
        return Err(Error::NoDimensions);
    }
    check_len(name, matrix.len(), mean.len().saturating_mul(mean.len()))?;
    Requirement::Finite.check_each(Backend::best(), "mean", mean)?;
    Requirement::Finite.check_each(Backend::best(), name, matrix)
}
