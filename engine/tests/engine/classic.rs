//! The classic edition, a rule at a time. Of two players, the second starts on the first's step 14.

use crate::text::{game, moves, results};

const RULES: &str = "classic";

#[test]
fn every_peg_begins_at_home_and_player_one_pops_first() {
    assert_eq!(game(RULES, 3).opening().to_string(), "h,h,h,h/h,h,h,h/h,h,h,h");
}

#[test]
fn only_a_six_brings_a_peg_out() {
    assert_eq!(moves(RULES, "h,h,h,h/h,h,h,h", "5"), ["stay"]);
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "6"), ["h,h,h,0/h,h,h,h"]);
}

#[test]
fn a_peg_moves_by_the_number_and_the_turn_passes() {
    assert_eq!(results(RULES, "h,h,h,3/h,h,h,h", "4"), ["h,h,h,7/h,h,h,h turn=2"]);
}

#[test]
fn the_turn_goes_round_to_player_one() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h/h,h,h,3 turn=3", "1"), ["h,h,h,h/h,h,h,h/h,h,h,4"]);
}

#[test]
fn a_six_pops_again_even_if_it_cannot_be_used() {
    assert_eq!(results(RULES, "h,h,h,3/h,h,h,h", "6"), ["h,h,0,3/h,h,h,h", "h,h,h,9/h,h,h,h"]);
    assert_eq!(results(RULES, "27,f2,f3,f4/h,h,h,h", "6"), ["27,f2,f3,f4/h,h,h,h"]);
}

#[test]
fn any_peg_may_move_after_an_entry() {
    assert_eq!(moves(RULES, "h,h,0,9/h,h,h,h", "2"), ["0 to 2", "9 to 11"]);
}

#[test]
fn pegs_pass_over_any_peg() {
    assert_eq!(
        results(RULES, "h,h,12,13/h,h,h,0", "3"),
        ["h,h,13,15/h,h,h,0 turn=2", "h,h,12,16/h,h,h,0 turn=2"]
    );
}

#[test]
fn a_peg_may_not_land_on_its_owners_peg() {
    assert_eq!(moves(RULES, "h,h,3,5/h,h,h,h", "2"), ["5 to 7"]);
    assert_eq!(moves(RULES, "h,h,h,0/h,h,h,h", "6"), ["0 to 6"]);
}

#[test]
fn landing_on_an_opponent_sends_it_home() {
    assert_eq!(results(RULES, "h,h,h,12/h,h,1,9", "3"), ["h,h,h,15/h,h,h,9 turn=2"]);
}

#[test]
fn entering_captures_too() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,14", "6"), ["h,h,h,0/h,h,h,h"]);
}

#[test]
fn more_than_two_players_sit_on_consecutive_sides() {
    assert_eq!(moves(RULES, "h,h,h,5/h,h,h,0/h,h,h,0", "2"), ["5 to 7 capturing player 2"]);
    assert_eq!(
        moves(RULES, "h,h,h,0/h,h,h,h/h,h,h,12 turn=3", "2"),
        ["12 to 14 capturing player 1"]
    );
    assert_eq!(
        moves(RULES, "h,h,h,20/h,h,h,h/h,h,h,h/h,h,h,0", "1"),
        ["20 to 21 capturing player 4"]
    );
}

#[test]
fn the_finish_follows_step_27_and_takes_an_exact_count() {
    assert_eq!(moves(RULES, "h,h,h,27/h,h,h,h", "1"), ["27 to f1"]);
    assert_eq!(moves(RULES, "h,h,h,27/h,h,h,h", "4"), ["27 to f4"]);
    assert_eq!(moves(RULES, "h,h,h,27/h,h,h,h", "5"), ["stay"]);
}

#[test]
fn pegs_move_and_pass_within_the_finish() {
    assert_eq!(moves(RULES, "h,h,f1,f2/h,h,h,h", "2"), ["f1 to f3", "f2 to f4"]);
    assert_eq!(moves(RULES, "h,h,f1,f2/h,h,h,h", "1"), ["f2 to f3"]);
}

#[test]
fn the_finish_is_private() {
    assert_eq!(results(RULES, "h,h,h,27/h,h,14,f1", "1"), ["h,h,h,f1/h,h,14,f1 turn=2"]);
}

#[test]
fn the_last_peg_into_the_finish_wins_at_once() {
    assert_eq!(results(RULES, "22,f2,f3,f4/h,h,9,20", "6"), ["f1,f2,f3,f4/h,h,9,20 winner=1"]);
}

#[test]
fn a_finished_game_has_no_options() {
    assert!(moves(RULES, "f1,f2,f3,f4/h,h,9,20 winner=1", "6").is_empty());
}

#[test]
fn entering_comes_first_and_then_pegs_by_rising_step() {
    assert_eq!(moves(RULES, "h,20,2,9/h,h,h,h", "6"), ["enter", "2 to 8", "9 to 15", "20 to 26"]);
}
