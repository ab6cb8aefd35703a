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
    fn reference_inverse_cdf(self) -> Self;
    fn reference_keyed(key: Key, step: u64, id: u64, len: usize) -> [Vec<Self>; 2];
    /// These four give a value for each set of parameters, from the normals' and the words' positions.
    fn reference_exps(start: [u64; 2], rates: &[[Self; 1]]) -> Vec<Self>;
    fn reference_gammas(start: [u64; 2], parameters: &[[Self; 2]]) -> Vec<Self>;
    fn reference_ts(start: [u64; 2], degrees: &[[Self; 1]]) -> Vec<Self>;
    fn reference_truncated(start: [u64; 2], parameters: &[[Self; 4]]) -> Vec<Self>;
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
            fn reference_inverse_cdf(self) -> Self {
                $module::inverse_cdf(self)
            }
            fn reference_keyed(key: Key, step: u64, id: u64, len: usize) -> [Vec<Self>; 2] {
                [
                    $module::keyed_normals(key, step, id).take(len).collect(),
                    $module::keyed_uniforms(key, step, id).take(len).collect(),
                ]
            }
            fn reference_exps([_, start]: [u64; 2], rates: &[[Self; 1]]) -> Vec<Self> {
                let standard = $module::words(KEY, start).map($module::exponential);
                rates.iter().zip(standard).map(|([rate], x)| x * (1.0 / rate)).collect()
            }
            fn reference_gammas(start: [u64; 2], parameters: &[[Self; 2]]) -> Vec<Self> {
                $module::gammas(KEY, start, parameters.iter().copied()).collect()
            }
            fn reference_ts([start, _]: [u64; 2], degrees: &[[Self; 1]]) -> Vec<Self> {
                let mut normals = $module::normals(KEY, start);
                let mut pair = || [(); 2].map(|()| normals.next().unwrap());
                degrees.iter().map(|&[degrees]| $module::student_t(degrees, pair())).collect()
            }
            fn reference_truncated([_, start]: [u64; 2], parameters: &[[Self; 4]]) -> Vec<Self> {
                $module::truncated_normals(KEY, start, parameters.iter().copied()).collect()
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
