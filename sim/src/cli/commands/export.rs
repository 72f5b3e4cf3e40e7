//! `sim export`: every decision of some games.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use trouble_lab::experiment::Export;
use trouble_lab::{Error, RuleSet};
use trouble_reports::export::{self, RowFormat};
use trouble_reports::{counted, grouped, in_bytes};

use crate::cli::console;
use crate::cli::fields::FieldFlags;
use crate::cli::flags::{self, MachineFlags};
use crate::cli::output::{Form, Format, OutputFlags};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;

const EXAMPLES: &str = "\
Examples:
  sim export --bots greedy,expectimax --games 10000 --seed 7 --out decisions.csv
      The decisions of the same games that the main job plays with this seed.
  sim export --bots random,random --games 1000 --judge --out decisions.jsonl
      As JSON lines, with the chance of winning after each option.
  sim export --bots greedy,greedy --games 1M --out - | gzip > decisions.csv.gz";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = |flag| match flag.get_id().as_str() {
    "format" => (flag.default_value("csv").hide_default_value(true).hide_possible_values(true))
        .help("csv, or json for JSON lines [default: by the ending of --out, or else csv]"),
    "out" => flag.default_value("-").help("The file to write, or - for standard output"),
    _ => flag,
})]
pub(in crate::cli) struct ExportCommand {
    #[command(flatten)]
    fields: FieldFlags<Export>,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl ExportCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let asked = self.fields.experiment(roster, || None)?;
        let (runner, seed) = (roster.runner(self.machine.runner()), asked.setup.seed);
        let format = row_format(self.output.out.as_deref(), self.output.format)?;
        let ending = if format == RowFormat::Csv { "csv" } else { "jsonl" };
        let bots = flags::parse_bots(roster, &[&asked.bots, asked.judge.as_slice()].concat())?;
        let mut reads = flags::inputs([], &bots);
        reads.extend(asked.setup.rules.iter().filter_map(RuleSet::file).map(PathBuf::from));
        let output = self.output.file(&format!("decisions-{seed}.{ending}"), &reads)?;

        let watched = |progress: &Progress| runner.clone().with_listener(progress.listener());
        let size = export::size(&asked, format, &watched(&Progress::new()))?;
        let (rows, bytes) = (grouped(size.rows), in_bytes(size.bytes));
        console::note(format_args!("Seed {seed}: about {rows} rows, in about {bytes}."));
        export::seating(&asked).inspect(|seating| console::note(seating));
        if let Some(free) = output.free_disk().filter(|&free| free < size.bytes).map(in_bytes) {
            let advice = "export fewer, or pipe them with --out -";
            let message = format!("the disk has only {free} free; {advice}");
            return Err(Error::input(message).with_fields(&["games"]));
        }

        let mut outcome = Ok(size);
        let saved = output.save(&mut |to| {
            let mut to = Watched { to, failure: None };
            outcome = export::write(&asked, format, &watched(&Progress::new()), &mut to);
            match to.failure {
                Some(failure) => Err(failure).inspect_err(|_| outcome = Ok(size)),
                None => outcome.as_ref().map(drop).map_err(|_| io::ErrorKind::Other.into()),
            }
        });
        let rows = counted(outcome?.rows, "row");
        saved?.inspect(|path| console::note(format_args!("Wrote {rows} to {}", path.display())));
        Ok(())
    }
}

/// What the ending of `out` asks for, or else `format`.
fn row_format(out: Option<&Path>, format: Format) -> Result<RowFormat, Error> {
    let ending = out.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
    match out.map_or(Form::Text, Form::of) {
        _ if ending == "jsonl" || ending == "ndjson" => Ok(RowFormat::JsonLines),
        Form::Json => Ok(RowFormat::JsonLines),
        Form::Text if format == Format::Json => Ok(RowFormat::JsonLines),
        Form::Csv | Form::Text => Ok(RowFormat::Csv),
        _ => Err(Error::input("decisions are rows; end the name in .csv or .jsonl")
            .with_fields(&["out"])),
    }
}

/// Keeps a writer's failure, since a reader that has left, or Ctrl-C, is no fault of the export.
struct Watched<'a> {
    to: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.to.write_all(bytes).map(|()| bytes.len());
        written.map_err(|error| self.failure.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}
