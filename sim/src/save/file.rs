//! The one way in which files are saved: checked before the work starts, and then written whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::draft::{self, Draft};
use super::paths::{self, Stream, Target, folder_of};
use crate::Error;

const READS_IT: &str = "this command reads it, as an input or as its state file";

/// Says why nothing may be written at `path` by a run that `reads` these files.
pub(crate) fn check(path: &Path, reads: &[PathBuf]) -> Result<(), Error> {
    let refuse = |reason| Err(io::Error::other(reason));
    let checked = match (Target::of(path), fs::symlink_metadata(paths::follow(path))) {
        _ if paths::harms(path, reads) => refuse(READS_IT),
        // The permissions of a descriptor only say what it was opened for.
        (Target::Stream(Stream::Output | Stream::Error), _) => Ok(()),
        (Target::File(end), Err(error)) if error.kind() == ErrorKind::NotFound => {
            try_folder(folder_of(&end))
        }
        (_, Err(error)) => Err(error.kind().into()),
        (_, Ok(found)) if found.is_dir() => refuse("it is a folder"),
        (_, Ok(found)) if found.permissions().readonly() => refuse("it is read-only"),
        (Target::File(end), _) => fs::metadata(path).and_then(|_| try_folder(folder_of(&end))),
        (Target::Stream(_), _) => fs::metadata(path).map(drop),
    };
    checked.map_err(|reason| refusal(path, reason))
}

/// Checks that files with these `names` can be written in `folder`, which need not exist yet.
pub(crate) fn check_folder(folder: &Path, names: &[&str], reads: &[PathBuf]) -> Result<(), Error> {
    let place = paths::resolve(folder);
    let files = names.iter().map(|name| folder.join(name));
    if let Some(read) =
        files.clone().chain([folder.to_owned()]).find(|path| paths::harms(path, reads))
    {
        return Err(refusal(&read, READS_IT));
    }
    let nearest = place.ancestors().find(|above| above.symlink_metadata().is_ok());
    try_folder(nearest.unwrap_or(&place)).map_err(|reason| refusal(folder, reason))?;
    // A state file that is to be kept there cannot wait for the results.
    if reads.iter().any(|input| paths::resolve(folder_of(input)) == place) {
        fs::create_dir_all(&place).map_err(|reason| refusal(folder, reason))?;
    }
    // A folder that is missing will be made, and holds nothing to be in the way.
    let has_folder = |path: &PathBuf| paths::resolve(folder_of(path)).symlink_metadata().is_ok();
    files.filter(has_folder).try_for_each(|path| check(&path, &[]))
}

pub(crate) fn refusal(path: &Path, reason: impl Display) -> Error {
    let message = format!("cannot write to {}: {reason}; choose another place", path.display());
    Error::input(message).with_fields(&["out"])
}

/// Why a write failed. The work that gives the contents may fail too, with an [`Error`] of its own.
pub(crate) fn write_failure(place: impl Display, error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| Error::failed(format!("cannot write {place}: {error}")))
}

/// Says why no file can be made in `folder`, and leaves nothing behind.
fn try_folder(folder: &Path) -> io::Result<()> {
    match (folder.is_dir(), folder.exists()) {
        (true, _) => Draft::in_folder(folder).map(drop).map_err(|error| error.kind().into()),
        (_, true) => Err(io::Error::other(format!("{} is not a folder", folder.display()))),
        _ => Err(io::Error::other(format!("there is no folder {}", folder.display()))),
    }
}

/// What becomes of a file that has the name already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    /// It is kept under a backup name, unless it is empty or would not change.
    BackUp,
    Replace,
    /// It stays, and the new file gets a number after its name.
    Avoid,
}

impl Existing {
    pub(crate) fn replaced_if(may_replace: bool) -> Self {
        if may_replace { Self::Replace } else { Self::BackUp }
    }
}

/// Writes the contents of a file.
pub(crate) type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A file to be saved.
pub(crate) struct NewFile<'a> {
    pub(crate) path: PathBuf,
    pub(crate) existing: Existing,
    pub(crate) fill: Fill<'a>,
}

impl<'a> NewFile<'a> {
    pub(crate) fn with_bytes(path: PathBuf, existing: Existing, bytes: &'a [u8]) -> Self {
        Self { path, existing, fill: Box::new(|to| to.write_all(bytes)) }
    }

