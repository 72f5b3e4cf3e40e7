//! A review of each bot's choices, and what good play gains in its place among the bots that it met.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::roles;

use super::standings::Draft;
use super::{Round, Tournament};
use crate::Error;
use crate::experiment::understudy::trial;
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Sums};
use crate::tally::Reviews;
use crate::tally::review::Losses;

/// A bot's trial has at most so many games, at no more than so many of its tables.
const TRIAL_GAMES: u64 = 20_000;
const TABLES: usize = 100;

/// By the place of each bot in the tournament's list.
type ByBot = BTreeMap<usize, Grouped<Losses>>;

impl Tournament {
    /// Adds what each bot gives away to the `draft` of a round, if that has had games.
    pub(super) fn review(
        &self,
        run: &Run,
        round: &Round,
        mut draft: Option<&mut Draft>,
    ) -> Result<(), Error> {
        let (Round { lineups, matchups, .. }, mut division) = (round, round.division.clone());
        let judge = run.runner.bot(self.why_judge.as_deref().unwrap_or(roles::STRONG))?;
        // The judge may be slow, so it gets a thousandth of the games, or 200, or at most a tenth.
        let games = (self.games / 1000).max(200 / lineups.len() as u64).min(self.games / 10);
        let jobs = matchups.iter().map(|it| {
            let games = games - games % it.schedule.block_size() as u64;
            Job::new(division.judged(it.clone(), Some(&judge)), 0..games)
        });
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
            let tables = tables.filter(|_| self.why_judge.is_none()).collect_vec();
            let trial =
                trial(run, &tables, self.games.min(TRIAL_GAMES / own.len().min(TABLES) as u64))?;
            if let Some((draft, losses)) = draft.as_mut().zip(losses.get(&bot)) {
                draft.add_losses(bot, &losses.jackknife(), &trial);
            }
        }
        Ok(())
    }
}
