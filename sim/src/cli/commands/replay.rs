//! `sim replay`: one game, from a run or from a record.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_bots::Registry;

use crate::cli::count;
use crate::cli::flags::{self, Changes, DiceFlags, MAX_GAMES, OutputFlags};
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

/// What `--out` is to hold.
#[derive(Clone, Copy)]
enum Kind {
    Page,
    Record,
    Table,
}

impl Replay {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let kind = self.output.path().map_or(Ok(Kind::Page), Kind::of)?;
        let destination = self.output.destination("game.html")?;
        let record = match &self.file {
            Some(path) => Record::load(path)?,
            None => Record::rerun(&self.matchup(registry)?, self.game.unwrap_or(1))?,
        };
        let (_, story) = Judge::of(registry, &record)?;
        let table = story.to_table();
        let contents = || match kind {
            Kind::Page => story.to_html(),
            Kind::Record => record.to_json(),
            Kind::Table => table.to_csv(),
        };
        self.output.deliver(&story.to_text(), &table, destination.map(|file| (file, contents())))
    }

    fn matchup(&self, registry: &Registry) -> Result<Matchup, Error> {
        let rules = self.changes.rule_set(&self.rules)?;
        let bots = flags::parse_bots(registry, &self.bots)?;
        let matchup =
            Matchup::new(&rules, &bots, self.dice.seed()).map_err(|e| e.about("--bots"))?;
        Ok(matchup.with_max_pops(self.dice.max_pops()))
    }
}

impl Kind {
    fn of(path: &Path) -> Result<Self, Error> {
        let ending = path.extension().filter(|_| !path.is_dir());
        match ending.map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            None | Some("html" | "htm") => Ok(Self::Page),
            Some("json") => Ok(Self::Record),
            Some("csv") => Ok(Self::Table),
            Some(other) => Err(Error::input(format!(
                "--out cannot end in .{other}: use .html for a page, .json for a record or .csv"
            ))),
        }
    }
}
