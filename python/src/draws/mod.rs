//! The methods that replace NumPy's, and ours beside them. The doc comments become docstrings.
#![expect(overflowing_literals, reason = "1e999 is infinity in both languages")]

mod inverse;
mod keyed;
mod multivariate;
mod univariate;
mod unseeded;

pub use inverse::inverse_cdf;
pub use unseeded::fill_normal;

use crate::arrays::{Argument, Argument::Number, Dtype, Kinds, Request};
use crate::calls::{Object, Optional, helper};
use crate::state::{Shared, word};
use gaussfill::generic::numpy::{Exponential, Gamma, Uniform};
use gaussfill::{ChiSquared, Generator, LogNormal, Normal, StudentT, TruncatedNormal};
use keyed::Noise;
use multivariate::{Multivariate, check_choice};
use pyo3::intern;
use pyo3::prelude::*;
use univariate::{add, draw, of_numbers, sample};

/// The base class that gives `Generator` its draws.
///
/// It has no fields, so a class can inherit from both it and NumPy's `Generator`, and a call
/// still goes straight to Rust.
#[pyclass(frozen, subclass, module = "gaussfill._native")]
pub struct Draws;

type This<'a, 'py> = &'a Bound<'py, Draws>;

#[inline]
fn shared<'py>(this: This<'_, 'py>) -> PyResult<Bound<'py, Shared>> {
    Ok(this.getattr(intern!(this.py(), "_shared"))?.cast_into()?)
}

/// Declares a method for each `fn name(parameters) -> Distribution, Kinds;`. After the parameters it
/// takes `size`, and by keyword `dtype` and `out`. The methods in `impl` are added as they are.
macro_rules! methods {
    (
        $(
            $(#[doc = $doc:literal])+
            fn $method:ident($($name:ident $(= $default:literal)?),+) -> $law:ident, $kinds:ident;
        )+
        impl { $($others:tt)+ }
    ) => {
        #[pymethods]
        impl Draws {
            $(
                // PyO3 would show each default as `...`.
                #[doc = concat!(
                    stringify!($method), "($self, ",
                    $(stringify!($name), $("=", stringify!($default),)? ", ",)+
                    "size=None, *, dtype=None, out=None)\n--\n",
                )]
                $(#[doc = $doc])+
                #[pyo3(signature = ($($name $(= Number($default))?,)+ size=None, *, dtype=None, out=None))]
                #[pyo3(text_signature = None)]
                #[allow(clippy::too_many_arguments)]
                fn $method<'py>(
                    this: &Bound<'py, Self>,
                    $($name: Argument<'py>,)+
                    size: Optional,
                    dtype: Optional,
                    out: Optional<'_, 'py>,
                ) -> PyResult<Object<'py>> {
                    let (py, rng, arguments) = (this.py(), shared(this)?, [$($name),+]);
                    if let (None, None, None) = (size, dtype, out)
                        && let Some(distribution) = of_numbers::<f64, $law<f64>, _>(&arguments)
                    {
                        return sample(py, rng.get(), distribution);
                    }
                    let request = Request::new(size, dtype, out, Kinds::$kinds)?;
                    let names = &[$(stringify!($name)),+];
                    if request.dtype.is_single() {
                        draw::<f32, $law<f32>, _>(py, rng.get(), names, &arguments, request)
                    } else {
                        draw::<f64, $law<f64>, _>(py, rng.get(), names, &arguments, request)
                    }
                }
            )+
            $($others)+
        }
    };
}

