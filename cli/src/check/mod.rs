//! `gaussfill check`.

mod report;
mod throughput;

use crate::options::Check;
use crate::output::Output;
use crate::samples::{Samples, Value};
use anyhow::{Result, ensure};
use report::Report;
use std::time::Instant;

/// Values compared with the reference at each end of the run: the reference is slow.
const COMPARED: u64 = 1 << 16;

pub fn run<F: Value>(options: &Check) -> Result<()> {
    ensure!(options.sampling.count > 0, "there is nothing to check in 0 values");
    let output = Output::open(options.output.as_deref())?;
    let samples = Samples::<F>::new(&options.sampling)?;

    let clock = Instant::now();
    let ([summary], threads) = samples.summarise(|[summary], _, tile| summary.add(tile));
    let head = COMPARED.min(samples.count);
    let tail = COMPARED.min(samples.count - head);
    let difference =
        [(0, head), (samples.count - tail, tail)].into_iter().find_map(|(offset, len)| {
            let mut found = vec![F::default(); len as usize];
            samples.normal.fill(&mut samples.generator_at(offset), &mut found);
            first_difference(&samples, offset, &found)
        });

    let report = Report {
        backend: samples.rng.backend().name(),
        dtype: F::NAME,
        seed: samples.seed,
        stream: options.sampling.stream,
        skip: options.sampling.skip,
        count: samples.count,
        threads,
        seconds: clock.elapsed().as_secs_f64(),
        values_per_second_per_thread: throughput::values_per_second(&samples),
        histogram: report::histogram(&summary),
        statistics: report::statistics(&summary),
        reference_compared: head + tail,
        reference_agrees: difference.is_none(),
    };
    let text = if options.json {
        serde_json::to_string_pretty(&report)? + "\n"
    } else {
        report.to_string()
    };
    let written = output.write(|out| out.write_all(text.as_bytes()));
    ensure!(
        difference.is_none(),
        "the {} backend differs from the scalar reference at index {}",
        report.backend,
        difference.unwrap_or_default()
    );
    written
}

/// The index of the first value that is not what the scalar reference gives.
fn first_difference<F: Value>(samples: &Samples<F>, offset: u64, found: &[F]) -> Option<u64> {
    let (mean, std_dev) = (samples.normal.mean(), samples.normal.std_dev());
    let expected =
        F::reference_normals(samples.rng.key(), samples.index(offset)).map(|z| mean + std_dev * z);
    let at = found
        .iter()
        .zip(expected)
        .position(|(a, b)| bytemuck::bytes_of(a) != bytemuck::bytes_of(&b))?;
    Some(samples.index(offset + at as u64))
}

#[test]
fn one_wrong_bit_is_found() {
    let (normal, rng) = (gaussfill::Normal::new(1.0, 2.0).unwrap(), gaussfill::Generator::new(1));
    let (samples, mut found) = (Samples { seed: 1, count: 500, normal, rng }, [0f64; 100]);
    normal.fill(&mut samples.generator_at(400), &mut found);
    assert_eq!(first_difference(&samples, 400, &found), None);
    found[77] = found[77].next_up();
    assert_eq!(first_difference(&samples, 400, &found), Some(477));
}
