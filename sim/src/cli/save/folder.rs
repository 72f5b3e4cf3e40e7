//! Folders of results, whose manifest says which run they are of and what its files held.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use trouble_reports::Manifest;

use super::file::{self, Pending};
use super::form::{self, Form};
use super::paths::{self, Target, folder_of};
use crate::Error;
use crate::cli::console;
use crate::cli::signals::Held;

/// Where results go unless `--out` says.
pub(super) const RESULTS: &str = "results";

/// A folder that could take a run's results when it was checked.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    pub(super) overwrite: bool,
}

impl Folder {
    /// Says what of another run, or of the user's, has one of these `names`.
    pub(super) fn obstacle(&self, names: &[&str]) -> Option<String> {
        match manifest_in(&self.path, names) {
            _ if self.overwrite => None,
            Some(found) if found.is_same_run(&self.manifest) => None,
            Some(found) => {
                Some(format!("it has the results of a different run ({})", found.command()))
            }
            None => {
                let mut names = names.iter().chain([&Manifest::FILE]);
                Some(format!("it already has a {}", names.find(|n| self.path.join(n).is_file())?))
            }
        }
    }

    /// Writes the files and the manifest, and gives the folder that has them. That is a new one
    /// beside the chosen one if other results have turned up there.
    pub(super) fn write(self, mut files: Vec<(&str, String)>) -> io::Result<PathBuf> {
        let names: Vec<&str> = files.iter().map(|file| file.0).collect();
        let manifest =
            self.manifest.clone().sealed(files.iter().map(|(name, text)| (*name, text))).to_json();
        let held = Held::signals()?;
        fs::create_dir_all(paths::resolve(&self.path))?;
        let found = manifest_in(&self.path, &names);
        let mut obstacle = self.obstacle(&names);
        let claim = paths::follow(&self.path.join(Manifest::FILE));
        let mut has_claimed = false;
        if obstacle.is_none() && !self.overwrite {
            obstacle = match &found {
                Some(found) => (files.iter().find(|file| self.has_other_figures(found, file)))
                    .map(|(name, _)| format!("the same command gave another {name} before")),
                None => {
                    has_claimed = create_first(&claim, &manifest)?;
                    (!has_claimed).then(|| "another run has just written there".to_owned())
                }
            };
        }
        files.push((Manifest::FILE, manifest));
        let Some(obstacle) = obstacle else {
            let written = write_files(&self.path, &files, found.as_ref(), held);
            if written.is_err() && has_claimed {
                _ = fs::remove_file(claim).and_then(|()| fs::remove_dir(&self.path));
            }
            return written.map(|()| self.path);
        };
        console::warn(format_args!("{} is left as it was: {obstacle}", self.path.display()));
        let beside = create_beside(&self.path)?;
        write_files(&beside, &files, None, held).map(|()| beside)
    }

    /// Whether the run in the folder came out otherwise, as it may if a bot has been edited. Only
    /// data can tell, since each version draws its reports in its own way.
    fn has_other_figures(&self, found: &Manifest, (name, new): &(&str, String)) -> bool {
        let old = || file::read(&self.path.join(name));
        Form::of(name) == Form::Csv
            && match old().filter(|old| found.has_file(name, old) == Some(true)) {
                Some(old) => !form::has_rows_of(new.as_bytes(), &old),
                None => found.has_file(name, new.as_bytes()) == Some(false),
            }
    }
}

/// Checks that files with these `names` can be written in `folder`, which need not exist yet.
pub(super) fn check(folder: &Path, names: &[&str], reads: &[PathBuf]) -> Result<(), Error> {
    let refusal = |error| refusal(folder, format_args!("{error}; choose another --out"));
    let place = paths::resolve(folder);
    if reads.iter().any(|input| paths::collides(folder, input)) {
        return Err(refusal(io::Error::other(file::READS_IT)));
    }
    let nearest = place.ancestors().find(|above| above.symlink_metadata().is_ok());
    file::try_folder(nearest.unwrap_or(&place)).map_err(refusal)?;
    for path in names.iter().map(|name| folder.join(name)) {
        let tried = file::check(&path, reads).and_then(|()| match Target::of(&path) {
            Target::File(end) if path.is_symlink() => file::try_folder(folder_of(&end)),
            _ => Ok(()),
        });
        tried.map_err(|error| file::refusal(&path, error))?;
    }
    // A state file that is to be kept there cannot wait for the results.
    if reads.iter().any(|input| paths::resolve(folder_of(input)) == place) {
        fs::create_dir_all(&place).map_err(refusal)?;
    }
    Ok(())
}

