//! One file: checked before the work starts, written whole, and at the cost of nothing else.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::paths::{self, Stream, Target, folder_of, take_name};
use crate::Error;
use crate::cli::console;
use crate::draft::Draft;

/// No more of a file is looked at. Only a solved table or an export is longer.
const LONGEST_READ: u64 = 1 << 26;

pub(super) const READS_IT: &str = "this command reads it, as an input or as its state file";

/// Says why nothing may be written at `path`. Its folder is [tried](try_folder) separately.
pub(super) fn check(path: &Path, reads: &[PathBuf]) -> io::Result<()> {
    let refusal = |reason| Err(io::Error::other(reason));
    if reads.iter().any(|input| paths::collides(path, input)) {
        return refusal(READS_IT);
    }
    // A descriptor's own permissions say what it was opened for.
    match (Target::of(path), fs::symlink_metadata(paths::follow(path))) {
        (Target::Stream(Stream::Output | Stream::Error), _) => Ok(()),
        (Target::File(_), Err(error)) if error.kind() == ErrorKind::NotFound => Ok(()),
        (_, Err(error)) => Err(error.kind().into()),
        (_, Ok(found)) if found.is_dir() => refusal("it is a folder"),
        (_, Ok(found)) if found.permissions().readonly() => refusal("it is read-only"),
        (_, Ok(_)) => fs::metadata(path).map(drop),
    }
}

pub(super) fn refusal(path: &Path, reason: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot write to {}: {reason}; choose another --out", path.display()))
}

/// Says why no file can be made in `folder`, and leaves nothing behind.
pub(super) fn try_folder(folder: &Path) -> io::Result<()> {
    if !folder.is_dir() {
        return Err(io::Error::other(match folder.exists() {
            true => format!("{} is not a folder", folder.display()),
            false => format!("there is no folder {}", folder.display()),
        }));
    }
    draft_in(folder).map(drop).map_err(|error| error.kind().into())
}

fn draft_in(folder: &Path) -> io::Result<Draft> {
    Draft::create(folder.join(format!(".sim-{:016x}", rand::random::<u64>())))
}

/// The contents of an ordinary file, as far as they are ever needed.
pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut bytes = Vec::new();
    file.take(LONGEST_READ).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// A file that is whole, and has yet to take its name.
pub(super) struct Pending {
    path: PathBuf,
    draft: Draft,
}

impl Pending {
    pub(super) fn new(
        path: PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let draft = draft_in(folder_of(&path))?;
        draft.fill(|mut file| fill(&mut file))?;
        Ok(Self { path, draft })
    }

    /// Takes the name. What has it now gets a backup name, unless it is empty or the same, or
    /// `may_replace` allows it for the old contents and the new.
    pub(super) fn replace(
        mut self,
        may_replace: impl FnOnce(&[u8], &[u8]) -> bool,
    ) -> io::Result<()> {
        if self.path.exists() {
            let (mut file, mut new) = (self.draft.file(), Vec::new());
            io::Seek::rewind(&mut file)?;
            file.take(LONGEST_READ).read_to_end(&mut new)?;
            let is_spare = |old: Vec<u8>| old.is_empty() || old == new || may_replace(&old, &new);
            if !read(&self.path).is_some_and(is_spare) {
                back_up(&self.path)?;
            }
        }
        self.draft.rename(&self.path)
    }

    /// Takes the name, with a number added if it is not free.
    pub(super) fn add(mut self) -> io::Result<PathBuf> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let ending = self.path.extension().unwrap_or_default().to_string_lossy();
        let name = |number: &str| self.path.with_file_name(format!("{stem}{number}.{ending}"));
        let path = take_name(name, |path| File::create_new(path))?;
        self.draft.rename(&path).map(|()| path)
    }
}

fn back_up(path: &Path) -> io::Result<()> {
    let name = |number: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".backup{number}"));
        PathBuf::from(name)
    };
    let backup = take_name(name, |path| File::create_new(path))?;
    match fs::rename(path, &backup).inspect_err(|_| _ = fs::remove_file(&backup)) {
        // Another run has just moved it to safety.
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        moved => moved?,
    }
    let (path, backup) = (path.display(), backup.display());
    console::note(format_args!("Kept the earlier {path} as {backup}"));
    Ok(())
}
