//! Correlated normals. [`factoring`] chooses among runs of [`cholesky`] on a [`covariance`].

mod cholesky;
mod covariance;
mod factoring;

use crate::backend::Backend;
use crate::cells::{Blank, Pieces, Scratch};
use crate::check::check_len;
use crate::error::{CovarianceError, Error, Requirement};
use crate::float::Float;
use crate::generator::Generator;
use crate::kernel::passes::matrix::{Matrix, VECTORS, multiply};
use crate::kernel::passes::panel::try_repeat;
use crate::kernel::sequences::{Sequences, Source, Unchanged};
use alloc::{vec, vec::Vec};
use core::mem::MaybeUninit;
use covariance::Leeway;

/// The least size of a tile of normals. A small matrix finds it in the first-level cache.
const TILE_BYTES: usize = 8 << 10;
/// The most vectors in a larger tile: enough to pay for fetching a large matrix from memory.
const TILE_VECTORS: usize = 192;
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
#[derive(Clone, Debug)]
pub struct MultivariateNormal<F> {
    matrix: Matrix<F>,
    discrepancy: f64,
}

impl<F: Float> MultivariateNormal<F> {
    /// Factors a covariance, which may be singular, by Cholesky's method with pivoting.
    ///
    /// # Errors
    /// If an entry is infinite or NaN, the sizes do not match, memory runs out, or the covariance is
    /// asymmetric or indefinite by more than rounding explains.
    /// [`from_covariance`](Self::from_covariance) also says by how much.
    pub fn new(mean: &[F], covariance: &[F]) -> Result<Self, Error> {
        Self::with_tolerance(mean, covariance, 0.0)
    }

    /// Like [`new`](Self::new), for a covariance whose entries may each be off by `tolerance`.
    ///
    /// A conditional covariance can need this, as its rounding errors have the size of the larger
    /// numbers that it was computed from. If the errors would visibly move a variance, the matrix
    /// is [`repaired`](Self::repaired).
    ///
    /// # Errors
    /// As `new`, or if the tolerance is negative, infinite or NaN.
    pub fn with_tolerance(mean: &[F], covariance: &[F], tolerance: f64) -> Result<Self, Error> {
        Ok(Self::from_covariance(mean, covariance, tolerance)?)
    }

    /// Like [`with_tolerance`](Self::with_tolerance), for a covariance of either float type.
    ///
    /// Pass it in the type that it was computed or stored in, since that decides which errors count
    /// as rounding.
    ///
    /// ```
    /// use gaussfill::MultivariateNormal;
    ///
    /// let rounded: [f32; 4] = [1.0, 1.0000001, 1.0000001, 1.0];
    /// assert!(MultivariateNormal::<f64>::from_covariance(&[0.0; 2], &rounded, 0.0).is_ok());
    /// let refusal = MultivariateNormal::<f64>::from_covariance(&[0.0; 2], &[1.0, 0.0, 0.0, -0.5], 0.0);
    /// assert_eq!(refusal.unwrap_err().off_by, Some(0.5));
    /// ```
    ///
    /// # Errors
    /// As `with_tolerance`, with how far off the matrix is.
    pub fn from_covariance<C: Float>(
        mean: &[F],
        covariance: &[C],
        tolerance: f64,
    ) -> Result<Self, CovarianceError> {
        Self::factored(mean, covariance, Leeway { tolerance, repairs: false })
    }

    /// Like [`from_covariance`](Self::from_covariance), but repairs a matrix that is further off.
    ///
    /// It keeps the variances, with 0 for a negative one. It averages mirrored entries, and cuts
    /// back each covariance that those already fixed rule out. The result is valid, but need not be
    /// the nearest valid matrix.
    ///
    /// # Errors
    /// As `with_tolerance`, but never for an asymmetric or indefinite matrix.
    pub fn repaired<C: Float>(mean: &[F], covariance: &[C], tolerance: f64) -> Result<Self, Error> {
        Ok(Self::factored(mean, covariance, Leeway { tolerance, repairs: true })?)
    }

    fn factored<C: Float>(
        mean: &[F],
        entries: &[C],
        leeway: Leeway,
    ) -> Result<Self, CovarianceError> {
        check_square(mean, "covariance", entries)?;
        Requirement::NotNegative.check("tolerance", leeway.tolerance)?;
        let (matrix, discrepancy) = factoring::factor(mean, entries, leeway)?;
        Ok(Self { matrix, discrepancy })
    }

