//! A review of each bot's choices, and what good play gains in its place among the bots that it met.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::roles;

use super::standings::Draft;
use super::{Round, Tournament};
use crate::experiment::understudy::trial;
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Sums};
use crate::tally::Reviews;
use crate::tally::review::Losses;
use crate::{Error, Matchup};

/// A bot's trial has at most so many games, at no more than so many of its tables.
const TRIAL_GAMES: u64 = 20_000;
const TABLES: usize = 100;

/// By the place of each bot in the tournament's list.
type ByBot = BTreeMap<usize, Grouped<Losses>>;

impl Tournament {
    /// How many games of a `matchup` are reviewed, where there are so many `lineups`. The judge may
    /// be slow, so it gets a thousandth of the games, or 200 in all, or at most a tenth.
    fn reviewed(&self, matchup: &Matchup, lineups: u64) -> u64 {
        let block = matchup.schedule.block_size() as u64;
        // It takes two blocks to give an interval. A judge that was named may be too slow for those.
        let fewest = if self.why_judge.is_none() { 2 * block } else { 0 };
        let games = (self.games / 1000).max(200 / lineups).max(fewest).min(self.games / 10);
        if games < fewest { 0 } else { games - games % block }
    }

    /// Adds what each bot gives away to the `draft` of a round, if that has had games.
    pub(super) fn review(
        &self,
        run: &Run,
        round: &Round,
        mut draft: Option<&mut Draft>,
    ) -> Result<(), Error> {
        let (Round { lineups, matchups, .. }, mut division) = (round, round.division.clone());
        let judge = run.runner.bot(self.why_judge.as_deref().unwrap_or(roles::STRONG))?;
        let games = |matchup: &Matchup| self.reviewed(matchup, lineups.len() as u64);
        let jobs = matchups
            .iter()
            .map(|it| Job::new(division.judged(it.clone(), Some(&judge)), 0..games(it)));
        let losses =
            run.play_pooled(&jobs.collect_vec(), &|all: &mut ByBot, job, tally: &Reviews| {
                for (&bot, review) in lineups[job].iter().zip(tally) {
                    all.entry(bot).or_default().merge(&review.losses);
                }
            });
        let losses = losses.map_err(|it| {
            if it.fields() == ["judge"] { it.with_fields(&["why_judge"]) } else { it }
        })?;

        let bots = run.runner.bots(&self.bots)?;
        for bot in 0..bots.len() {
            let own = lineups.iter().zip(matchups).filter(|it| it.0.contains(&bot)).collect_vec();
            let tables = own.iter().step_by(own.len().div_ceil(TABLES)).map(|(lineup, matchup)| {
                let others = lineup.iter().cycle().skip_while(|&&it| it != bot).skip(1);
                let others =
                    others.take(lineup.len() - 1).map(|&it| bots[it].clone()).collect_vec();
                [&judge, &bots[bot]].map(|it| division.challenge(it, &others, matchup.seed))
            });
            // A judge that was named may be too slow to play whole games.
            let has_trial = self.why_judge.is_none() && own.iter().any(|it| games(it.1) > 0);
            let tables = tables.filter(|_| has_trial).collect_vec();
            let trial =
                trial(run, &tables, self.games.min(TRIAL_GAMES / own.len().min(TABLES) as u64))?;
            if let Some((draft, losses)) = draft.as_mut().zip(losses.get(&bot)) {
                draft.add_losses(bot, &losses.jackknife(), &trial);
            }
        }
        Ok(())
    }
}
