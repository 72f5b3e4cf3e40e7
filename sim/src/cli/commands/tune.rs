//! `sim tune`: house rules for a length of game.

use std::cell::Cell;

use clap::Args;
use itertools::Itertools;
use trouble_bots::Registry;
use trouble_engine::Key;
use trouble_reports::lab::{Card, Goal, Metric, Tuning, Wish};
use trouble_reports::{Manifest, Report};

use crate::cli::command_line::CommandLine;
use crate::cli::flags::{self, Changes, DiceFlags, MachineFlags};
use crate::cli::lab_flags::LabFlags;
use crate::cli::long_run::{self, StateFlag};
use crate::cli::progress::Progress;
use crate::cli::roster::Roster;
use crate::cli::save::FolderFlags;
use crate::cli::{console, count};
use crate::lab::{Bench, Cast, Effort, STYLES, Search, Space};
use crate::{Error, RuleSet};

/// The pops of each card, when a simple bot plays. They tell the seats apart to a fifth of a point.
const CARD_POPS: u64 = 150_000_000;
/// Any other bot is taken to think this much longer.
const THINKER_COST: u64 = 20;
const MOST_GAMES: u64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  sim tune --players 3 --minutes 15
      Find three fair rule cards for a quarter of an hour.
  sim tune --players 4 --minutes 20 --rules 2024 --fix pegs --wish less-waiting --out ours
      Start from the 2024 edition, keep all four pegs, and write to the folder ours.
  sim tune --players 2 --minutes 10 --seconds-per-pop 10 --set finish=any
      Tune for young players who pop slowly and need no exact count.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Tune {
    /// Players in a game
    #[arg(long, value_name = "N", value_parser = count::players, allow_negative_numbers = true)]
    players: usize,
    /// The mean length to aim for, within 10%
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(value_parser = count::amount(0.01..=10_000.0))]
    minutes: f64,
    /// What else would be welcome: more-skill, more-choices, less-waiting, fewer-captures,
    /// more-captures or more-comebacks
    #[arg(long = "wish", value_name = "W,W", value_delimiter = ',')]
    wishes: Vec<Wish>,
    /// The preset or rule file to start from
    #[arg(long, alias = "base", value_name = "R", default_value = "classic")]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    /// Hold these settings as they are; those of --set are held too
    #[arg(long = "fix", value_name = "KEY,KEY", value_delimiter = ',')]
    fixed: Vec<Key>,
    /// The most settings that the search may change
    #[arg(long, value_name = "N", default_value_t = 3, allow_negative_numbers = true)]
    #[arg(value_parser = count::up_to::<{ Key::ALL.len() as u64 }>)]
    max_changes: u64,
    /// Also propose changes that need another board or die
    #[arg(long)]
    beyond_box: bool,
    /// The style of play to tune for: this bot takes every seat
    #[arg(long, value_name = "BOT", default_value = STYLES[0])]
    bot: String,
    /// Fresh games for each card; the search plays about ten times as many [default: as many as
    /// make 150M pops with a simple bot]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MOST_GAMES>)]
    #[arg(allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    lab: LabFlags,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    output: FolderFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    state: StateFlag,
}

impl Tune {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let seed = self.state.seed(&self.dice);
        let base = RuleSet::load(&self.rules)?;
        let start = self.changes.apply(&base)?;
        let styles = [self.bot.as_str()].into_iter().chain(STYLES).map(str::to_owned).collect_vec();
        let cast = without_learning(self.lab.cast(roster, &styles)?, roster)?;
        let goal = self.goal(&cast)?;
        let fixed = self.changes.keys().chain(self.fixed.iter().copied()).collect_vec();
        let max_changes = self.max_changes as usize;
        let space = Space::new(start.clone(), self.players, &fixed, self.beyond_box, max_changes)?;
        let command = roster.equip(self.command(seed)).to_string();
        let manifest = Manifest::new("tune", &command, seed, [(start.name(), start.rules())]);
        let names = Tuning::FILES.into_iter().chain(Card::ALL.map(|card| card.file));
        let bots = cast.styles.iter().chain(&cast.strong);
        let reads = [flags::inputs([&self.rules], bots), self.state.files()].concat();
        let output = self.output.folder(manifest, &names.collect_vec(), &reads)?;

