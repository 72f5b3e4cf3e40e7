//! A published simulation of `classic` for two players: davecomputes.blogspot.com, June 2017.
//!
//! Its figures are from a million games, and rounded to the digits that are here.

use trouble_engine::{Action, Dice};

use crate::support::{bot, game};

const GAMES: u64 = 20_000;

/// The mean for each player and game of pops, captures and pops with no move, and the first bot's
/// share of the wins in percent. The bots change seats for each game.
fn measure(specs: [&str; 2]) -> [f64; 4] {
    let game = game("classic", 2);
    let mut bots = specs.map(|spec| bot(spec, &game));
    let [mut pops, mut captures, mut no_moves, mut wins] = [0; 4];
    for number in 0..GAMES {
        let in_seat = |seat: usize| (seat + number as usize) % 2;
        let outcome = game.play(Dice::new(1, number), u32::MAX, |decision| {
            let chosen = bots[in_seat(decision.position().turn().index())].choose(decision);
            chosen.inspect(|&index| {
                captures += u32::from(decision.options()[index].victim().is_some());
                no_moves += u32::from(decision.options()[index].action() == Action::Stay);
            })
        });
        let outcome = outcome.unwrap();
        pops += outcome.pops;
        wins += u32::from(in_seat(outcome.winner().unwrap().index()) == 0);
    }
    [pops, captures, no_moves, 200 * wins].map(|sum| f64::from(sum) / (2 * GAMES) as f64)
}

#[test]
fn games_between_like_players_have_the_published_counts() {
    // Half of the last digit, and three standard errors.
    let tolerances = [0.5 + 0.3, 0.05 + 0.03, 0.5 + 0.15];
    for (spec, published) in [
        ("random", [55.0, 1.1, 15.0]),
        ("thumb:follow=capture", [58.0, 1.4, 16.0]),
        ("thumb:follow=capture+enter", [62.0, 2.7, 14.0]),
    ] {
        let found = measure([spec; 2]);
        let agrees = |at: usize| (found[at] - published[at]).abs() < tolerances[at];
        assert!((0..3).all(agrees), "{spec}: {found:?} is not {published:?}");
    }
}

#[test]
fn rules_of_thumb_win_the_published_shares_against_random() {
    for (rules, published) in
        [("rear", 44.0), ("front", 46.0), ("capture", 55.0), ("capture+enter", 62.0)]
    {
        let [.., found] = measure([&format!("thumb:follow={rules}"), "random"]);
        assert!((found - published).abs() < 0.5 + 1.1, "{rules}: {found} is not {published}");
    }
}
