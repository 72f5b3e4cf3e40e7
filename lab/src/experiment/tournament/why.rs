//! A review of each bot's choices among the opponents that it met.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::roles;

use super::Tournament;
use crate::experiment::audit::{Audit, Lesson};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Sums};
use crate::tally::Reviews;
use crate::tally::review::Losses;
use crate::{Error, Matchup, Runner};

/// Each bot is reviewed in so many games, at no more than so many of its tables.
const GAMES: u64 = 4000;
const TABLES: usize = 100;
/// Smaller match-ups are not worth the time that it takes to learn a reply to each bot.
const WORTH_LEARNING_FOR: u64 = 1000;
/// In so many games, a slow bot has made about as many choices as learning asks of it.
const WORTH_ASKING_FOR: u64 = 5000;

/// By the place of each bot in the tournament's list.
type ByBot = BTreeMap<usize, Grouped<Losses>>;

impl Tournament {
    pub(super) fn audits(
        &self,
        runner: &Runner,
        division: &mut Division,
        lineups: &[Vec<usize>],
        matchups: &[Matchup],
    ) -> Result<Vec<Audit>, Error> {
        let (bots, mut audits) = (runner.bots(&self.bots)?, Vec::new());
        let is_slow = bots.iter().any(|bot| roles::may_be_slow(bot) && !roles::plays_well(bot));
        let fewest = if is_slow { WORTH_ASKING_FOR } else { WORTH_LEARNING_FOR };
        let tables = lineups.iter().zip(matchups).filter(|_| self.explains);
        if let Some(judge) = runner.bots(self.why_judge.as_slice())?.pop() {
            // It may be slow, so it gets a thousandth of the games, or 200, or at most a tenth.
            let games = (self.games / 1000).max(200 / lineups.len() as u64).min(self.games / 10);
            audits.extend(tables.map(|(lineup, it)| {
                let games = games - games % it.schedule.block_size() as u64;
                Audit::plain(lineup.clone(), division.judged(it.clone(), Some(&judge)), games)
            }));
            return Ok(audits);
        }
        for bot in (0..bots.len()).filter(|_| self.games >= fewest) {
            let own = tables.clone().filter(|(lineup, _)| lineup.contains(&bot)).collect_vec();
            let own = own.iter().step_by(own.len().div_ceil(TABLES).max(1));
            let subject = (bot, GAMES / own.len().max(1) as u64);
            for (lineup, Matchup { seed, .. }) in own {
                let table = lineup.iter().cycle().skip_while(|&&it| it != bot).take(lineup.len());
                let table = table.map(|&it| bots[it].clone()).collect_vec();
                audits.push(Audit::new(
                    runner,
                    division,
                    (&table, *seed),
                    (roles::STRONG, Lesson::Short),
                    subject,
                )?);
            }
        }
        Ok(audits)
    }
}

pub(super) fn review(run: &Run, audits: &[Audit]) -> Result<ByBot, Error> {
    let jobs = audits.iter().map(|it| Job::new(it.review.clone(), 0..it.games)).collect_vec();
    run.play_pooled(&jobs, &|all: &mut ByBot, job, tally: &Reviews| {
        for (&bot, review) in audits[job].subjects.iter().zip(tally) {
            all.entry(bot).or_default().merge(&review.losses);
        }
    })
    .map_err(|it| if it.fields() == ["judge"] { it.with_fields(&["why_judge"]) } else { it })
}
