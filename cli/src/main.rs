//! The `gaussfill` command.
#![forbid(unsafe_code)]

mod check;
mod options;
mod output;
mod plot;
mod progress;
mod replacement;
mod sample;
mod samples;
mod summary;

use clap::{Parser, error::ErrorKind};
use options::{Command, Dtype};
use samples::Value;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error)
            if !error.use_stderr()
                || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => return fail(&one_line(&error), 2),
    };
    let result = match command.sampling().dtype {
        Dtype::F64 => run::<f64>(&command),
        Dtype::F32 => run::<f32>(&command),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => fail(&format!("error: {error:#}"), 1),
        _ => ExitCode::SUCCESS,
    }
}

fn run<F: Value>(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Sample(options) => sample::run::<F>(options),
        Command::Check(options) => check::run::<F>(options),
        Command::Plot(options) => plot::run::<F>(options),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// clap's message without its usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let message = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    message.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").replace(" tip:", ";")
}

fn fail(message: &str, status: u8) -> ExitCode {
    _ = writeln!(io::stderr(), "{message}");
    status.into()
}
