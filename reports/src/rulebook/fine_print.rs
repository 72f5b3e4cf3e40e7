//! What no one setting says: the Power Die's symbols, and how the settings bear on each other.

use trouble_engine::Face::{self, Arrows, Blank, House, PlusOne};
use trouble_engine::{Finish, Key, Shield, SixPopsAgain};

use super::briefing::Briefing;

/// A sentence of fine print: the setting that it follows, whether it applies, and its words.
pub(super) type Note = (Key, fn(&Briefing) -> bool, &'static str);

pub(super) const FINE_PRINT: &[Note] = &[
    (
        Key::TwoPlayerSeats,
        |it| it.players.contains(&3),
        "Three players leave one side empty: the one after player 3 and before player 1.",
    ),
    (Key::TwoPlayerSeats, |it| it.players.contains(&4), "Four players take a side each."),
    (
        Key::EntryRolls,
        |it| !it.settings.safe_spaces.contains(&0),
        "Coming out onto an opponent's peg sends it home.",
    ),
    (
        Key::EntryRolls,
        |it| it.settings.safe_spaces.contains(&0),
        "An opponent's peg on your start is safe there, and stops you from coming out.",
    ),
    (
        Key::EntryRolls,
        |it| it.settings.pegs > 1,
        "You cannot come out while your own peg is on your start.",
    ),
    (
        Key::Tries,
        |it| it.settings.tries > 1 && it.ways_to_earn() > 0,
        "Tries are not extra pops. If a try earns an extra pop, count your tries afresh.",
    ),
    (
        Key::OneFreesOpponents,
        |it| it.settings.one_frees_opponents && it.settings.entry_rolls.contains(&1),
        "After freeing the opponents, a 1 can still bring your own peg out.",
    ),
    (
        Key::MustCapture,
        |it| it.settings.must_capture && it.settings.must_clear_start,
        "Clearing your start comes before sending a peg home.",
    ),
    (
        Key::MustCapture,
        |it| it.settings.must_capture && it.settings.must_enter,
        "Coming out comes before sending a peg home.",
    ),
    (
        Key::WarpSpaces,
        |it| !it.settings.warp_spaces.is_empty(),
        "An opponent's peg on either of those two warps goes home. If either has a peg that you \
         may not land on, such as your own, you cannot make that move.",
    ),
    (
        Key::WarpSpaces,
        |it| !it.settings.warp_spaces.is_empty() && it.settings.track / 2 <= 6,
        "A peg on a warp may not land on the other end of it.",
    ),
    (
        Key::SixPopsAgain,
        |it| it.a_six_earns() && it.has(Face::Shield),
        "Taking the shield counts as using a 6, so you still earn the extra pop.",
    ),
    (
        Key::SixPopsAgain,
        |it| {
            let must_be_used = it.settings.six_pops_again == SixPopsAgain::IfUsed;
            let enters = it.settings.entry_rolls.contains(&6);
            it.a_six_earns() && must_be_used && it.has(House) && !enters
        },
        "A peg that the house brings out does not count as using a 6.",
    ),
    (
        Key::PopsAgainOn,
        |it| it.ways_to_earn() > 1 && it.settings.max_extra_pops != Some(1),
        "A pop that earns an extra pop in two ways still earns just one.",
    ),
    (
        Key::LastSixLost,
        |it| {
            let only_sixes_earn = it.a_six_earns() && it.ways_to_earn() == 1;
            it.loses_sixes() && only_sixes_earn && it.settings.max_extra_pops == Some(2)
        },
        "So after two 6s that earned a pop, a third 6 is lost.",
    ),
    (
        Key::LastSixLost,
        |it| it.loses_sixes() && it.has_power_die(),
        "The Power Die still counts with a lost 6, but the 6 moves no peg in either direction.",
    ),
    (Key::PowerDie, |it| it.has_power_die() && it.has(Blank), "Blank: only the number counts."),
    (
        Key::PowerDie,
        |it| it.has(PlusOne),
        "Plus one: you may add one, but not to get out of moving. The sum is your number, so \
         5 + 1 is a 6, and 6 + 1 is not.",
    ),
    (
        Key::PowerDie,
        |it| it.has(PlusOne) && it.settings.one_frees_opponents,
        "1 + 1 is a 2, and frees nobody.",
    ),
    (
        Key::PowerDie,
        |it| it.has(PlusOne) && it.has_compulsory_moves(),
        "Where a rule picks your move for you, add one if that is the only way to make it.",
    ),
    (
        Key::PowerDie,
        |it| it.has(House),
        "House: move as usual, if you can. Then, if your start is empty, put a peg from home on it.",
    ),
    (
        Key::PowerDie,
        |it| it.has(Arrows),
        "Arrows: a peg on the track may move backward instead, and must if you have no other \
         move. Landing backward counts like any other landing.",
    ),
    (
        Key::PowerDie,
        |it| it.has(Arrows) && it.settings.one_frees_opponents,
        "A 1 with the arrows frees the opponents first, and then moves your peg either way.",
    ),
    (
        Key::Shield,
        |it| it.has(Face::Shield) && it.settings.one_frees_opponents,
        "A 1 with the shield still frees the opponents.",
    ),
    (
        Key::Shield,
        |it| {
            let is_optional = it.settings.shield == Shield::Optional;
            it.has(Face::Shield) && is_optional && it.has_compulsory_moves()
        },
        "If a rule picks your move for you, you may not take the shield instead.",
    ),
    (
        Key::Shield,
        |it| it.has(Face::Shield),
        "While you have the shield, nobody may land on your pegs, not even by coming out. Nobody \
         has it at first.",
    ),
    (
        Key::JumpInFinish,
        |it| {
            let may_not_pass = it.matters(Key::JumpInFinish) && !it.settings.jump_in_finish;
            may_not_pass && it.settings.finish == Finish::Bounce
        },
        "So a peg can bounce only while your finish is empty.",
    ),
];
