//! What no one setting says: the Power Die's symbols, and how the settings bear on each other.

use trouble_engine::Face::{self, Arrows, Blank, House, PlusOne};
use trouble_engine::{Finish, Key, Shield, SixPopsAgain};

use super::sheet::Sheet;

/// The setting that it is told after, when it holds, and its words.
pub(super) type Note = (Key, fn(&Sheet) -> bool, &'static str);

pub(super) const FINE_PRINT: &[Note] = &[
    (
        Key::TwoPlayerSeats,
        |sheet| sheet.players.contains(&3),
        "Three players leave one side empty: the one after player 3 and before player 1.",
    ),
    (Key::TwoPlayerSeats, |sheet| sheet.players.contains(&4), "Four players take a side each."),
    (
        Key::EntryRolls,
        |sheet| !sheet.settings.safe_spaces.contains(&0),
        "Coming out onto an opponent's peg sends it home.",
    ),
    (
        Key::EntryRolls,
        |sheet| sheet.settings.safe_spaces.contains(&0),
        "An opponent's peg on your start is safe there, and stops you from coming out.",
    ),
    (
        Key::EntryRolls,
        |sheet| sheet.settings.pegs > 1,
        "You cannot come out while your own peg is on your start.",
    ),
    (
        Key::Tries,
        |sheet| sheet.settings.tries > 1 && sheet.ways_to_earn() > 0,
        "Tries are not extra pops. If a try earns an extra pop, count your tries afresh.",
    ),
    (
        Key::OneFreesOpponents,
        |sheet| sheet.settings.one_frees_opponents && sheet.settings.entry_rolls.contains(&1),
        "After freeing the opponents, a 1 can still bring your own peg out.",
    ),
    (
        Key::MustCapture,
        |sheet| sheet.settings.must_capture && sheet.settings.must_clear_start,
        "Clearing your start comes before sending a peg home.",
    ),
    (
        Key::MustCapture,
        |sheet| sheet.settings.must_capture && sheet.settings.must_enter,
        "Coming out comes before sending a peg home.",
    ),
    (
        Key::WarpSpaces,
        |sheet| !sheet.settings.warp_spaces.is_empty(),
        "An opponent's peg on either of those two warps goes home. If either has a peg that you \
         may not land on, such as your own, you cannot make that move.",
    ),
    (
        Key::WarpSpaces,
        |sheet| !sheet.settings.warp_spaces.is_empty() && sheet.settings.track / 2 <= 6,
        "A peg on a warp may not land on the other end of it.",
    ),
    (
        Key::SixPopsAgain,
        |sheet| sheet.a_six_earns() && sheet.has(Face::Shield),
        "Taking the shield counts as using a 6, so you still earn the extra pop.",
    ),
    (
        Key::SixPopsAgain,
        |sheet| {
            let must_be_used = sheet.settings.six_pops_again == SixPopsAgain::IfUsed;
            let enters = sheet.settings.entry_rolls.contains(&6);
            sheet.a_six_earns() && must_be_used && sheet.has(House) && !enters
        },
        "A peg that the house brings out does not count as using a 6.",
    ),
    (
        Key::PopsAgainOn,
        |sheet| sheet.ways_to_earn() > 1 && sheet.settings.max_extra_pops != Some(1),
        "A pop that earns an extra pop in two ways still earns just one.",
    ),
    (
        Key::LastSixLost,
        |sheet| {
            let only_sixes_earn = sheet.a_six_earns() && sheet.ways_to_earn() == 1;
            sheet.loses_sixes() && only_sixes_earn && sheet.settings.max_extra_pops == Some(2)
        },
        "So after two 6s that earned a pop, a third 6 is lost.",
    ),
    (
        Key::LastSixLost,
        |sheet| sheet.loses_sixes() && sheet.has_power_die(),
        "The Power Die still counts with a lost 6, but the 6 moves no peg in either direction.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has_power_die() && sheet.has(Blank),
        "Blank: only the number counts.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(PlusOne),
        "Plus one: you may add one, but not to get out of moving. The sum is your number, so \
         5 + 1 is a 6, and 6 + 1 is not.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(PlusOne) && sheet.settings.one_frees_opponents,
        "1 + 1 is a 2, and frees nobody.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(PlusOne) && sheet.has_duties(),
        "Where a rule picks your move for you, add one if that is the only way to make it.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(House),
        "House: move as usual, if you can. Then, if your start is empty, put a peg from home on it.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(Arrows),
        "Arrows: a peg on the track may move backward instead, and must if you have no other \
         move. Landing backward counts like any other landing.",
    ),
    (
        Key::PowerDie,
        |sheet| sheet.has(Arrows) && sheet.settings.one_frees_opponents,
        "A 1 with the arrows frees the opponents first, and then moves your peg either way.",
    ),
    (
        Key::Shield,
        |sheet| sheet.has(Face::Shield) && sheet.settings.one_frees_opponents,
        "A 1 with the shield still frees the opponents.",
    ),
    (
        Key::Shield,
        |sheet| {
            let is_optional = sheet.settings.shield == Shield::Optional;
            sheet.has(Face::Shield) && is_optional && sheet.has_duties()
        },
        "If a rule picks your move for you, you may not take the shield instead.",
    ),
    (
        Key::Shield,
        |sheet| sheet.has(Face::Shield),
        "While you have the shield, nobody may land on your pegs, not even by coming out. Nobody \
         has it at first.",
    ),
    (
        Key::JumpInFinish,
        |sheet| {
            let may_not_pass = sheet.matters(Key::JumpInFinish) && !sheet.settings.jump_in_finish;
            may_not_pass && sheet.settings.finish == Finish::Bounce
        },
        "So a peg can bounce only while your finish is empty.",
    ),
];
