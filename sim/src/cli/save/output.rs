//! Where a command's result goes: what is saved, and what is printed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use trouble_reports::Report;

use super::file::{self, Pending};
use super::folder::{self, Folder};
use super::form::Form;
use super::paths::{self, Stream, Target, folder_of, is_dash};
use crate::Error;
use crate::cli::console;
use crate::cli::signals::Held;

/// The file of a folder that people should open.
const REPORT: &str = "report.html";

/// The form of standard output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

impl Format {
    /// Prints the document for people, or the table for programs.
    pub(in crate::cli) fn print(self, report: &dyn Report) -> Result<(), Error> {
        report.warnings().into_iter().for_each(console::warn);
        console::print(&match self {
            Self::Table => report.document().to_text(),
            Self::Csv => report.table().to_csv(),
            Self::Json => report.table().to_json(),
        })
    }
}

/// A place for a result, which could take it when it was checked.
pub(in crate::cli) struct Output {
    pub(super) format: Format,
    pub(super) form: Form,
    pub(super) place: Place,
}

pub(super) enum Place {
    Nowhere,
    /// Standard output, in place of the text for people.
    Printed,
    /// This file or stream.
    Named(PathBuf),
    /// A file with this name, or with a number added if the name is taken.
    Numbered(PathBuf),
    Folder(Box<Folder>),
}

impl Output {
    /// The one file that a command writes at `out`, if that is given. In a folder it is called
    /// `name`, whose ending says what it holds. It must be none of the files that the command `reads`.
    pub(in crate::cli) fn file(
        format: Format,
        out: Option<&Path>,
        name: &str,
        reads: &[PathBuf],
    ) -> Result<Self, Error> {
        let form = Form::of(name);
        let Some(path) = out else { return Ok(Self { format, form, place: Place::Nowhere }) };
        if is_dash(path) && form == Form::Binary {
            return Err(Error::input(
                "--out - means standard output, but this file is binary; give it a name",
            ));
        } else if is_dash(path) {
            return Ok(Self { format, form, place: Place::Printed });
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(Self { format, ..Self::new_file(path, name, reads)? });
        }
        let form = match (form, Form::of(path)) {
            (Form::Csv, asked @ (Form::Json | Form::Page | Form::Markdown)) => asked,
            (Form::Text, Form::Page) => {
                return Err(file::refusal(path, format!("this is plain text, as in {name}")));
            }
            _ => form,
        };
        let tried = file::check(path, reads).and_then(|()| match Target::of(path) {
            Target::File(end) => file::try_folder(folder_of(&end)),
            Target::Stream(_) => Ok(()),
        });
        tried.map_err(|error| file::refusal(path, error))?;
        Ok(Self { format, form, place: Place::Named(path.to_owned()) })
    }

    /// A new file in `folder`, which is made if need be.
    pub(super) fn new_file(folder: &Path, name: &str, reads: &[PathBuf]) -> Result<Self, Error> {
        folder::check(folder, &[], reads)?;
        let place = Place::Numbered(folder.join(name));
        Ok(Self { format: Format::Table, form: Form::of(name), place })
    }

    /// What the file is to hold.
    pub(in crate::cli) fn form(&self) -> Form {
        self.form
    }

    /// Whether there is a file that would have to make way.
    pub(in crate::cli) fn is_taken(&self) -> bool {
        let Place::Named(path) = &self.place else { return false };
        matches!(Target::of(path), Target::File(end) if end.exists())
    }

    /// A folder on the disk that will hold the file.
    pub(in crate::cli) fn disk(&self) -> Option<PathBuf> {
        let (Place::Named(path) | Place::Numbered(path)) = &self.place else { return None };
        let Target::File(end) = Target::of(path) else { return None };
        paths::resolve(&end).ancestors().find(|above| above.is_dir()).map(Path::to_owned)
    }

    /// Saves the result in the form that was asked for, and prints it.
    pub(in crate::cli) fn deliver(self, report: &dyn Report) -> Result<(), Error> {
        let form = self.form;
        self.deliver_file(report, |to| {
            let text = match form {
                Form::Json => report.table().to_json(),
                Form::Page => report.document().to_html(),
                Form::Markdown => report.document().to_markdown(),
                _ => report.table().to_csv(),
            };
            to.write_all(text.as_bytes())
        })
    }

    /// The same for a result whose file has this `text`.
    pub(in crate::cli) fn deliver_text(self, report: &dyn Report, text: &str) -> Result<(), Error> {
        self.deliver_file(report, |to| to.write_all(text.as_bytes()))
    }