    /// Takes a ready factor `A`: any square matrix, triangular or not.
    ///
    /// # Errors
    /// If an entry is infinite or NaN, the sizes do not match, or memory runs out.
    pub fn from_factor(mean: &[F], factor: &[F]) -> Result<Self, Error> {
        check_square(mean, "factor", factor)?;
        let matrix =
            Matrix::new(mean, |row| factor[row * mean.len()..][..mean.len()].iter().copied())?;
        Ok(Self { matrix, discrepancy: 0.0 })
    }

    /// The length of one vector.
    pub fn dimension(&self) -> usize {
        self.matrix.dimension()
    }

    /// How far the covariance was from a valid one, rounding included.
    ///
    /// It is the largest error found in an entry, over 1 plus the product of the two standard
    /// deviations, which is the scale of NumPy's `tol`. If it is above the tolerance, the matrix
    /// passed only as rounding, or was repaired.
    pub fn discrepancy(&self) -> f64 {
        self.discrepancy
    }

    /// The next vector.
    ///
    /// # Panics
    /// If memory runs out. [`fill`](Self::fill) returns an error instead.
    pub fn sample(&self, rng: &mut Generator) -> Vec<F> {
        let mut vector = vec![F::default(); self.dimension()];
        self.fill(rng, &mut vector).expect("there is memory for one vector's normals");
        vector
    }

    /// Fills `out` with the next vectors, one after another.
    ///
    /// # Errors
    /// If the length of `out` is not a multiple of the dimension, or memory runs out.
    pub fn fill(&self, rng: &mut Generator, out: &mut [F]) -> Result<(), Error> {
        self.fill_cells(rng, out.into())
    }

    /// Like [`fill`](Self::fill), for memory that may be uninitialised. On success all of it is set.
    ///
    /// # Errors
    /// As `fill`.
    pub fn fill_uninit(
        &self,
        rng: &mut Generator,
        out: &mut [MaybeUninit<F>],
    ) -> Result<(), Error> {
        self.fill_cells(rng, out.into())
    }

    fn fill_cells(&self, rng: &mut Generator, out: Blank<'_, F>) -> Result<(), Error> {
        let (len, dimension, reader) = (out.len(), self.dimension(), rng.reader::<F>());
        let source = reader.source;
        if !len.is_multiple_of(dimension) {
            return Err(Error::PartialVector { len, dimension });
        }
        if len <= STACK_LEN {
            let mut tile = Scratch::<STACK_LEN>::new();
            self.fill_tiles(reader.sequences, source, tile.zeros(len), out);
            return Ok(());
        }

        let vectors =
            (TILE_BYTES / size_of::<F>() / dimension).max(TILE_VECTORS.min(dimension / 8));
        let tile_len = vectors.next_multiple_of(VECTORS) * dimension;
        let new_tile = |cells: usize| try_repeat(F::default(), tile_len.min(cells));
        #[cfg(not(feature = "rayon"))]
        self.fill_tiles(reader.sequences, source, &mut new_tile(len)?, out);
        #[cfg(feature = "rayon")]
        {
            // Nothing may fail once a part is written. So a thread that cannot get a tile of its
            // own waits for this one.
            let common = std::sync::Mutex::new(new_tile(len)?);
            let places = crate::kernel::sequences::Places::NORMAL;
            reader.split(places, out, VECTORS * dimension, |from, _, part| {
                let mut tile = match common.try_lock() {
                    Ok(tile) => tile,
                    Err(_) => match new_tile(part.len()) {
                        Ok(mut own) => return self.fill_tiles(from, source, &mut own, part),
                        Err(_) => common.lock().unwrap_or_else(std::sync::PoisonError::into_inner),
                    },
                };
                self.fill_tiles(from, source, &mut tile, part);
            });
        }
        Ok(())
    }

    fn fill_tiles(
        &self,
        from: &mut Sequences<F>,
        source: &Source,
        tile: &mut [F],
        mut out: Blank<'_, F>,
    ) {
        while !out.is_empty() {
            let cells = out.take_up_to(tile.len());
            let normals = &mut tile[..cells.len()];
            from.normals.fill(source, Unchanged, Blank::from(&mut *normals));
            multiply(source.backend, &self.matrix, normals, cells);
        }
    }
}

impl<F: PartialEq> PartialEq for MultivariateNormal<F> {
    fn eq(&self, other: &Self) -> bool {
        self.matrix == other.matrix
    }
}

fn check_square(
    mean: &[impl Float],
    name: &'static str,
    matrix: &[impl Float],
) -> Result<(), Error> {
    if mean.is_empty() {
        return Err(Error::NoDimensions);
    }
    check_len(name, matrix.len(), mean.len().saturating_mul(mean.len()))?;
    Requirement::Finite.check_each(Backend::best(), "mean", mean)?;
    Requirement::Finite.check_each(Backend::best(), name, matrix)
}
