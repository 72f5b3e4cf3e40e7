//! `sim report`: a tournament's report, drawn again from its saved results.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use same_file::is_same_file;
use trouble_reports::Manifest;
use trouble_reports::tournament::TournamentResults;

use crate::Error;
use crate::cli::save::{self, Form, Format, Output};

/// Far above the largest file of the largest tournament.
const LARGEST_FILE: u64 = 1 << 28;

const EXAMPLES: &str = "\
Examples:
  sim report league
      Write league/report.html, summary.md and games.html again, without playing.
  sim report league --out league.html
      Write only the report, to another place.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Report {
    /// The folder that `sim tournament` wrote
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// The form of standard output
    #[arg(long, value_name = "F", value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Write to this .html file, or to new files in this folder [default: DIR]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Report {
    pub(super) fn run(self) -> Result<(), Error> {
        let results = self.read()?;
        let documents = results.documents();
        let data = TournamentResults::FILES
            .iter()
            .filter(|&&name| documents.iter().all(|file| file.0 != name));
        let reads: Vec<_> =
            data.chain([&Manifest::FILE]).map(|name| self.results.join(name)).collect();
        let own_report = self.results.join(TournamentResults::REPORT);
        match self.out.as_deref() {
            // Elsewhere it stands alone, but here it can keep its links to the games.
            Some(out) if is_same_file(out, own_report).unwrap_or(false) => {
                save::redraw(&self.results, &documents[..1], &TournamentResults::FILES, &reads)?;
            }
            Some(out) if save::names_a_file(out) => {
                let is_data = matches!(Form::of(out), Form::Csv | Form::Json | Form::Markdown);
                let name = if is_data { "win-rates.csv" } else { TournamentResults::REPORT };
                let output = Output::file(self.format, Some(out), name, &reads)?;
                return output.deliver(&results);
            }
            Some(out) => save::add_files(out, &documents)?,
            None => save::redraw(&self.results, &documents, &TournamentResults::FILES, &reads)?,
        }
        self.format.print(&results)
    }

    fn read(&self) -> Result<TournamentResults, Error> {
        let folder = self.results.display();
        if !self.results.join(Manifest::FILE).is_file() {
            let problem = match (self.results.is_dir(), self.results.exists()) {
                (true, _) => format!("{folder} has no {}", Manifest::FILE),
                (_, true) => format!("{folder} is not a folder"),
                _ => format!("there is no folder {folder}"),
            };
            return Err(Error::input(format!("{problem}; give one that `sim tournament` wrote")));
        }
        let open = |name: &str| read_text(&self.results.join(name));
        let manifest = open(Manifest::FILE).and_then(|text| Manifest::from_json(&text));
        let manifest = manifest
            .map_err(|e| Error::input(e).about(self.results.join(Manifest::FILE).display()))?;
        let again = format!("This command makes the results again: {}", manifest.command());
        if manifest.kind() != TournamentResults::KIND {
            let kind = manifest.kind();
            return Err(Error::input(format!(
                "{folder} has the results of `sim {kind}`, not of a tournament.\n{again}"
            )));
        }
        TournamentResults::read(manifest, open).map_err(|problem| {
            Error::input(format!("{}{problem}.\n{again}", self.results.join("").display()))
        })
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let unreadable = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => "it is missing".to_owned(),
        kind => format!("it cannot be read: {kind}"),
    };
    let found = fs::metadata(path).map_err(unreadable)?;
    if !found.is_file() || found.len() > LARGEST_FILE {
        return Err(format!("it should be a file of up to {} MiB", LARGEST_FILE >> 20));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    // Excel's plain "CSV" is in this encoding. A byte-order mark overrules either.
    let is_utf8 = str::from_utf8(&bytes).is_ok();
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    Ok(encoding.decode(&bytes).0.into_owned())
}
