//! `rand_distr` on xoshiro256++, at its best.

use gaussfill::Float;
use rand::distr::{Distribution, StandardUniform};
use rand::{Rng, RngExt, SeedableRng, TryRng};
use rand_distr::{Exp1, Open01, StandardNormal, num_traits};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::{convert::Infallible, marker::PhantomData};

pub trait Sampler<F>: Distribution<F> + Copy + 'static {}
impl<F, D: Distribution<F> + Copy + 'static> Sampler<F> for D {}

pub trait Real: Float + num_traits::Float + num_traits::FloatConst {
    fn of(value: f64) -> Self {
        Self::rounded_from(value)
    }
    fn ziggurat(rng: &mut impl Rng) -> Self;
    fn unit(rng: &mut impl Rng) -> Self;
    fn exponential(rate: Self) -> impl Sampler<Self>;
    fn gamma(shape: Self, scale: Self) -> impl Sampler<Self>;
    fn student_t(degrees: Self) -> impl Sampler<Self>;
}

impl<F: Float + num_traits::Float + num_traits::FloatConst> Real for F
where
    StandardNormal: Distribution<F>,
    StandardUniform: Distribution<F>,
    Exp1: Distribution<F>,
    Open01: Distribution<F>,
{
    #[inline(always)]
    fn ziggurat(rng: &mut impl Rng) -> Self {
        rng.sample(StandardNormal)
    }
    #[inline(always)]
    fn unit(rng: &mut impl Rng) -> Self {
        rng.random()
    }
    fn exponential(rate: Self) -> impl Sampler<Self> {
        rand_distr::Exp::new(rate).unwrap()
    }
    #[inline(always)]
    fn gamma(shape: Self, scale: Self) -> impl Sampler<Self> {
        rand_distr::Gamma::new(shape, scale).unwrap()
    }
    fn student_t(degrees: Self) -> impl Sampler<Self> {
        rand_distr::StudentT::new(degrees).unwrap()
    }
}

/// xoshiro256++ as a type of its own for each use.
///
/// The compiler inlines the ziggurat only where it has one caller, and it is 70% slower otherwise.
#[derive(Clone)]
pub struct Xoshiro<Tag, const LINE: u32>(Xoshiro256PlusPlus, PhantomData<Tag>);

macro_rules! xoshiro {
    ($tag:ty) => {
        $crate::baseline::Xoshiro::<$tag, { line!() }>::new(1)
    };
}
pub(crate) use xoshiro;

impl<Tag, const LINE: u32> Xoshiro<Tag, LINE> {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed), PhantomData)
    }
}

impl<Tag, const LINE: u32> TryRng for Xoshiro<Tag, LINE> {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }
    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }
    #[inline(always)]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

#[inline(always)]
pub fn ziggurat_fill<F: Real>(rng: &mut impl Rng, out: &mut [F]) {
    for cell in out {
        *cell = F::ziggurat(rng);
    }
}

#[inline(always)]
pub fn textbook<F: Real>(u1: F, u2: F) -> (F, F) {
    let (radius, (sin, cos)) = ((F::of(-2.0) * u1.ln()).sqrt(), (F::TAU() * u2).sin_cos());
    (radius * cos, radius * sin)
}