pub(super) fn refusal(folder: &Path, reason: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot write in {}: {reason}", folder.display()))
}

pub(super) fn failure(folder: &Path, error: io::Error) -> Error {
    Error::failed(format!("cannot write in {}: {error}", folder.display()))
}

/// Writes files that have no manifest in `folder`, which is made if need be.
pub(in crate::cli) fn replace_files(
    folder: &Path,
    files: &[(String, String)],
) -> Result<(), Error> {
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.clone())).collect();
    check_and_write(folder, &files, None, &[])
}

/// Writes some of the files of the run in `folder` again, and says so. `names` are all its files.
pub(in crate::cli) fn redraw(
    folder: &Path,
    files: &[(&str, String)],
    names: &[&str],
    reads: &[PathBuf],
) -> Result<(), Error> {
    check_and_write(folder, files, manifest_in(folder, names).as_ref(), reads)?;
    files
        .iter()
        .for_each(|file| console::note(format_args!("Wrote {}", folder.join(file.0).display())));
    Ok(())
}

fn check_and_write(
    folder: &Path,
    files: &[(&str, String)],
    found: Option<&Manifest>,
    reads: &[PathBuf],
) -> Result<(), Error> {
    check(folder, &files.iter().map(|file| file.0).collect::<Vec<_>>(), reads)?;
    let written = fs::create_dir_all(paths::resolve(folder))
        .and_then(|()| write_files(folder, files, found, Held::signals()?));
    written.map_err(|error| failure(folder, error))
}

/// The manifest in a folder whose run has files with these `names`.
pub(super) fn manifest_in(folder: &Path, names: &[&str]) -> Option<Manifest> {
    let bytes = file::read(&folder.join(Manifest::FILE))?;
    let files = names.iter().filter_map(|&name| Some((name, file::read(&folder.join(name))?)));
    Some(Manifest::from_json(str::from_utf8(&bytes).ok()?).ok()?.with_digests_from(files))
}

/// Replaces nothing until all are drafted, and keeps what is not as the run of `found` left it.
fn write_files(
    folder: &Path,
    files: &[(&str, String)],
    found: Option<&Manifest>,
    held: Held,
) -> io::Result<()> {
    let (mut drafts, mut streams) = (Vec::new(), Vec::new());
    for (name, text) in files {
        let fill = |file: &mut dyn Write| file.write_all(text.as_bytes());
        match Target::of(&folder.join(name)) {
            Target::File(path) => drafts.push((name, Pending::new(path, fill)?)),
            Target::Stream(stream) => streams.push((stream, fill)),
        }
    }
    for (&name, draft) in drafts {
        draft.replace(|old, _| {
            found.is_some_and(|run| name == Manifest::FILE || run.has_file(name, old) == Some(true))
        })?;
    }
    // A pipe may wait for ever, so Ctrl-C must work again.
    drop(held);
    streams.into_iter().try_for_each(|(stream, fill)| stream.write(fill))
}

/// Of all the runs that try this together, it is true for one.
fn create_first(path: &Path, text: &str) -> io::Result<bool> {
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => (file?.write_all(text.as_bytes()).map(|()| true))
            .inspect_err(|_| _ = fs::remove_file(path)),
    }
}

fn create_beside(folder: &Path) -> io::Result<PathBuf> {
    let named = if folder.file_name().is_some() { folder.into() } else { folder.join(RESULTS) };
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    paths::take_name(
        |number| named.with_file_name(format!("{name}{number}")),
        |path| fs::create_dir(path),
    )
}
