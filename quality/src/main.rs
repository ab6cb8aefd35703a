use clap::Parser;
use gaussfill::Float;
use gaussfill_quality::statistics::{accepts, two_sided};
use gaussfill_quality::{accuracy, battery, family, tails};
use std::any::type_name;
use std::io::{BufWriter, stdout};

/// The long runs of docs/quality.md.
#[derive(Parser)]
enum Command {
    /// The worst errors of the radius, the direction, the normals and exp
    Accuracy {
        #[arg(default_value_t = 1e8)]
        samples: f64,
    },
    /// The worst errors of inverse_cdf, on every f32 and on samples of f64
    Quantiles {
        #[arg(default_value_t = 1e7)]
        samples: f64,
    },
    /// The fit of the exponential, gamma, chi-square, t and truncated normal draws
    Family {
        #[arg(default_value_t = 1e8)]
        draws: f64,
        #[arg(default_value_t = 1)]
        seed: u64,
    },
    /// Counts of very large and very small values, and a chi-square on fine bins
    Tails {
        #[arg(default_value_t = 1e11)]
        draws: f64,
        #[arg(default_value_t = 1)]
        seed: u64,
    },
    /// Endless uniform bits on standard output, for a test battery
    Bits { feed: battery::Feed, seed: u64 },
}

fn main() {
    match Command::parse() {
        Command::Accuracy { samples } => {
            let samples = samples as usize;
            for (float, errors) in
                [("f64", accuracy::of_double(samples)), ("f32", accuracy::of_single(samples, 1))]
            {
                println!("{float}: {errors:.3?}, bound {:.3}", errors.bound());
            }
        }
        Command::Quantiles { samples } => {
            println!("f64: {:.3} ULP", accuracy::of_double_quantiles(samples as usize));
            println!("f32: {:.3} ULP", accuracy::of_single_quantiles(1));
        }
        Command::Tails { draws, seed } => {
            print_tails::<f64>(draws as u64, seed);
            print_tails::<f32>(draws as u64, seed);
        }
        Command::Family { draws, seed } => {
            print_family::<f64>(draws as usize, seed);
            print_family::<f32>(draws as usize, seed);
        }
        Command::Bits { feed, seed } => {
            // It ends when the battery closes the pipe.
            _ = battery::write(feed, seed, &mut BufWriter::with_capacity(1 << 16, stdout().lock()));
        }
    }
}

fn print_tails<F: Float>(draws: u64, seed: u64) {
    let (float, census) = (type_name::<F>(), tails::Census::of::<F>(seed, draws));
    for row in census.counts() {
        let (name, p) = (&row.name, row.p_value());
        println!("{float} {name:12} found {:7} expected {:9.1} p {p:.3}", row.found, row.expected);
    }
    let score = census.fine_score();
    println!("{float} fine chi-square: {score:.2} standard deviations, p {:.3}", two_sided(score));
}

fn print_family<F: Float>(draws: usize, seed: u64) {
    let (float, results) = (type_name::<F>(), family::p_values::<F>(draws, seed));
    for (law, p_values) in &results {
        let least = p_values.iter().copied().fold(1.0, f64::min);
        println!("{float} {law:?}: the least of {} p-values is {least:.1e}", p_values.len());
    }
    let is_accepted = accepts(results.into_iter().flat_map(|(_, p_values)| p_values));
    println!("{float}: {}", if is_accepted { "accepted" } else { "REJECTED" });
}
