//! Plays the default `expectimax` against `greedy` and the heuristic under random rules.
//!
//! ```sh
//! cargo run --release --example learning_survey > survey.tsv
//! ```
//!
//! It prints a row for each match, and fails if `expectimax` was detectably worse in any. Two
//! arguments choose other rule sets: the number of the first, and of the one after the last.

use std::error::Error;
use std::process::ExitCode;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_bots::Registry;
use trouble_engine::{Face, Game, Key, Preset, Rules, Settings};
use trouble_lab::stats::CONFIDENCE;
use trouble_lab::{Matchup, RuleSet, Runner};

const RULE_SETS: u64 = 100;
const GAMES: u64 = 2400;
const RIVALS: [&str; 2] = ["greedy", "expectimax:eval=heuristic"];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let bounds: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).try_collect()?;
    let (first, end) = bounds.into_iter().collect_tuple().unwrap_or((0, RULE_SETS));
    let (runner, mut defeats) = (Runner::default(), 0);
    println!("number\tplayers\trival\twins\tlow\thigh\tfair\tpops\tlearned\tchanges\tnote");
    for number in first..end {
        let (game, registry) = (random_game(number), Registry::standard());
        let changes = game.rules().settings().changes_from(&Settings::default()).iter().join(" ");
        let rules = RuleSet::new(&changes, game.rules().clone());
        let factory = registry.parse("expectimax")?.prepare(&game)?;
        let shortfall = factory.note().filter(|note| note.contains(&changes)).unwrap_or_default();
        for rival in RIVALS {
            let mut bots = vec![registry.parse(rival)?; game.players()];
            bots[0] = registry.parse("expectimax")?;
            let result = runner.play_match(&Matchup::new(&rules, &bots, number)?, GAMES)?;
            let wins = result.entrants[0].wins.rate(CONFIDENCE).ok_or("no games")?;
            let (low, high) = wins.interval.ok_or("too few games")?;
            let finished = GAMES - result.unfinished;
            let fair = finished as f64 / GAMES as f64 / game.players() as f64;
            defeats += u32::from(high < fair);
            println!(
                "{number}\t{}\t{rival}\t{:.4}\t{low:.4}\t{high:.4}\t{fair:.4}\t{}\t{}\t{changes}\t{shortfall}",
                game.players(),
                wins.value,
                result.pops.amount() / finished.max(1),
                registry.pops_learned(),
            );
        }
    }
    eprintln!("expectimax was detectably worse in {defeats} matches.");
    Ok(if defeats == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A preset with about a third of its settings drawn afresh. Every fourth is a long game of four.
fn random_game(number: u64) -> Game {
    let mut rng = Pcg32::seed_from_u64(number);
    loop {
        let mut settings = Preset::ALL[rng.random_range(0..Preset::ALL.len())].settings();
        for &key in Key::ALL {
            let values = key.search_values(true);
            if let Some(value) = values.choose(&mut rng).filter(|_| rng.random_ratio(1, 3)) {
                settings.set(key, value).expect("a setting takes its own values");
            }
        }
        if rng.random_ratio(1, 4) {
            let sides = 0..rng.random_range(1..=6);
            settings.power_die = sides.flat_map(|_| Face::ALL.choose(&mut rng).copied()).collect();
        }
        let mut players = rng.random_range(2..=4);
        match number % 4 {
            0 => (players, settings.pegs, settings.track) = (4, 4, 4 * rng.random_range(12..=14)),
            1 => settings.track = 4 * rng.random_range(2..=14),
            _ => {}
        }
        if let Ok(rules) = Rules::new(settings) {
            return Game::new(&rules, players).expect("there is no opening");
        }
    }
}
