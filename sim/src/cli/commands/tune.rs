//! `sim tune`: house rules for a length of game.

use clap::Args;
use trouble_engine::Key;
use trouble_reports::lab::Wish;

use crate::cli::count;
use crate::cli::experiments::{RunFlags, ShardFlag};
use crate::cli::flags::LabFlags;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::{Error, Tune};

const EXAMPLES: &str = "\
Examples:
  sim tune --players 3 --minutes 15
      Find three fair rule cards for a quarter of an hour.
  sim tune --table random,greedy,expectimax --minutes 15
      Find rules and handicaps with which a small child, an older one and an adult win equally often.
  sim tune --players 4 --minutes 20 --rules 2024 --fix pegs --wish less-waiting --out ours
      Start from the 2024 edition, keep all four pegs, and write to the folder ours.
  sim tune --players 2 --minutes 10 --seconds-per-pop 10 --set finish=any
      Tune for young players who pop slowly and need no exact count.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct TuneCommand {
    /// Players in a game; with several numbers, the same rules must suit each
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = count::players)]
    #[arg(required_unless_present = "table", allow_negative_numbers = true)]
    players: Vec<usize>,

    /// Unequal players in their seats, who get handicaps: random for a small child, greedy for an
    /// older one, casual or expectimax for an adult
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["bot", "strong_bot", "no_strong"])]
    table: Vec<String>,

    /// How often each player of --table should win, as in 50,25,25 [default: equally often]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = count::share)]
    #[arg(requires = "table", allow_negative_numbers = true)]
    shares: Vec<f64>,

    /// The mean length to aim for, within 10%
    #[arg(long, value_name = "M", value_parser = count::amount, allow_negative_numbers = true)]
    minutes: f64,

    /// What else would be welcome: more-skill, less-skill, more-choices, less-waiting,
    /// fewer-idle-pops, fewer-captures, more-captures or more-comebacks
    #[arg(long = "wish", value_name = "W,W", value_delimiter = ',')]
    wishes: Vec<Wish>,

    /// The preset or rule file to start from
    #[arg(long, alias = "base", value_name = "R", default_value = "classic")]
    rules: String,

    /// Hold these settings as they are; those of --set are held too
    #[arg(long = "fix", value_name = "KEY,KEY", value_delimiter = ',')]
    fixed: Vec<Key>,

    /// The most settings that the search may change
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    #[arg(default_value_t = Tune::default().max_changes)]
    max_changes: u64,

    /// Also propose changes that need another board or die
    #[arg(long)]
    beyond_box: bool,

    /// The style of play to tune for: this bot takes every seat
    #[arg(long, value_name = "BOT", default_value_t = Tune::default().bot)]
    bot: String,

    /// The good player that tries the finalists
    #[arg(long, value_name = "BOT", default_value_t = Tune::default().strong_bot.unwrap_or_default())]
    strong_bot: String,

    /// Take the best cards for --bot without trying them under strong play, which is quicker
    #[arg(long, conflicts_with = "strong_bot")]
    no_strong: bool,

    /// Fresh games for each card; the search plays about ten times as many [default: as many as
    /// make 150M pops with a simple bot]
    #[arg(long, value_name = "N", value_parser = count::whole, allow_negative_numbers = true)]
    games: Option<u64>,

    #[command(flatten)]
    lab: LabFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    output: FolderFlags,
}

impl TuneCommand {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        if !self.table.is_empty() && self.players.iter().any(|&count| count != self.table.len()) {
            return Err(Error::input("--table has one bot for each player; leave out --players"));
        }
        let tune = Tune {
            setup: self.run.setup(&[self.rules], roster)?,
            players: self.players,
            table: self.table,
            shares: self.shares,
            minutes: self.minutes,
            wishes: self.wishes,
            fixed: self.fixed,
            max_changes: self.max_changes,
            beyond_box: self.beyond_box,
            bot: self.bot,
            strong_bot: (!self.no_strong).then_some(self.strong_bot),
            games: self.games,
            seconds_per_pop: self.lab.seconds_per_pop,
            skill_bot: self.lab.skill_bot(),
        };
        self.run.run(tune, ShardFlag::default(), self.output, roster)
    }
}
