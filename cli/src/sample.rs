//! `gaussfill sample`.

use crate::options::{Format, Sample};
use crate::output::{Output, extension};
use crate::progress::Progress;
use crate::samples::{Samples, Value};
use anyhow::{Result, anyhow};
use clap::ValueEnum;
use std::io::{self, BufWriter, Write};

/// Large enough for the library to share each fill between threads.
const TILE_BYTES: usize = 16 << 20;

pub fn run<F: Value>(options: &Sample) -> Result<()> {
    let format = match (options.format, options.output.as_deref().and_then(extension)) {
        (Some(format), _) => format,
        (None, None) => Format::Text,
        (None, Some(extension)) => Format::from_str(&extension, false).map_err(|_| {
            anyhow!("the extension .{extension} names no format: add --format text, raw or npy")
        })?,
    };
    let output = Output::open(options.output.as_deref())?;
    if format != Format::Text {
        output.refuse_terminal()?;
    }
    let samples = Samples::<F>::new(&options.sampling)?;
    // A bar would garble values that go to the same terminal.
    let progress = (!output.is_terminal()).then(|| Progress::new(samples.count));
    output.write(|out| write(samples, format, progress, BufWriter::with_capacity(1 << 16, out)))
}

fn write<F: Value>(
    mut samples: Samples<F>,
    format: Format,
    progress: Option<Progress>,
    mut out: impl Write,
) -> io::Result<()> {
    if format == Format::Npy {
        out.write_all(&npy_header(size_of::<F>(), samples.count))?;
    }
    let tile_len = samples.count.clamp(1, (TILE_BYTES / size_of::<F>()) as u64);
    let (mut buffer, mut digits) = (vec![F::default(); tile_len as usize], zmij::Buffer::new());
    for offset in (0..samples.count).step_by(buffer.len()) {
        let tile = &mut buffer[..tile_len.min(samples.count - offset) as usize];
        samples.normal.fill(&mut samples.rng, tile);
        if format == Format::Text {
            for &value in &*tile {
                out.write_all(digits.format(value).as_bytes())?;
                out.write_all(b"\n")?;
            }
        } else {
            tile.iter_mut().for_each(|value| *value = value.to_little_endian());
            out.write_all(bytemuck::cast_slice(tile))?;
        }
        progress.iter().for_each(|progress| progress.advance(tile.len() as u64));
    }
    out.flush()
}

/// Version 1.0 of NumPy's format, padded to 128 bytes.
fn npy_header(item_size: usize, count: u64) -> Vec<u8> {
    let fields =
        format!("{{'descr': '<f{item_size}', 'fortran_order': False, 'shape': ({count},)}}");
    let text = format!("{fields:117}\n");
    [b"\x93NUMPY\x01\x00", &(text.len() as u16).to_le_bytes()[..], text.as_bytes()].concat()
}
