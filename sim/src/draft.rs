//! The one way in which a file is written: under another name, until it is whole and on the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

/// A new file, which is removed again unless it is [renamed](Self::rename).
pub(crate) struct Draft {
    file: File,
    /// None once it has its real name.
    path: Option<PathBuf>,
}

impl Draft {
    pub(crate) fn create(path: PathBuf) -> io::Result<Self> {
        let file = File::options().read(true).write(true).create_new(true).open(&path)?;
        Ok(Self { file, path: Some(path) })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Has `write` give it its contents, and waits until the disk has them.
    pub(crate) fn fill(&self, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        write(&self.file)?;
        sync(&self.file)
    }

    /// Puts it in the place of whatever is at `path`, whose permissions it takes on.
    pub(crate) fn rename(&mut self, path: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have none.
            _ = self.file.set_permissions(old.permissions());
        }
        let Some(draft) = &self.path else { return Ok(()) };
        // Windows refuses while anyone has the old file open, as virus scanners briefly do.
        let mut tries = if cfg!(windows) { 50 } else { 1 };
        while let Err(error) = fs::rename(draft, path) {
            tries -= 1;
            if tries == 0 || error.kind() != ErrorKind::PermissionDenied {
                return Err(error);
            }
            thread::sleep(Duration::from_millis(20));
        }
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            _ = fs::remove_file(path);
        }
    }
}

/// A file system that cannot sync must still be usable. Any other error is a write that failed.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // macOS is asked for a full flush, which a network share refuses even if it has a plain one.
    #[cfg(unix)]
    let synced = synced.or_else(|error| match is_unsupported(&error) {
        true => Ok(rustix::fs::fsync(file)?),
        false => Err(error),
    });
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = {
        use rustix::io::Errno;
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY].map(Errno::raw_os_error)
    };
    // Windows's "invalid function" and "not supported".
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_file_that_cannot_sync_is_no_failure_but_a_lost_write_is() {
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err());
        sync(&pipe).unwrap();
        assert!(is_unsupported(&Errno::NOTSUP.into()));
        for lost in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(!is_unsupported(&lost.into()), "{lost}");
        }
    }
}
