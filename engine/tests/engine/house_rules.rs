//! The settings, each at a value that neither edition has.

use crate::text::{game, moves, results};

#[test]
fn track_moves_the_finish_and_the_starts() {
    assert_eq!(
        moves("classic track=8", "h,h,3,7/h,h,h,0", "1"),
        ["3 to 4 capturing player 2", "7 to f1"]
    );
    assert_eq!(
        moves("classic track=56", "h,h,27,55/h,h,h,0", "1"),
        ["27 to 28 capturing player 2", "55 to f1"]
    );
}

#[test]
fn fewer_pegs_win_in_any_of_the_four_slots() {
    assert_eq!(results("classic pegs=2", "27,f4/h,h", "1"), ["f1,f4/h,h winner=1"]);
}

#[test]
fn adjacent_players_start_a_side_apart() {
    let rules = "classic two_player_seats=adjacent";
    assert_eq!(moves(rules, "h,h,h,5/h,h,h,0", "2"), ["5 to 7 capturing player 2"]);
    assert_eq!(moves(rules, "h,h,h,0/h,h,h,19 turn=2", "2"), ["19 to 21 capturing player 1"]);
}

#[test]
fn a_head_start_puts_a_peg_on_every_start() {
    assert_eq!(game("classic head_start=true", 2).opening().to_string(), "h,h,h,0/h,h,h,0");
}

#[test]
fn entry_rolls_say_which_numbers_enter() {
    assert_eq!(moves("classic entry_rolls=[1,2]", "h,h,h,h/h,h,h,h", "2"), ["enter"]);
    assert_eq!(moves("classic entry_rolls=[1,2]", "h,h,h,h/h,h,h,h", "6"), ["stay"]);
}

#[test]
fn tries_give_more_pops_to_a_player_with_no_peg_on_the_track() {
    let rules = "classic tries=3";
    assert_eq!(results(rules, "h,h,h,h/h,h,h,h", "2"), ["h,h,h,h/h,h,h,h tries=1"]);
    assert_eq!(results(rules, "h,h,h,f1/h,h,h,h tries=1", "2"), ["h,h,h,f3/h,h,h,h tries=2"]);
    assert_eq!(results(rules, "h,h,h,h/h,h,h,h tries=2", "2"), ["h,h,h,h/h,h,h,h turn=2"]);
}

#[test]
fn a_pop_that_begins_or_ends_with_a_peg_on_the_track_is_no_failed_try() {
    assert_eq!(results("2024 tries=3", "h,h,h,27/h,h,h,h", "2"), ["h,h,h,f4/h,h,h,h turn=2"]);
    assert_eq!(results("2024 tries=3", "h,h,h,h/h,h,h,h", "2:house"), ["h,h,h,0/h,h,h,h turn=2"]);
}

#[test]
fn a_retry_is_no_extra_pop_and_an_extra_pop_resets_the_tries() {
    let rules = "2024 tries=3";
    assert_eq!(results(rules, "h,h,h,h/h,h,h,h extra=1", "2"), ["h,h,h,h/h,h,h,h extra=1 tries=1"]);
    assert_eq!(results(rules, "h,h,h,h/h,h,h,h tries=2", "6"), ["h,h,h,0/h,h,h,h extra=1"]);
}

#[test]
fn must_clear_start_holds_while_a_peg_is_at_home_and_the_start_can_be_cleared() {
    let rules = "classic must_clear_start=true";
    assert_eq!(moves(rules, "h,h,0,9/h,h,h,h", "2"), ["0 to 2"]);
    assert_eq!(moves(rules, "0,9,f3,f4/h,h,h,h", "2"), ["0 to 2", "9 to 11"]);
    assert_eq!(moves(rules, "h,h,0,2/h,h,h,h", "2"), ["2 to 4"]);
}

#[test]
fn must_enter_drops_every_other_option() {
    assert_eq!(moves("classic must_enter=true", "h,h,h,9/h,h,h,h", "6"), ["enter"]);
    assert_eq!(
        moves("2024 must_enter=true", "h,h,h,h/h,h,h,h", "5:plus_one"),
        ["enter with plus one"]
    );
}

#[test]
fn must_capture_keeps_the_captures_if_there_are_any() {
    let rules = "classic must_capture=true";
    assert_eq!(moves(rules, "h,h,5,12/h,h,h,0", "2"), ["12 to 14 capturing player 2"]);
    assert_eq!(moves(rules, "h,h,h,5/h,h,h,14", "6"), ["enter capturing player 2"]);
    assert_eq!(moves(rules, "h,h,5,12/h,h,h,0", "3"), ["5 to 8", "12 to 15"]);
}

