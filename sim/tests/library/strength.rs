//! Playing with a plan beats playing without one.

use itertools::iproduct;
use trouble_sim::reports::stats::CONFIDENCE;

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

/// The bounds of the first bot's win rate against the `other` in all other seats.
fn against(bot: &str, other: &str, rules: &str, players: usize, games: u64) -> (f64, f64) {
    let result = play(&matchup(rules, &[bot, other, other, other][..players], 1), games);
    result.entrants[0].wins.rate(CONFIDENCE).unwrap().interval.unwrap()
}

#[test]
fn expectimax_is_the_strongest_in_both_editions_at_every_table() {
    let others = ["greedy", "shield-hoarder", "expectimax:eval=heuristic"];
    for (other, rules, players) in iproduct!(others, ["classic", "2024"], 2..=4) {
        let (low, _) = against("expectimax", other, rules, players, 6000);
        assert!(low > 1.0 / players as f64, "{other}, {rules}, {players} players: {low}");
    }
}

#[test]
fn expectimax_wins_73_percent_of_classic_games_against_random() {
    let (low, _) = against("expectimax", "random", "classic", 2, 200_000);
    assert!(low > 0.73, "{low}");
}

#[test]
fn expectimax_plays_house_rules_better_than_the_heuristic() {
    for (rules, players) in [("maedn", 2), ("2024 track=16 shield=optional tries=3", 3)] {
        let (low, _) = against("expectimax", "expectimax:eval=heuristic", rules, players, 6000);
        assert!(low > 1.0 / players as f64, "{rules}: {low}");
    }
}

#[test]
fn mcts_beats_random_under_odd_rules() {
    let (low, _) =
        against("mcts:playouts=200", "random", "2024 track=16 pegs=2 finish=bounce", 2, 300);
    assert!(low > 0.6, "{low}");
}