    /// These files in `folder`. `existing` is given the name of each.
    pub(crate) fn all_in(
        folder: &Path,
        files: &'a [(&str, Vec<u8>)],
        existing: impl Fn(&str) -> Existing,
    ) -> Vec<Self> {
        files
            .iter()
            .map(|(name, it)| Self::with_bytes(folder.join(name), existing(name), it))
            .collect()
    }
}

/// Saves files, and gives the paths of those that are no streams. Nothing is replaced until all
/// are whole. `note` is told of each backup.
pub(crate) fn save(
    files: Vec<NewFile>,
    note: &mut dyn FnMut(String),
) -> Result<Vec<PathBuf>, Error> {
    let failure = |path: &Path, error| write_failure(path.display(), error);
    files
        .iter()
        .unique_by(|file| folder_of(&file.path))
        .for_each(|file| draft::clear_stale(folder_of(&paths::follow(&file.path))));
    let (mut drafts, mut streams) = (Vec::new(), Vec::new());
    for NewFile { path, existing, fill } in files {
        match Target::of(&path) {
            Target::Stream(stream) if existing != Existing::Avoid => {
                streams.push((path, stream, fill));
            }
            _ => {
                let end =
                    if existing == Existing::Avoid { path.clone() } else { paths::follow(&path) };
                let draft = draft_for(&end, fill).map_err(|error| failure(&path, error))?;
                drafts.push((path, end, existing, draft));
            }
        }
    }
    let (mut saved, mut failures) = (Vec::new(), Vec::new());
    for (path, end, existing, mut draft) in drafts {
        let named = match existing {
            Existing::Avoid => draft.rename_to_free(|number| numbered(&end, number)),
            Existing::Replace => draft.rename(&end).map(|()| path.clone()),
            Existing::BackUp => displace(&mut draft, &end, note).map(|()| path.clone()),
        };
        match named {
            Ok(path) => saved.push(path),
            Err(error) => {
                let kept = draft.keep_beside(&end);
                let advice = format!("Its new contents are kept in {}", kept.display());
                failures.push(failure(&path, error).with_advice(advice));
            }
        }
    }
    for (path, stream, fill) in streams {
        failures.extend(stream.write(fill).err().map(|error| failure(&path, error)));
    }
    failures.into_iter().reduce(Error::with_advice).map_or(Ok(saved), Err)
}

fn draft_for(path: &Path, fill: Fill) -> io::Result<Draft> {
    fs::create_dir_all(paths::resolve(folder_of(path)))?;
    let draft = Draft::in_folder(folder_of(path))?;
    draft.fill(|mut file| fill(&mut file)).map(|()| draft)
}

/// `path` with a number before its ending, as in `rates-2.csv`.
fn numbered(path: &Path, number: &str) -> PathBuf {
    let [stem, ending] = [path.file_stem(), path.extension()].map(Option::unwrap_or_default);
    path.with_file_name(format!("{}{number}.{}", stem.display(), ending.display()))
}

/// Gives `draft` the name `path`, once whatever has that name is safe.
fn displace(draft: &mut Draft, path: &Path, note: &mut dyn FnMut(String)) -> io::Result<()> {
    draft.take_permissions(path);
    while !draft.link_as(path) {
        if !path.is_file() || loses_nothing(path, draft.file()).unwrap_or(false) {
            return draft.rename(path);
        }
        match draft::move_aside(path) {
            Ok(kept) => note(format!("Kept the earlier {} as {}", path.display(), kept.display())),
            // Another run has just moved it to safety.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Whether the file at `path` is empty, or has the bytes of `new`. Both may be too large for memory.
fn loses_nothing(path: &Path, mut new: &File) -> io::Result<bool> {
    let old = File::open(path)?;
    let length = old.metadata()?.len();
    if length != new.metadata()?.len() {
        return Ok(length == 0);
    }
    new.rewind()?;
    let [mut old, mut new] = [&old, new].map(|file| BufReader::with_capacity(1 << 16, file));
    loop {
        let (these, those) = (old.fill_buf()?, new.fill_buf()?);
        let shared = these.len().min(those.len());
        if shared == 0 || these[..shared] != those[..shared] {
            return Ok(these.is_empty() && those.is_empty());
        }
        old.consume(shared);
        new.consume(shared);
    }
}
