//! The main job: so many games of each match-up, or as many as narrow intervals take.

use trouble_reports::{MatchResult, Split};

use super::tally::Tally;
use super::wins::Wins;
use super::{Job, Matchup, Runner};
use crate::Error;

/// Enough to tell how much the blocks vary, and so how many more it will take.
const FIRST_BLOCKS: u64 = 100;
/// The least and the most by which a round multiplies the games.
const GROWTH: (f64, f64) = (1.02, 16.0);

/// How long each match-up goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Length {
    pub(crate) games: u64,
    /// Ends it sooner, once no win rate's interval is wider than twice this.
    pub(crate) precision: Option<f64>,
}

impl Length {
    /// The games that a match-up should have after its next round. Only whole rounds are looked
    /// at, so threads and interruptions cannot change the answer.
    fn next_total(self, matchup: &Matchup, so_far: &MatchResult, split: Split) -> u64 {
        let Some(precision) = self.precision else { return self.games };
        let (games, block_size) = (so_far.games(), matchup.schedule.block_size() as u64);
        let wanted = match so_far.widest_margin(split) / precision {
            _ if games == 0 => FIRST_BLOCKS * block_size,
            ..=1.0 => games,
            excess => (games as f64 * (excess * excess).clamp(GROWTH.0, GROWTH.1)) as u64,
        };
        wanted.next_multiple_of(block_size).min(self.games)
    }
}

/// The result of each match-up. In a shard, or a run that is stopped, that is of some games only.
pub(crate) fn play_matches(
    runner: &Runner,
    matchups: &[Matchup],
    length: Length,
    split: Split,
    announce_round: impl Fn(u64),
) -> Result<Vec<MatchResult>, Error> {
    let play = if split == Split::Seat { play_rounds::<true> } else { play_rounds::<false> };
    play(runner, matchups, length, split, &announce_round)
}

fn play_rounds<const BY_SEAT: bool>(
    runner: &Runner,
    matchups: &[Matchup],
    length: Length,
    split: Split,
    announce_round: &dyn Fn(u64),
) -> Result<Vec<MatchResult>, Error> {
    let mut tallies: Vec<Wins<BY_SEAT>> = matchups.iter().map(Wins::new).collect();
    let mut jobs: Vec<Job> = matchups.iter().map(|matchup| Job { matchup, games: 0..0 }).collect();
    while !runner.was_stopped() {
        for (Job { matchup, games }, tally) in jobs.iter_mut().zip(&tallies) {
            *games = games.end..length.next_total(matchup, &tally.result(matchup), split);
        }
        match jobs.iter().map(|job| job.games.end - job.games.start).sum() {
            0 => break,
            games => announce_round(games),
        }
        for (tally, more) in tallies.iter_mut().zip(runner.play_until_stopped(&jobs)?) {
            tally.merge(more);
        }
    }
    Ok(tallies.iter().zip(matchups).map(|(tally, matchup)| tally.result(matchup)).collect())
}
