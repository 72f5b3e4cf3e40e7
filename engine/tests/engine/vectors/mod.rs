//! Many games at once against one game at a time, on every backend that this processor has.

mod answers;
mod batch;
mod frontier;
mod lockstep;
mod queries;
mod scorer;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use trouble_engine::{Backend, Face, Game, Key, Preset, Scope, Settings};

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

/// The other tests here would pass for a rule that no rule set had.
#[test]
fn the_house_rules_use_every_setting_scope_and_face() {
    let games = presets_and_house_rules();
    let changes =
        games.iter().flat_map(|game| game.rules().settings().changes_from(&Settings::default()));
    let keys: Vec<Key> = changes.map(|change| change.key).collect();
    for &key in Key::ALL {
        assert!(keys.iter().filter(|&&used| used == key).count() >= 2, "{key}");
        let is_scoped = |used: &Key| used.unscoped() == key && used.scope().is_some();
        assert_eq!(keys.iter().any(is_scoped), !key.scopes().is_empty(), "{key}");
    }
    assert!(Scope::ALL.iter().all(|&scope| keys.iter().any(|key| key.scope() == Some(scope))));
    assert!(Face::ALL.iter().all(|&face| games.iter().any(|game| game.rules().has_face(face))));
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
