//! Saving and restoring a generator. `docs/stream.md` defines the format.

use super::Generator;
use crate::check::check_len;
use crate::error::Error;
use crate::kernel::bits::threefry::threefry;

const MAGIC: &[u8; 7] = b"gaussfl";
const VERSION: u8 = 1;

impl Generator {
    /// The length of a checkpoint, in bytes.
    pub const CHECKPOINT_LEN: usize = 80;

    /// A checkpoint: the key and the four positions. It is the same on every platform, and every
    /// later version reads it.
    ///
    /// ```
    /// use gaussfill::Generator;
    ///
    /// let mut rng = Generator::new(42);
    /// let _: f64 = rng.normal();
    /// let mut restored = Generator::from_bytes(&rng.to_bytes())?;
    /// assert_eq!(restored.normal::<f64>(), rng.normal());
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    pub fn to_bytes(&self) -> [u8; Self::CHECKPOINT_LEN] {
        let (key, positions) = (self.key(), self.positions());
        let checksum = threefry(&key, positions)[0];
        let mut bytes = [0; _];
        bytes[..MAGIC.len()].copy_from_slice(MAGIC);
        bytes[MAGIC.len()] = VERSION;
        let words = key.into_iter().chain(positions).chain([checksum]);
        for (cell, word) in bytes.as_chunks_mut().0[1..].iter_mut().zip(words) {
            *cell = word.to_le_bytes();
        }
        bytes
    }

    /// Restores a checkpoint, with the default backend and threads.
    ///
    /// # Errors
    /// If the bytes are cut short, damaged, or from a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match bytes.strip_prefix(MAGIC) {
            Some(&[VERSION, ..]) => check_len("the checkpoint", bytes.len(), Self::CHECKPOINT_LEN)?,
            Some(&[version, ..]) if version > VERSION => {
                return Err(Error::CheckpointVersion(version));
            }
            _ => return Err(Error::NotACheckpoint),
        }
        let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let mut rng = Self::from_key([1, 2, 3, 4].map(word));
        rng.seek_normal::<f64>(word(5));
        rng.seek_normal::<f32>(word(6));
        rng.seek_uniform::<f64>(word(7));
        rng.seek_uniform::<f32>(word(8));
        if rng.to_bytes() == bytes { Ok(rng) } else { Err(Error::DamagedCheckpoint) }
    }
}
