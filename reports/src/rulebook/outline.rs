//! The rulebook from top to bottom: the rules of every game, where each setting is told, and the
//! fine print on how the settings bear on each other.

use trouble_engine::Face::{self, Arrows, Blank, House, PlusOne};
use trouble_engine::{Finish, Key, Shield, SixPopsAgain};

use super::briefing::Briefing;
use Line::{Note, Rule, Tell};

pub(super) enum Line {
    Rule(&'static str),
    /// The sentence of a setting, unless it goes without saying.
    Tell(Key),
    /// Fine print, and whether it applies.
    Note(bool, &'static str),
}

pub(super) fn outline(it: &Briefing) -> [(&'static str, Vec<Line>); 6] {
    [
        ("Setting up", setting_up(it)),
        ("Coming out", coming_out(it)),
        ("Moving", moving(it)),
        ("Popping again", popping_again(it)),
        ("The Power Die", power_die(it)),
        ("Winning", winning(it)),
    ]
}

fn setting_up(it: &Briefing) -> Vec<Line> {
    let [three, four] = [3, 4].map(|players| it.players.contains(&players));
    vec![
        Rule("Player 1 goes first, and turns go clockwise."),
        Tell(Key::TwoPlayerSeats),
        Note(
            three,
            "Three players leave one side empty: the one after player 3 and before player 1.",
        ),
        Note(four, "Four players take a side each."),
        Tell(Key::Track),
        Tell(Key::Pegs),
        Tell(Key::HeadStart),
        Tell(Key::Opening),
    ]
}

fn coming_out(it: &Briefing) -> Vec<Line> {
    let is_safe = it.safe_spaces.contains(&0);
    let tries_earn = it.tries > 1 && it.ways_to_earn() > 0;
    let one_does_both = it.one_frees_opponents && it.entry_rolls.contains(&1);
    vec![
        Tell(Key::EntryRolls),
        Note(!is_safe, "Coming out onto an opponent's peg sends it home."),
        Note(
            is_safe,
            "An opponent's peg on your start is safe there, and stops you from coming out.",
        ),
        Note(it.pegs > 1, "You cannot come out while your own peg is on your start."),
        Tell(Key::MustEnter),
        Tell(Key::MustClearStart),
        Tell(Key::Tries),
        Note(
            tries_earn,
            "Tries are not extra pops. If a try earns an extra pop, count your tries afresh.",
        ),
        Tell(Key::OneFreesOpponents),
        Note(one_does_both, "After freeing the opponents, a 1 can still bring your own peg out."),
    ]
}

fn moving(it: &Briefing) -> Vec<Line> {
    let (must, warps) = (it.must_capture, !it.warp_spaces.is_empty());
    vec![
        Rule(
            "Pop the die and move one peg clockwise by that number, over any pegs on the track. \
             You must move if you can, and may never land on your own peg.",
        ),
        Rule("Landing on an opponent's peg sends it home."),
        Tell(Key::MustCapture),
        Note(must && it.must_clear_start, "Clearing your start comes before sending a peg home."),
        Note(must && it.must_enter, "Coming out comes before sending a peg home."),
        Tell(Key::SafeSpaces),
        Tell(Key::WarpSpaces),
        Note(
            warps,
            "An opponent's peg on either of those two warps goes home. If either has a peg that \
             you may not land on, such as your own, you cannot make that move.",
        ),
        Note(warps && it.track / 2 <= 6, "A peg on a warp may not land on the other end of it."),
    ]
}

fn popping_again(it: &Briefing) -> Vec<Line> {
    let (earns, ways) = (it.a_six_earns(), it.ways_to_earn());
    let must_be_used = earns && it.six_pops_again == SixPopsAgain::IfUsed;
    let only_house_enters = must_be_used && it.has(House) && !it.entry_rolls.contains(&6);
    let may_earn_twice = ways > 1 && it.max_extra_pops != Some(1);
    let loses_third = it.loses_sixes() && earns && ways == 1 && it.max_extra_pops == Some(2);
    vec![
        Tell(Key::SixPopsAgain),
        Note(
            earns && it.has(Face::Shield),
            "Taking the shield counts as using a 6, so you still earn the extra pop.",
        ),
        Note(only_house_enters, "A peg that the house brings out does not count as using a 6."),
        Tell(Key::DoubleTrouble),
        Tell(Key::PopsAgainOn),
        Note(may_earn_twice, "A pop that earns an extra pop in two ways still earns just one."),
        Tell(Key::MaxExtraPops),
        Tell(Key::LastSixLost),
        Note(loses_third, "So after two 6s that earned a pop, a third 6 is lost."),
        Note(
            it.loses_sixes() && it.has_power_die(),
            "The Power Die still counts with a lost 6, but the 6 moves no peg in either direction.",
        ),
    ]
}

fn power_die(it: &Briefing) -> Vec<Line> {
    let (frees, shield) = (it.one_frees_opponents, it.has(Face::Shield));
    let is_bound = it.must_clear_start || it.must_enter || it.must_capture;
    let bound_to_move = shield && it.shield == Shield::Optional && is_bound;
    vec![
        Tell(Key::PowerDie),
        Note(it.has_power_die() && it.has(Blank), "Blank: only the number counts."),
        Note(
            it.has(PlusOne),
            "Plus one: you may add one, but not to get out of moving. The sum is your number, so \
             5 + 1 is a 6, and 6 + 1 is not.",
        ),
        Note(it.has(PlusOne) && frees, "1 + 1 is a 2, and frees nobody."),
        Note(
            it.has(PlusOne) && is_bound,
            "Where a rule picks your move for you, add one if that is the only way to make it.",
        ),
        Note(
            it.has(House),
            "House: move as usual, if you can. Then, if your start is empty, put a peg from home on it.",
        ),
        Note(
            it.has(Arrows),
            "Arrows: a peg on the track may move backward instead, and must if you have no other \
             move. Landing backward counts like any other landing.",
        ),
        Note(
            it.has(Arrows) && frees,
            "A 1 with the arrows frees the opponents first, and then moves your peg either way.",
        ),
        Tell(Key::BackwardPastStart),
        Tell(Key::Shield),
        Note(shield && frees, "A 1 with the shield still frees the opponents."),
        Note(
            bound_to_move,
            "If a rule picks your move for you, you may not take the shield instead.",
        ),
        Note(
            shield,
            "While you have the shield, nobody may land on your pegs, not even by coming out. \
             Nobody has it at first.",
        ),
        Tell(Key::ShieldWearsOff),
    ]
}

fn winning(it: &Briefing) -> Vec<Line> {
    let may_not_pass = it.matters(Key::JumpInFinish) && !it.jump_in_finish;
    let rarely_bounces = may_not_pass && it.finish == Finish::Bounce;
    vec![
        Rule("The first player with every peg in their finish wins."),
        Rule(
            "Your finish has four slots, for your pegs only. After a lap, a peg turns into it \
             from the space just before your start.",
        ),
        Tell(Key::Finish),
        Tell(Key::JumpInFinish),
        Note(rarely_bounces, "So a peg can bounce only while your finish is empty."),
    ]
}
