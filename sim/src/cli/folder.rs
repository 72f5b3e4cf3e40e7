//! Folders of results: checked before the work starts, written whole, and never silently
//! overwritten by a different run.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use trouble_reports::Manifest;

use super::console;
use super::destination::{draft_in, draft_of, folder_of, is_dash, names_a_page, names_a_table};
use super::flags::Format;
use crate::Error;

/// Where results go unless `--out` says.
pub(super) const RESULTS: &str = "results";

/// The name and the contents of a file.
pub(super) type File = (&'static str, String);

/// `--format`, `--out` and `--overwrite`, for a command whose result is a folder.
#[derive(Args)]
pub(super) struct FolderFlags {
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    pub(super) format: Format,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the results of a different run in that folder
    #[arg(long, requires = "out")]
    overwrite: bool,
}

impl FolderFlags {
    pub(super) fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Checks that the run of `manifest` can write files with these `names`.
    pub(super) fn check(&self, manifest: Manifest, names: &[&str]) -> Result<Folder, Error> {
        let path = self.out.clone().unwrap_or_else(|| {
            let name = format!("{}-{}", manifest.kind(), manifest.seed());
            Path::new(RESULTS).join(name)
        });
        let names_a_file = (names_a_table(&path) || names_a_page(&path)) && !path.is_dir();
        if is_dash(&path) || names_a_file {
            return Err(Error::input(format!(
                "--out {}: these results are a folder of several files; name a folder, and add \
                 --format csv or json to print the main table",
                path.display()
            )));
        }
        let refusal = |reason: &dyn std::fmt::Display| {
            Error::input(format!("cannot write in {}: {reason}", path.display()))
        };
        probe(&path, names).map_err(|e| refusal(&format!("{e}; choose another --out")))?;
        let is_same_run = |found: &Manifest| found.is_same_run(&manifest);
        if let Some(obstacle) = obstacle(&path, names, is_same_run)
            && self.out.is_some()
            && !self.overwrite
        {
            return Err(refusal(&format!("{obstacle}; choose another --out, or add --overwrite")));
        }
        Ok(Folder { path, manifest, overwrite: self.overwrite })
    }
}

/// A folder that could take a run's results when it was checked.
pub(super) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    overwrite: bool,
}

impl Folder {
    /// The same folder, whose manifest records what the bots said of how they play.
    pub(super) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { manifest: self.manifest.with_notes(notes), ..self }
    }

    /// Writes the files and the manifest, and gives the folder that has them. That is a new one
    /// beside the chosen one if other results have turned up there.
    pub(super) fn write(&self, mut files: Vec<File>) -> Result<PathBuf, Error> {
        let manifest = self.manifest.clone().sealed(files.iter().map(|file| file.1.as_str()));
        let names: Vec<&str> = files.iter().map(|file| file.0).collect();
        let mut path = self.path.clone();
        if !self.overwrite
            && let Some(obstacle) = obstacle(&path, &names, |found| *found == manifest)
        {
            path = free_beside(&self.path);
            console::warn(format_args!("{} is left as it was: {obstacle}", self.path.display()));
        }
        files.push((Manifest::FILE, manifest.to_json()));
        write_files(&path, &files)?;
        Ok(path)
    }
}

/// Makes a new folder appear whole. In an old one, no file is replaced until all are drafted.
pub(super) fn write_files(folder: &Path, files: &[File]) -> Result<(), Error> {
    let written = if folder.is_dir() { replace_in(folder, files) } else { create(folder, files) };
    written.map_err(|e| Error::failed(format!("cannot write in {}: {e}", folder.display())))
}

fn replace_in(folder: &Path, files: &[File]) -> io::Result<()> {
    let drafts = files.iter().map(|(name, text)| draft_of(&folder.join(name), text.as_bytes()));
    for (draft, (name, _)) in drafts.collect::<io::Result<Vec<_>>>()?.into_iter().zip(files) {
        draft.persist(folder.join(name))?;
    }
    Ok(())
}

fn create(folder: &Path, files: &[File]) -> io::Result<()> {
    fs::create_dir_all(folder_of(folder))?;
    let scratch = tempfile::Builder::new().prefix(".sim-").tempdir_in(folder_of(folder))?;
    // Unlike a temporary folder's, this one's permissions are those of any other new folder.
    let draft = scratch.path().join("draft");
    fs::create_dir(&draft)?;
    replace_in(&draft, files)?;
    fs::rename(draft, folder.components().as_path())
}

/// Tries out the folder, or the nearest one above it that exists, and leaves nothing behind.
fn probe(folder: &Path, names: &[&str]) -> io::Result<()> {
    let mut nearest = folder;
    while let Err(error) = fs::symlink_metadata(nearest.components().as_path()) {
        if error.kind() != io::ErrorKind::NotFound || nearest == folder_of(nearest) {
            return Err(error.kind().into());
        }
        nearest = folder_of(nearest);
    }
    if !nearest.is_dir() {
        return Err(io::Error::other(format!("{} is not a folder", nearest.display())));
    }
    if let Some(name) = names.iter().chain([&Manifest::FILE]).find(|n| folder.join(n).is_dir()) {
        return Err(io::Error::other(format!("its {name} is a folder")));
    }
    draft_in(nearest).map(drop).map_err(|error| error.kind().into())
}

/// What would be lost by writing files with these `names`.
fn obstacle(folder: &Path, names: &[&str], is_ours: impl Fn(&Manifest) -> bool) -> Option<String> {
    let text = fs::read_to_string(folder.join(Manifest::FILE)).unwrap_or_default();
    match Manifest::from_json(&text) {
        Ok(found) if is_ours(&found) => None,
        Ok(found) => Some(format!("it has the results of a different run ({})", found.command())),
        Err(_) => {
            let name = names.iter().chain([&Manifest::FILE]).find(|n| folder.join(n).exists())?;
            Some(format!("it already has a {name}"))
        }
    }
}

fn free_beside(folder: &Path) -> PathBuf {
    let named = match folder.file_name() {
        Some(_) => folder.to_owned(),
        None => folder.join(RESULTS),
    };
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    let mut copies = (2_u64..).map(|copy| named.with_file_name(format!("{name}-{copy}")));
    copies.find(|path| !path.exists()).expect("some number is free")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_results_of_the_same_command_go_beside_the_first() {
        let parent = tempfile::tempdir().unwrap();
        let out = parent.path().join("out");
        let flags = FolderFlags { format: Format::Table, out: Some(out.clone()), overwrite: false };
        let run = |contents: &str| {
            let folder = flags.check(Manifest::new("run", "sim run", 1, []), &["data"]).unwrap();
            folder.write(vec![("data", contents.to_owned())]).unwrap()
        };
        let beside = parent.path().join("out-2");
        assert_eq!(["first", "first", "second"].map(run), [out.clone(), out.clone(), beside]);
        assert_eq!(fs::read_to_string(out.join("data")).unwrap(), "first");
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 2, "no draft is left");
    }
}
