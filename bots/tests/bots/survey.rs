//! The default `expectimax` against simpler bots, under random rules that no edition has.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{Face, Game, Key, Preset, Rules, Settings};

use crate::support::{REGISTRY, shares};

const RIVALS: [&str; 2] = ["greedy", "expectimax:eval=heuristic"];

/// A preset with a few of its usual settings drawn afresh, and two to five of the rarer ones. Every
/// sixth begins as a game of teams.
fn random_game(number: u64) -> Game {
    let rng = &mut Pcg32::seed_from_u64(number);
    let mut settings = Preset::ALL.choose(rng).unwrap().settings();
    settings.teams = number.is_multiple_of(6);
    let players = if settings.teams { 4 } else { rng.random_range(2..=4) };
    let (usual, rare) =
        Key::ALL.split_at(Key::ALL.iter().position(|&key| key == Key::Die).unwrap());
    for _ in 0..3 {
        while !change(&mut settings, *usual.choose(rng).unwrap(), players, rng) {}
    }
    for _ in 0..rng.random_range(2..=5) {
        loop {
            let key = match rng.random_range(0..8) {
                0 => Key::PowerDie,
                1 | 2 => Key::every().filter(|key| key.scope().is_some()).choose(rng).unwrap(),
                _ => *rare.choose(rng).unwrap(),
            };
            if change(&mut settings, key, players, rng) {
                break;
            }
        }
    }
    Game::new(&Rules::new(settings).unwrap(), players).unwrap()
}

/// Gives `key` another value at random, unless the rules would be refused. Says whether it did.
fn change(settings: &mut Settings, key: Key, players: usize, rng: &mut Pcg32) -> bool {
    let sides = 0..rng.random_range(3..=8);
    let value = match key {
        Key::Die => Some(sides.map(|_| rng.random_range(0..=9)).join(",")),
        Key::PowerDie => Some(sides.map(|_| Face::ALL.choose(rng).unwrap()).join(",")),
        Key::Slides => Some(format!("{}{:+}", rng.random_range(1..7), rng.random_range(-9..=9))),
        _ => key.unscoped().search_values(true).choose(rng).cloned(),
    };
    let mut changed = settings.clone();
    let is_changed = value.is_some_and(|value| changed.set(key, &value).is_ok())
        && changed != *settings
        && Rules::new(changed.clone()).is_ok_and(|rules| rules.check_players(players).is_ok());
    if is_changed {
        *settings = changed;
    }
    is_changed
}

/// Plays about so many `games` against each rival under each rule set, and prints the results.
fn survey(numbers: impl Iterator<Item = u64>, games: u64) {
    let mut defeats = Vec::new();
    for number in numbers {
        let game = random_game(number);
        let rules = game.rules().settings().changes_from(&Settings::default()).iter().join(" ");
        let teams = game.teams().count();
        let factory = REGISTRY.parse("expectimax").unwrap().prepare(&game).unwrap();
        let shortfall = factory.note().filter(|note| note.contains(&rules)).unwrap_or_default();
        for rival in RIVALS {
            let mut specs = vec![rival; teams];
            specs[0] = "expectimax";
            let shares = shares(&game, &specs, games / teams as u64);
            let (fair, finished) = (1.0 / teams as f64, shares.iter().sum::<f64>());
            let error = (finished * fair * (1.0 - fair) / games as f64).sqrt();
            let lead = (shares[0] - finished * fair) / error;
            println!(
                "{number}\t{}\t{rival}\t{:.3}\t{finished:.2}\t{lead:+.1}\t{rules}\t{shortfall}",
                game.players(),
                shares[0]
            );
            defeats.extend((lead < -1.96).then_some((number, rival)));
        }
    }
    assert_eq!(defeats, []);
}

#[test]
fn it_is_never_detectably_worse_under_a_few_random_rule_sets() {
    survey(0..4, 600);
}

#[test]
#[ignore = "takes several minutes"]
fn it_is_never_detectably_worse_under_a_hundred() {
    survey(0..100, 2400);
}
