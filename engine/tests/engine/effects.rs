//! An option tells all that it does to the pegs.

use trouble_engine::{Effect, Game, Move, Place, Position};

use crate::text::{game, rules};

fn effects(rules_text: &str, position: &str, pop: &str, option: &str) -> Vec<String> {
    let position = Position::parse(position, &rules(rules_text)).unwrap();
    let options = game(rules_text, position.players()).options(&position, pop.parse().unwrap());
    let option = options.iter().find(|found| found.to_string() == option).unwrap();
    let show = |effect| match effect {
        Effect::Moved(path) => path.iter().map(Place::to_string).collect::<Vec<_>>().join(" "),
        Effect::Warped { from, to } => format!("warps from {from} to {to}"),
        Effect::Freed(seat) => format!("frees {seat}"),
        Effect::Captured { victim, at } => format!("captures {victim} at {at}"),
        other => format!("{other:?}"),
    };
    option.effects().into_iter().map(show).collect()
}

#[test]
fn a_peg_that_backs_into_the_finish_turns_at_the_last_space() {
    let found = effects("2024", "h,h,h,1/h,h,h,h", "3:arrows", "1 back to f4");
    assert_eq!(found, ["1 0 27 f1 f2 f3 f4"]);
}

#[test]
fn a_peg_can_be_freed_and_captured_by_one_pop() {
    let found = effects("2024", "h,h,h,13/h,h,h,h", "1:arrows", "13 to 14 capturing player 2");
    assert_eq!(found, ["frees 2", "13 14", "captures 2 at 14"]);
}

#[test]
fn a_warp_captures_before_the_jump_or_after_it() {
    let option = "4 to 20 by the warp at 6 capturing player 2";
    let against = |step| effects("warp", &format!("h,h,h,4/h,h,h,{step}"), "2", option);
    assert_eq!(against(20), ["4 5 6", "captures 2 at 6", "warps from 6 to 20"]);
    assert_eq!(against(6), ["4 5 6", "warps from 6 to 20", "captures 2 at 20"]);
}

/// Carries out the effects of `option` peg by peg, which must give the pegs of its result.
pub(crate) fn assert_effects_lead_to_result(game: &Game, before: &Position, option: &Move) {
    let mover = before.turn();
    let mut pegs: Vec<Vec<Place>> = game.seats().map(|seat| before.pegs(seat).collect()).collect();
    for effect in option.effects() {
        let (seat, from, to) = match effect {
            Effect::Freed(seat) => (seat, Place::Home, Place::Track(0)),
            Effect::Warped { from, to } => (mover, from, to),
            Effect::HousePeg => (mover, Place::Home, Place::Track(0)),
            Effect::Moved(path) => (mover, path[0], path[path.len() - 1]),
            Effect::Captured { victim, at: Place::Track(at) } => {
                let is_there = |&step: &u8| game.space(victim, step) == game.space(mover, at);
                (victim, Place::Track((0..).find(is_there).unwrap()), Place::Home)
            }
            other => panic!("{other:?} cannot be carried out"),
        };
        *pegs[seat.index()].iter_mut().find(|peg| **peg == from).unwrap() = to;
    }
    for (seat, mut pegs) in game.seats().zip(pegs) {
        pegs.sort();
        assert!(option.result().pegs(seat).eq(pegs), "{option} in {before}");
    }
}