#[test]
fn clearing_the_start_and_entering_come_before_capturing() {
    let rules = "maedn must_capture=true";
    assert_eq!(moves(rules, "h,h,0,14/h,h,h,0", "6"), ["0 to 6"]);
    assert_eq!(moves(rules, "h,h,h,14/h,h,h,0", "6"), ["enter"]);
}

#[test]
fn a_safe_space_is_closed_only_while_a_peg_is_on_it() {
    let rules = "classic safe_spaces=[0]";
    assert_eq!(moves(rules, "h,h,5,12/h,h,h,0", "2"), ["5 to 7"]);
    assert_eq!(moves(rules, "h,h,h,h/h,h,h,14", "6"), ["stay"]);
}

#[test]
fn a_six_onto_double_trouble_earns_one_extra_pop() {
    let rules = "classic pegs=1 double_trouble=[1] max_extra_pops=3";
    assert_eq!(results(rules, "2/h", "6"), ["8/h extra=1"]);
}

#[test]
fn finish_slots_are_never_double_trouble() {
    assert_eq!(results("classic pegs=2 double_trouble=[1]", "h,27/h,h", "2"), ["h,f2/h,h turn=2"]);
}

#[test]
fn only_a_peg_from_the_track_bounces() {
    assert_eq!(moves("classic finish=bounce", "h,h,h,27/h,h,h,h", "6"), ["enter", "27 to f2"]);
    assert_eq!(moves("classic finish=bounce", "h,h,h,f3/h,h,h,h", "2"), ["stay"]);
}

#[test]
fn a_six_can_be_a_number_like_the_others() {
    assert_eq!(
        results("classic six_pops_again=never", "h,h,h,h/h,h,h,h", "6"),
        ["h,h,h,0/h,h,h,h turn=2"]
    );
}

#[test]
fn max_extra_pops_ends_a_run_of_sixes() {
    assert_eq!(results("classic pegs=1 max_extra_pops=2", "0/h extra=1", "6"), ["6/h extra=2"]);
    assert_eq!(results("classic pegs=1 max_extra_pops=2", "0/h extra=2", "6"), ["6/h turn=2"]);
    assert_eq!(results("classic pegs=1 max_extra_pops=0", "0/h", "6"), ["6/h turn=2"]);
}

#[test]
fn freeing_opponents_can_jam_an_exact_finish() {
    assert_eq!(moves("classic one_frees_opponents=true", "27,f2,f3,f4/27,f2,f3,f4", "1"), ["stay"]);
}

#[test]
fn a_repeated_face_of_the_power_die_is_one_pop_with_more_weight() {
    let game = game("classic power_die=[blank,house,blank]", 2);
    let fours = game.pops().iter().filter(|(pop, _)| pop.number() == 4);
    let fours: Vec<_> = fours.map(|(pop, ways)| format!("{pop} x{ways}")).collect();
    assert_eq!(fours, ["4:house x1", "4 x2"]);
}

#[test]
fn an_optional_shield_follows_the_moves_and_leaves_no_stay() {
    let rules = "2024 shield=optional";
    assert_eq!(moves(rules, "h,h,h,5/h,h,h,h", "2:shield"), ["5 to 7", "take the shield"]);
    assert_eq!(moves(rules, "h,h,h,h/h,h,h,h", "2:shield"), ["take the shield"]);
}

#[test]
fn backing_past_the_start_can_wrap_or_be_forbidden() {
    assert_eq!(
        moves("2024 backward_past_start=wrap", "h,h,h,1/h,h,h,h", "4:arrows"),
        ["1 to 5", "1 back to 25"]
    );
    assert_eq!(
        moves("2024 backward_past_start=forbidden", "h,h,h,1/h,h,h,h", "2:arrows"),
        ["1 to 3"]
    );
}

#[test]
fn backing_into_an_exact_finish_counts_the_slots() {
    assert_eq!(
        moves("2024 finish=exact", "h,h,h,0/h,h,h,h", "2:arrows"),
        ["0 to 2", "0 back to f1"]
    );
    assert_eq!(moves("2024 finish=exact", "h,h,h,0/h,h,h,h", "6:arrows"), ["0 to 6"]);
}
