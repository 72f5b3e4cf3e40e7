//! What cannot be is refused, with the reason.

use std::fmt::{Debug, Display};

use trouble_engine::{Face, Game, Key, Place, Pop, Position, Rules, Seat};

use crate::text::{game, rules, try_rules};

#[track_caller]
pub(crate) fn assert_refused(result: Result<impl Debug, impl Display>, reason: &str) {
    match result {
        Ok(accepted) => panic!("{accepted:?} was accepted, and not refused with: {reason}"),
        Err(error) => assert!(error.to_string().contains(reason), "\"{error}\" lacks \"{reason}\""),
    }
}

#[track_caller]
fn assert_impossible(rules_text: &str, position: &str, reason: &str) {
    assert_refused(Position::parse(position, &rules(rules_text)), reason);
}

#[test]
fn too_few_or_too_many_players() {
    assert_refused(Game::new(&rules("classic"), 1), "2 to 4 players, not 1");
    assert_refused(Game::new(&rules("classic"), 5), "2 to 4 players, not 5");
    assert_impossible("classic", "", "this lists 0");
    assert_impossible("classic", "h,h,h,h", "this lists 1");
    assert_impossible("classic pegs=1", "h/h/h/h/h", "this lists 5");
}

#[test]
fn the_wrong_number_of_pegs() {
    assert_impossible("classic", "h,h,h,h/h,h,3", "player 2 has 3 pegs, but these rules have 4");
    assert_impossible("classic pegs=1", "1,2/h", "player 1 has 2 pegs, but these rules have 1");
}

#[test]
fn a_place_that_is_not_on_the_board() {
    for place in ["28", "-1", "300", "f0", "f5", "x", "é", ""] {
        let reason = format!("`{place}` is no place for a peg; write `h`, a step from 0 to 27");
        assert_impossible("classic pegs=2", &format!("h,{place}/h,h"), &reason);
    }
}

#[test]
fn a_built_position_with_a_place_or_a_seat_that_is_not_in_the_game() {
    let (game, seats) = (game("classic pegs=1", 2), Vec::from_iter(Seat::all(3)));
    let with_peg = |seat: usize, place| Position::builder(&game).pegs(seats[seat], [place]).build();
    assert_refused(with_peg(0, Place::Track(28)), "`28` is no place");
    assert_refused(with_peg(1, Place::Finish(0)), "`f0` is no place");
    assert_refused(with_peg(2, Place::Home), "player 3 has 1 pegs");
    assert_refused(Position::builder(&game).turn(seats[2]).build(), "the players are 1 to 2");
}

#[test]
fn pegs_on_both_ends_of_a_warp() {
    assert_impossible("warp pegs=2", "6,20/h,h", "step 6 and player 1's step 20 are the two ends");
    assert_impossible("warp pegs=1", "13/13", "step 13 and player 2's step 13 are the two ends");
}

#[test]
fn a_last_six_lost_where_every_six_is_the_last() {
    assert_refused(try_rules("classic last_six_lost=true max_extra_pops=0"), "lose every six");
}

#[test]
fn an_opening_that_is_impossible_or_over_or_has_fields() {
    assert_refused(try_rules("classic opening=h,0/h,h"), "`opening` is no position of these rules");
    assert_refused(try_rules("classic pegs=1 opening=f1/h"), "an unfinished position");
    let mut settings = rules("classic pegs=1").settings().clone();
    settings.opening = "0/h turn=2".to_owned();
    assert_refused(Rules::new(settings), "and nothing else");
}

#[test]
fn an_opening_for_another_number_of_players() {
    let reason = "`opening` has the pegs of 2 players, and this game has 3";
    assert_refused(Game::new(&rules("classic pegs=1 opening=0/h"), 3), reason);
    assert_impossible("classic pegs=1 opening=0/h", "h/h/h", reason);
}

#[test]
fn two_pegs_on_one_space() {
    assert_impossible("classic pegs=2", "3,3/h,h", "player 1 has two pegs on 3");
    assert_impossible("classic pegs=2", "h,h/f2,f2", "player 2 has two pegs on f2");
    let shared = "player 1's step 2 and player 2's step 16 are the same space";
    assert_impossible("classic pegs=1", "2/16", shared);
}

#[test]
fn a_field_that_is_malformed_or_repeated() {
    assert_impossible("classic pegs=1", "h/h turn", "`turn` is no field");
    assert_impossible("classic pegs=1", "h/h turn=1 turn=2", "`turn` is given twice");
}

