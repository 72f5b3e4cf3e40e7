//! `sim replay`: one game, from a run or from a record.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_bots::Registry;
use trouble_reports::Report;

use crate::cli::count;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES};
use crate::cli::save::{Form, OutputFlags};
use crate::replay::{Judge, Record};
use crate::{Error, Matchup};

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
pub(in crate::cli) struct Replay {
    /// A game record, saved by `sim play` or by --out
    #[arg(conflicts_with_all = ["bots", "game", "rules", "changes", "seed", "max_pops"])]
    file: Option<PathBuf>,
    /// The bots of the run, in its order
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', required_unless_present = "file")]
    bots: Vec<String>,
    /// Which game of the run, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_GAMES>)]
    #[arg(requires = "seed", allow_negative_numbers = true)]
    game: Option<u64>,
    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Replay {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let bots = flags::parse_bots(registry, &self.bots)?;
        let reads = [flags::inputs([&self.rules], &bots), self.file.iter().cloned().collect()];
        let output = self.output.file(name_for(self.output.out.as_deref())?, &reads.concat())?;
        let record = match &self.file {
            Some(path) => Record::load(path)?,
            None => Record::rerun(&self.matchup(registry)?, self.game.unwrap_or(1))?,
        };
        let (_, story) = Judge::of(registry, &record)?;
        let table = story.table();
        let contents = match output.form() {
            Form::Json => record.to_json(),
            Form::Csv => table.to_csv(),
            _ => story.to_html(),
        };
        output.deliver_file(&story.document().to_text(), &table, |file| {
            file.write_all(contents.as_bytes())
        })
    }

    fn matchup(&self, registry: &Registry) -> Result<Matchup, Error> {
        let rules = self.changes.rule_set(&self.rules)?;
        let bots = flags::parse_bots(registry, &self.bots)?;
        let matchup =
            Matchup::new(&rules, &bots, self.dice.seed()).map_err(|e| e.about("--bots"))?;
        Ok(matchup.with_max_pops(self.dice.max_pops()))
    }
}

/// A name for the kind of file that the ending of `out` asks for.
fn name_for(out: Option<&Path>) -> Result<&'static str, Error> {
    let ending = out.filter(|out| !out.is_dir()).and_then(Path::extension);
    match ending.map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("html" | "htm") => Ok("game.html"),
        Some("json") => Ok("game.json"),
        Some("csv") => Ok("game.csv"),
        Some(other) => Err(Error::input(format!(
            "--out cannot end in .{other}: use .html for a page, .json for a record or .csv"
        ))),
    }
}
