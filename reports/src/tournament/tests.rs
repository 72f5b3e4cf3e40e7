//! The sentences about made-up standings, whose story is known.

use itertools::Itertools;
use trouble_engine::Preset;
use trouble_lab::experiment::tournament::{Rating, Rows, SeatRate, Standings, WinRate};
use trouble_lab::stats::Estimate;

use super::*;

/// The headline and the findings on some bots with these ratings, each known to 10 points.
fn told(bots: &[(&str, f64)], beats: impl Fn(usize, usize) -> bool) -> (String, String) {
    let about = |elo: f64| Some(Estimate::new(elo, Some((elo - 10.0, elo + 10.0))));
    let pair = |two: Vec<usize>| {
        let (bot, opponent, lead) = (two[0], two[1], bots[two[0]].1 - bots[two[1]].1);
        Pair {
            bot,
            opponent,
            wins: 0,
            losses: 0,
            share: None,
            fair_share: 0.5,
            beats: beats(bot, opponent),
            elo_lead: about(lead),
            p_value: if lead.abs() > 10.0 { 0.0 } else { 1.0 },
            adjusted_lead: None,
            adjusted_p_value: None,
        }
    };
    let win_rate = |bot| WinRate {
        bot,
        games: 400,
        wins: 300,
        win_rate: None,
        fair_share: 0.5,
        unfinished: 0,
        mean_pops: None,
        adjusted_rate: None,
    };
    let seat = SeatRate { bot: None, seat: 1, games: 1, wins: 1, win_rate: None, seat_elo: None };
    let rows = Rows {
        win_rates: (0..bots.len()).map(win_rate).collect(),
        ratings: (0..).zip(bots).map(|(bot, it)| Rating { bot, elo: about(it.1) }).collect(),
        pairs: (0..bots.len()).permutations(2).map(pair).collect(),
        seats: vec![seat],
        ..Rows::default()
    };
    let experiment = Tournament::new(bots.iter().map(|bot| bot.0));
    let division = Division { rule_set: 0, rules: Preset::Classic.into(), players: 2, rows };
    let findings = Standings { bots: experiment.names(), divisions: vec![division] };
    let (program, version) = ("sim".to_owned(), String::new());
    let answer = Answer { experiment, program, version, notes: Vec::new(), findings };
    let league = League::of(&answer);
    (league.headline(), league.findings(&answer.divisions[0]).join(" "))
}

#[test]
fn ties_are_named_wherever_they_are_in_the_ranking() {
    let (headline, middle) =
        told(&[("a", 90.0), ("b", 1.0), ("c", 0.0), ("d", -90.0)], |_, _| false);
    assert_eq!(headline, "a is the strongest bot.");
    assert!(middle.contains("it wins 75.0% of its games (a fair share is 50.0%)"), "{middle}");
    assert!(
        middle.contains("d is the weakest. There is no detectable difference between b and c.")
    );

    let (headline, top) = told(&[("a", 50.0), ("b", 50.0), ("c", 0.0), ("d", 0.0)], |_, _| false);
    assert_eq!(headline, "There is no detectable difference between the strongest bots.");
    assert!(
        top.contains("top between a and b. There is no detectable difference between c and d.")
    );
}

#[test]
fn a_circle_of_wins_is_told_though_the_ratings_are_level() {
    let bots = ["rock", "scissors", "paper"].map(|name| (name, 0.0));
    let (_, told) = told(&bots, |bot, other| (bot + 1) % 3 == other);
    for pair in ["rock beats scissors", "scissors beats paper", "paper beats rock"] {
        assert!(told.contains(pair), "{told}");
    }
    assert!(!told.contains("no detectable difference between rock"), "{told}");
}
