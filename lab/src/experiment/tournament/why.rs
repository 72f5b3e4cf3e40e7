//! A judge's review of the first few games of each match-up, which takes a small part of the time.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::{Cost, Network};

use super::{Round, Tournament};
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Sums};
use crate::tally::Reviews;
use crate::tally::review::Losses;
use crate::{Error, Matchup};

/// One game in so many is reviewed, since a review can take as long as a hundred quick games.
const ONE_IN: u64 = 1000;
/// A division has at least so many reviewed games, unless that is over one in `AT_MOST_ONE_IN`.
const ENOUGH: u64 = 200;
const AT_MOST_ONE_IN: u64 = 10;
/// Beside so many games, the seconds that it takes to learn house rules are few.
const WORTH_LEARNING_FOR: u64 = 20_000_000;

/// By the place of each bot in the tournament's list.
type ByBot = BTreeMap<usize, Grouped<Losses>>;

impl Tournament {
    pub(super) fn review(&self, run: &Run, round: &Round) -> Result<ByBot, Error> {
        let Round { lineups, reviewed, .. } = round;
        let count = reviewed.len() as u64;
        if count == 0 || !self.has_judge_to_hand(reviewed) {
            return Ok(ByBot::new());
        }
        let games = (self.games / ONE_IN).max(ENOUGH / count).min(self.games / AT_MOST_ONE_IN);
        let job = |matchup: &Matchup| {
            Job::new(matchup.clone(), 0..games - games % matchup.schedule.block_size() as u64)
        };
        let jobs = reviewed.iter().map(job).collect_vec();
        run.play_pooled(&jobs, &|all: &mut ByBot, job, tally: &Reviews| {
            for (&bot, review) in lineups[job].iter().cycle().zip(tally) {
                all.entry(bot).or_default().merge(&review.losses);
            }
        })
    }

    fn has_judge_to_hand(&self, matchups: &[Matchup]) -> bool {
        Network::ships_for(&matchups[0].game)
            || (self.luck_adjusted && self.judge.is_none())
            || matchups.iter().flat_map(|it| &it.bots).any(|bot| bot.cost() == Cost::Learns)
            || matchups.len() as u64 * self.games >= WORTH_LEARNING_FOR
    }
}
