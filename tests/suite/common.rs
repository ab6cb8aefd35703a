use gaussfill::reference::{Key, double, single};
use gaussfill::{Backend, Float, Generator};

/// A float type with its part of the reference.
pub trait Tested: Float + rand_distr::num_traits::Float {
    const GROUP: usize = 128 / size_of::<Self>();
    const BLOCK: usize = 512 * Self::GROUP;

    fn of(value: f64) -> Self {
        Self::rounded_from(value)
    }
    /// Not `mul_add`, which some C libraries round wrongly.
    fn fma(a: Self, b: Self, c: Self) -> Self;
    fn bits(self) -> u64;
    fn reference_normals(key: Key, start: u64, len: usize) -> Vec<Self>;
    fn reference_uniforms(key: Key, start: u64, len: usize) -> Vec<Self>;
    fn reference_exp(self) -> Self;
    fn reference_box_muller(u1: Self, u2: Self) -> [Self; 2];
}

macro_rules! tested {
    ($float:ty, $module:ident) => {
        impl Tested for $float {
            fn fma(a: Self, b: Self, c: Self) -> Self {
                libm::Libm::<Self>::fma(a, b, c)
            }
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
            fn reference_normals(key: Key, start: u64, len: usize) -> Vec<Self> {
                $module::normals(key, start).take(len).collect()
            }
            fn reference_uniforms(key: Key, start: u64, len: usize) -> Vec<Self> {
                $module::words(key, start).map($module::uniform).take(len).collect()
            }
            fn reference_exp(self) -> Self {
                $module::exp(self)
            }
            fn reference_box_muller(u1: Self, u2: Self) -> [Self; 2] {
                $module::box_muller(u1, u2)
            }
        }
    };
}
tested!(f64, double);
tested!(f32, single);

/// Makes a test of each generic function, for each float type.
macro_rules! for_both_floats {
    ($($name:ident),* $(,)?) => {
        mod in_f64 { $(#[test] fn $name() { super::$name::<f64>() })* }
        mod in_f32 { $(#[test] fn $name() { super::$name::<f32>() })* }
    };
}

pub const SEED: u64 = 42;
pub const KEY: Key = [SEED, 0, 0, 0];

/// The generator of `SEED`, once for each backend.
pub fn generators() -> impl Iterator<Item = Generator> {
    Backend::available().map(|backend| {
        let mut rng = Generator::new(SEED);
        rng.set_backend(backend);
        rng
    })
}

pub fn filled<F: Tested>(len: usize, fill: impl FnOnce(&mut [F])) -> Vec<F> {
    let mut out = vec![F::nan(); len];
    fill(&mut out);
    out
}

pub fn floats<F: Tested>(values: &[f64]) -> Vec<F> {
    values.iter().map(|&value| F::of(value)).collect()
}

#[track_caller]
pub fn assert_same<F: Tested>(found: &[F], expected: &[F]) {
    assert_eq!(found.len(), expected.len());
    if let Some(i) = (0..found.len()).find(|&i| found[i].bits() != expected[i].bits()) {
        panic!("at {i} of {}: found {:?}, expected {:?}", found.len(), found[i], expected[i]);
    }
}
