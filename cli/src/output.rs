//! Where results go. A file appears whole or not at all.

use crate::replacement::Replacement;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

enum Target {
    StandardOutput,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(File),
    File(Replacement),
}

pub struct Output {
    name: String,
    target: Target,
}

impl Output {
    /// Opens before the work starts, so that a bad path fails at once.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path.filter(|&path| path != Path::new("-")) {
            None => Ok(Self { name: "standard output".into(), target: Target::StandardOutput }),
            Some(path) => {
                let name = format!("{path:?}");
                let target = Target::open(path).with_context(|| format!("cannot write {name}"))?;
                Ok(Self { name, target })
            }
        }
    }

    pub fn is_terminal(&self) -> bool {
        match &self.target {
            Target::StandardOutput => io::stdout().is_terminal(),
            Target::Stream(file) => file.is_terminal(),
            Target::File(_) => false,
        }
    }

    pub fn refuse_terminal(&self) -> Result<()> {
        if self.is_terminal() {
            bail!("binary output would garble the terminal: redirect it, or name a file with -o");
        }
        Ok(())
    }

    /// Runs `write`, and only if it succeeds gives the file its name.
    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self.target {
            Target::StandardOutput => {
                write(&mut io::stdout().lock()).and_then(|()| io::stdout().flush())
            }
            Target::Stream(mut file) => write(&mut file),
            Target::File(mut new) => write(&mut new.file).and_then(|()| new.commit()),
        }
        .with_context(|| format!("cannot write {}", self.name))
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || is_descriptor(path) => {
                return Ok(Self::Stream(file));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // A symbolic link must stay a link.
        match fs::read_link(path) {
            Ok(target) => Self::open(&path.with_file_name(target)),
            Err(_) => Replacement::open(path).map(Self::File),
        }
    }
}

/// As `/dev/stdout` leads to. The shell may have opened the file behind it for appending.
fn is_descriptor(path: &Path) -> bool {
    let directory = path.parent().and_then(|parent| parent.canonicalize().ok());
    directory
        .is_some_and(|directory| directory.starts_with("/proc") || directory.starts_with("/dev/fd"))
}

pub fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase())
}
