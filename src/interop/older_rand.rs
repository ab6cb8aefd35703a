//! rand 0.8 and 0.9, with the values that rand 0.10 gets.

use crate::generator::Generator;
use rand_core::{Rng, SeedableRng};

/// Implements one release's traits, with any methods that only it has.
macro_rules! implement {
    ($release:ident $(, $more:item)?) => {
        impl $release::RngCore for Generator {
            #[inline]
            fn next_u32(&mut self) -> u32 {
                Rng::next_u32(self)
            }

            #[inline]
            fn next_u64(&mut self) -> u64 {
                Rng::next_u64(self)
            }

            #[inline]
            fn fill_bytes(&mut self, bytes: &mut [u8]) {
                Rng::fill_bytes(self, bytes);
            }

            $($more)?
        }

        impl $release::SeedableRng for Generator {
            type Seed = [u8; 32];

            #[inline]
            fn from_seed(seed: [u8; 32]) -> Self {
                SeedableRng::from_seed(seed)
            }

            #[inline]
            fn seed_from_u64(seed: u64) -> Self {
                Self::new(seed)
            }
        }
    };
}

#[cfg(feature = "rand_08")]
implement!(
    rand_core_06,
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        Rng::fill_bytes(self, bytes);
        Ok(())
    }
);

#[cfg(feature = "rand_09")]
implement!(rand_core_09);
