//! A tournament: its match-ups, and their play. `trouble_reports::tournament` has the results.

mod lineups;

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_reports::grouped;
use trouble_reports::tournament::{Setup, Standings};

use crate::{Error, Matchup, RuleSet, Runner};
use lineups::lineups;

/// For one rule set and number of players: 100 bots in pairs, or 20 in fours.
const MOST_MATCHUPS: usize = 5000;
/// Match-ups are pooled after so many, which bounds the memory of their tallies.
const MATCHUPS_AT_ONCE: usize = 32;
/// From one match-up's seed to the next: more than any fresh seed, so that no two runs share dice.
const SEED_STEP: u64 = 1_000_000_000;

/// Match-ups that are ready to play.
pub(crate) struct Tournament {
    setup: Setup,
    divisions: Vec<Division>,
}

/// One rule set with one number of players.
struct Division {
    /// Its place in the list of rule sets.
    rule_set: usize,
    lineups: Vec<Vec<usize>>,
    matchups: Vec<Matchup>,
}

/// A game of a tournament, as the main job would come to it.
pub(crate) struct GameId<'a> {
    pub(crate) rule_set: usize,
    pub(crate) matchup: &'a Matchup,
    /// From 1.
    pub(crate) number: u64,
}

impl Tournament {
    /// Checks that `bots`, which `setup` names, can play all that it asks of them.
    pub(crate) fn new(
        setup: &Setup,
        bots: &[BotSpec],
        rule_sets: &[RuleSet],
        seed: u64,
    ) -> Result<Self, Error> {
        let plans: Vec<_> =
            setup.players.iter().map(|&players| plan(setup, players)).try_collect()?;
        let mut divisions = Vec::new();
        for ((rule_set, rules), lineups) in rule_sets.iter().enumerate().cartesian_product(plans) {
            let mut prepared = Vec::new();
            let matchups = (0..).zip(&lineups).map(|(place, lineup)| {
                let seed = seed.wrapping_add(place * SEED_STEP);
                let bots = lineup.iter().map(|&bot| bots[bot].clone()).collect_vec();
                let matchup = Matchup::sharing(rules, &bots, seed, &mut prepared)?;
                Ok(matchup.with_max_pops(setup.max_pops))
            });
            let matchups = matchups.collect::<Result<_, Error>>()?;
            divisions.push(Division { rule_set, lineups, matchups });
        }
        Ok(Self { setup: setup.clone(), divisions })
    }

    pub(crate) fn matchups(&self) -> u64 {
        self.divisions.iter().map(|division| division.matchups.len() as u64).sum()
    }

    /// Plays every game. `replay` gives the command that shows one of them. A shard, or a run that
    /// is stopped, leaves out the match-ups and divisions of which it has no game.
    pub(crate) fn play(
        &self,
        runner: &Runner,
        replay: impl Fn(GameId) -> String,
    ) -> Result<Vec<Standings>, Error> {
        let play = |Division { rule_set, lineups, matchups }: &Division| {
            let Matchup { rules, game, .. } = &matchups[0];
            let (mut standings, new) =
                (None, || Standings::new(rules, game, self.setup.bots.len()));
            let mut entries = lineups.iter().zip(matchups);
            for some in matchups.chunks(MATCHUPS_AT_ONCE) {
                let tallies = runner.play_scored(some, self.setup.games)?;
                for (sums, (lineup, matchup)) in tallies.iter().zip(&mut entries) {
                    let show = |number| replay(GameId { rule_set: *rule_set, matchup, number });
                    if !sums.is_empty() {
                        standings.get_or_insert_with(new).add(lineup, matchup.seed, sums, show);
                    }
                }
            }
            Ok(standings)
        };
        self.divisions.iter().map(play).flatten_ok().collect()
    }
}

fn plan(setup: &Setup, players: usize) -> Result<Vec<Vec<usize>>, Error> {
    let all = || lineups(setup.bots.len(), players, setup.is_gauntlet);
    match all().count() {
        ..=MOST_MATCHUPS => Ok(all().collect()),
        count => Err(Error::input(format!(
            "{} bots make {} match-ups of {players} players, and the most is {}; \
             use fewer --bots or fewer --players",
            setup.bots.len(),
            grouped(count as u64),
            grouped(MOST_MATCHUPS as u64),
        ))),
    }
}
