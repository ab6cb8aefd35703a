//! Uniform 32-bit words for a battery such as TestU01.

use crate::statistics::normal_cdf;
use gaussfill::Generator;
use rand_core::Rng;
use std::io::{self, Write};

const INTERLEAVED: u64 = 256;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Feed {
    /// The raw 64-bit words, low half first.
    Words,
    /// `f64` normals, through the normal distribution function.
    F64,
    /// `f32` normals. One has too few bits for a word, so two give 16 bits each.
    F32,
    /// `f64` normals from 256 consecutive seeds in turn.
    Seeds,
    /// `f64` normals from 256 sibling streams in turn.
    Streams,
}

/// Writes little-endian words until the reader goes away.
pub fn write(feed: Feed, seed: u64, out: &mut impl Write) -> io::Result<()> {
    let mut generators: Vec<Generator> = match feed {
        Feed::Seeds => (0..INTERLEAVED).map(|i| Generator::new(seed + i)).collect(),
        Feed::Streams => (0..INTERLEAVED).map(|id| Generator::new(seed).stream(id)).collect(),
        _ => vec![Generator::new(seed)],
    };
    let word = |z: f64| (normal_cdf(z) * 2f64.powi(32)) as u32;
    loop {
        for rng in &mut generators {
            let mut half = || word(rng.normal::<f32>().into()) >> 16;
            match feed {
                Feed::F32 => out.write_all(&(half() << 16 | half()).to_le_bytes())?,
                Feed::Words => out.write_all(&rng.next_u64().to_le_bytes())?,
                _ => out.write_all(&word(rng.normal()).to_le_bytes())?,
            }
        }
    }
}
