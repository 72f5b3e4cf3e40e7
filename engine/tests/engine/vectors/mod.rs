//! Many games at once against one game at a time, on every backend that this processor has.

mod answers;
mod batch;
mod frontier;
mod lockstep;
mod queries;
mod scorer;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use trouble_engine::{Backend, Game, Preset, Settings};

use crate::generate::games;

const RANDOM_RULE_SETS: usize = 70;

/// Each preset for each number of players, since the editions have a kernel for each.
fn presets() -> Vec<Game> {
    let for_players = |preset: &Preset| [2, 3, 4].map(|n| Game::new(&preset.rules(), n).unwrap());
    Preset::ALL.iter().flat_map(for_players).collect()
}

/// The presets, and the same random rule sets in every run.
fn presets_and_house_rules() -> Vec<Game> {
    let mut runner = TestRunner::deterministic();
    let random = (0..RANDOM_RULE_SETS).map(|_| games().new_tree(&mut runner).unwrap().current());
    presets().into_iter().chain(random).collect()
}

fn on_every_backend(games: Vec<Game>, mut check: impl FnMut(&Game)) {
    for game in games {
        let changes = game.rules().settings().changes_from(&Settings::default());
        let rules: Vec<_> = changes.iter().map(ToString::to_string).collect();
        for backend in Backend::available() {
            // Only a test that fails shows its output, whose last line then names the game.
            println!("{backend}, {} players, {}", game.players(), rules.join(" "));
            check(&game.clone().with_backend(backend));
        }
    }
}
