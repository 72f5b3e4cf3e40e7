//! A search for house rules.

mod finals;
mod halving;
mod objective;
mod screening;
mod search;

use std::cell::Cell;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Key;
use trouble_reports::lab::{Card, Goal, Tuning, Wish};
use trouble_reports::stats::Grouped;
use trouble_reports::{Manifest, Metric, Outcomes};

use super::lab::{Lab, LabBots, SECONDS_PER_POP, SKILL_BOT, STYLES};
use super::setup::{check_games, check_players, count_within, names, within};
use super::space::Space;
use super::{CommandLine, Plan, Results, Setup, as_text};
use crate::runner::Run;
use crate::tally::Tally;
use crate::{Error, ErrorKind, Event, RuleSet};
use search::{Effort, Search};

/// The pops of each card, when a simple bot plays. They tell the seats apart to a fifth of a point.
const CARD_POPS: u64 = 150_000_000;
/// Any other bot is taken to think this much longer.
const THINKER_COST: u64 = 20;
const MOST_GAMES: u64 = 1_000_000_000;

/// Searches for fair house rules that give games of some length. It starts from one rule set, by
/// default `classic`, and holds the setup's changes as they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tune {
    /// The rules and the dice.
    pub setup: Setup,
    /// The players of a game: 2 to 4.
    pub players: usize,
    /// The mean length to aim for, within 10%.
    pub minutes: f64,
    /// What else would be welcome.
    #[serde(with = "as_text")]
    pub wishes: Vec<Wish>,
    /// More settings to hold as they are.
    #[serde(with = "as_text")]
    pub fixed: Vec<Key>,
    /// The most settings that the search may change.
    pub max_changes: u64,
    /// Whether to propose changes that need another board or die.
    pub beyond_box: bool,
    /// The style of play to tune for: this bot takes every seat.
    pub bot: String,
    /// Fresh games for each card. By default, as many as make 150 million pops with a simple bot.
    /// The search plays about ten times as many.
    pub games: Option<u64>,
    /// The pace of play, which turns pops into minutes.
    pub seconds_per_pop: f64,
    /// The bot whose lead over random players is the measure of skill, or none to leave that out.
    pub skill_bot: Option<String>,
}

/// What a tuning gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The figures and the words.
    pub tuning: Tuning,
    /// The rules of each card, best first.
    pub cards: Vec<RuleSet>,
}

impl Tuned {
    /// The name and the contents of each file of its folder, with a rule file for each card.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let cards = self.tuning.file_comments().zip(&self.cards).map(|((card, comment), rules)| {
            (card.file, format!("{comment}\n{}", rules.to_commented_toml()))
        });
        cards.chain(self.tuning.files()).collect()
    }
}

impl Default for Tune {
    fn default() -> Self {
        Self::new(4, 20.0)
    }
}

impl Tune {
    /// A search of up to three changes, for so many players and minutes.
    pub fn new(players: usize, minutes: f64) -> Self {
        Self {
            setup: Setup::default(),
            players,
            minutes,
            wishes: Vec::new(),
            fixed: Vec::new(),
            max_changes: 3,
            beyond_box: false,
            bot: STYLES[0].to_owned(),
            games: None,
            seconds_per_pop: SECONDS_PER_POP,
            skill_bot: Some(SKILL_BOT.to_owned()),
        }
    }

    fn goal(&self) -> Result<Goal, Error> {
        within(self.minutes, 0.01..=10_000.0, &["minutes"])?;
        let wishes = self.wishes.iter().copied().unique_by(Wish::to_string).collect_vec();
        let mut pairs = wishes.iter().tuple_combinations();
        if let Some((one, other)) = pairs.find(|(one, other)| one.metric() == other.metric()) {
            let message = format!("{one} and {other} are opposites; keep one");
            return Err(Error::input(message).of(&["wishes"]));
        }
        let skill = wishes.iter().find(|wish| wish.metric() == Metric::Skill);
        if let Some(wish) = skill.filter(|_| self.skill_bot.is_none()) {
            let message =
                format!("{wish} cannot be tried while skill is left out; drop one of the two");
            return Err(Error::input(message).of(&["wishes", "skill_bot"]));
        }
        Ok(Goal::new(self.minutes, wishes))
    }

