use clap::Parser;
use gaussfill_quality::{accuracy, battery, tails};
use std::io::{BufWriter, stdout};

/// The long runs of docs/quality.md.
#[derive(Parser)]
enum Command {
    /// The worst errors of the radius, the direction, the normals and exp
    Accuracy {
        #[arg(default_value_t = 1e8)]
        samples: f64,
    },
    /// Counts of very large and very small values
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
        Command::Tails { draws, seed } => {
            for (float, count) in
                [("f64", tails::count::<f64> as fn(_, _) -> _), ("f32", tails::count::<f32>)]
            {
                for row in count(seed, draws as u64) {
                    let (name, p) = (&row.name, row.p_value());
                    println!(
                        "{float} {name:12} found {:7} expected {:9.1} p {p:.3}",
                        row.found, row.expected
                    );
                }
            }
        }
        Command::Bits { feed, seed } => {
            // It ends when the battery closes the pipe.
            _ = battery::write(feed, seed, &mut BufWriter::with_capacity(1 << 16, stdout().lock()));
        }
    }
}
