//! A file is written under another name, until it is whole and on the disk.

#[cfg(all(test, unix))]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use trouble_lab::fresh_seed;

use super::paths::{folder_of, take_name, with_suffix};

/// How the names of drafts begin, which nobody else's files do.
const PREFIX: &str = ".sim-draft-";

/// A new file, which is removed again unless it is renamed or kept.
pub(crate) struct Draft {
    file: File,
    /// None once it is there to stay.
    path: Option<PathBuf>,
}

impl Draft {
    pub(crate) fn create(path: PathBuf) -> io::Result<Self> {
        let file = File::options().read(true).write(true).create_new(true).open(&path)?;
        Ok(Self { file, path: Some(path) })
    }

    /// A draft with a name of its own. It is locked for as long as this process has it.
    pub(super) fn in_folder(folder: &Path) -> io::Result<Self> {
        let path = folder.join(format!("{PREFIX}{:016x}", fresh_seed()));
        let draft = Self::create(path.clone())?;
        // Some clusters' file systems have no locks. No draft there is ever cleared.
        _ = draft.file.lock();
        // Another run may have cleared it in the moment before it was locked.
        if path.exists() { Ok(draft) } else { Self::in_folder(folder) }
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Has `write` give it its contents, and waits until the disk has them.
    pub(crate) fn fill(&self, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        write(&self.file)?;
        sync(&self.file)
    }

    /// Takes on the permissions of the file at `path`, if there is one and it has any.
    pub(super) fn take_permissions(&self, path: &Path) {
        _ = fs::metadata(path).and_then(|old| self.file.set_permissions(old.permissions()));
    }

    /// Puts it in the place of whatever is at `path`.
    pub(crate) fn rename(&mut self, path: &Path) -> io::Result<()> {
        self.take_permissions(path);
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
        sync_folder_of(path);
        Ok(())
    }

    /// Gives it the name `path` too, if that is free and the file system has hard links. Unlike a
    /// rename, this cannot replace a file that another run has just put there.
    pub(super) fn link_as(&self, path: &Path) -> bool {
        let is_linked = self.path.as_ref().is_some_and(|it| fs::hard_link(it, path).is_ok());
        is_linked.then(|| sync_folder_of(path)).is_some()
    }

    /// Gives it the first free name. `name` is given nothing, then `-2`, `-3` and so on.
    pub(super) fn rename_to_free(&mut self, name: impl Fn(&str) -> PathBuf) -> io::Result<PathBuf> {
        let path = take_name(name, |path| File::create_new(path))?;
        self.rename(&path).inspect_err(|_| _ = fs::remove_file(&path)).map(|()| path)
    }

    /// Keeps a whole draft that could not take the name `path`, and says where it is.
    pub(super) fn keep_beside(mut self, path: &Path) -> PathBuf {
        self.rename_to_free(|number| with_suffix(path, ".new", number)).unwrap_or_else(|_| {
            // It still has the name of a draft, and a read-only one is never cleared.
            _ = self.file.metadata().and_then(|found| {
                let mut permissions = found.permissions();
                permissions.set_readonly(true);
                self.file.set_permissions(permissions)
            });
            self.path.take().unwrap_or_default()
        })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            _ = fs::remove_file(path);
        }
    }
}

/// Removes the drafts that killed runs left in `folder`. A live run has its own locked.
pub(crate) fn clear_stale(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|it| it.is_file() && !it.permissions().readonly())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Keeps the `contents` that the file at `path` once had under its next free backup name.
pub(crate) fn back_up(path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let mut draft = Draft::in_folder(folder_of(path))?;
    draft.fill(|mut file| file.write_all(contents))?;
    draft.rename_to_free(|number| with_suffix(path, ".backup", number))
}

/// Moves a file to the next free backup name, which costs nothing however large it is.
pub(super) fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let name = |number: &str| with_suffix(path, ".backup", number);
    let backup = take_name(name, |backup| File::create_new(backup))?;
    fs::rename(path, &backup).inspect_err(|_| _ = fs::remove_file(&backup)).map(|()| backup)
}

/// Has a new name outlast a power cut, on the systems that can open a folder.
fn sync_folder_of(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| sync(&folder));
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
