//! `gaussfill plot`.

mod panels;

use crate::options::Plot;
use crate::output::{Output, extension};
use crate::samples::{Samples, Value};
use crate::summary::REACH;
use anyhow::{Result, anyhow, bail, ensure};
use panels::Figure;
use plotters::prelude::*;

const SIZE: (u32, u32) = (1200, 800);
/// A PNG is drawn larger, since its lines are not smoothed.
const PNG_ZOOM: u32 = 2;
/// More points than this would only blot the scatter plots.
const MOST_POINTS: u64 = 4000;

pub fn run<F: Value>(options: &Plot) -> Result<()> {
    let render = match extension(&options.output).as_deref() {
        Some("svg") => svg,
        Some("png") => png,
        _ => bail!("the picture's name must end in .svg or .png, but is {:?}", options.output),
    };
    let fewest = 2 * F::RUN;
    ensure!(
        options.sampling.count >= fewest,
        "a plot needs at least {fewest} values, to hold cosines and sines"
    );
    let output = Output::open(Some(&options.output))?;
    let figure = measure(&Samples::<F>::new(&options.sampling)?)?;

    plotters::style::register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| anyhow!("the built-in font is damaged"))?;
    let picture = render(&figure)?;
    output.write(|out| out.write_all(&picture))
}

fn measure<F: Value>(samples: &Samples<F>) -> Result<Figure> {
    let axis = crate::summary::Summary::new(samples.normal);
    ensure!(
        axis.edge(1) > axis.edge(0)
            && axis.expected_std_dev > 1e-100
            && axis.edge(REACH).abs() < 1e100,
        "a plot needs a standard deviation between 1e-100 and 1e98 that shows beside the mean"
    );
    let (halves, _) = samples.summarise(|halves: &mut [_; 2], first, tile| {
        let mut values = [(); 2].map(|()| Vec::with_capacity(tile.len()));
        for (offset, &value) in (0..).zip(tile) {
            values[(first.wrapping_add(offset) / F::RUN % 2) as usize].push(value);
        }
        halves.iter_mut().zip(values).for_each(|(summary, values)| summary.add(&values));
    });
    let points = MOST_POINTS.min(halves[0].count) as usize;
    Ok(Figure {
        title: format!("Box–Muller: {} {} values of seed {}", samples.count, F::NAME, samples.seed),
        pairs: F::reference_pairs(samples.rng.key(), samples.index(0)).take(points).collect(),
        halves,
    })
}

fn svg(figure: &Figure) -> Result<Vec<u8>> {
    let mut text = String::new();
    figure.draw(SVGBackend::with_string(&mut text, SIZE).into_drawing_area(), 1)?;
    Ok(text.into_bytes())
}

fn png(figure: &Figure) -> Result<Vec<u8>> {
    let (width, height) = (SIZE.0 * PNG_ZOOM, SIZE.1 * PNG_ZOOM);
    let (mut pixels, mut file) = (vec![0; (3 * width * height) as usize], Vec::new());
    figure.draw(
        BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(),
        PNG_ZOOM,
    )?;
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
