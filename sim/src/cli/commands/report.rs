//! `sim report`: the reports of a folder, drawn again from the results that it stores.

use std::path::PathBuf;

use clap::Args;
use same_file::is_same_file;
use trouble_reports::files::{self, REPORT};

use crate::Error;
use crate::cli::{Form, OutputFlags, console, names_a_file, save_in};
use crate::save::file::{Existing, NewFile};
use crate::save::manifest::{self, Manifest};
use crate::save::open_folder;

const EXAMPLES: &str = "\
Examples:
  sim report league
      Write league/report.html, summary.md and games.html again, without playing.
  sim report league --out league.html
      Write only the report, to another place.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("out", |out| out.help(
    "Write to this .html, .md, .csv or .json file, or to new files in this folder [default: DIR]"
)))]
pub(in crate::cli) struct Report {
    /// A folder of results, such as `sim tournament`, `compare` and `tune` write
    dir: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
}

impl Report {
    pub(super) fn run(self) -> Result<(), Error> {
        let Self { dir, output } = self;
        let results = open_folder(&dir)?;
        let reads = manifest::files_read(&dir, &results);
        let mut files = files::of(&results, trouble_web::page_of);
        files.retain(|file| matches!(Form::of(file.0), Form::Page | Form::Markdown));
        let out = match &output.out {
            // In its own folder, the report can keep its links to the other files.
            Some(out) if is_same_file(out, dir.join(REPORT)).unwrap_or(false) => {
                files.retain(|file| file.0 == REPORT);
                None
            }
            out => out.as_deref(),
        };
        let saved = match out {
            Some(out) if names_a_file(out) => {
                let is_page = matches!(Form::of(out), Form::Text | Form::Binary);
                let name = if is_page { REPORT } else { "results.csv" };
                return output.file(name, &reads)?.deliver(&results);
            }
            Some(out) => save_in(out, NewFile::all_in(out, &files, |_| Existing::Avoid), &[])?,
            None => {
                let manifest = Manifest::read(&dir)?;
                let existing = |name: &str| {
                    Existing::replaced_if(output.overwrite || manifest.is_unedited(&dir, name))
                };
                save_in(&dir, NewFile::all_in(&dir, &files, existing), &reads)?
            }
        };
        saved.iter().for_each(|path| console::wrote(path));
        output.format.print(&results)
    }
}