    fn space(&self, run: &Run) -> Result<Space, Error> {
        let changes = count_within(self.max_changes, Key::ALL.len() as u64);
        changes.map_err(|error| error.of(&["max_changes"]))?;
        let fixed = self.setup.changes.iter().map(|change| change.key).chain(self.fixed.clone());
        // A saved search goes on among the rule sets that it began with.
        let later = run.journal.as_ref().map_or(&[][..], |journal| journal.later_settings());
        if !later.is_empty() {
            let later = later.iter().format(", ");
            run.tell(Event::Note(&format!("This search is older than {later}, so it holds them.")));
        }
        let fixed = fixed.chain(later.iter().copied());
        let start = self.setup.rule_set()?;
        Space::new(
            start,
            self.players,
            &fixed.collect_vec(),
            self.beyond_box,
            self.max_changes as usize,
        )
    }

    fn effort(&self) -> Result<Effort, Error> {
        let pops = if STYLES.contains(&&*self.bot) { CARD_POPS } else { CARD_POPS / THINKER_COST };
        let games = |games| check_games(games, MOST_GAMES).map(|()| Effort::Games(games));
        self.games.map_or(Ok(Effort::Pops(pops)), games)
    }

    /// By default `expectimax` takes a second to learn each rule set, and a search tries thousands.
    fn bots_that_need_not_learn(&self, run: &Run) -> Result<LabBots, Error> {
        let styles = names([self.bot.as_str()].into_iter().chain(STYLES));
        let mut bots = LabBots::new(run, &styles, self.skill_bot.as_deref())?;
        for bot in bots.styles.iter_mut().chain(&mut bots.strong) {
            if bot.name() == "expectimax"
                && bot.arguments().text("eval").eq_ignore_ascii_case("learned")
            {
                let quick = bot.with("eval", "heuristic").map_err(Error::input)?;
                let note = format!("{bot} cannot learn so many rule sets, so {quick} plays.");
                run.tell(Event::Note(&note));
                *bot = quick;
            }
        }
        Ok(bots)
    }
}

impl Plan for Tune {
    fn bots(&mut self) -> Vec<&mut String> {
        [&mut self.bot].into_iter().chain(&mut self.skill_bot).collect()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("tune").flag("--players", self.players).flag("--minutes", self.minutes))
            .each("--wish", &self.wishes)
            .rules(&self.setup)
            .each("--fix", &self.fixed)
            .switch("--beyond-box", self.beyond_box)
            .flag("--max-changes", self.max_changes)
            .flag("--bot", &self.bot)
            .each("--games", self.games)
            .lab(self.seconds_per_pop, self.skill_bot.as_deref())
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn folder(&self) -> Option<Vec<&'static str>> {
        Some(Tuning::FILES.into_iter().chain(Card::ALL.map(|card| card.file)).collect())
    }

    fn play(&self, run: &Run, manifest: Manifest) -> Result<Option<Results>, Error> {
        check_players(&[self.players])?;
        let (goal, space, effort) = (self.goal()?, self.space(run)?, self.effort()?);
        let lab = Lab::new(run, &self.setup, self.players, self.seconds_per_pop)?;
        let bots = self.bots_that_need_not_learn(run)?;
        let first = bots.pairs().map(|pair| lab.matchups(&[&space.start], pair)).flatten_ok();
        // A glance at every rule set, and about as much again for those that go on.
        run.begin(first.try_collect()?, 2 * space.size() * Grouped::<Outcomes>::BYTES)?;

        let search = Search { lab, bots, goal, effort, leaders: Cell::default() };
        Ok(Some(match search.run(&self.setup.rules[0], &space) {
            Ok((tuning, cards)) => {
                let tuning = tuning.with_command(manifest.command().to_owned());
                Results::Tune(Tuned { tuning: tuning.with_notes(run.notes().corrections()), cards })
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Results::Leaders(search.leaders.take())
            }
            Err(error) => return Err(error),
        }))
    }
}
