//! What comparisons and tunings share: the same games, played under each of some rule sets.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use trouble_bots::{BotSpec, Cost};
use trouble_engine::MAX_PLAYERS;

use super::Setup;
use super::setup::{check_players, check_table, within};
use crate::matchup::Division;
use crate::metric::{Metric, Outcomes, Profile, Sample, Scores};
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Jackknife, Ratio};
use crate::tally::Tally;
use crate::{Error, Matchup, RuleSet};

pub(super) const SECONDS_PER_POP: f64 = 6.0;
pub(super) const USUAL_PLAYERS: usize = 4;

/// The numbers of players to try, in rising order: those of `players`, or that of a `table`.
pub(super) fn player_counts(players: &[usize], table: &[String]) -> Result<Vec<usize>, Error> {
    if table.is_empty() {
        return check_players(players).map(|()| players.iter().copied().sorted().dedup().collect());
    }
    check_table(table).map_err(|error| error.with_fields(&["table"]))?;
    if players != [USUAL_PLAYERS] && players.iter().any(|&count| count != table.len()) {
        let message = "a table has one bot for each player; leave out the number of players";
        return Err(Error::input(message).with_fields(&["table", "players"]));
    }
    Ok(vec![table.len()])
}

/// Puts the fields `players` and `table` in their one form. Under any of the `rules` that has
/// teams, a table of two names the teams.
pub(super) fn settle_table(
    players: &mut Vec<usize>,
    table: &mut Vec<String>,
    mut rules: impl Iterator<Item = RuleSet>,
) -> Result<(), Error> {
    if table.len() == 2 && rules.any(|rules| teams(&rules, MAX_PLAYERS) == 2) {
        table.extend_from_within(..);
    }
    let counts = player_counts(players, table)?;
    *players = if table.is_empty() { counts } else { vec![USUAL_PLAYERS] };
    Ok(())
}

/// How many compete for the win. A seat's index, modulo this, is that of its team.
pub(super) fn teams(rules: &RuleSet, players: usize) -> usize {
    if rules.rules().settings().teams { 2 } else { players }
}

/// The bots of a game, and how they sit.
#[derive(Clone, PartialEq)]
pub(super) struct Party {
    pub(super) bots: Vec<BotSpec>,
    pub(super) kind: PartyKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PartyKind {
    /// One bot takes every seat.
    Style,
    /// Each bot keeps its seat.
    Table,
    /// The first bot takes each seat in turn, and its wins give this metric and no other. Under
    /// `teams` one of the others is its partner, so the games pair up with those of solo play.
    OneAmong(Metric),
}

impl Party {
    pub(super) fn style(bot: &BotSpec, players: usize) -> Self {
        Self { bots: vec![bot.clone(); players], kind: PartyKind::Style }
    }

    pub(super) fn table(bots: Vec<BotSpec>) -> Self {
        Self { bots, kind: PartyKind::Table }
    }

    /// The first bot among copies of the other, for a `metric` that is made of its wins.
    pub(super) fn one_among(metric: Metric, [one, others]: [&BotSpec; 2], players: usize) -> Self {
        let bots = iter::once(one).chain(iter::repeat(others)).take(players).cloned().collect();
        Self { bots, kind: PartyKind::OneAmong(metric) }
    }

    pub(super) fn players(&self) -> usize {
        self.bots.len()
    }

    /// What results have in their column `bot`.
    pub(super) fn name(&self) -> String {
        let named = if self.kind == PartyKind::Table { self.players() } else { 1 };
        self.bots.iter().take(named).join(",")
    }

    /// That of its costliest bot.
    pub(super) fn cost(&self) -> Cost {
        self.bots.iter().map(BotSpec::cost).fold(Cost::Quick, Cost::max)
    }

    pub(super) fn only_metric(&self) -> Option<Metric> {
        if let PartyKind::OneAmong(metric) = self.kind { Some(metric) } else { None }
    }

    pub(super) fn keeps_scores(&self) -> bool {
        self.only_metric().is_none()
    }
}

/// Has parties play rule sets, all on the same dice.
#[derive(Clone, Copy)]
pub(super) struct Playtest<'a> {
    pub(super) run: &'a Run<'a>,
    setup: &'a Setup,
    pub(super) seconds_per_pop: f64,
    /// Whether equal players are measured by seat too, as those of a table always are.
    pub(super) is_by_seat: bool,
}

impl<'a> Playtest<'a> {
    pub(super) fn new(run: &'a Run, setup: &'a Setup, seconds_per_pop: f64) -> Result<Self, Error> {
        within(seconds_per_pop, 0.01..=3600.0, &["seconds_per_pop"])?;
        Ok(Self { run, setup, seconds_per_pop, is_by_seat: false })
    }

    pub(super) fn matchup(&self, rules: &RuleSet, party: &Party) -> Result<Matchup, Error> {
        let mut division = Division::new(rules, party.players(), self.setup.max_pops)?;
        let matchup = division.matchup(party.bots.clone(), self.setup.seed);
        Ok(matchup.with_fixed_seats(party.kind == PartyKind::Table))
    }

    /// All that these games of a party show of each rule set, or as many of them as were played.
    pub(super) fn profiles(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<Profile>, Error> {
        if !party.keeps_scores() {
            let all = self.play(rules, party, games)?;
            return Ok(all
                .iter()
                .zip(rules)
                .map(|(it, rules)| self.profile_of(it, rules, party))
                .collect());
        }
        let all = self.play(rules, party, games)?;
        Ok(all.iter().zip(rules).map(|(it, rules)| self.scored_profile(it, rules, party)).collect())
    }

    pub(super) fn scored_profile(
        &self,
        scores: &Grouped<Scores>,
        rules: &RuleSet,
        party: &Party,
    ) -> Profile {
        let scores = scores.jackknife();
        self.profile(scores.map(|part| part.outcomes), Some(&scores), rules, party)
    }

    /// How these games of a party end under each rule set. Being stopped is an error.
    pub(super) fn outcomes(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<Grouped<Outcomes>>, Error> {
        let outcomes = self.play(rules, party, games)?;
        self.run.require_whole().map(|()| outcomes)
    }

    pub(super) fn profile_of(
        &self,
        outcomes: &Grouped<Outcomes>,
        rules: &RuleSet,
        party: &Party,
    ) -> Profile {
        self.profile(outcomes.jackknife(), None, rules, party)
    }

    fn profile(
        &self,
        outcomes: Jackknife<Outcomes>,
        scores: Option<&Jackknife<Scores>>,
        rules: &RuleSet,
        party: &Party,
    ) -> Profile {
        let wins = |seat: usize| outcomes.map(|it| Ratio::new(it.seat_wins[seat], it.finished));
        let (players, seconds_per_pop) = (party.players(), self.seconds_per_pop);
        let seats = (0..teams(rules, players)).map(wins).collect();
        let is_by_seat = self.is_by_seat || party.kind == PartyKind::Table;
        let sample = Sample { outcomes, players, seats, scores, seconds_per_pop, is_by_seat };
        Profile::of(&sample, party.only_metric())
    }

    pub(super) fn play<T: Tally>(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<T>, Error> {
        let job = |rules: &&RuleSet| Ok(Job::new(self.matchup(rules, party)?, games.clone()));
        self.run.play(&rules.iter().map(job).collect::<Result<Vec<_>, Error>>()?)
    }
}
