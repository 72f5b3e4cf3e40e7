//! The 95% intervals of many small runs hold the figure of one huge run 95% of the time.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use trouble_reports::MatchResult;
use trouble_reports::stats::{CONFIDENCE, Estimate};
use trouble_sim::Runner;

use crate::support::{matchup, play};

const RUNS: u64 = 1000;
/// Three standard errors either way, so intervals that are too wide fail as well.
const AS_STATED: RangeInclusive<f64> = 0.929..=0.971;

/// The coverage of a win rate, of a win rate from the first seat, and of the mean length.
fn coverage(rules: &str, bots: &[&str], games: u64) -> [f64; 3] {
    let estimates = |result: MatchResult| -> [Estimate; 3] {
        let entrant = &result.entrants[0];
        let [rate, first] = [entrant.wins, entrant.seats[0].wins].map(|w| w.rate(CONFIDENCE));
        [rate, first, result.pops.mean(CONFIDENCE)].map(Option::unwrap)
    };
    let truth = estimates(play(&matchup(rules, bots, 0), 600_000));
    let runner = Runner::default().with_threads(NonZeroUsize::MIN);
    let mut covered = [0; 3];
    for seed in 1..=RUNS {
        let run = estimates(runner.play_match_by_seat(&matchup(rules, bots, seed), games).unwrap());
        for (figure, count) in covered.iter_mut().enumerate() {
            *count += u32::from(run[figure].allows(truth[figure].value));
        }
    }
    covered.map(|count| f64::from(count) / RUNS as f64)
}

#[test]
fn duels_on_shared_dice_are_covered_as_stated() {
    let found = coverage("classic", &["greedy", "shield-hoarder"], 601);
    assert!(found.iter().all(|share| AS_STATED.contains(share)), "{found:?}");
}

#[test]
fn tables_with_a_repeated_bot_are_covered_as_stated() {
    let found = coverage("2024 pegs=2", &["random", "greedy", "random"], 900);
    assert!(found.iter().all(|share| AS_STATED.contains(share)), "{found:?}");
}

#[test]
fn a_handful_of_blocks_errs_on_the_wide_side() {
    let found = coverage("classic pegs=2", &["greedy", "random"], 21);
    assert!(found.iter().all(|share| share >= AS_STATED.start()), "{found:?}");
}
