//! `--format`, `--out` and `--overwrite`.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_reports::Manifest;

use super::folder::{self, Folder, RESULTS};
use super::form::Form;
use super::output::{Format, Output, Place};
use super::paths::{Target, is_dash};
use crate::Error;

/// For a command whose result is one file.
#[derive(Args)]
pub(in crate::cli) struct OutputFlags {
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    pub(in crate::cli) format: Format,
    /// Write the result to this file, to a new file in this folder, or with - to standard output
    #[arg(long, value_name = "PATH")]
    pub(in crate::cli) out: Option<PathBuf>,
}

impl OutputFlags {
    /// [`Output::file`], for these flags.
    pub(in crate::cli) fn file(&self, name: &str, reads: &[PathBuf]) -> Result<Output, Error> {
        Output::file(self.format, self.out.as_deref(), name, reads)
    }

    /// The same for a result that is saved unasked, unless a program reads it as it is printed.
    pub(in crate::cli) fn file_by_default(
        &self,
        name: &str,
        reads: &[PathBuf],
    ) -> Result<Output, Error> {
        match (&self.out, self.format) {
            (None, Format::Table) => Output::new_file(Path::new(RESULTS), name, reads),
            _ => self.file(name, reads),
        }
    }
}

/// For a command whose result is a folder.
#[derive(Args)]
pub(in crate::cli) struct FolderFlags {
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    pub(in crate::cli) format: Format,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub(in crate::cli) out: Option<PathBuf>,
    /// Replace the results of a different run in that folder
    #[arg(long, requires = "out")]
    pub(in crate::cli) overwrite: bool,
}

impl From<OutputFlags> for FolderFlags {
    fn from(OutputFlags { format, out }: OutputFlags) -> Self {
        Self { format, out, overwrite: false }
    }
}

impl FolderFlags {
    /// The folder in which the run of `manifest` writes files with these `names`. They must be
    /// none of the files that it `reads`.
    pub(in crate::cli) fn folder(
        &self,
        manifest: Manifest,
        names: &[&str],
        reads: &[PathBuf],
    ) -> Result<Output, Error> {
        let path = self.out.clone().unwrap_or_else(|| {
            Path::new(RESULTS).join(format!("{}-{}", manifest.kind(), manifest.seed()))
        });
        if names_a_file(&path) {
            return Err(Error::input(format!(
                "--out {}: these results are a folder of several files; name a folder, and add \
                 --format csv or json to print the main table",
                path.display()
            )));
        }
        folder::check(&path, &[names, &[Manifest::FILE]].concat(), reads)?;
        let folder = Folder { path, manifest, overwrite: self.overwrite };
        if let Some(obstacle) = folder.obstacle(names).filter(|_| self.out.is_some()) {
            let reason = format!("{obstacle}; choose another --out, or add --overwrite");
            return Err(folder::refusal(&folder.path, reason));
        }
        Ok(Output { format: self.format, form: Form::Csv, place: Place::Folder(Box::new(folder)) })
    }

    /// The same for a result that can also be one file, and that is not saved unasked if a
    /// program reads it as it is printed. The first of `names` is its table.
    pub(in crate::cli) fn folder_or_file(
        &self,
        manifest: Manifest,
        names: &[&str],
        reads: &[PathBuf],
    ) -> Result<Output, Error> {
        if self.out.as_deref().map_or(self.format != Format::Table, names_a_file) {
            return Output::file(self.format, self.out.as_deref(), names[0], reads);
        }
        self.folder(manifest, names, reads)
    }
}

/// Whether `out` asks for one file, where it might have asked for a folder.
pub(in crate::cli) fn names_a_file(out: &Path) -> bool {
    let has_ending = matches!(Form::of(out), Form::Csv | Form::Json | Form::Page | Form::Markdown);
    is_dash(out) || has_ending && !out.is_dir() || matches!(Target::of(out), Target::Stream(_))
}
