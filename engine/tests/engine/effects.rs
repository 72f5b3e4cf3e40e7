//! An option tells all that it does to the pegs.

use trouble_engine::{Effect, Game, Move, Place, Position, Seat};

use crate::text::{game, rules};

fn effects(rules_text: &str, position: &str, pop: &str, option: &str) -> Vec<String> {
    let position = Position::parse(position, &rules(rules_text)).unwrap();
    let options = game(rules_text, position.players()).options(&position, pop.parse().unwrap());
    let option = options.iter().find(|found| found.to_string() == option).unwrap();
    let show = |effect| match effect {
        Effect::Moved(path) => path.iter().map(Place::to_string).collect::<Vec<_>>().join(" "),
        Effect::Warped { from, to } => format!("warps from {from} to {to}"),
        Effect::Freed(seat) => format!("frees {seat}"),
        Effect::Captured { victim, at, to: Place::Home } => format!("captures {victim} at {at}"),
        Effect::Captured { victim, at, to } => format!("knocks {victim} from {at} to {to}"),
        Effect::Slid { from, to } => format!("slides from {from} to {to}"),
        Effect::Swapped { with, from, to } => format!("swaps {from} with {with} at {to}"),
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

#[test]
fn a_peg_slides_from_where_it_aims_and_knocks_back_where_it_lands() {
    let option = "7 to 12 by the slide at 9 knocking player 2 back to 8";
    let found = effects("classic slides=[2+3] knock_back=4", "h,h,h,7/h,h,h,26", "2", option);
    assert_eq!(found, ["7 8 9", "slides from 9 to 12", "knocks 2 from 12 to 8"]);
}

#[test]
fn a_swap_is_one_effect() {
    let option = "3 to 15 swapping with player 2";
    let found = effects("classic power_die=[swap]", "h,h,h,3/h,h,h,1", "2:swap", option);
    assert_eq!(found, ["swaps 3 with 2 at 15"]);
}

/// Carries out the effects of `option` peg by peg, which must give the pegs of its result.
pub(crate) fn assert_effects_lead_to_result(game: &Game, before: &Position, option: &Move) {
    let mover = before.turn();
    let mut pegs: Vec<Vec<Place>> = game.seats().map(|seat| before.pegs(seat).collect()).collect();
    let mut carry = |seat: Seat, from, to| {
        *pegs[seat.index()].iter_mut().find(|peg| **peg == from).unwrap() = to
    };
    let in_count_of = |seat, place| match place {
        Place::Track(at) => Place::Track(
            (0..).find(|&step| game.space(seat, step) == game.space(mover, at)).unwrap(),
        ),
        home => home,
    };
    for effect in option.effects() {
        match effect {
            Effect::Freed(seat) => carry(seat, Place::Home, Place::Track(0)),
            Effect::Warped { from, to } | Effect::Slid { from, to } => carry(mover, from, to),
            Effect::HousePeg => carry(mover, Place::Home, Place::Track(0)),
            Effect::Moved(path) => carry(mover, path[0], path[path.len() - 1]),
            Effect::Captured { victim, at, to } => {
                carry(victim, in_count_of(victim, at), in_count_of(victim, to))
            }
            Effect::Swapped { with, from, to } => {
                carry(mover, from, to);
                carry(with, in_count_of(with, to), in_count_of(with, from));
            }
            other => panic!("{other:?} cannot be carried out"),
        }
    }
    for (seat, mut pegs) in game.seats().zip(pegs) {
        pegs.sort();
        assert!(option.result().pegs(seat).eq(pegs), "{option} in {before}");
    }
}
