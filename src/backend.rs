//! The choice of instruction set.

use core::fmt;
use fearless_simd::{Level, Simd, dispatch};

/// An instruction set that this processor and this build can run. All give the same bits.
///
/// The names are `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` and `scalar`. A build for
/// a higher baseline, such as `target-cpu=native`, has none below that baseline. A WebAssembly build
/// with `+relaxed-simd` has `scalar`, and `simd128` too if the host fuses multiply-adds.
///
/// ```
/// use gaussfill::{Backend, Generator};
///
/// let mut rng = Generator::new(42);
/// let expected: f64 = rng.clone().normal();
/// rng.set_backend(Backend::available().last().unwrap());
/// assert_eq!(rng.normal::<f64>(), expected);
/// assert_eq!(rng.backend().name().parse(), Ok(rng.backend()));
/// ```
#[derive(Clone, Copy)]
pub struct Backend(Level);

impl Backend {
    /// The fastest one, which is the default.
    #[inline]
    pub fn best() -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        #[cfg(target_feature = "relaxed-simd")]
        if !fuses_relaxed_multiply_add(level) {
            return Self(Level::fallback());
        }
        Self(level)
    }

    /// All of them, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::successors(Some(Self::best()), |backend| backend.next_lower())
    }

    /// The name of the code that really runs.
    pub fn name(self) -> &'static str {
        match self.running() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }

    #[inline]
    pub(crate) fn level(self) -> Level {
        self.0
    }

    /// Dispatch raises a level to the build's baseline, so ask from inside it.
    fn running(self) -> Level {
        dispatch!(self.0, simd => simd.level())
    }

    fn next_lower(self) -> Option<Self> {
        let lower = match self.running() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level @ Level::Avx512(_) => level.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level @ Level::Avx2(_) => level.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level @ Level::Sse4_2(_) => level.as_sse2().map(Level::Sse2),
            #[cfg(target_feature = "relaxed-simd")]
            Level::WasmSimd128(_) => Some(Level::fallback()),
            _ => None,
        };
        lower.map(Self).filter(|&lower| lower != self)
    }
}

/// WebAssembly lets a host round this operation once or twice. Its specification makes that one
/// global choice, for both float types, so one trial settles it.
#[cfg(target_feature = "relaxed-simd")]
#[inline]
fn fuses_relaxed_multiply_add(level: Level) -> bool {
    use fearless_simd::{f64x2, prelude::*};

    dispatch!(level, simd => {
        let x = f64x2::splat(simd, core::hint::black_box(1.0 + f64::EPSILON));
        x.mul_add(x, -1.0 - 2.0 * f64::EPSILON)[0] != 0.0
    })
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
