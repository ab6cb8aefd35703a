//! The command line.

use clap::{Args, Parser, ValueEnum};
use gaussfill::Backend;
use std::path::PathBuf;

/// Write normal samples, and see that they are normal
#[derive(Parser)]
#[command(name = "gaussfill", version)]
pub enum Command {
    /// Write samples as text, raw little-endian or .npy
    Sample(Sample),
    /// Print the samples' histogram and statistics, and compare them with the scalar reference
    Check(Check),
    /// Draw the Box–Muller transform at work, as SVG or PNG
    Plot(Plot),
}

#[derive(Args)]
pub struct Sample {
    #[command(flatten)]
    pub sampling: Sampling,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// [default: npy for .npy; raw for .bin and .raw; text for .txt, .csv, .tsv or no extension]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
}

#[derive(Args)]
#[command(mut_arg("count", |count| count.required(false).default_value("1e8")))]
pub struct Check {
    #[command(flatten)]
    pub sampling: Sampling,
    /// Where to write the report [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Report in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(mut_arg("count", |count| count.required(false).default_value("200000")))]
pub struct Plot {
    #[command(flatten)]
    pub sampling: Sampling,
    /// The picture, ending in .svg or .png
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

/// Which values to draw.
#[derive(Args)]
pub struct Sampling {
    /// How many values, such as 500, 1e9 or 1_000_000
    #[arg(short = 'n', long, value_parser = whole_number, allow_negative_numbers = true)]
    pub count: u64,
    /// The seed [default: a random one, reported on standard error]
    #[arg(long, value_parser = whole_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The mean
    #[arg(long, default_value_t = 0.0, allow_hyphen_values = true)]
    pub mean: f64,
    /// The standard deviation
    #[arg(long = "std", value_name = "SD", default_value_t = 1.0, allow_hyphen_values = true)]
    pub std_dev: f64,
    /// The float type
    #[arg(long, default_value = "f64", ignore_case = true)]
    pub dtype: Dtype,
    /// Draw from this child stream of the seed
    #[arg(long, value_name = "ID", value_parser = whole_number, allow_negative_numbers = true)]
    pub stream: Option<u64>,
    /// Start at this index of the sequence
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole_number, allow_negative_numbers = true)]
    pub skip: u64,
    /// The instruction set; it never changes the values
    #[arg(long, default_value_t = Backend::best())]
    pub backend: Backend,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Dtype {
    #[value(alias = "float32")]
    F32,
    #[value(alias = "float64")]
    F64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    #[value(aliases = ["txt", "csv", "tsv"])]
    Text,
    #[value(alias = "bin")]
    Raw,
    Npy,
}

impl Command {
    pub fn sampling(&self) -> &Sampling {
        match self {
            Self::Sample(Sample { sampling, .. })
            | Self::Check(Check { sampling, .. })
            | Self::Plot(Plot { sampling, .. }) => sampling,
        }
    }
}

fn whole_number(text: &str) -> Result<u64, &'static str> {
    exact_integer(&text.trim().replace('_', "").to_ascii_lowercase())
        .ok_or("expected a whole number from 0 to 2^64 - 1, such as 500, 1e9 or 1_000_000")
}

/// Never through a float, which would round large seeds.
fn exact_integer(text: &str) -> Option<u64> {
    if let Some(hex) = text.strip_prefix("0x") {
        return u64::from_str_radix(hex, 16).ok();
    }
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Refuse what means another number where the comma is the decimal mark: 0,500, 1,5e3 and 10.000.
    let thousands =
        whole.split(',').skip(1).all(|group| group.len() == 3) && !whole.starts_with("0,");
    if !thousands || (fraction.len() == 3 && number == text) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    (whole.replace(',', "") + fraction).parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

#[test]
fn whole_numbers_are_read_as_people_type_them() {
    for text in
        ["2500000", "2_500_000", "2,500,000", "2.5e6", "2.50E+06", "25e5", "2500000.0", "0x2625A0"]
    {
        assert_eq!(whole_number(text), Ok(2_500_000), "{text}");
    }
    assert_eq!(whole_number("18446744073709551615"), Ok(u64::MAX));
    for text in [
        "",
        "-1",
        "1.5",
        "1,5e3",
        "0,500",
        "10.000",
        "1e-3",
        "1e20",
        "18446744073709551616",
        "e5",
        "ten",
        "1e99999999999",
    ] {
        assert!(whole_number(text).is_err(), "{text}");
    }
}
