//! A search for house rules.

mod auditions;
mod finals;
mod fitting;
mod halving;
mod objective;
mod parties;
mod screening;
mod search;

use std::cell::Cell;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Key;
use trouble_reports::lab::{Card, Goal, Tuning, Wish};
use trouble_reports::stats::Grouped;
use trouble_reports::{Manifest, Metric, Outcomes};

use super::lab::{Lab, SECONDS_PER_POP, SKILL_BOT, STRONG_BOT, STYLES};
use super::setup::{check_games, names, within};
use super::space::Space;
use super::{CommandLine, Plan, Results, Setup, as_text};
use crate::runner::Run;
use crate::tally::Tally;
use crate::{Error, ErrorKind, Event, RuleSet};
use parties::Parties;
use search::{Effort, Search};

/// The pops of each card, when a simple bot plays. They tell the seats apart to a fifth of a point.
const CARD_POPS: u64 = 150_000_000;
/// Any other bot is taken to think this much longer.
const THINKER_COST: u64 = 20;
/// The games of each card at a table, which tell a share to 0.4 points.
const TABLE_GAMES: u64 = 60_000;
const MOST_GAMES: u64 = 1_000_000_000;

/// Searches for fair house rules that give games of some length. It starts from one rule set, by
/// default `classic`, and holds the setup's changes as they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tune {
    /// The rules and the dice.
    pub setup: Setup,
    /// The numbers of players, from 2 to 4, that the same rules must suit.
    pub players: Vec<usize>,
    /// Two to four bots that keep these seats, in place of the `players`, the `bot` and the
    /// `strong_bot`. The search gives them handicaps, unless the `opening` is held.
    pub table: Vec<String>,
    /// The share of the wins that each bot of the `table` is to have, if they are not all equal.
    /// They add up to 1, or to 100.
    pub shares: Vec<f64>,
    /// The mean length to aim for, within 10%. With several numbers of players it is their mean.
    pub minutes: f64,
    /// What else would be welcome.
    #[serde(with = "as_text")]
    pub wishes: Vec<Wish>,
    /// More settings to hold as they are.
    #[serde(with = "as_text")]
    pub fixed: Vec<Key>,
    /// The most settings that the search may change, besides any handicaps.
    pub max_changes: u64,
    /// Whether to propose changes that need another board or die.
    pub beyond_box: bool,
    /// The style of play to tune for: this bot takes every seat.
    pub bot: String,
    /// The good player that tries the finalists. With none, the cards are the best for the `bot`
    /// alone, and no bot learns anything.
    pub strong_bot: Option<String>,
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
            players: vec![players],
            table: Vec::new(),
            shares: Vec::new(),
            minutes,
            wishes: Vec::new(),
            fixed: Vec::new(),
            max_changes: 3,
            beyond_box: false,
            bot: STYLES[0].to_owned(),
            strong_bot: Some(STRONG_BOT.to_owned()),
            games: None,
            seconds_per_pop: SECONDS_PER_POP,
            skill_bot: Some(SKILL_BOT.to_owned()),
        }
    }

    /// The same for these bots in these seats, each of which is to win as often as the others.
    pub fn for_table(table: impl IntoIterator<Item: Into<String>>, minutes: f64) -> Self {
        Self { table: names(table), minutes, ..Self::default() }
    }

    fn held(&self) -> impl Iterator<Item = Key> {
        self.setup.changes.iter().map(|change| change.key).chain(self.fixed.iter().copied())
    }

    fn gives_handicaps(&self) -> bool {
        !self.table.is_empty() && !self.held().contains(&Key::Opening)
    }

    fn tries_finalists(&self) -> bool {
        !self.table.is_empty() || self.strong_bot.is_some()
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
        let shares = self.asked_shares().map_err(|error| error.of(&["shares"]))?;
        Ok(Goal::new(self.minutes, wishes).with_shares(shares))
    }

    fn asked_shares(&self) -> Result<Vec<f64>, Error> {
        let (players, given) = (self.table.len(), self.shares.len());
        let all: f64 = self.shares.iter().sum();
        // Thirds are written as 33,33,33.
        let is_whole = [1.0, 100.0].iter().any(|whole| (all / whole - 1.0).abs() < 0.015);
        if given == 0 {
            Ok(vec![1.0 / players as f64; players])
        } else if given != players {
            let message = format!("the table has {players} bots and {given} shares; give one each");
            Err(Error::input(message))
        } else if !is_whole || self.shares.iter().any(|share| share / all < 0.01) {
            Err(Error::input("give each at least 1%, and 100% in all, as in 50,25,25"))
        } else {
            Ok(self.shares.iter().map(|share| share / all).collect())
        }
    }

    fn space(&self, run: &Run, fewest_players: usize) -> Result<Space, Error> {
        within(self.max_changes as f64, 0.0..=Key::ALL.len() as f64, &["max_changes"])?;
        // A saved search goes on among the rule sets that it began with.
        let later = run.journal.as_ref().map_or(&[][..], |journal| journal.later_settings());
        if !later.is_empty() {
            let later = later.iter().format(", ");
            run.tell(Event::Note(&format!("This search is older than {later}, so it holds them.")));
        }
        let (mut start, mut held) = (self.setup.rule_set()?, self.held().collect_vec());
        held.extend(later);
        if self.gives_handicaps() {
            start = start.with(&[(Key::Opening, String::new())])?;
            held.push(Key::HeadStart);
        }
        Space::new(start, fewest_players, &held, self.beyond_box, self.max_changes as usize)
    }

    fn effort(&self) -> Result<Effort, Error> {
        Ok(match self.games {
            Some(games) => check_games(games, MOST_GAMES).map(|()| Effort::Games(games))?,
            None if !self.table.is_empty() => Effort::Games(TABLE_GAMES),
            None if STYLES.contains(&&*self.bot) => Effort::Pops(CARD_POPS),
            None => Effort::Pops(CARD_POPS / THINKER_COST),
        })
    }
}

