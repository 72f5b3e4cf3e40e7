//! A file that one process at a time may have, and that is only ever replaced whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::save::draft::Draft;

/// The lock is the operating system's, so it ends with the process however that ends.
///
/// Windows cannot rename over an open file, so the old version is closed first. The draft is
/// locked by then, and keeps others out until it has the name.
pub(super) struct LockedFile {
    path: PathBuf,
    file: File,
}

impl LockedFile {
    /// Opens the file, or creates it empty. If another process has it, the error is
    /// [`ErrorKind::WouldBlock`].
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = open_locked(path)?;
        // Write through a link, rather than over it.
        let path = fs::canonicalize(path)?;
        // Its owner may have let go of this version only to replace it, or have done so by now.
        if let Ok(draft) = File::options().write(true).open(draft_path(&path)) {
            lock(&draft)?;
        }
        if Handle::from_file(file.try_clone()?)? != Handle::from_path(&path)? {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Self { path, file })
    }

    pub(super) fn contents(&self) -> &File {
        &self.file
    }

    /// Whatever goes wrong, the file has the old contents or the new.
    pub(super) fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        // A process that was killed may have left one.
        _ = fs::remove_file(draft_path(&self.path));
        let mut draft = Draft::create(draft_path(&self.path))?;
        lock(draft.file())?;
        draft.fill(|mut file| file.write_all(contents))?;
        self.file = draft.file().try_clone()?;
        draft.rename(&self.path).or_else(|error| {
            self.file = open_locked(&self.path)?;
            Err(error)
        })
    }
}

pub(super) fn draft_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([".".as_ref(), name, ".draft".as_ref()]))
}

pub(super) fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    lock(&file).map(|()| file)
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        // Some clusters' file systems have no locks, and must still be usable.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}