#[test]
fn a_player_who_is_not_in_the_game() {
    for field in ["turn=0", "turn=3", "turn=two", "shield=0", "shield=3"] {
        assert_impossible("2024 pegs=1", &format!("h/h {field}"), "the players are 1 to 2");
    }
}

#[test]
fn a_field_that_the_rules_do_not_allow() {
    assert_impossible("classic pegs=1", "h/h shield=1", "these rules have no shield");
    assert_impossible("classic pegs=1", "h/h extra=1", "stays 0 where extra pops are unlimited");
    assert_impossible(
        "2024 pegs=1",
        "h/h extra=2",
        "`extra` cannot be 2: these rules allow 0 to 1",
    );
    assert_impossible("classic pegs=1 tries=3", "h/h tries=3", "these rules allow 0 to 2");
}

#[test]
fn failed_tries_with_a_peg_on_the_track() {
    let reason = "player 2 has a peg on the track";
    assert_impossible("classic pegs=1 tries=3", "h/5 tries=1 turn=2", reason);
}

#[test]
fn an_ending_that_does_not_fit_the_pegs() {
    assert_impossible("classic pegs=1", "5/h winner=1", "nobody has won with these pegs");
    assert_impossible("classic pegs=1", "f1/h winner=2", "the only field is `winner=1`");
    assert_impossible("classic pegs=1", "f1/h turn=2", "the only field is `winner=1`");
    assert_impossible("classic pegs=1", "h/f2", "won by player 2, so the only field is `winner=2`");
    assert_impossible("classic pegs=1", "f1/f1", "players 1 and 2 have both finished");
}

#[test]
fn a_value_that_the_setting_does_not_take() {
    let thirteen_faces = format!("[{}]", ["blank"; 13].join(","));
    let cases: [(Key, &[&str]); 15] = [
        (Key::Track, &["4", "30", "60", "284", "long", ""]),
        (Key::Pegs, &["0", "5", "-1", "2.5"]),
        (Key::HeadStart, &["maybe", "2"]),
        (Key::EntryRolls, &["[]", "[0]", "[6,13]", "[six]", "[6", "[[6]]", "[1,,6]", ""]),
        (Key::Die, &["[]", "[13]", "[1,1,1,1,1,1,1,1,1,1,1,1,1]"]),
        (Key::AgainRolls, &["[0]", "[13]"]),
        (
            Key::Slides,
            &["[2]", "[0+1]", "[2+0]", "[2+13]", "[2+-1]", "[-2]", "[1+7,2+7,3+7,4+7,5+7]"],
        ),
        (Key::KnockBack, &["0", "13", "unlimited"]),
        (Key::PegsToWin, &["0", "5", "home"]),
        (Key::Tries, &["0", "10"]),
        (Key::SafeSpaces, &["[-1]", ""]),
        (Key::DoubleTrouble, &["[0]"]),
        (Key::WarpSpaces, &["[0]"]),
        (Key::MaxExtraPops, &["10", "many"]),
        (Key::PowerDie, &[&thirteen_faces]),
    ];
    for (key, values) in cases {
        for value in values {
            let result = try_rules(&format!("classic {key}={value}"));
            assert_refused(result.clone(), &format!("`{key}` cannot be "));
            assert_refused(result.clone(), key.values());
            assert_eq!(result.unwrap_err().key(), key);
        }
    }
}

#[test]
fn an_offset_beyond_the_side() {
    let reason = "`safe_spaces` has the offset 7, but a side of a 28-space track ends at offset 6";
    assert_refused(try_rules("classic safe_spaces=[6,7]"), reason);
    assert_refused(try_rules("2024 track=12"), "`double_trouble` has the offset 3");
}

#[test]
fn a_power_die_of_only_shields_unless_they_are_optional() {
    assert_refused(try_rules("2024 power_die=[shield,shield]"), "nothing but forced shields");
    assert!(try_rules("2024 power_die=[shield,shield] shield=optional").is_ok());
}

#[test]
fn a_number_that_is_not_on_the_die() {
    for number in ["0", "7", "262", "six", ""] {
        assert_refused(
            game("classic", 2).parse_pop(number),
            &format!("`{number}` is no number from 1 to 6"),
        );
    }
    assert_refused(Pop::new(13, Face::Blank), "`13` is no number from 0 to 12");
    assert_refused(
        game("classic die=[0,2,2,6]", 2).parse_pop("3"),
        "of the die, which has [0, 2, 6]",
    );
    let classic = game("classic", 2);
    assert!(classic.options(&classic.opening(), "7".parse().unwrap()).is_empty());
}

