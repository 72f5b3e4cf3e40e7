//! Playing with a plan beats playing without one.

use itertools::iproduct;
use trouble_reports::stats::CONFIDENCE;

use crate::support::{matchup, play};

#[test]
fn the_simple_strategies_beat_random_in_both_editions_at_every_table() {
    for (bot, rules, players) in iproduct!(["greedy", "shield-hoarder"], ["classic", "2024"], 2..=4)
    {
        let bots = [bot, "random", "random", "random"];
        let result = play(&matchup(rules, &bots[..players], 1), 6000);
        let (low, _) = result.entrants[0].wins.rate(CONFIDENCE).unwrap().interval.unwrap();
        assert!(low > 1.0 / players as f64 + 0.03, "{bot}, {rules}, {players} players: {low}");
    }
}
