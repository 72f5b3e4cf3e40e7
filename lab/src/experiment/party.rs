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
use crate::stats::{Grouped, Ratio, Sums, sums};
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
    /// Whether each bot keeps its seat.
    is_table: bool,
    /// If the first bot takes each seat in turn, its wins give this metric and no other. Under
    /// `teams` one of the others is its partner, so the games pair up with those of solo play.
    pub(super) only_metric: Option<Metric>,
}

impl Party {
    /// One bot in every seat.
    pub(super) fn style(bot: &BotSpec, players: usize) -> Self {
        Self { bots: vec![bot.clone(); players], is_table: false, only_metric: None }
    }

    pub(super) fn table(bots: Vec<BotSpec>) -> Self {
        Self { bots, is_table: true, only_metric: None }
    }

    /// The first bot among copies of the other, for a `metric` that is made of its wins.
    pub(super) fn one_among(metric: Metric, [one, others]: [&BotSpec; 2], players: usize) -> Self {
        let bots = iter::once(one).chain(iter::repeat(others)).take(players).cloned().collect();
        Self { bots, is_table: false, only_metric: Some(metric) }
    }

    pub(super) fn players(&self) -> usize {
        self.bots.len()
    }

    /// What results have in their column `bot`.
    pub(super) fn name(&self) -> String {
        let named = if self.is_table { self.players() } else { 1 };
        self.bots.iter().take(named).join(",")
    }

    /// That of its costliest bot.
    pub(super) fn cost(&self) -> Cost {
        self.bots.iter().map(BotSpec::cost).fold(Cost::Quick, Cost::max)
    }

    pub(super) fn keeps_scores(&self) -> bool {
        self.only_metric.is_none()
    }
}

sums! {
    /// How some games of a party ended, and the scorecards of some of them.
    pub(super) struct Played {
        pub(super) outcomes: Grouped<Outcomes>,
        scores: Grouped<Scores>,
    }
}

/// Has parties play rule sets, all on the same dice.
#[derive(Clone, Copy)]
pub(super) struct Playtest<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) setup: &'a Setup,
    pub(super) seconds_per_pop: f64,
    /// Whether equal players are measured by seat too, as those of a table always are.
    pub(super) is_by_seat: bool,
    /// Whether scorecards are only added up. That gives no intervals, but takes little room.
    pub(super) is_rough: bool,
}

impl<'a> Playtest<'a> {
    pub(super) fn new(run: &'a Run, setup: &'a Setup, seconds_per_pop: f64) -> Result<Self, Error> {
        within(seconds_per_pop, 0.01..=3600.0, &["seconds_per_pop"])?;
        Ok(Self { run, setup, seconds_per_pop, is_by_seat: false, is_rough: false })
    }

    pub(super) fn matchup(&self, rules: &RuleSet, party: &Party) -> Result<Matchup, Error> {
        let mut division = Division::new(rules, party.players(), self.setup.max_pops)?;
        let matchup = division.matchup(party.bots.clone(), self.setup.seed);
        Ok(matchup.with_fixed_seats(party.is_table))
    }

    /// Has a party play these `games` under each rule set, or as many of them as it gets to. Only
    /// the first so many are `scored`, since scorecards double the time.
    pub(super) fn play(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
        scored: u64,
    ) -> Result<Vec<Played>, Error> {
        let split = games.end.min(games.start + if party.keeps_scores() { scored } else { 0 });
        let mut all = vec![Played::default(); rules.len()];
        all.merge(&self.pool(
            rules,
            party,
            games.start..split,
            &|all, new: &Grouped<Scores>| {
                all.outcomes.merge(&new.map(|it| it.outcomes));
                match self.is_rough {
                    true => all.scores.block(0, false).merge(&new.total()),
                    false => all.scores.merge(new),
                }
            },
        )?);
        all.merge(&self.pool(rules, party, split..games.end, &|all, new| all.outcomes.merge(new))?);
        Ok(all)
    }

    /// All that the games which a party has `played` show of some rules.
    pub(super) fn profile(&self, played: &Played, rules: &RuleSet, party: &Party) -> Profile {
        let outcomes = played.outcomes.jackknife();
        let scores = party.keeps_scores().then(|| played.scores.jackknife());
        let wins = |seat: usize| outcomes.map(|it| Ratio::new(it.seat_wins[seat], it.finished));
        let (players, seconds_per_pop) = (party.players(), self.seconds_per_pop);
        let (seats, scores) = ((0..teams(rules, players)).map(wins).collect(), scores.as_ref());
        let is_by_seat = self.is_by_seat || party.is_table;
        let sample = Sample { outcomes, players, seats, scores, seconds_per_pop, is_by_seat };
        Profile::of(&sample, party.only_metric)
    }

    fn pool<T: Tally>(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
        add: &dyn Fn(&mut Played, &T),
    ) -> Result<Vec<Played>, Error> {
        // No bot should learn the rules for no games.
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let job = |rules: &&RuleSet| Ok(Job::new(self.matchup(rules, party)?, games.clone()));
        let jobs = rules.iter().map(job).collect::<Result<Vec<_>, Error>>()?;
        self.run.play_pooled(&jobs, &|all: &mut Vec<Played>, job, tally| {
            all.resize_with(rules.len(), Played::default);
            add(&mut all[job], tally);
        })
    }
}
