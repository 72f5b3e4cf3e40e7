//! What holds under every rule set, tried on random ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trouble_engine::{Game, Key, MAX_OPTIONS, Move, Position, Preset, Rules, Seat};

use crate::effects::assert_effects_lead_to_result;
use crate::generate::{arbitrary_positions, games, played_positions};
use crate::model::{Described, Model};

fn describe(option: &Move) -> Described {
    Described {
        action: option.action(),
        uses_second_number: option.uses_second_number(),
        again: option.why_again(),
        victim: option.victim().map(Seat::index),
        result: option.result().to_string(),
    }
}

fn check_against_model(game: &Game, position: &Position) -> Result<(), TestCaseError> {
    let model = Model::of(position, game.rules().settings());
    for &(pop, _) in game.pops() {
        let expected = model.options(pop);
        // The engine has no room for more, so it is the rules that must keep to the limit.
        prop_assert!(expected.len() <= MAX_OPTIONS, "{} in {}", pop, position);
        let found: Vec<_> = game.options(position, pop).iter().map(describe).collect();
        prop_assert_eq!(found, expected, "{} in {}", pop, position);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn options_match_the_model_in_play(game in games(), seed: u64) {
        for position in played_positions(&game, seed).step_by(7).take(50) {
            check_against_model(&game, &position)?;
        }
    }

    #[test]
    fn options_match_the_model_in_arbitrary_positions(game in games(), seed: u64) {
        for position in arbitrary_positions(&game, seed).take(40) {
            check_against_model(&game, &position)?;
        }
    }

    #[test]
    fn every_result_is_read_back_as_it_was_written(game in games(), seed: u64) {
        let played = played_positions(&game, seed).step_by(29).take(10);
        for position in played.chain(arbitrary_positions(&game, seed).take(10)) {
            for &(pop, _) in game.pops() {
                for result in game.options(&position, pop).iter().map(Move::result) {
                    prop_assert_eq!(Position::parse(&result.to_string(), game.rules()), Ok(result));
                }
            }
        }
    }

    #[test]
    fn the_effects_of_every_option_lead_to_its_result(game in games(), seed: u64) {
        for position in arbitrary_positions(&game, seed).take(20) {
            for &(pop, _) in game.pops() {
                for option in &game.options(&position, pop) {
                    assert_effects_lead_to_result(&game, &position, option);
                }
            }
        }
    }

    #[test]
    fn every_pop_is_read_back_as_it_was_written(game in games()) {
        for &(pop, _) in game.pops() {
            prop_assert_eq!(game.parse_pop(&pop.to_string()), Ok(pop));
        }
    }

    #[test]
    fn every_setting_is_read_back_as_it_was_written(game in games()) {
        let mut copy = Preset::Maedn.settings();
        for key in Key::every() {
            let value = game.rules().settings().value(key);
            for text in [value.to_toml(), value.compact(), value.to_string()] {
                copy.set(key, &text)?;
                prop_assert_eq!(&copy.value(key), &value);
            }
        }
        prop_assert_eq!(&Rules::new(copy)?, game.rules());
    }
}