methods! {
    /// Draw normals with mean `loc` and standard deviation `scale`.
    ///
    /// `dtype` may also be float16, or complex: then `scale**2` is the mean of `abs(z - loc)**2`.
    ///
    /// >>> gaussfill.default_rng(42).normal([0, 100], 2.0).round(2)
    /// array([-0.31, 99.29])
    fn normal(loc = 0.0, scale = 1.0) -> Normal, All;

    /// Draw uniforms in [low, high). Equal bounds give that value.
    ///
    /// >>> gaussfill.default_rng(42).uniform(-1, 1, size=3).round(2)
    /// array([ 0.48, -0.39,  0.14])
    fn uniform(low = 0.0, high = 1.0) -> Uniform, Plain;

    /// Draw exp(x), where x is normal with this `mean` and standard deviation `sigma`.
    ///
    /// >>> gaussfill.default_rng(42).lognormal(0, 0.5, size=3).round(2)
    /// array([0.93, 0.84, 1.8 ])
    fn lognormal(mean = 0.0, sigma = 1.0) -> LogNormal, Plain;

    /// Draw normals that are known to lie in [low, high].
    ///
    /// The bounds are in the value's own units, not in standard deviations as in SciPy's
    /// `truncnorm`. They may be infinite, or far out in a tail.
    ///
    /// >>> gaussfill.default_rng(42).truncated_normal(10, 2, low=100, size=2).round()
    /// array([100., 100.])
    fn truncated_normal(loc = 0.0, scale = 1.0, low = -1e999, high = 1e999) -> TruncatedNormal, Plain;

    /// Draw exponentials with the mean `scale`.
    ///
    /// >>> gaussfill.default_rng(42).exponential(5.0, size=3).round(2)
    /// array([1.51, 5.96, 2.81])
    fn exponential(scale = 1.0) -> Exponential, Plain;

    /// Draw from the gamma distribution, whose mean is `shape * scale`.
    ///
    /// >>> round(float(gaussfill.default_rng(42).gamma(2.0, 3.0, size=10**5).mean()), 1)
    /// 6.0
    fn gamma(shape, scale = 1.0) -> Gamma, Plain;

    /// Draw from the chi-square distribution with `df` degrees of freedom.
    ///
    /// >>> round(float(gaussfill.default_rng(42).chisquare(3, size=10**5).mean()), 1)
    /// 3.0
    fn chisquare(df) -> ChiSquared, Plain;

    /// Draw from Student's t distribution with `df` degrees of freedom.
    ///
    /// >>> round(float(gaussfill.default_rng(42).standard_t(12, size=10**5).var()), 1)
    /// 1.2
    fn standard_t(df) -> StudentT, Plain;

    impl {
        /// Draw standard normals: one number, an array of shape `size`, or into `out`.
        ///
        /// `dtype` may also be float16, or complex: then the mean of `abs(z)**2` is 1.
        ///
        /// >>> gaussfill.default_rng(42).standard_normal(3).round(2)
        /// array([-0.15, -0.35,  1.18])
        #[pyo3(signature = (size=None, dtype=None, out=None))]
        fn standard_normal<'py>(
            this: &Bound<'py, Self>,
            size: Optional,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            Self::normal(this, Number(0.0), Number(1.0), size, dtype, out)
        }

        /// Draw uniforms in [0, 1): one number, an array of shape `size`, or into `out`.
        ///
        /// >>> gaussfill.default_rng(42).random(3).round(2)
        /// array([0.74, 0.3 , 0.57])
        #[pyo3(signature = (size=None, dtype=None, out=None))]
        fn random<'py>(
            this: &Bound<'py, Self>,
            size: Optional,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            Self::uniform(this, Number(0.0), Number(1.0), size, dtype, out)
        }

        /// Draw exponentials with mean 1. `method` has no effect.
        ///
        /// >>> gaussfill.default_rng(42).standard_exponential(3).round(2)
        /// array([0.3 , 1.19, 0.56])
        #[pyo3(signature = (size=None, dtype=None, method="zig", out=None))]
        fn standard_exponential<'py>(
            this: &Bound<'py, Self>,
            size: Optional,
            dtype: Optional,
            #[expect(unused_variables)] method: &str,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            Self::exponential(this, Number(1.0), size, dtype, out)
        }

        /// Draw from the gamma distribution with scale 1.
        ///
        /// >>> round(float(gaussfill.default_rng(42).standard_gamma(2.0, 10**5).mean()), 1)
        /// 2.0
        #[pyo3(signature = (shape, size=None, dtype=None, out=None))]
        fn standard_gamma<'py>(
            this: &Bound<'py, Self>,
            shape: Argument<'py>,
            size: Optional,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            Self::gamma(this, shape, Number(1.0), size, dtype, out)
        }

        /// Draw normal vectors, in an array of shape `size + (len(mean),)`. `cov` may be singular.
        ///
        /// A `cov` that is asymmetric or indefinite by more than `tol` gives a warning if rounding
        /// to its own dtype explains that, and otherwise ValueError. `check_valid="raise"` makes
        /// the warning an error. "ignore" repairs any matrix, and keeps its variances. `method` has
        /// no effect.
        ///
        /// >>> gaussfill.default_rng(42).multivariate_normal([0, 10], [[1, 1], [1, 1]]).round(2)
        /// array([-0.15,  9.85])
        #[pyo3(signature = (
            mean, cov, size=None, check_valid="warn", tol=1e-8, *, method="svd", dtype=None, out=None
        ))]
        #[expect(clippy::too_many_arguments, reason = "NumPy's signature")]
        fn multivariate_normal<'py>(
            this: &Bound<'py, Self>,
            mean: &Object<'py>,
            cov: &Object<'py>,
            size: Optional,
            check_valid: &str,
            tol: f64,
            method: &str,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            check_choice("check_valid", check_valid, ["warn", "raise", "ignore"])?;
            check_choice("method", method, ["svd", "eigh", "cholesky"])?;
            Multivariate::new(mean, cov, check_valid, tol)?.draw(shared(this)?.get(), size, dtype, out)
        }

        /// Return `n` standard normals for each id, or one without `n`.
        ///
        /// A value depends only on the generator's key, the step, the id, its place in the row and
        /// the dtype. The generator does not move. Ids and steps are integers in [0, 2**64).
        ///
        /// >>> rng = gaussfill.default_rng(42)
        /// >>> kicks = rng.keyed_normal([5, 9, 2], step=100, n=3)
        /// >>> np.array_equal(kicks[1], rng.keyed_normal(9, step=100, n=3))
        /// True
        #[pyo3(signature = (ids, step, n=None, *, dtype=None, out=None))]
        fn keyed_normal<'py>(
            this: &Bound<'py, Self>,
            ids: &Object<'py>,
            step: &Object<'py>,
            n: Optional,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            keyed::draw(shared(this)?.get(), Noise::Normal, [ids, step], n, dtype, out)
        }

        /// Like `keyed_normal`, for uniforms in [0, 1) that are independent of those normals.
        ///
        /// >>> gaussfill.default_rng(42).keyed_uniform([5, 9, 2], step=100).shape
        /// (3,)
        #[pyo3(signature = (ids, step, n=None, *, dtype=None, out=None))]
        fn keyed_uniform<'py>(
            this: &Bound<'py, Self>,
            ids: &Object<'py>,
            step: &Object<'py>,
            n: Optional,
            dtype: Optional,
            out: Optional<'_, 'py>,
        ) -> PyResult<Object<'py>> {
            keyed::draw(shared(this)?.get(), Noise::Uniform, [ids, step], n, dtype, out)
        }

        /// Add normal noise with standard deviation `scale` to an array, in place.
        ///
        /// The masked elements of a masked array are left alone.
        ///
        /// >>> signal = np.array([10.0, 20.0])
        /// >>> gaussfill.default_rng(42).add_normal(signal, 0.1)
        /// >>> signal.round(2)
        /// array([ 9.98, 19.96])
        #[pyo3(signature = (array, scale=Number(1.0)), text_signature = "($self, array, scale=1.0)")]
        fn add_normal<'py>(
            this: &Bound<'py, Self>,
            array: &Object<'py>,
            mut scale: Argument<'py>,
        ) -> PyResult<()> {
            let (py, rng) = (this.py(), shared(this)?);
            let request = Request::new(None, None, Some(array), Kinds::All)?;
            if let Argument::Other(scale) = &mut scale
                && !scale.is_exact_instance_of::<numpy::PyUntypedArray>()
            {
                *scale = helper(py, "unmasked_scale", (array, &*scale))?;
            }
            let add = if request.dtype.is_single() { add::<f32> } else { add::<f64> };
            add(py, rng.get(), scale, request).map(drop)
        }

        /// Move to the normal with this index. float64 and float32 each have their own sequence.
        ///
        /// It takes about a microsecond at most, however far the index is.
        ///
        /// >>> rng = gaussfill.default_rng(42)
        /// >>> rng.seek_normal(2)
        /// >>> round(rng.normal(), 2)
        /// 1.18
        #[pyo3(signature = (index, dtype=None))]
        fn seek_normal(this: &Bound<'_, Self>, index: &Object, dtype: Optional) -> PyResult<()> {
            let seek = by_dtype::<fn(&mut Generator, u64)>(dtype, [Generator::seek_normal::<f64>, Generator::seek_normal::<f32>])?;
            let index = word(index)?;
            Ok(shared(this)?.get().without_words(|rng| seek(rng, index)))
        }

        /// Move to the uniform with this index. float64 and float32 each have their own sequence.
        ///
        /// >>> rng = gaussfill.default_rng(42)
        /// >>> rng.seek_uniform(2)
        /// >>> round(rng.random(), 2)
        /// 0.57
        #[pyo3(signature = (index, dtype=None))]
        fn seek_uniform(this: &Bound<'_, Self>, index: &Object, dtype: Optional) -> PyResult<()> {
            let seek = by_dtype::<fn(&mut Generator, u64)>(dtype, [Generator::seek_uniform::<f64>, Generator::seek_uniform::<f32>])?;
            let index = word(index)?;
            shared(this)?.get().with_all(this.py(), |rng| seek(rng, index))
        }

        /// Return the index of the next normal.
        ///
        /// >>> rng = gaussfill.default_rng(42)
        /// >>> z = rng.standard_normal(5)
        /// >>> rng.normal_position(), rng.normal_position(np.float32)
        /// (5, 0)
        #[pyo3(signature = (dtype=None))]
        fn normal_position(this: &Bound<'_, Self>, dtype: Optional) -> PyResult<u64> {
            let read = by_dtype::<fn(&Generator) -> u64>(dtype, [Generator::normal_position::<f64>, Generator::normal_position::<f32>])?;
            Ok(shared(this)?.get().without_words(|rng| read(rng)))
        }

        /// Return the index of the next uniform. NumPy's own methods read these sequences too.
        ///
        /// >>> rng = gaussfill.default_rng(42)
        /// >>> u = rng.random(5)
        /// >>> rng.uniform_position()
        /// 5
        #[pyo3(signature = (dtype=None))]
        fn uniform_position(this: &Bound<'_, Self>, dtype: Optional) -> PyResult<u64> {
            let read = by_dtype::<fn(&Generator) -> u64>(dtype, [Generator::uniform_position::<f64>, Generator::uniform_position::<f32>])?;
            shared(this)?.get().with_all(this.py(), |rng| read(rng))
        }
    }
}

/// The first for float64, which is the default, and the second for float32.
fn by_dtype<T: Copy>(dtype: Optional, choices: [T; 2]) -> PyResult<T> {
    let dtype = dtype.map(|name| Dtype::named(name, Kinds::Plain)).transpose()?;
    Ok(choices[usize::from(dtype == Some(Dtype::Float32))])
}
