//! What a better player really gains in a bot's place, against the opponents who are there.
//!
//! A judge's values say where games are given away, but not how many. The option that looks best is
//! often one that the judge overrates, and a weak opponent leaves most mistakes unpunished.

use itertools::Itertools;

use super::rounds::in_rounds;
use crate::metric::Outcomes;
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Score, Sums};
use crate::tally::review::{Trial, gain};
use crate::tally::{Adjusted, Wins};
use crate::{Error, Matchup};

/// The games of the first round, at all tables together.
const FIRST_GAMES: u64 = 480;
/// A multiple of every size of block.
const BLOCK: u64 = 24;
/// A gain is sure enough within this share of itself, or within so many points.
const SHARE_OF_GAIN: f64 = 1.0 / 6.0;
const POINTS: f64 = 0.4;

/// Plays up to the `most` games at each of a bot's `tables`: first with the understudy in its
/// place, and then with the bot itself. Where those have a judge, it takes the luck out.
pub(super) fn trial(run: &Run, tables: &[[Matchup; 2]], most: u64) -> Result<Trial, Error> {
    let Some([sample, _]) = tables.first() else { return Ok(Trial::default()) };
    let first = FIRST_GAMES.div_ceil(tables.len() as u64).next_multiple_of(BLOCK);
    let (mut trial, matchups) = (Trial::default(), tables.iter().flatten().cloned());
    in_rounds(run, [first, most], &mut |games| {
        trial.merge(&if sample.judge_name().is_some() {
            let jobs = matchups.clone().map(|it| Job::new(it, games.clone())).collect_vec();
            run.play_pooled(&jobs, &|all: &mut Trial, job, tally: &Adjusted<Wins<true>>| {
                all[job % 2].merge(&tally.of_entrant(0));
            })?
        } else {
            let jobs = matchups.clone().map(|it| Job::new(it, games.clone())).collect_vec();
            run.play_pooled(&jobs, &|all: &mut Trial, job, tally: &Grouped<Outcomes>| {
                all[job % 2].merge(&tally.map(|it| Score::of_wins(it.first_bot_wins, it.games)));
            })?
        });
        Ok(gain(&trial).is_none_or(|it| it.margin() <= POINTS.max(SHARE_OF_GAIN * it.value)))
    })?;
    Ok(trial)
}
