//! `sim export`: every decision of some games.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use trouble_reports::{counted, grouped, in_bytes};

use crate::cli::flags::{Changes, DiceFlags, MachineFlags};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::{Form, Format, Output};
use crate::cli::{console, count, room};
use crate::{Error, Export, Setup};

const EXAMPLES: &str = "\
Examples:
  sim export --bots greedy,expectimax --games 10000 --seed 7 --out decisions.csv
      The decisions of the same games that the main job plays with this seed.
  sim export --bots random,random --games 1000 --judge --out decisions.jsonl
      As JSON lines, with the chance of winning after each option.
  sim export --bots greedy,greedy --games 1M --out - | gzip > decisions.csv.gz";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct ExportCommand {
    /// Two to four bots, one for each player
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required = true)]
    bots: Vec<String>,

    /// Games for each rule set
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = 1000)]
    games: u64,

    /// Presets or rule files
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic")]
    rules: Vec<String>,

    /// Seat the bots in the order of --bots in every game
    #[arg(long)]
    fixed_seats: bool,

    /// Include the pops that have only one option
    #[arg(long)]
    forced: bool,

    /// Give each option the chance of winning that this bot sees after it [default: expectimax]
    #[arg(long, value_name = "BOT", num_args = 0..=1, default_missing_value = "expectimax")]
    judge: Option<String>,

    /// CSV or JSON lines [default: by the ending of --out, or else csv]
    #[arg(long, value_name = "F", value_enum, ignore_case = true)]
    format: Option<RowFormat>,

    /// The file to write, or - for standard output
    #[arg(long, value_name = "PATH", default_value = "-")]
    out: PathBuf,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    dice: DiceFlags,

    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RowFormat {
    #[value(alias = "table")]
    Csv,
    #[value(alias = "jsonl")]
    Json,
}

impl ExportCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let Self { bots, games, fixed_seats, forced, judge, out, .. } = self;
        let setup = self.dice.setup(|| None, self.changes.setup(&self.rules)?);
        let setup = Setup { externals: roster.externals(), ..setup };
        let as_json_lines = format_of(&out)?.or(self.format) == Some(RowFormat::Json);
        let export = Export { setup, bots, games, fixed_seats, forced, judge, as_json_lines };
        let (runner, seed) = (roster.runner(self.machine.runner()), export.setup.seed);
        let name = format!("decisions-{seed}.{}", if as_json_lines { "jsonl" } else { "csv" });
        let output = Output::file(Format::Table, Some(&out), &name, &export.inputs(&runner)?)?;

        let size = export.size(&runner.clone().with_listener(Progress::new().listener()))?;
        let (rows, bytes) = (grouped(size.rows), in_bytes(size.bytes));
        console::note(format_args!("Seed {seed}: about {rows} rows, in about {bytes}."));
        if let Some(free) =
            output.disk().and_then(|disk| room::free_disk(&disk)).filter(|&it| it < size.bytes)
        {
            let message = format!(
                "the disk has only {} free; export fewer, or pipe them with --out -",
                in_bytes(free)
            );
            return Err(Error::input(message).of(&["games"]));
        }

        let mut outcome = Ok(size);
        let saved = output.fill(|to| {
            let (progress, mut to) = (Progress::new(), Watched { to, failure: None });
            outcome = export.write(&runner.with_listener(progress.listener()), &mut to);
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

/// What the ending of a file asks for.
fn format_of(out: &Path) -> Result<Option<RowFormat>, Error> {
    let is_lines = out
        .extension()
        .is_some_and(|it| ["jsonl", "ndjson"].iter().any(|ending| it.eq_ignore_ascii_case(ending)));
    match Form::of(out) {
        Form::Csv => Ok(Some(RowFormat::Csv)),
        form if form == Form::Json || is_lines => Ok(Some(RowFormat::Json)),
        Form::Text => Ok(None),
        _ => Err(Error::input("decisions are rows; end the name in .csv or .jsonl").of(&["out"])),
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
