//! A file that gets its name only once it is complete. Whatever would refuse it that name is found
//! before the work starts.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

pub struct Replacement {
    pub file: File,
    /// `None` while the file has no name, so that even a killed run leaves nothing.
    hidden: Option<TempPath>,
    path: PathBuf,
}

impl Replacement {
    pub fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.is_some() {
            system::check_replaceable(path)?;
        }
        // Made in either case, to learn now that it can be.
        let (named, hidden) = hidden_beside(path, |name| File::create_new(name))?.into_parts();
        let (file, hidden) = match system::unnamed_in(directory(path)) {
            Some(unnamed) => (unnamed, None),
            None => (named, Some(hidden)),
        };
        if let Some(old) = old {
            // Only root may give a file away, and others only to a group of theirs.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, None, Some(old.gid()));
                _ = fchown(&file, Some(old.uid()), None);
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, hidden, path: path.into() })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_data()?;
        let hidden = match self.hidden {
            Some(hidden) => hidden,
            None => {
                hidden_beside(&self.path, |name| system::link(&self.file, name))?.into_temp_path()
            }
        };
        hidden.persist(&self.path)?;
        // Not every directory can be opened or synchronised.
        _ = File::open(directory(&self.path)).and_then(|directory| directory.sync_all());
        Ok(())
    }
}

fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Its name is not made from the file's own, which may already be as long as a name can be.
fn hidden_beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".gaussfill-").make_in(directory(path), make)
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::fs::{AtFlags, CWD, OFlags, StatxAttributes, StatxFlags, linkat, open, statx};
    use std::fs::{self, File};
    use std::io::{self, ErrorKind};
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    pub fn check_replaceable(file: &Path) -> io::Result<()> {
        // Linux checks the right to remove a name before it finds that this is no directory.
        if let Err(error) = fs::remove_dir(file)
            && error.kind() == ErrorKind::PermissionDenied
        {
            return Err(io::Error::other(format!("you may not replace this file: {error}")));
        }
        if statx(CWD, file, AtFlags::empty(), StatxFlags::empty())
            .is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
        {
            return Err(io::Error::other("a mounted file cannot be replaced: redirect with >"));
        }
        Ok(())
    }

    pub fn unnamed_in(directory: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = open(directory, flags, 0o666.into()).ok()?.into();
        descriptor(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

/// Elsewhere the file is hidden from the start.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::{fs::File, io, path::Path};

    pub fn check_replaceable(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn unnamed_in(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[test]
fn a_name_that_is_taken_meanwhile_leaves_no_hidden_file() {
    let directory = tempfile::tempdir().unwrap();
    let new = Replacement::open(&directory.path().join("a")).unwrap();
    fs::create_dir(&new.path).unwrap();
    assert!(new.commit().is_err());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}
