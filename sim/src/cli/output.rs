//! `--format`, `--out` and `--overwrite`: what a command saves, and what it prints.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use trouble_reports::Report;

use super::console;
use super::signals::{Held, UntilSignalled};
use crate::Error;
use crate::save::draft;
use crate::save::file::{self, Existing, NewFile};
use crate::save::paths::{self, Stream, Target};

/// The form of standard output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

impl Format {
    /// Prints the document for people, or the table for programs.
    pub(super) fn print(self, report: &dyn Report) -> Result<(), Error> {
        report.warnings().into_iter().for_each(console::warn);
        console::print(&match self {
            Self::Table => report.document().to_text(),
            Self::Csv => report.table().to_csv(),
            Self::Json => report.table().to_json(),
        })
    }
}

/// What the ending of a name asks a file to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Csv,
    Json,
    Page,
    Markdown,
    /// Weights, or a solved table.
    Binary,
    /// Any other text, such as a rule file.
    Text,
}

impl Form {
    pub(super) fn of(path: impl AsRef<Path>) -> Self {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Self::Csv,
            Some("json") => Self::Json,
            Some("html" | "htm") => Self::Page,
            Some("md") => Self::Markdown,
            Some("weights" | "table") => Self::Binary,
            _ => Self::Text,
        }
    }
}

/// Whether the user asked for standard output. A file of that name is `./-`.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `out` asks for one file, where it might have asked for a folder.
pub(super) fn names_a_file(out: &Path) -> bool {
    let has_ending = !matches!(Form::of(out), Form::Binary | Form::Text);
    is_dash(out) || has_ending && !out.is_dir() || matches!(Target::of(out), Target::Stream(_))
}

#[derive(Args, Default)]
pub(super) struct OutputFlags {
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    pub(super) format: Format,
    /// Write the result to this file, to a new file in this folder, or with - to standard output
    #[arg(long, value_name = "PATH")]
    pub(super) out: Option<PathBuf>,
    /// Replace what is there, and keep no backup
    #[arg(long)]
    pub(super) overwrite: bool,
}

impl OutputFlags {
    /// The one file that a command writes, if `--out` is given. In a folder it is called `name`,
    /// whose ending says what it holds. It must be none of the files that the command `reads`.
    pub(super) fn file(&self, name: &str, reads: &[PathBuf]) -> Result<Output, Error> {
        let (format, form) = (self.format, Form::of(name));
        let at = |place| Ok(Output { format, form, place });
        let Some(path) = &self.out else { return at(Place::Nowhere) };
        if is_dash(path) && form == Form::Binary {
            let message = "--out - means standard output, but this file is binary; give it a name";
            return Err(Error::input(message));
        } else if is_dash(path) {
            return at(Place::Printed);
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            file::check_folder(path, &[], reads)?;
            return at(Place::File(path.join(name), Existing::Avoid));
        }
        let form = match (form, Form::of(path)) {
            (Form::Csv, asked @ (Form::Json | Form::Page | Form::Markdown)) => asked,
            (Form::Text, Form::Page) => {
                return Err(file::refusal(path, format!("this is plain text, as in {name}")));
            }
            _ => form,
        };
        file::check(path, reads)?;
        let place = Place::File(path.clone(), Existing::replaced_if(self.overwrite));
        Ok(Output { format, form, place })
    }
}

/// A place for one file, which could take it when it was checked.
pub(super) struct Output {
    format: Format,
    pub(super) form: Form,
    place: Place,
}

enum Place {
    Nowhere,
    /// Standard output, in place of the text for people.
    Printed,
    File(PathBuf, Existing),
}

impl Output {
    /// The folder that will hold the file, unless that is a stream.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        let Place::File(path, _) = &self.place else { return None };
        let Target::File(end) = Target::of(path) else { return None };
        Some(paths::resolve(paths::folder_of(&end)))
    }

    /// The bytes that are free on the disk of that folder, where the system can tell.
    pub(super) fn free_disk(&self) -> Option<u64> {
        let folder = self.folder()?.ancestors().find(|above| above.is_dir())?.to_owned();
        draft::clear_stale(&folder);
        fs4::available_space(folder).ok()
    }

    /// Saves the result in the form that was asked for, and prints it.
    pub(super) fn deliver(self, report: &dyn Report) -> Result<(), Error> {
        let text = |form| match form {
            Form::Json => report.table().to_json(),
            Form::Page => report.document().to_html(),
            Form::Markdown => report.document().to_markdown(),
            _ => report.table().to_csv(),
        };
        self.deliver_file(report, &mut |to| to.write_all(text(self.form).as_bytes()))
    }

    /// Saves this `text`, and prints the result.
    pub(super) fn deliver_text(self, report: &dyn Report, text: &str) -> Result<(), Error> {
        self.deliver_file(report, &mut |to| to.write_all(text.as_bytes()))
    }

    /// Saves what `fill` writes, and prints the result. If one fails, the other is still done.
    pub(super) fn deliver_file(&self, report: &dyn Report, fill: Fill) -> Result<(), Error> {
        let is_output = |path| matches!(Target::of(path), Target::Stream(Stream::Output));
        let is_printed = match &self.place {
            Place::Printed if self.format != Format::Table => return self.format.print(report),
            Place::Printed => true,
            // Text after it would spoil the file.
            Place::File(path, _) => self.form == Form::Binary && is_output(path),
            Place::Nowhere => false,
        };
        let saved = self.save(fill);
        report.warnings().into_iter().filter(|_| is_printed).for_each(console::warn);
        let printed = if is_printed { Ok(()) } else { self.format.print(report) };
        saved?.inspect(|path| console::wrote(path));
        printed
    }

    /// Has `fill` write the file, and gives the path that has it, unless that is a stream.
    pub(super) fn save(&self, fill: Fill) -> Result<Option<PathBuf>, Error> {
        let (path, existing) = match &self.place {
            Place::Nowhere => return Ok(None),
            Place::Printed => {
                return Stream::Output.write(fill).map(|()| None).map_err(console::cannot_print);
            }
            Place::File(path, existing) => (path, *existing),
        };
        let held = Held::while_saving([path.clone()])?;
        let fill = Box::new(|to: &mut dyn Write| fill(&mut UntilSignalled(held.stop(), path, to)));
        let new = NewFile { path: path.clone(), existing, fill };
        Ok(file::save(vec![new], &mut console::note)?.pop())
    }
}

type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Saves files in `folder`, which is made if need be, for a command that `reads` these others.
pub(super) fn save_in(
    folder: &Path,
    files: Vec<NewFile>,
    reads: &[PathBuf],
) -> Result<Vec<PathBuf>, Error> {
    let replacing = files.iter().filter(|file| file.existing != Existing::Avoid);
    let names = Vec::from_iter(replacing.filter_map(|file| file.path.file_name()?.to_str()));
    file::check_folder(folder, &names, reads)?;
    let _held = Held::while_saving(files.iter().map(|file| file.path.clone()))?;
    file::save(files, &mut console::note)
}
