use std::sync::atomic::Ordering;

use trouble_engine::{Dice, Preset, Rules};

use super::*;
use crate::Registry;

const TERM: u64 = 15_360;
const GREEDY: Rival = Rival {
    name: "greedy",
    make: |game, _| {
        Registry::standard().parse("greedy").unwrap().prepare(game).unwrap().make(game).unwrap()
    },
};

/// The default bot after at most two very short terms, and the pops that it learned from.
fn studied(changes: &[(&str, &str)], players: usize) -> (Game, Factory, u64) {
    let mut settings = Preset::Classic.settings();
    changes.iter().for_each(|(key, value)| settings.set(key.parse().unwrap(), value).unwrap());
    let game = Game::new(&Rules::new(settings).unwrap(), players).unwrap();
    let built_in = BuiltIn { terms: &[TERM; 2], ..BuiltIn::new(&[GREEDY], Arc::default()) };
    let factory = built_in.factory("pupil", &game, 0).unwrap();
    (game, factory, built_in.pops_learned.load(Ordering::Relaxed))
}

#[test]
fn a_rival_that_stays_ahead_stands_in_and_the_note_says_so() {
    let long = [("track", "56"), ("entry_rolls", "1,2,3,4,5,6"), ("must_capture", "true")];
    let (game, factory, pops) = studied(&long, 4);
    let note = factory.note().unwrap();
    assert!(note.contains("4 players and track=56 entry_rolls="), "{note}");
    assert!(note.contains("so it plays as greedy there"), "{note}");
    assert_eq!(pops, 2 * TERM);

    let (mut bot, mut rival) = (factory.make(&game).unwrap(), (GREEDY.make)(&game, 0));
    for number in 0..20 {
        let same = |decision: &Decision| {
            assert_eq!(bot.choose(decision), rival.choose(decision));
            rival.choose(decision)
        };
        game.play(Dice::new(1, number), 1000, same).unwrap();
    }
    assert!(bot.forecast(&game.opening()).unwrap().is_some());
}

#[test]
fn learning_stops_at_once_where_there_is_nothing_to_choose() {
    let (_, factory, pops) = studied(&[("pegs", "1")], 3);
    assert!(factory.note().unwrap().contains("no worse than greedy"));
    assert_eq!(pops, TERM);
}
