//! `sim export`: every decision of some games.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use trouble_lab::experiment::Export;
use trouble_lab::{Error, RuleSet};
use trouble_reports::export::{self, RowFormat};
use trouble_reports::{counted, grouped, in_bytes};

use crate::cli::{
    FieldFlags, Form, Format, MachineFlags, OutputFlags, Progress, Roster, console, flags,
};

const EXAMPLES: &str = "\
Examples:
  sim export --bots greedy,expectimax --games 10000 --seed 7 --out decisions.csv
      The decisions of the same games that `sim --bots` plays with this seed.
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

        let size = export::size(&asked, format, &Progress::watching(runner.clone()))?;
        let (rows, bytes) = (grouped(size.rows), in_bytes(size.bytes));
        console::note(format_args!("Seed {seed}: about {rows} rows, in about {bytes}."));
        export::seating(&asked).inspect(|seating| console::note(seating));
        if let Some(free) = output.free_disk().filter(|&free| free < size.bytes).map(in_bytes) {
            let advice = "export fewer, or pipe them with --out -";
            let message = format!("the disk has only {free} free; {advice}");
            return Err(Error::input(message).with_fields(&["games"]));
        }

        let mut rows = 0;
        let saved = output.save(&mut |to| {
            let written = export::write(&asked, format, &Progress::watching(runner.clone()), to);
            written.map_err(io::Error::other)?.map(|size| rows = size.rows)
        })?;
        let rows = counted(rows, "row");
        saved.inspect(|path| console::note(format_args!("Wrote {rows} to {}", path.display())));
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
