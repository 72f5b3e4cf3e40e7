//! The 2024 edition, a rule at a time. Double Trouble is on steps 3, 10, 17 and 24.

use crate::text::{moves, results};

const RULES: &str = "2024";

#[test]
fn any_number_that_gets_there_takes_the_farthest_free_slot() {
    assert_eq!(moves(RULES, "h,h,h,26/h,h,h,h", "2"), ["26 to f4"]);
    assert_eq!(moves(RULES, "h,27,f3,f4/h,h,h,h", "5"), ["27 to f2"]);
}

#[test]
fn pegs_in_the_finish_never_move() {
    assert_eq!(moves(RULES, "h,h,h,f1/h,h,h,h", "2"), ["stay"]);
}

#[test]
fn a_six_pops_again_only_if_it_is_used() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "6"), ["h,h,h,0/h,h,h,h extra=1"]);
    assert_eq!(
        results(RULES, "h,h,h,h/h,h,h,14 shield=2", "6"),
        ["h,h,h,h/h,h,h,14 turn=2 shield=2"]
    );
}

#[test]
fn landing_on_double_trouble_pops_again() {
    assert_eq!(results(RULES, "h,h,h,8/h,h,h,h", "2"), ["h,h,h,10/h,h,h,h extra=1"]);
    assert_eq!(
        results(RULES, "h,h,h,5/h,h,h,h", "2:arrows"),
        ["h,h,h,7/h,h,h,h turn=2", "h,h,h,3/h,h,h,h extra=1"]
    );
}

#[test]
fn a_turn_has_one_extra_pop_at_most() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h extra=1", "6"), ["h,h,h,0/h,h,h,h turn=2"]);
    assert_eq!(results(RULES, "h,h,h,8/h,h,h,h extra=1", "2"), ["h,h,h,10/h,h,h,h turn=2"]);
}

#[test]
fn a_one_frees_every_opponent_and_moves_no_peg() {
    assert_eq!(results(RULES, "h,h,h,5/h,h,h,h/h,h,h,4", "1"), ["h,h,h,5/h,h,h,0/h,h,0,4 turn=2"]);
}

#[test]
fn a_one_frees_nobody_onto_an_occupied_start() {
    assert_eq!(results(RULES, "h,h,h,7/h,h,h,h/h,h,h,0", "1"), ["h,h,h,7/h,h,h,h/h,h,h,0 turn=2"]);
}

#[test]
fn a_one_moves_with_the_arrows_and_meets_the_pegs_it_freed() {
    assert_eq!(
        moves(RULES, "h,h,h,13/h,h,h,h", "1:arrows"),
        ["13 to 14 capturing player 2", "13 back to 12"]
    );
}

#[test]
fn the_shield_face_takes_the_shield_and_nothing_else() {
    assert_eq!(
        results(RULES, "h,h,h,5/h,h,h,h shield=2", "4:shield"),
        ["h,h,h,5/h,h,h,h turn=2 shield=1"]
    );
    assert_eq!(moves(RULES, "h,h,h,5/h,h,h,h shield=1", "4:shield"), ["take the shield"]);
}

#[test]
fn a_number_keeps_its_side_effect_beside_the_shield() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "6:shield"), ["h,h,h,h/h,h,h,h shield=1 extra=1"]);
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "1:shield"), ["h,h,h,h/h,h,h,0 turn=2 shield=1"]);
}

#[test]
fn the_shield_protects_only_its_holder() {
    assert_eq!(
        moves(RULES, "h,h,5,12/h,h,h,0/h,h,h,0 shield=2", "2"),
        ["12 to 14 capturing player 3"]
    );
}

#[test]
fn the_house_brings_a_peg_out_after_the_move() {
    assert_eq!(results(RULES, "h,h,h,0/h,h,h,h", "2:house"), ["h,h,0,2/h,h,h,h turn=2"]);
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "2:house"), ["h,h,h,0/h,h,h,h turn=2"]);
}

#[test]
fn the_house_needs_an_empty_start() {
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,14", "2:house"), ["h,h,h,h/h,h,h,14 turn=2"]);
    assert_eq!(results(RULES, "h,h,h,h/h,h,h,h", "6:house"), ["h,h,h,0/h,h,h,h extra=1"]);
}

#[test]
fn five_plus_one_is_a_six() {
    assert_eq!(
        results(RULES, "h,h,h,h/h,h,h,h", "5:plus_one"),
        ["h,h,h,h/h,h,h,h turn=2", "h,h,h,0/h,h,h,h extra=1"]
    );
}

#[test]
fn six_plus_one_is_no_six() {
    assert_eq!(
        results(RULES, "h,h,h,0/h,h,h,h", "6:plus_one"),
        ["h,h,h,6/h,h,h,h extra=1", "h,h,h,7/h,h,h,h turn=2"]
    );
}

#[test]
fn one_plus_one_frees_nobody() {
    assert_eq!(
        results(RULES, "h,h,h,5/h,h,h,h", "1:plus_one"),
        ["h,h,h,5/h,h,h,0 turn=2", "h,h,h,7/h,h,h,h turn=2"]
    );
}

#[test]
fn adding_one_is_no_way_to_pass() {
    assert_eq!(moves(RULES, "h,h,h,h/h,h,h,h", "6:plus_one"), ["enter"]);
    assert_eq!(moves(RULES, "h,h,h,h/h,h,h,h", "3:plus_one"), ["stay", "stay with plus one"]);
}

#[test]
fn options_with_the_same_result_count_separately() {
    assert_eq!(
        moves(RULES, "h,h,h,27/h,h,h,h", "2:plus_one"),
        ["27 to f4", "27 to f4 with plus one"]
    );
}

#[test]
fn a_peg_captures_backward() {
    assert_eq!(
        results(RULES, "h,h,h,16/h,h,h,0", "2:arrows"),
        ["h,h,h,18/h,h,h,0 turn=2", "h,h,h,14/h,h,h,h turn=2"]
    );
}

#[test]
fn backing_past_the_start_leads_to_the_last_space_and_then_the_finish() {
    assert_eq!(moves(RULES, "h,h,h,1/h,h,h,h", "2:arrows"), ["1 to 3", "1 back to 27"]);
    assert_eq!(moves(RULES, "h,h,h,1/h,h,h,h", "3:arrows"), ["1 to 4", "1 back to f4"]);
}

#[test]
fn backward_options_follow_the_forward_ones() {
    assert_eq!(
        moves(RULES, "h,h,7,9/h,h,h,h", "6:arrows"),
        ["enter", "7 to 13", "9 to 15", "7 back to 1", "9 back to 3"]
    );
}

#[test]
fn options_for_one_more_follow_those_for_the_number() {
    assert_eq!(
        moves(RULES, "h,h,h,4/h,h,h,h", "5:plus_one"),
        ["4 to 9", "enter with plus one", "4 to 10 with plus one"]
    );
}

#[test]
fn a_pop_can_have_eight_options() {
    assert_eq!(moves(RULES, "5,10,15,20/h,h,h,h", "2:arrows").len(), 8);
}
