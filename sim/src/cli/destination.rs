//! Files for results: checked before the work starts, and written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::arguments::is_also_an_input;
use crate::Error;

/// A place that could be written to when it was checked.
pub(super) enum Destination {
    /// A file that is replaced if it exists.
    File(PathBuf),
    /// A device or a pipe, which must not be replaced.
    Stream(PathBuf),
    /// A file with this name, or with a number added if the name is taken.
    NewFile(PathBuf),
}

impl Destination {
    /// The file that the user named, or a new one called `name` if they named a folder.
    pub(super) fn chosen(path: &Path, name: &str) -> Result<Self, Error> {
        let refusal = |reason: &dyn std::fmt::Display| {
            Error::input(format!(
                "cannot write to {}: {reason}; choose another --out",
                path.display()
            ))
        };
        let file = match fs::metadata(path) {
            _ if is_dash(path) => {
                return Err(Error::input(
                    "--out - means standard output, but this file is binary; give it a name",
                ));
            }
            Ok(found) if found.is_dir() => return Self::new_file(path, name),
            Ok(found) if !found.is_file() => return Ok(Self::Stream(path.to_owned())),
            Ok(found) if found.permissions().readonly() => return Err(refusal(&"it is read-only")),
            Ok(_) if is_also_an_input(path) => return Err(refusal(&"this command reads it")),
            // Write through a link, rather than over it.
            Ok(_) => fs::canonicalize(path).map_err(|error| refusal(&error))?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(refusal(&error)),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Self::new_file(path, name);
            }
            Err(_) if !folder_of(path).is_dir() => {
                return Err(refusal(&format!("there is no folder {}", folder_of(path).display())));
            }
            Err(_) => path.to_owned(),
        };
        draft_in(folder_of(&file)).map_err(|error| refusal(&error.kind()))?;
        Ok(Self::File(file))
    }

    /// A new file in `folder`, which is made if need be.
    pub(super) fn new_file(folder: &Path, name: &str) -> Result<Self, Error> {
        fs::create_dir_all(folder).and_then(|()| draft_in(folder)).map_err(|error| {
            let (folder, reason) = (folder.display(), error.kind());
            Error::input(format!("cannot write in {folder}: {reason}; choose a place with --out"))
        })?;
        Ok(Self::NewFile(folder.join(name)))
    }

    /// The folder that will hold the file.
    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::NewFile(path) => Some(folder_of(path)),
            Self::Stream(_) => None,
        }
    }

    /// Writes `contents`, and gives the path that has them.
    pub(super) fn write(&self, contents: &str) -> Result<PathBuf, Error> {
        self.write_with(|file| file.write_all(contents.as_bytes()))
    }

    /// The same, for contents that `fill` writes.
    pub(super) fn write_with(
        &self,
        fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
    ) -> Result<PathBuf, Error> {
        let (Self::File(path) | Self::Stream(path) | Self::NewFile(path)) = self;
        let written = match self {
            Self::File(_) => replace(path, fill).map(|()| path.clone()),
            Self::Stream(_) => append(path, fill).map(|()| path.clone()),
            Self::NewFile(_) => write_beside(path, fill),
        };
        written.map_err(|error| Error::failed(format!("cannot write {}: {error}", path.display())))
    }
}

/// Whether the user asked for standard output. A file of that name is `./-`.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub(super) fn names_a_table(path: &Path) -> bool {
    ends_in(path, "csv") || ends_in(path, "json")
}

pub(super) fn names_a_page(path: &Path) -> bool {
    ends_in(path, "html") || ends_in(path, "htm")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Unlike a temporary file's, these permissions are those of any other new file.
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".sim-").make_in(folder, create)
}

pub(super) fn draft_of(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    filled_draft(path, |file| file.write_all(contents))
}

fn filled_draft(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let mut draft = draft_in(folder_of(path))?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn replace(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    let draft = filled_draft(path, fill)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}

fn append(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    fill(&mut fs::OpenOptions::new().append(true).open(path)?)
}

fn write_beside(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let mut draft = filled_draft(path, fill)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let (mut candidate, mut copy) = (path.to_owned(), 1);
    loop {
        match draft.persist_noclobber(&candidate) {
            Ok(_) => return Ok(candidate),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(other) => return Err(other.error),
        }
        copy += 1;
        candidate = path.with_file_name(format!("{stem}-{copy}.{extension}"));
    }
}