impl Plan for Tune {
    fn bots(&mut self) -> Vec<&mut String> {
        let others = self.strong_bot.iter_mut().chain(&mut self.skill_bot).chain(&mut self.table);
        [&mut self.bot].into_iter().chain(others).collect()
    }

    fn drop_later_defaults(&mut self) {
        self.strong_bot.take_if(|bot| bot == STRONG_BOT);
    }

    fn command(&self) -> CommandLine {
        let (line, has_table) = (CommandLine::new("tune"), !self.table.is_empty());
        let line = if has_table {
            line.list("--table", &self.table)
        } else {
            line.list("--players", &self.players)
        };
        let strong = self.strong_bot.as_ref().filter(|&bot| bot != STRONG_BOT && !has_table);
        line.each("--shares", (!self.shares.is_empty()).then(|| self.shares.iter().join(",")))
            .flag("--minutes", self.minutes)
            .each("--wish", &self.wishes)
            .rules(&self.setup)
            .each("--fix", &self.fixed)
            .switch("--beyond-box", self.beyond_box)
            .flag("--max-changes", self.max_changes)
            .each("--bot", (!has_table).then_some(&self.bot))
            .each("--strong-bot", strong)
            .switch("--no-strong", !self.tries_finalists())
            .each("--games", self.games)
            .lab(self.seconds_per_pop, self.skill_bot.as_deref())
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn folder(&self) -> Option<Vec<&'static str>> {
        Some(Tuning::FILES.into_iter().chain(Card::ALL.map(|card| card.file)).collect())
    }

    fn play(&self, run: &Run, manifest: Manifest) -> Result<Option<Results>, Error> {
        let parties = self.parties(run.runner)?;
        let (goal, space) = (self.goal()?, self.space(run, parties[0].scouts.players())?);
        let (start, effort) = (self.setup.rule_set()?, self.effort()?);
        let lab = Lab::new(run, &self.setup, self.seconds_per_pop)?;
        let judges = parties.iter().flat_map(|Parties { judges, .. }| judges);
        let first = judges.map(|party| lab.matchup(&start, party)).try_collect()?;
        // A glance at every rule set, and about as much again for those that go on.
        run.begin(first, 2 * parties.len() as u64 * space.size() * Grouped::<Outcomes>::BYTES)?;

        let (tries_finalists, gives_handicaps) = (self.tries_finalists(), self.gives_handicaps());
        let leaders = Cell::default();
        let search =
            Search { lab, parties, goal, start, effort, tries_finalists, gives_handicaps, leaders };
        Ok(Some(match search.run(&self.setup.rules[0], &space) {
            Ok((tuning, cards)) => {
                let tuning = tuning.with_command(manifest.command().to_owned());
                Results::Tune(Tuned { tuning: tuning.with_notes(run.notes().all()), cards })
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Results::Leaders(search.leaders.take())
            }
            Err(error) => return Err(error),
        }))
    }
}
