//! Plays the same games under each of some rule sets.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_engine::{Outcome, Scorecard, Scorer};
use trouble_reports::lab::{Endings, Events, Profile};
use trouble_reports::stats::{Grouped, Sums};

use crate::play::{Block, Job, OutcomeOnly, Tally};
use crate::{Error, Matchup, RuleSet, Runner};

/// The simple bots, which stand for eager, careless and cautious players.
pub(crate) const STYLES: [&str; 3] = ["greedy", "random", "shield-hoarder"];

/// The bots of an experiment in the lab.
pub(crate) struct Cast {
    /// Each plays against copies of itself.
    pub(crate) styles: Vec<BotSpec>,
    /// Skill is how this bot does against `random`.
    pub(crate) strong: Option<BotSpec>,
    pub(crate) random: BotSpec,
}

/// What all the rule sets have in common.
pub(crate) struct Bench<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) players: usize,
    pub(crate) seed: u64,
    pub(crate) max_pops: u32,
    pub(crate) seconds_per_pop: f64,
}

/// A rule set's tally, for each rule set.
type Tallies<T> = Result<Vec<Grouped<T>>, Error>;

impl Bench<'_> {
    /// Games with `bot` in every seat.
    pub(super) fn self_play<T>(
        &self,
        rules: &[&RuleSet],
        bot: &BotSpec,
        games: Range<u64>,
    ) -> Tallies<T>
    where
        Grouped<T>: Tally,
    {
        self.play(rules, bot, bot, games)
    }

    /// Games of `first` against copies of `others`, through every seat.
    pub(super) fn play<T>(
        &self,
        rules: &[&RuleSet],
        first: &BotSpec,
        others: &BotSpec,
        games: Range<u64>,
    ) -> Tallies<T>
    where
        Grouped<T>: Tally,
    {
        self.runner.unless_stopped(self.play_until_stopped(rules, first, others, games)?)
    }

    /// The same, but a run that is stopped gives its games so far.
    pub(super) fn play_until_stopped<T>(
        &self,
        rules: &[&RuleSet],
        first: &BotSpec,
        others: &BotSpec,
        games: Range<u64>,
    ) -> Tallies<T>
    where
        Grouped<T>: Tally,
    {
        let matchups: Vec<_> =
            rules.iter().map(|r| self.matchup(r, first, others)).try_collect()?;
        let jobs = matchups.iter().map(|matchup| Job { matchup, games: games.clone() });
        self.runner.play_until_stopped(&jobs.collect_vec())
    }

    fn matchup(
        &self,
        rules: &RuleSet,
        first: &BotSpec,
        others: &BotSpec,
    ) -> Result<Matchup, Error> {
        let bots = iter::once(first).chain(iter::repeat(others)).take(self.players).cloned();
        let matchup = Matchup::untried(rules, &bots.collect_vec(), self.seed);
        Ok(matchup.map_err(|error| error.about(rules.name()))?.with_max_pops(self.max_pops))
    }

    pub(super) fn of_endings(&self, endings: &Grouped<Endings>) -> Profile {
        Profile::of_endings(endings, self.players, self.seconds_per_pop)
    }

    pub(super) fn of_events(&self, events: &Grouped<Events>) -> Profile {
        Profile::of_events(events, self.players, self.seconds_per_pop)
    }

    pub(super) fn of_skill(&self, endings: &Grouped<Endings>) -> Profile {
        Profile::of_skill(endings, self.players)
    }
}

impl Tally for Grouped<Endings> {
    type Observer = OutcomeOnly;

    fn new(_: &Matchup) -> Self {
        Self::default()
    }

    #[inline]
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Outcome]) {
        let sums = self.block(block.number, games.len() == matchup.schedule.block_size());
        for (index, &outcome) in games.iter().enumerate() {
            sums.add(outcome, first_bot_seat(matchup, block, index));
        }
    }

    fn merge(&mut self, other: Self) {
        Sums::merge(self, &other);
    }
}

impl Tally for Grouped<Events> {
    type Observer = Scorer;

    fn new(_: &Matchup) -> Self {
        Self::default()
    }

    #[inline]
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Scorecard]) {
        let sums = self.block(block.number, games.len() == matchup.schedule.block_size());
        games.iter().for_each(|card| sums.add(card));
    }

    fn merge(&mut self, other: Self) {
        Sums::merge(self, &other);
    }
}

#[inline]
fn first_bot_seat(matchup: &Matchup, block: Block, index: usize) -> usize {
    let entrants = matchup.schedule.entrants(block, index);
    entrants.iter().position(|&entrant| entrant == 0).unwrap_or_default()
}
