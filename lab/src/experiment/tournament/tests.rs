//! The standings of made-up games, whose story is known.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::sums::{MatchupSums, Notable};
use super::*;

/// A round robin in pairs, in which `first_wins` is given the bots in the order of their seats.
fn duels(bots: usize, mut first_wins: impl FnMut(usize, usize) -> bool) -> Division {
    let lineups = lineups(bots, 2, false).collect_vec();
    let mut sums = DivisionSums::default();
    for ((matchup, lineup), block) in lineups.iter().enumerate().cartesian_product(0..200) {
        let mut wins = MatchupSums { games: 2, finished: vec![1, 1], ..MatchupSums::default() };
        for order in [[0, 1], [1, 0]] {
            let winner = usize::from(!first_wins(lineup[order[0]], lineup[order[1]]));
            wins.seat_wins[winner] += 1;
            wins.entrant_wins[order[winner]] += 1;
        }
        sums.matchups.entry(matchup).or_default().block(block, true).merge(&wins);
    }
    let rules = Preset::Classic.into();
    let division = Division { rule_set: 0, rules, players: 2, rows: Rows::default() };
    let matchups = lineups.iter().map(|lineup| (&lineup[..], 1)).collect_vec();
    standings::finish(vec![Draft::new(division, bots, &matchups, &sums)]).remove(0)
}

fn stronger(division: &Division) -> Vec<(usize, usize)> {
    let pairs = division.pairs.iter().map(|pair| (pair.bot, pair.opponent));
    pairs.filter(|&(bot, other)| division.is_stronger(bot, other)).collect()
}

#[test]
fn equal_bots_are_seldom_told_apart_however_many_they_are() {
    let mut rng = Pcg64::seed_from_u64(3);
    let is_false_alarm = |_: &u32| !stronger(&duels(5, |_, _| rng.random_bool(0.6))).is_empty();
    // Without the correction, ten comparisons would raise one in about thirty of these runs.
    let false_alarms = (0..100).filter(is_false_alarm).count();
    assert!(false_alarms <= 10, "{false_alarms}");
}

#[test]
fn a_champion_is_stronger_than_every_other_bot() {
    let by_class = |classes: [u8; 3]| duels(3, move |x, y| classes[x] >= classes[y]);
    let (clear, tied) = (by_class([0, 1, 0]), by_class([1, 1, 0]));
    assert_eq!((clear.champion(), stronger(&clear)), (Some(1), vec![(1, 0), (1, 2)]));
    assert_eq!((tied.champion(), stronger(&tied)), (None, vec![(0, 2), (1, 2)]));
}

#[test]
fn a_circle_of_wins_shows_though_the_ratings_are_level() {
    let circle = duels(3, |first, second| (first + 1) % 3 == second);
    let beats = circle.pairs.iter().filter(|pair| pair.beats).map(|pair| (pair.bot, pair.opponent));
    assert_eq!((beats.collect_vec(), stronger(&circle)), (vec![(0, 1), (1, 2), (2, 0)], vec![]));
}

#[test]
fn a_seat_that_always_wins_is_put_down_to_the_seat() {
    let division = duels(2, |_, _| false);
    let seats = division.seats_of(None).map(|seat| seat.seat_elo.unwrap().value).collect_vec();
    assert!(stronger(&division).is_empty() && seats[1] > seats[0] + 400.0, "{seats:?}");
}

#[test]
fn of_notable_games_that_tie_the_first_is_kept() {
    let game = |score, game, at| Some(Notable { score, game: Reverse(game), matchup: Reverse(at) });
    let mut kept = None;
    [game(8, 1, 0), game(9, 5, 0), game(9, 4, 2), game(9, 4, 1), None]
        .iter()
        .for_each(|it| kept.merge(it));
    assert_eq!(kept, game(9, 4, 1));
}

#[test]
fn standings_survive_json_however_little_was_played() {
    for (games, max_pops) in [(1, 20_000), (3, 1), (130, 60)] {
        let mut tournament = Tournament::new(["greedy", "random", "random"]);
        (tournament.players, tournament.luck_adjusted) = (vec![2, 3], true);
        (tournament.games, tournament.setup.max_pops, tournament.setup.seed) = (games, max_pops, 1);
        let answer = tournament.run(&Runner::default()).unwrap();
        assert_eq!(serde_json::from_value(serde_json::json!(answer)).ok(), Some(answer));
    }
}
