//! One seed gives one result, on every backend and any number of threads.

use std::num::NonZeroUsize;

use itertools::{Itertools, iproduct};
use trouble_engine::Backend;
use trouble_sim::lab::experiment::MatchResult;
use trouble_sim::{Matchup, Runner};

use crate::support::matchup;

const RULES: [&str; 6] = [
    "classic",
    "2024",
    "maedn",
    "2024 track=56 pegs=3 finish=exact double_trouble=[3,9] max_extra_pops=unlimited",
    "classic entry_rolls=[1,6] tries=3 finish=bounce must_capture=true safe_spaces=[0]",
    "2024 shield=optional backward_past_start=wrap head_start=true two_player_seats=adjacent",
];
const BOTS: [&str; 4] = ["greedy", "shield-hoarder", "random", "random"];

/// The result, once every way of playing it has agreed.
fn play_every_way(matchup: &Matchup, games: u64) -> MatchResult {
    let results = iproduct!(Backend::available(), [1, 2, 5]).map(|(backend, threads)| {
        let threads = NonZeroUsize::new(threads).unwrap();
        let runner = Runner::default().with_backend(backend).with_threads(threads);
        runner.play_match(matchup, games).unwrap()
    });
    results.into_iter().all_equal_value().unwrap()
}

/// A change to `signature.tsv` changes what every recorded seed means.
#[test]
fn the_simple_bots_give_the_committed_signature() {
    let mut signature = "rules\twins\tpops\n".to_owned();
    for (rules, players) in iproduct!(RULES, 2..=4) {
        // A prime, so that the last block is cut short.
        let result = play_every_way(&matchup(rules, &BOTS[..players], 2024), 1009);
        let wins = result.entrants.iter().map(|entrant| entrant.wins.amount()).join(" ");
        signature += &format!("{rules}\t{wins}\t{}\n", result.pops.amount());
    }
    assert!(signature.lines().eq(include_str!("signature.tsv").lines()), "it is now:\n{signature}");
}

#[test]
fn expectimax_plays_alike_everywhere() {
    for (rules, players) in [(0, 2), (0, 4), (1, 2), (1, 3), (3, 2), (5, 4)] {
        let bots = ["expectimax", "greedy", "random", "random"];
        let result = play_every_way(&matchup(RULES[rules], &bots[..players], 2024), 37);
        assert!(result.entrants[0].wins.amount() > 0);
    }
}
