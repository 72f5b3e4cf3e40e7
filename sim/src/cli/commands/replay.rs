//! `sim replay`: one game, from a run or from a record.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_lab::experiment::Replay;
use trouble_lab::game::{Judge, Record, Story};
use trouble_reports::Report;
use trouble_web::page_of;

use crate::cli::{FieldFlags, Form, Output, OutputFlags, Roster};
use crate::inputs::{files_read, read_text};
use crate::{Error, Runner};

/// Room for the most pops, even after an editor has spread each over five lines.
const LARGEST_FILE: u64 = 32 << 20;

const EXAMPLES: &str = "\
The ending of --out says what to write: .html for a page to step through, .json for a game
record, or .csv for a row for each pop.

Examples:
  sim replay --rules 2024 --bots greedy,expectimax --seed 7 --game 12
      Show the twelfth game of `sim --rules 2024 --bots greedy,expectimax --seed 7`.
  sim replay --bots greedy,random --seed 7 --out game.json
      Keep a game as a record, which opens however the bots change.
  sim replay game.json --out game.html
      Turn a record into a page.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = |flag| match flag.get_id().as_str() {
    "bots" => flag.required_unless_present("file").conflicts_with("file"),
    "fixed_seats" | "rotate_seats" | "game" | "rules" | "changes" | "seed" | "max_pops" => {
        flag.conflicts_with("file")
    }
    _ => flag,
})]
pub(in crate::cli) struct ReplayCommand {
    /// A game record: one that you typed, or one saved by `sim play` or by --out
    file: Option<PathBuf>,
    #[command(flatten)]
    fields: FieldFlags<Replay>,
    #[command(flatten)]
    output: OutputFlags,
}

impl ReplayCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        if let Some(path) = &self.file {
            let (output, record) = (self.output(std::slice::from_ref(path))?, load(path)?);
            let story = Judge::for_record(roster, &record)?.tell(record)?;
            return deliver(output, &story, &story);
        }
        let replay = self.fields.experiment(roster, || None)?;
        let output = self.output(&files_read(&replay.clone().into(), roster))?;
        let answer = replay.run(&roster.runner(Runner::default()))?;
        deliver(output, &answer, &answer.findings)
    }

    /// The place for the kind of file that the ending of `--out` asks for.
    fn output(&self, reads: &[PathBuf]) -> Result<Output, Error> {
        let file = self.output.out.as_deref().filter(|out| !out.is_dir());
        let name = match file.map(|file| (Form::of(file), file.extension())) {
            None | Some((Form::Page, _) | (_, None)) => "game.html",
            Some((Form::Json, _)) => "game.json",
            Some((Form::Csv, _)) => "game.csv",
            Some((_, Some(ending))) => {
                return Err(Error::input(format!(
                    "--out cannot end in .{}: use .html for a page, .json for a record or .csv",
                    ending.display()
                )));
            }
        };
        self.output.file(name, reads)
    }
}

fn deliver(output: Output, report: &dyn Report, story: &Story) -> Result<(), Error> {
    match output.form {
        Form::Json => output.deliver_text(report, &story.record.to_json()),
        Form::Page => output.deliver_text(report, &page_of(std::slice::from_ref(story))),
        _ => output.deliver(report),
    }
}

fn load(path: &Path) -> Result<Record, Error> {
    let text = read_text(path, LARGEST_FILE)
        .map_err(|e| Error::input(format!("cannot read {}: {}", path.display(), e.kind())))?;
    let too_long = Error::input(format!("a record may have up to {} MiB", LARGEST_FILE >> 20));
    text.map_or(Err(too_long), |it| Record::from_json(&it)).map_err(|e| e.context(path.display()))
}
