//! A file that one process at a time may have, and that is only ever replaced whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The lock is the operating system's, so it ends with the process however that ends. Each new
/// version is locked before it takes the name, so the name is never free.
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
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        lock(&file)?;
        // Its owner may have replaced it, and let go of this old version, since it was opened.
        if Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? {
            return Err(ErrorKind::WouldBlock.into());
        }
        // Write through a link, rather than over it.
        Ok(Self { path: fs::canonicalize(path)?, file })
    }

    pub(super) fn contents(&self) -> &File {
        &self.file
    }

    /// Whatever goes wrong, the file has the old contents or the new.
    pub(super) fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        let draft = self.draft_path();
        // A process that was killed may have left one.
        _ = fs::remove_file(&draft);
        let write = || {
            let mut file = File::create_new(&draft)?;
            lock(&file)?;
            file.set_permissions(self.file.metadata()?.permissions()).ok();
            file.write_all(contents)?;
            file.sync_all()?;
            fs::rename(&draft, &self.path)?;
            Ok(file)
        };
        self.file = write().inspect_err(|_: &io::Error| _ = fs::remove_file(&draft))?;
        Ok(())
    }

    fn draft_path(&self) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(".draft");
        self.path.with_file_name(name)
    }
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        // Some clusters' file systems have no locks, and must still be usable.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}
