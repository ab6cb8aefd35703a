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
    /// Keyed `f64` normals of one step: three for each id in turn.
    Ids,
    /// Keyed `f64` normals of one id: three for each step in turn.
    Steps,
}

/// Writes little-endian words until the reader goes away.
pub fn write(feed: Feed, seed: u64, out: &mut impl Write) -> io::Result<()> {
    let mut generators: Vec<Generator> = match feed {
        Feed::Seeds => (0..INTERLEAVED).map(|i| Generator::new(seed + i)).collect(),
        Feed::Streams => (0..INTERLEAVED).map(|id| Generator::new(seed).stream(id)).collect(),
        _ => vec![Generator::new(seed)],
    };
    let word = |z: f64| (normal_cdf(z) * 2f64.powi(32)) as u32;
    let mut dither = Generator::new(seed).spawned(0);
    for turn in 0.. {
        for rng in &mut generators {
            let mut half = || word(spread(rng.normal(), dither.uniform())) >> 16;
            match feed {
                Feed::F32 => out.write_all(&(half() << 16 | half()).to_le_bytes())?,
                Feed::Words => out.write_all(&rng.next_u64().to_le_bytes())?,
                Feed::Ids | Feed::Steps => {
                    let (step, id) = if matches!(feed, Feed::Ids) { (0, turn) } else { (turn, 0) };
                    let row: [f64; 3] = rng.keyed(step).normals(id);
                    out.write_all(row.map(|z| word(z).to_le_bytes()).as_flattened())?;
                }
                _ => out.write_all(&word(rng.normal()).to_le_bytes())?,
            }
        }
    }
    Ok(())
}

/// A point among the numbers that round to `value`, picked by a uniform.
///
/// Bins of equal chance hold unequal numbers of floats, so without this a long run would fail
/// even perfectly rounded normals.
pub fn spread(value: f32, uniform: f64) -> f64 {
    let [from, to] =
        [value.next_down(), value.next_up()].map(|x| f64::from(x).midpoint(value.into()));
    from + (to - from) * uniform
}
