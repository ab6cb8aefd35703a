//! Eight values at once, in the `wide` crate's vectors.

use crate::float::Float;
use crate::generator::Generator;

/// `wide::f64x8` or `wide::f32x8`. It is sealed.
#[expect(private_bounds, reason = "the seal")]
pub trait Wide: Sealed + From<[Self::Lane; 8]> {
    /// The type of one lane.
    type Lane: Float;
}

trait Sealed {}
impl Sealed for wide::f64x8 {}
impl Sealed for wide::f32x8 {}

impl Wide for wide::f64x8 {
    type Lane = f64;
}

impl Wide for wide::f32x8 {
    type Lane = f32;
}

impl Generator {
    /// The next eight standard normals, as one vector.
    ///
    /// ```
    /// use wide::f64x8;
    ///
    /// let mut rng = gaussfill::Generator::new(42);
    /// let mut paths = f64x8::ZERO;
    /// for _ in 0..252 {
    ///     paths += rng.normal_wide::<f64x8>() * 0.01;
    /// }
    /// ```
    #[inline]
    pub fn normal_wide<V: Wide>(&mut self) -> V {
        self.normal_array().into()
    }

    /// The next eight uniforms in [0, 1), as one vector.
    #[inline]
    pub fn uniform_wide<V: Wide>(&mut self) -> V {
        let mut lanes = [Default::default(); 8];
        self.fill_uniform(&mut lanes);
        lanes.into()
    }
}
