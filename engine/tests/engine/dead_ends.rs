//! Whether rules can jam or freeze a player: known cases, and small games searched in full.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{DeadEnds, Game, Key, Position, Preset, Rules, Seat};

use crate::generate::add_ideas;
use crate::text::game;

fn examples(rules: &str, players: usize) -> [String; 2] {
    let DeadEnds { jam, frozen, .. } = game(rules, players).dead_ends();
    [jam, frozen].map(|example| example.map_or(String::new(), |at| at.to_string()))
}

#[test]
fn no_preset_has_a_dead_end() {
    for (preset, players) in Preset::ALL.iter().flat_map(|preset| [2, 3, 4].map(|n| (preset, n))) {
        assert_eq!(examples(preset.name(), players), ["", ""], "{preset}");
    }
}

#[test]
fn a_last_slot_that_only_a_wasted_1_could_reach_is_a_dead_end() {
    let is_dead = |changes| {
        examples(&format!("classic one_frees_opponents=true {changes}"), 4).map(|at| !at.is_empty())
    };
    assert_eq!(is_dead("finish=bounce"), [true; 2]);
    assert_eq!(is_dead("power_die=shield,house,plus_one"), [true; 2]);
    assert_eq!(is_dead("pegs=3"), [false; 2]);
    assert_eq!(is_dead("pegs_to_win=3"), [false; 2]);
    assert_eq!(is_dead("finish=any"), [false; 2]);
    assert_eq!(is_dead("power_die=arrows,blank"), [false; 2]);
}

#[test]
fn one_seat_can_be_frozen_in_a_game_that_never_jams() {
    let rules = "classic one_frees_opponents=true finish=any seat2.finish=bounce";
    assert_eq!(examples(rules, 2), ["", "h,h,h,h/27,f2,f3,f4 turn=2"]);
}

#[test]
fn a_track_can_fill_up_with_pegs_that_nobody_may_land_on() {
    let crowded = "classic die=[1,2] entry_rolls=1 finish=any protected=true track=8";
    assert!(!examples(&format!("{crowded} pegs=2"), 4)[0].is_empty());
    assert_eq!(examples(&format!("{crowded} pegs=2"), 3), ["", ""]);
    assert_eq!(examples("classic protected=true", 4), ["", ""]);
}

#[test]
fn a_player_who_always_pops_again_can_jam_the_game_alone() {
    let rules = "classic pegs=1 safe_spaces=[0] seat2.again_rolls=[1,2,3,4,5,6]";
    assert_eq!(examples(rules, 2), ["14/h turn=2", ""]);
}

/// Every unfinished placing of pegs, with each player to pop.
fn every_position(game: &Game) -> Vec<Position> {
    let settings = game.rules().settings();
    let sides =
        (0..1u64 << (settings.track + 4)).filter(|it| it.count_ones() <= settings.pegs.into());
    let sides: Vec<u64> = sides.collect();
    let turns: Vec<_> =
        game.seats().map(|seat| Position::builder(game).turn(seat).build().unwrap()).collect();
    let position = |number: usize| {
        let side = |seat: Seat| sides[number / sides.len().pow(seat.index() as u32) % sides.len()];
        let boards: Vec<u64> = game.seats().map(side).collect();
        turns.iter().filter_map(move |turn| game.with_pegs(turn, &boards))
    };
    (0..sides.len().pow(game.players() as u32)).flat_map(position).collect()
}

/// Whether some pegs of `seat`, with one on the track, have no move wherever the others stand.
fn can_freeze(game: &Game, positions: &[Position], seat: Seat) -> bool {
    let turn = Position::builder(game).turn(seat).build().unwrap();
    let mut has_move = std::collections::HashMap::new();
    for position in positions.iter().filter(|it| it.is_on_track(seat)) {
        let boards: Vec<u64> = game.seats().map(|seat| position.bitboard(seat)).collect();
        let (position, own) = (game.with_pegs(&turn, &boards).unwrap(), position.bitboard(seat));
        let moves = |&(pop, _): &_| {
            game.options(&position, pop).iter().any(|it| it.result().bitboard(seat) != own)
        };
        let known = has_move.entry(own).or_insert(false);
        *known = *known || game.pops().iter().any(moves);
    }
    has_move.values().any(|&has_move| !has_move)
}

/// Rules on a track of 8, with so few numbers that dead ends are common.
fn small_game(seed: u64) -> Option<Game> {
    let (rng, mut settings) = (&mut Pcg32::seed_from_u64(seed), Preset::Classic.settings());
    let players = *[2, 2, 3, 4].choose(rng)?;
    (settings.track, settings.pegs) = (8, if players == 2 { rng.random_range(1..=3) } else { 1 });
    settings.die = (0..rng.random_range(1..=3)).map(|_| rng.random_range(1..=4)).collect();
    settings.entry_rolls = settings.die.clone();
    for key in [
        Key::Finish,
        Key::OneFreesOpponents,
        Key::JumpInFinish,
        Key::MustEnter,
        Key::BackwardPastStart,
        Key::TwoPlayerSeats,
    ] {
        settings.set(key, &key.choices().choose(rng)?.to_string()).ok()?;
    }
    settings.set(Key::SafeSpaces, ["[]", "[]", "[0]", "[0,1]"].choose(rng)?).ok()?;
    settings.set(Key::WarpSpaces, ["[]", "[]", "[1]"].choose(rng)?).ok()?;
    let is_small = add_ideas(&mut settings, players, seed) == players;
    Game::new(&Rules::new(settings).ok()?, players).ok().filter(|_| is_small)
}

#[test]
fn small_games_have_just_the_dead_ends_that_trying_every_position_finds() {
    let mut cases = [[0; 2]; 2];
    for game in (0..400).filter_map(small_game) {
        let (found, positions) = (game.dead_ends(), every_position(&game));
        let jams = positions.iter().any(|&position| game.is_deadlocked(position));
        let freezes = game.seats().any(|seat| can_freeze(&game, &positions, seat));
        assert_eq!(
            (found.jam.is_some(), found.frozen.is_some()),
            (jams, freezes),
            "{:?}",
            game.rules()
        );
        cases[usize::from(jams)][usize::from(freezes)] += 1;
    }
    assert!(cases.as_flattened().iter().all(|&count| count >= 5), "{cases:?}");
}
