//! The dice are fair. Seeds are fixed, so these tests cannot fail by chance from run to run.

use std::collections::HashMap;
use std::hash::Hash;

use rand::RngExt;
use trouble_engine::{Dice, Game, Luck, Pop, Position};

use crate::text::game;

const SAMPLES: usize = 200_000;

fn pops(game: &Game, seed: u64, block: u64) -> impl Iterator<Item = (Pop, Luck)> {
    let mut dice = Dice::new(seed, block);
    std::iter::repeat_with(move || dice.pop(game))
}

fn numbers(game: &Game, seed: u64, block: u64) -> impl Iterator<Item = u8> {
    pops(game, seed, block).map(|(pop, _)| pop.number())
}

/// Pearson's chi-square test. Tuples that pass it have parts that are fair and independent.
#[track_caller]
fn assert_distributed<T: Eq + Hash>(
    samples: impl Iterator<Item = T>,
    outcomes: usize,
    chance: impl Fn(&T) -> f64,
) {
    let mut counts = HashMap::new();
    for sample in samples.take(SAMPLES) {
        *counts.entry(sample).or_insert(0.0) += 1.0;
    }
    assert_eq!(counts.len(), outcomes);
    let term = |(outcome, count): (&T, &f64)| {
        let expected = chance(outcome) * SAMPLES as f64;
        (count - expected).powi(2) / expected
    };
    let chi_square: f64 = counts.iter().map(term).sum();

    // Wilson and Hilferty's normal approximation. Too even a count fails as well.
    let freedom = (outcomes - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((chi_square / freedom).cbrt() - (1.0 - variance)) / variance.sqrt();
    assert!(deviations.abs() < 4.0, "chi-square is {chi_square} for {outcomes} outcomes");
}

#[track_caller]
fn assert_uniform<T: Eq + Hash>(samples: impl Iterator<Item = T>, outcomes: usize) {
    assert_distributed(samples, outcomes, |_| 1.0 / outcomes as f64);
}

#[test]
fn numbers_in_a_row_are_uniform_and_independent() {
    let game = game("classic", 2);
    let mut numbers = numbers(&game, 1, 0);
    assert_uniform(std::iter::repeat_with(|| [(); 3].map(|()| numbers.next())), 6 * 6 * 6);
}

#[test]
fn neighbouring_blocks_and_seeds_are_independent() {
    let game = game("classic", 2);
    let first = |seed, block| numbers(&game, seed, block).next();
    assert_uniform((0..).step_by(2).map(|block| (first(1, block), first(1, block + 1))), 36);
    assert_uniform((0..).step_by(2).map(|seed| (first(seed, 0), first(seed + 1, 0))), 36);
    assert_uniform((1..).map(|n| (first(0, n), first(n, 0))), 36);
}

#[test]
fn faces_come_up_by_their_share_of_the_die_whatever_the_number() {
    let uneven = "2024 power_die=[arrows,house,arrows,arrows,plus_one,house,arrows]";
    for (rules, distinct_faces) in [("classic", 1), ("2024", 5), (uneven, 3)] {
        let game = game(rules, 2);
        let faces = game.rules().faces();
        let chance = |pop: &Pop| {
            let sides = faces.iter().filter(|&&face| face == pop.face()).count();
            sides as f64 / (6 * faces.len()) as f64
        };
        assert_distributed(pops(&game, 2, 0).map(|(pop, _)| pop), 6 * distinct_faces, chance);
    }
}

#[test]
fn picks_are_uniform_whatever_the_pop() {
    let game = game("2024 power_die=[plus_one,house,shield,arrows,blank]", 2);
    let cases = [("h,h,5,9", "3", 2), ("h,5,7,9", "3", 3), ("5,10,15,20", "3:arrows", 8)];
    for (pegs, pop, count) in cases {
        let position = Position::parse(&format!("{pegs}/h,h,h,h"), game.rules()).unwrap();
        let options = game.options(&position, pop.parse().unwrap());
        let picks = pops(&game, 3, 0).map(|(pop, luck)| (pop, luck.pick(&options)));
        assert_uniform(picks, 6 * 5 * count);
    }
}

#[test]
fn a_bots_generator_is_independent_of_this_number_and_the_next() {
    let game = game("classic", 2);
    let mut pops = pops(&game, 4, 0);
    let samples = std::iter::from_fn(|| {
        let ((pop, luck), (next, _)) = (pops.next()?, pops.next()?);
        Some((pop, luck.rng().random_range(0..6), next))
    });
    assert_uniform(samples, 6 * 6 * 6);
}

#[test]
fn the_numbers_are_the_same_under_every_rule_set() {
    let first_numbers = |game| numbers(&game, 5, 9).take(1000).collect::<Vec<_>>();
    let classic = first_numbers(game("classic", 2));
    for (rules, players) in [("2024", 3), ("maedn", 4), ("2024 power_die=[house,arrows]", 2)] {
        assert_eq!(first_numbers(game(rules, players)), classic, "{rules}");
    }
}
