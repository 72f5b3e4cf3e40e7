//! Folders of results: the files of one run, the results as a value, and a manifest of them all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use trouble_bots::Registry;
use trouble_lab::{Error, Experiment, Results};
use trouble_reports::{Report, files};

use super::file::{self, Existing, NewFile};
use super::manifest::{MANIFEST, Manifest, RESULTS};
use super::paths;
use crate::inputs::files_read;

/// Where results were saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The folder that was asked for, or one beside it if another run filled that meanwhile.
    pub folder: PathBuf,
    /// What the user should read, such as the names of backups.
    pub notes: Vec<String>,
}

/// Saves results in a folder, which is made if need be. One that has the results of a different
/// run is refused, unless it is to be overwritten.
pub fn save_folder(results: &Results, folder: &Path, overwrite: bool) -> Result<Saved, Error> {
    let (experiment, mut notes) = (results.experiment(), Vec::new());
    check(folder, &experiment, &files_read(&experiment, &Registry::standard()), overwrite)?;
    match save(results, folder, overwrite, &mut |note| notes.push(note)) {
        Ok(folder) => Ok(Saved { folder, notes }),
        Err(error) => Err(notes.into_iter().fold(error, Error::with_advice)),
    }
}

/// The results that are saved in a folder, by this release or an earlier one.
pub fn open_folder(folder: &Path) -> Result<Results, Error> {
    let name = folder.display();
    let problem = match (folder.is_dir(), folder.exists()) {
        _ if folder.join(MANIFEST).exists() => {
            let manifest = Manifest::read(folder)?;
            let again = format!("This command makes the results again: {}", manifest.command);
            return manifest.results(folder).map_err(|error| error.with_advice(again));
        }
        (true, _) => format!("{name} has no {MANIFEST}"),
        (_, true) => format!("{name} is not a folder"),
        _ => format!("there is no folder {name}"),
    };
    Err(Error::input(format!("{problem}; give one in which results were saved")))
}

/// Checks that the files of a normalised experiment that `reads` these others can be written in
/// `folder`, and, unless it is to `allow_other_run`, that the folder is of no other run.
pub(crate) fn check(
    folder: &Path,
    of: &Experiment,
    reads: &[PathBuf],
    allow_other_run: bool,
) -> Result<(), Error> {
    file::check_folder(folder, &[files::names(of), &[RESULTS, MANIFEST]].concat(), reads)?;
    if !allow_other_run && let Err(obstacle) = earlier_save(folder, of) {
        let advice = "choose another place, or overwrite it";
        let message = format!("cannot write in {}: {obstacle}; {advice}", folder.display());
        return Err(Error::input(message).with_fields(&["out", "overwrite"]));
    }
    Ok(())
}

/// The manifest of this experiment in `folder`, if it has one. The error tells of any other.
fn earlier_save(folder: &Path, experiment: &Experiment) -> Result<Option<Manifest>, String> {
    match Manifest::read(folder) {
        Ok(found) if found.experiment == *experiment => Ok(Some(found)),
        Ok(found) => Err(format!("it has the results of a different run ({})", found.command)),
        Err(_) if folder.join(MANIFEST).exists() => Err(format!("it has another {MANIFEST}")),
        Err(_) => Ok(None),
    }
}

/// Saves results, and gives the folder that has them. The games have been played by now, so where
/// `folder` turns out to be of another run, these go to a new one beside it.
pub(crate) fn save(
    results: &Results,
    folder: &Path,
    overwrite: bool,
    note: &mut dyn FnMut(String),
) -> Result<PathBuf, Error> {
    let failure = |error| Error::failed(format!("cannot write in {}: {error}", folder.display()));
    let stored = serde_json::to_value(results).map_err(Error::failed)?;
    let mut files = files::of(results, trouble_web::page_of);
    files.push((RESULTS, format!("{stored}\n").into()));
    let manifest = Manifest::text(results, &stored, &files)?;
    let is_new = !folder.exists();
    fs::create_dir_all(paths::resolve(folder)).map_err(failure)?;

    let claim = paths::follow(&folder.join(MANIFEST));
    let has_claimed = !overwrite && create_first(&claim, &manifest).map_err(failure)?;
    let earlier = (!overwrite && !has_claimed).then(|| earlier_save(folder, &results.experiment()));
    let (place, earlier) = match earlier.unwrap_or(Ok(None)) {
        // Figures that a changed bot no longer gives could not be had again, so they are backed up.
        Ok(earlier) => (
            folder.to_owned(),
            earlier.filter(|it| !has_other_figures(it, folder, results, &files[0])),
        ),
        Err(obstacle) => {
            note(format!("{} is left as it was: {obstacle}", folder.display()));
            (create_beside(folder).map_err(failure)?, None)
        }
    };
    let mut new = NewFile::all_in(&place, &files, |name| {
        Existing::replaced_if(
            overwrite || earlier.as_ref().is_some_and(|it| it.is_unedited(folder, name)),
        )
    });
    // A manifest has no digest of itself, but if it records today's results it should be today's.
    let is_outdated = earlier.is_some_and(|it| !it.records(RESULTS, &files[files.len() - 1].1));
    let existing = Existing::replaced_if(overwrite || is_outdated);
    new.push(NewFile::with_bytes(place.join(MANIFEST), existing, manifest.as_bytes()));
    // An earlier ladder may have had more steps, which would now be taken for this run's.
    let is_stale = |name: &&&str| files.iter().all(|file| file.0 != **name);
    let stale = files::names(&results.experiment()).iter().filter(is_stale);
    let replaced = Manifest::read(&place).ok();
    let stale: Vec<_> = stale
        .filter(|name| replaced.as_ref().is_some_and(|it| it.is_unedited(&place, name)))
        .collect();
    let saved = file::save(new, note);
    if saved.is_ok() && overwrite {
        stale.iter().for_each(|name| _ = fs::remove_file(place.join(name)));
    }
    if saved.is_err() && has_claimed && !folder.join(RESULTS).exists() {
        _ = fs::remove_file(claim);
        _ = is_new.then(|| fs::remove_dir(folder));
    }
    saved.map(|_| place)
}

/// Whether the main table came out otherwise than before, as it may once a bot has been edited.
fn has_other_figures(
    earlier: &Manifest,
    folder: &Path,
    results: &Results,
    (name, table): &(&str, Vec<u8>),
) -> bool {
    // Another release may have written the same figures with other columns.
    let is_alike = |stored: Results| stored.table().to_csv() == results.table().to_csv();
    earlier.digests.contains_key(*name)
        && !earlier.records(name, table)
        && !earlier.results(folder).is_ok_and(is_alike)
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
    let named = if folder.file_name().is_some() { folder.into() } else { folder.join("results") };
    let named: PathBuf = named.components().collect();
    paths::take_name(|number| paths::with_suffix(&named, "", number), |path| fs::create_dir(path))
}