        let bench = Bench {
            runner: &self.machine.runner(),
            players: self.players,
            seed,
            max_pops: self.dice.max_pops(),
            seconds_per_pop: self.lab.seconds_per_pop,
        };
        bench.check(&[start], &cast)?;
        let given = [(&self.rules, &base)];
        let run =
            self.state.begin(long_run::experiment(&self.command(seed), seed, roster, given))?;

        let (progress, leaders) = (Progress::new(0), &Cell::default());
        let on_stage = &|stage: &str, games| progress.begin_stage(stage, games);
        let outcome = run.play_whole(progress.follow(bench.runner.clone()), |runner| {
            let (bench, effort) = (Bench { runner, ..bench }, self.effort(&cast));
            Search { bench, cast: &cast, goal, effort, on_stage, leaders }.run(&base, &space)
        })?;
        drop(progress);

        let (tuning, cards) = match outcome {
            Ok(whole) => whole,
            Err(partial) => {
                let leaders = leaders.take();
                return partial.show(
                    self.output.format,
                    &leaders.document().to_text(),
                    leaders.table(),
                );
            }
        };
        let tuning = tuning.with_command(command);
        tuning.warnings().into_iter().for_each(console::warn);
        output.deliver_folder(&tuning.document().to_text(), &tuning.table(), files(&tuning, &cards))
    }

    fn goal(&self, cast: &Cast) -> Result<Goal, Error> {
        let mut wishes: Vec<Wish> = Vec::new();
        for &wish in &self.wishes {
            match wishes.iter().find(|earlier| earlier.metric() == wish.metric()) {
                None => wishes.push(wish),
                Some(&same) if same == wish => {}
                Some(other) => {
                    return Err(Error::input(format!("--wish has {other} and {wish}; keep one")));
                }
            }
            if wish.metric() == Metric::Skill && cast.strong.is_none() {
                return Err(Error::input(format!("--wish {wish} needs skill; drop --no-skill")));
            }
        }
        Ok(Goal::new(self.minutes, wishes))
    }

    fn effort(&self, cast: &Cast) -> Effort {
        let is_simple = STYLES.contains(&cast.styles[0].to_string().as_str());
        let pops = if is_simple { CARD_POPS } else { CARD_POPS / THINKER_COST };
        self.games.map_or(Effort::Pops(pops), Effort::Games)
    }

    fn command(&self, seed: u64) -> CommandLine {
        let line = CommandLine::new("tune").flag("--players", self.players);
        let line = line.flag("--minutes", self.minutes).each("--wish", &self.wishes);
        let line =
            self.changes.repeat(line.flag("--rules", &self.rules)).each("--fix", &self.fixed);
        let line = if self.beyond_box { line.word("--beyond-box") } else { line };
        let line = line.flag("--max-changes", self.max_changes).flag("--bot", &self.bot);
        self.lab.repeat(line.each("--games", self.games)).dice(seed, self.dice.max_pops())
    }
}

fn files(tuning: &Tuning, cards: &[RuleSet]) -> Vec<(&'static str, String)> {
    let rule_files = tuning.file_comments().zip(cards).map(|((card, comment), rules)| {
        (card.file, format!("{comment}\n{}", rules.to_commented_toml()))
    });
    rule_files.chain(tuning.files()).collect()
}

/// By default `expectimax` takes a second to learn each rule set, and a search tries thousands.
fn without_learning(mut cast: Cast, registry: &Registry) -> Result<Cast, Error> {
    for bot in cast.styles.iter_mut().chain(&mut cast.strong) {
        let label = bot.to_string();
        let plain = label.to_lowercase().replace(":eval=learned", "");
        if plain.split(':').next() == Some("expectimax") && !plain.contains(":eval=") {
            *bot = registry.parse(&format!("{plain}:eval=heuristic")).map_err(Error::input)?;
            console::note(format_args!("{label} cannot learn so many rule sets, so {bot} plays."));
        }
    }
    Ok(cast)
}