    /// The same for a result whose file `fill` writes. If saving or printing fails, the other is
    /// still done.
    pub(in crate::cli) fn deliver_file(
        self,
        report: &dyn Report,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let is_output = |path| matches!(Target::of(path), Target::Stream(Stream::Output));
        let is_printed = match &self.place {
            Place::Printed if self.format != Format::Table => {
                return self.format.print(report);
            }
            Place::Printed => true,
            // Text after it would spoil the file.
            Place::Named(path) => self.form == Form::Binary && is_output(path),
            _ => false,
        };
        let saved = self.fill(fill);
        let warn = || report.warnings().into_iter().for_each(console::warn);
        let printed =
            if is_printed { Ok(()).inspect(|()| warn()) } else { self.format.print(report) };
        saved?.inspect(|path| console::note(format_args!("Wrote {}", path.display())));
        printed
    }

    /// The same for a result that has these `files`, if the user chose a folder for it.
    pub(in crate::cli) fn deliver_folder(
        self,
        report: &dyn Report,
        files: Vec<(&str, String)>,
        notes: &[String],
    ) -> Result<(), Error> {
        let Place::Folder(mut folder) = self.place else { return self.deliver(report) };
        folder.manifest = folder.manifest.with_notes(notes.to_vec());
        let path = folder.path.clone();
        let saved = folder.write(files).map_err(|error| folder::failure(&path, error));
        let printed = self.format.print(report);
        console::note(format_args!(
            "Wrote {}, with its data beside it",
            saved?.join(REPORT).display()
        ));
        printed
    }

    /// Saves a file with no result to print, and gives its path.
    pub(in crate::cli) fn save(self, text: &str) -> Result<Option<PathBuf>, Error> {
        let saved = self.fill(|to| to.write_all(text.as_bytes()))?;
        Ok(saved.inspect(|path| console::note(format_args!("Wrote {}", path.display()))))
    }

    /// Has `fill` write the file, and gives the path that has it.
    pub(in crate::cli) fn fill(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<PathBuf>, Error> {
        let (path, target) = match &self.place {
            Place::Nowhere | Place::Folder(_) => return Ok(None),
            Place::Printed => (Path::new("standard output"), Target::Stream(Stream::Output)),
            Place::Named(path) => (path.as_path(), Target::of(path)),
            Place::Numbered(path) => (path.as_path(), Target::File(path.clone())),
        };
        let failure = |error| Error::failed(format!("cannot write {}: {error}", path.display()));
        let end = match target {
            Target::File(end) => end,
            Target::Stream(stream) => return stream.write(fill).map(|()| None).map_err(failure),
        };
        let held = Held::signals().map_err(failure)?;
        let written = self.write_file(end, |file| fill(&mut held.until_signalled(file)));
        match written {
            Err(_) if held.has_signal() => {
                Err(Error::interrupted(format!("Interrupted: {} was not written.", path.display())))
            }
            written => Ok(Some(written.map_err(failure)?.unwrap_or_else(|| path.to_owned()))),
        }
    }

    /// Gives the name that a numbered file got.
    fn write_file(
        &self,
        path: PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<PathBuf>> {
        if let Place::Numbered(_) = self.place {
            fs::create_dir_all(paths::resolve(folder_of(&path)))?;
            return Pending::new(path, fill)?.add().map(Some);
        }
        // In a folder of results, an edit shows even if the kind of file is the same.
        let run = folder::manifest_in(folder_of(&path), &[]);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_edited = |old: &[u8]| run.is_some_and(|run| run.has_file(&name, old) == Some(false));
        let may_replace =
            |old: &[u8], new: &[u8]| self.form.is_same_kind(old, new) && !is_edited(old);
        Pending::new(path, fill)?.replace(may_replace).map(|()| None)
    }
}

/// Writes files in `folder` under names that are free, and says which.
pub(in crate::cli) fn add_files(folder: &Path, files: &[(&str, String)]) -> Result<(), Error> {
    files
        .iter()
        .try_for_each(|(name, text)| Output::new_file(folder, name, &[])?.save(text).map(drop))
}

#[cfg(all(test, unix))]
mod tests {
    use signal_hook::consts::{SIGINT, SIGTERM};

    use super::*;

    #[test]
    fn a_signal_in_the_middle_of_a_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("solved");
        fs::write(&path, "old").unwrap();
        for signal in [SIGINT, SIGTERM] {
            let output = Output::file(Format::Table, Some(&path), "solved.table", &[]).unwrap();
            let written = output.fill(|file| {
                file.write_all(b"first chunk")?;
                signal_hook::low_level::raise(signal)?;
                file.write_all(b"second chunk")
            });
            assert_eq!(written.unwrap_err().kind(), crate::ErrorKind::Interrupted);
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