#[test]
fn a_face_that_is_not_on_the_power_die() {
    assert_refused(game("classic", 2).parse_pop("4:arrows"), "no `arrows` face");
    assert_refused(game("2024 power_die=[house]", 2).parse_pop("4"), "no `blank` face");
}

#[test]
fn a_long_input_is_quoted_in_part() {
    let error = "9".repeat(10_000).parse::<Pop>().unwrap_err();
    assert!(error.to_string().len() < 200, "{error}");
}

#[test]
fn settings_that_do_not_go_together() {
    let cases = [
        ("die=[6,7] power_die=[double]", "die", "`double` turns the die's 7 into more than 12"),
        ("die=[6,12] power_die=[plus_one]", "die", "`plus_one` turns the die's 12"),
        ("track=12 power_die=[double]", "track", "a pop can give 12, which is a whole lap"),
        ("track=8 die=[6,8]", "track", "a pop can give 8"),
        ("die=[1,2,3]", "entry_rolls", "no pop gives a number in `entry_rolls`"),
        ("stuck.entry_rolls=[7]", "stuck.entry_rolls", "no pop gives a number in `stuck.entry"),
        ("slides=[7+1]", "slides", "`slides` has the offset 7"),
        ("slides=[2+1,2-1]", "slides", "begins on another slide at offset 2"),
        ("slides=[2+1] warp_spaces=[2]", "slides", "2+1 begins on the warp at offset 2"),
        ("slides=[2+3,5-1]", "slides", "2+3 ends on the slide at offset 5"),
        ("slides=[2+7]", "slides", "2+7 ends on the slide at offset 2"),
        ("slides=[2-3] warp_spaces=[6]", "slides", "2-3 ends on the warp at offset 6"),
        ("pegs=2 pegs_to_win=3", "pegs_to_win", "`pegs_to_win` is 3, but `pegs` is 2"),
        ("pegs=2 seat2.pegs_to_win=3", "seat2.pegs_to_win", "`seat2.pegs_to_win` is 3"),
        ("teams=true pegs_to_win=3", "pegs_to_win", "with `teams` every peg must finish"),
        ("teams=true seat4.pegs_to_win=1", "seat4.pegs_to_win", "every peg must finish"),
        ("seat1.tries=10", "seat1.tries", "`seat1.tries` cannot be 10: it takes 1 to 9"),
        ("seat1.entry_rolls=[]", "seat1.entry_rolls", "cannot be []"),
        ("teams=true pegs=1 opening=f1/h/h/h", "opening", "has player 1 finished already"),
        ("teams=true pegs=1 opening=h/h/f1/h", "opening", "has player 3 finished already"),
        ("pegs=2 pegs_to_win=1 opening=h,f1/h,h", "opening", "an unfinished position"),
    ];
    for (changes, key, reason) in cases {
        let result = try_rules(&format!("classic {changes}"));
        assert_refused(result.clone(), reason);
        assert_eq!(result.unwrap_err().key().name(), key);
    }
    for changes in [
        "die=[1,2,3] power_die=[double]",
        "entry_rolls=[7] power_die=[plus_one]",
        "teams=true pegs_to_win=4",
    ] {
        assert!(try_rules(&format!("classic {changes}")).is_ok(), "{changes}");
    }
}

#[test]
fn too_few_players_for_teams_or_for_a_seats_settings() {
    assert_refused(Game::new(&rules("classic teams=true"), 3), "`teams` needs four players");
    assert_refused(Game::new(&rules("classic seat3.tries=1"), 2), "`seat3.tries` is for player 3");
    assert_impossible("classic pegs=1 teams=true", "h/h", "`teams` needs four players");
}

#[test]
fn a_position_that_teams_cannot_come_to() {
    let teams = "classic pegs=1 teams=true";
    assert_impossible(teams, "f1/h/h/h", "player 1 has finished and takes no more turns");
    assert_impossible(teams, "f1/h/h/h winner=1", "nobody has won");
    assert_impossible(
        teams,
        "h/f1/h/f2 winner=4",
        "players 2 and 4, so the only field is `winner=2`",
    );
    assert_impossible(teams, "f1/f1/f1/f1 winner=1", "both teams have finished");
}

#[test]
fn more_tries_than_the_movers_seat_has() {
    assert_impossible("classic pegs=1 seat2.tries=3", "h/h tries=1", "these rules allow 0 to 0");
    assert!(Position::parse("h/h turn=2 tries=2", &rules("classic pegs=1 seat2.tries=3")).is_ok());
}
