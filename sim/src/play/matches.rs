//! The main job: so many games of each match-up, or as many as narrow intervals take.

use trouble_reports::{MatchResult, Split};

use super::tally::Tally;
use super::wins::Wins;
use super::{Job, Matchup, Runner};
use crate::Error;

/// Enough to tell how much the blocks vary, and so how many more it will take.
const FIRST_BLOCKS: u64 = 100;
/// The least and the most by which a round multiplies the games.
const LEAST_GROWTH: f64 = 1.02;
const MOST_GROWTH: u64 = 16;

/// How long each match-up goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Length {
    pub(crate) games: u64,
    /// Ends it sooner, once no win rate's interval is wider than twice this.
    pub(crate) precision: Option<f64>,
}

impl Length {
    /// About how many games a match-up will have in the end. Margins shrink with their root.
    fn forecast(self, so_far: &MatchResult, split: Split) -> u64 {
        /// Knowing nothing is about as good as knowing so many games.
        const FEWEST_GAMES: u64 = 4;
        let Some(precision) = self.precision else { return self.games };
        let games = so_far.games();
        match so_far.widest_margin(split) / precision {
            ..=1.0 => games,
            excess => {
                let growth = (excess * excess).max(LEAST_GROWTH);
                self.games.min((games.max(FEWEST_GAMES) as f64 * growth).ceil() as u64)
            }
        }
    }

    /// The games that a match-up should have after its next round. Only whole rounds are looked
    /// at, so threads and interruptions cannot change the answer.
    fn next_total(self, played: u64, forecast: u64, block_size: u64) -> u64 {
        let wanted = match self.precision {
            None => forecast,
            Some(_) if played == 0 => FIRST_BLOCKS * block_size,
            Some(_) => forecast.min(played * MOST_GROWTH),
        };
        wanted.next_multiple_of(block_size).min(self.games)
    }
}

/// The result of each match-up. In a shard, or a run that is stopped, that is of some games only.
/// Before each round, `expect` is told about how many games are left in all.
pub(crate) fn play_matches(
    runner: &Runner,
    matchups: &[Matchup],
    length: Length,
    split: Split,
    expect: impl Fn(u64),
) -> Result<Vec<MatchResult>, Error> {
    let play = if split == Split::Seat { play_rounds::<true> } else { play_rounds::<false> };
    play(runner, matchups, length, split, &expect)
}

fn play_rounds<const BY_SEAT: bool>(
    runner: &Runner,
    matchups: &[Matchup],
    length: Length,
    split: Split,
    expect: &dyn Fn(u64),
) -> Result<Vec<MatchResult>, Error> {
    let mut tallies: Vec<Wins<BY_SEAT>> = matchups.iter().map(Wins::new).collect();
    let mut jobs: Vec<Job> = matchups.iter().map(|matchup| Job { matchup, games: 0..0 }).collect();
    while !runner.was_stopped() {
        let mut left = 0;
        for (Job { matchup, games }, tally) in jobs.iter_mut().zip(&tallies) {
            let (played, forecast) = (games.end, length.forecast(&tally.result(matchup), split));
            *games =
                played..length.next_total(played, forecast, matchup.schedule.block_size() as u64);
            left += forecast.max(games.end) - played;
        }
        if left == 0 {
            break;
        }
        expect(left);
        for (tally, more) in tallies.iter_mut().zip(runner.play_until_stopped(&jobs)?) {
            tally.merge(more);
        }
    }
    Ok(tallies.iter().zip(matchups).map(|(tally, matchup)| tally.result(matchup)).collect())
}
