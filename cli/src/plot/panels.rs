//! The picture's five panels.

use crate::samples::Pair;
use crate::summary::{BINS_PER_SIGMA, Summary};
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use std::f64::consts::TAU;
use std::ops::Range;

const COLOURS: [RGBColor; 2] = [RGBColor(66, 133, 200), RGBColor(232, 140, 50)];
const HALVES: [&str; 2] = ["cosine", "sine"];
/// The histograms' 100 bins.
const BINS: Range<i32> = -5 * BINS_PER_SIGMA..5 * BINS_PER_SIGMA;

type Drawn<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Chart<'a, B, Y> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, Y>>;

pub struct Figure {
    pub title: String,
    pub pairs: Vec<Pair>,
    /// The cosine outputs and the sine outputs.
    pub halves: [Summary; 2],
}

struct Panel<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    zoom: u32,
}

impl Figure {
    pub fn draw<B: DrawingBackend>(&self, page: DrawingArea<B, Shift>, zoom: u32) -> Drawn<B> {
        page.fill(&WHITE)?;
        let body = page.margin(8 * zoom, 0, 0, 0).titled(&self.title, font(22, zoom))?;
        let (top, bottom) = body.split_vertically(50.percent_height());
        let panels = |area: DrawingArea<B, Shift>, columns| -> Vec<_> {
            area.split_evenly((1, columns)).into_iter().map(|area| Panel { area, zoom }).collect()
        };
        let (top, bottom) = (panels(top, 3), panels(bottom, 2));

        let (axis, pairs) = (&self.halves[0], self.pairs.len());
        let title = format!("The uniforms of the first {pairs} pairs");
        self.scatter(&top[0], &title, ["u1", "u2"], 0.0..1.0, |pair| pair.uniforms)?;
        let scaled = |z| axis.expected_mean + axis.expected_std_dev * z;
        let point = |pair: &Pair| (scaled(pair.normals.0), scaled(pair.normals.1));
        self.scatter(
            &top[1],
            "The points that they map to",
            HALVES,
            scaled(-4.5)..scaled(4.5),
            point,
        )?;
        self.tails(&top[2])?;
        (0..2).try_for_each(|half| self.histogram(&bottom[half], half))?;
        page.present()
    }

    /// A pair has the same colour in both scatter plots: its hue is u2, and it darkens as u1 falls.
    fn scatter<B: DrawingBackend>(
        &self,
        panel: &Panel<B>,
        title: &str,
        labels: [&str; 2],
        range: Range<f64>,
        point: impl Fn(&Pair) -> (f64, f64),
    ) -> Drawn<B> {
        let dot = |pair: &Pair| {
            let colour = HSLColor(pair.uniforms.1, 0.8, 0.25 + 0.4 * pair.uniforms.0);
            Circle::new(point(pair), panel.zoom + 1, colour.mix(0.7).filled())
        };
        let inside =
            |pair: &&Pair| range.contains(&point(pair).0) && range.contains(&point(pair).1);
        panel
            .chart(title, labels, range.clone(), range.clone())?
            .draw_series(self.pairs.iter().filter(inside).map(dot))?;
        Ok(())
    }

    fn histogram<B: DrawingBackend>(&self, panel: &Panel<B>, half: usize) -> Drawn<B> {
        let (summary, moments) = (&self.halves[half], self.halves[half].moments());
        let [mean, variance, kurtosis] =
            [moments.mean, moments.variance, moments.kurtosis].map(|x| short(x, 4));
        let title =
            format!("{}: mean {mean}, variance {variance}, kurtosis {kurtosis}", HALVES[half]);
        let height = |bin| found_density(summary, bin..bin + 1);
        let top = 1.08 * BINS.map(height).fold(exact_density(summary, 0).1, f64::max);
        let mut chart = panel.chart(
            &title,
            ["value", "density"],
            summary.edge(BINS.start)..summary.edge(BINS.end),
            0.0..top,
        )?;
        let bar = |bin| [(summary.edge(bin), 0.0), (summary.edge(bin + 1), height(bin))];
        chart.draw_series(
            BINS.map(|bin| Rectangle::new(bar(bin), COLOURS[half].mix(0.75).filled())),
        )?;
        let curve = (BINS.start..=BINS.end).map(|bin| exact_density(summary, bin));
        chart.draw_series(LineSeries::new(curve, BLACK.stroke_width(panel.zoom)))?;
        Ok(())
    }

    fn tails<B: DrawingBackend>(&self, panel: &Panel<B>) -> Drawn<B> {
        const WIDTH: i32 = 2;
        let axis = &self.halves[0];
        let (reach, peak) = (7 * BINS_PER_SIGMA, exact_density(axis, 0).1);
        // A little under the density of one value in a bin.
        let floor = peak / (axis.count as f64 * 0.3);
        let range = axis.edge(-reach)..axis.edge(reach);
        let title = "The tails, on a log scale";
        let mut chart =
            panel.chart(title, ["value", "density"], range, (floor..2.0 * peak).log_scale())?;
        for (summary, colour) in self.halves.iter().zip(COLOURS) {
            let starts = (-reach..reach).step_by(WIDTH as usize);
            let points = starts.map(|bin| {
                (summary.edge(bin + WIDTH / 2), found_density(summary, bin..bin + WIDTH))
            });
            let dot = |point| Circle::new(point, 3 * panel.zoom, colour.mix(0.75).filled());
            chart.draw_series(points.filter(|point| point.1 > 0.0).map(dot))?;
        }
        let curve =
            (-reach..=reach).map(|bin| exact_density(axis, bin)).filter(|point| point.1 >= floor);
        chart.draw_series(LineSeries::new(curve, BLACK.stroke_width(panel.zoom)))?;
        Ok(())
    }
}

impl<B: DrawingBackend> Panel<B> {
    fn chart<Y>(
        &self,
        title: &str,
        labels: [&str; 2],
        x: Range<f64>,
        y: Y,
    ) -> Drawn<B, Chart<'_, B, Y::CoordDescType>>
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut chart = ChartBuilder::on(&self.area)
            .caption(title, font(17, self.zoom))
            .margin(12 * self.zoom)
            .x_label_area_size(38 * self.zoom)
            .y_label_area_size(56 * self.zoom)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(7)
            .y_labels(8)
            .x_label_formatter(&|&x| short(x, 9))
            .y_label_formatter(&|&y| short(y, 9))
            .x_desc(labels[0])
            .y_desc(labels[1])
            .label_style(font(14, self.zoom))
            .draw()?;
        Ok(chart)
    }
}

fn font(size: u32, zoom: u32) -> (&'static str, u32) {
    ("sans-serif", size * zoom)
}

/// To at most this many significant digits.
fn short(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded == 0.0 || (1e-3..1e7).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}

fn found_density(summary: &Summary, bins: Range<i32>) -> f64 {
    let width = summary.expected_std_dev * bins.len() as f64 / f64::from(BINS_PER_SIGMA);
    summary.found(bins) as f64 / summary.count as f64 / width
}

/// The point of the normal density at the start of a bin.
fn exact_density(summary: &Summary, bin: i32) -> (f64, f64) {
    let z = f64::from(bin) / f64::from(BINS_PER_SIGMA);
    (summary.edge(bin), (-z * z / 2.0).exp() / TAU.sqrt() / summary.expected_std_dev)
}
