//! The rulebook from top to bottom: the rules of every game, where each setting is told, and the
//! fine print on how the settings bear on each other. Words in braces are those of the usual
//! game, which [`filled`](super::sentences::filled) changes to suit the rules.

use itertools::Itertools;
use trouble_engine::{Face, Finish, Key, Scope, Settings, Shield, SixPopsAgain};

use super::briefing::Briefing;
use super::sentences::name_of;
use crate::text::{capitalised, uncapitalised};
use Line::{Meaning, Note, Rule, Tell};

pub(super) enum Line {
    Rule(&'static str),
    /// What the declaration of a face says that it does.
    Meaning(String),
    /// The sentence of a setting, unless it goes without saying, and then those of its scopes.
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
        Tell(Key::Teams),
        Tell(Key::Track),
        Tell(Key::Die),
        Tell(Key::Pegs),
        Tell(Key::HeadStart),
        Tell(Key::Opening),
    ]
}

/// Fine print on a setting whose scopes come and go during a game.
fn on_scopes(it: &Briefing, key: Key) -> [Line; 3] {
    let scopes = it.scoped_keys().filter(|given| given.unscoped() == key).filter_map(Key::scope);
    let scopes = scopes.filter(|_| it.matters(key)).collect_vec();
    let [stuck, behind] = [Scope::Stuck, Scope::Behind].map(|scope| scopes.contains(&scope));
    let has_seat = scopes.iter().any(|scope| scope.seat().is_some());
    [
        Note(
            has_seat && (stuck || behind),
            "A player who is named here always keeps to their own numbers.",
        ),
        Note(stuck && behind, "Where both hold, use the numbers for having no peg on the track."),
        Note(
            (stuck || behind) && key == Key::AgainRolls,
            "What counts is where the pegs stood before the pop.",
        ),
    ]
}

fn coming_out(it: &Briefing) -> Vec<Line> {
    let [is_open, is_safe] =
        [false, true].map(|safe| it.has_captures() && it.safe_spaces.contains(&0) == safe);
    let tries_earn = it.for_anyone(|it| it.tries > 1) && it.ways_to_earn() > 0;
    let one_enters = it.for_anyone(|it| it.entry_rolls.contains(&1));
    let frees = it.one_frees_opponents && it.can_give(1);
    let mut lines = vec![Tell(Key::EntryRolls)];
    lines.extend(on_scopes(it, Key::EntryRolls));
    lines.extend([
        Note(is_open, "Coming out onto an opponent's peg {sends it home}."),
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
        Note(frees && it.teams, "A 1 frees your partner too."),
        Note(
            frees && one_enters,
            "After freeing the opponents, a 1 can still bring your own peg out.",
        ),
    ]);
    lines
}

fn moving(it: &Briefing) -> Vec<Line> {
    let (captures, warps) = (it.has_captures(), !it.warp_spaces.is_empty());
    let must = it.must_capture && captures;
    vec![
        Rule(
            "Pop the die and move one peg clockwise by that number, over any pegs on the track. \
             You must move if you can, and may never land on your own peg.",
        ),
        Note(it.can_give(0), "A 0 moves no peg."),
        Note(it.teams, "Your partner is no opponent, and you may not land on their pegs either."),
        Note(captures, "Landing on an opponent's peg {sends it home}."),
        Tell(Key::KnockBack),
        Note(
            captures && it.for_anyone(|it| it.knock_back.is_some()),
            "A peg goes home if going back would put it behind its start, on another peg or on a \
             warp. Otherwise it just stands there, whatever the space.",
        ),
        Tell(Key::Protected),
        Tell(Key::MustCapture),
        Note(must && it.must_clear_start, "Clearing your start comes before {sending a peg home}."),
        Note(must && it.must_enter, "Coming out comes before {sending a peg home}."),
        Tell(Key::SafeSpaces),
        Tell(Key::WarpSpaces),
        Note(
            warps,
            "An opponent's peg on either of those two warps {goes home}. If either has a peg that \
             you may not land on, such as your own, you cannot make that move.",
        ),
        Note(
            warps && it.can_give(it.track / 2),
            "A peg on a warp may not land on the other end of it.",
        ),
        Tell(Key::Slides),
        Note(
            !it.slides.is_empty(),
            "A peg lands only at the end of a slide, and cannot make the move if it may not land \
             there. A slide does nothing where it would carry a peg behind its start, or beyond \
             the last space of its lap.",
        ),
    ]
}

fn popping_again(it: &Briefing) -> Vec<Line> {
    let (earns, ways, loses) = (it.a_six_earns(), it.ways_to_earn(), it.loses_sixes());
    let must_be_used = earns && it.six_pops_again == SixPopsAgain::IfUsed;
    let may_not_enter =
        |own: &Settings| own.again_rolls.iter().any(|six| !own.entry_rolls.contains(six));
    let only_house_enters = must_be_used && it.has(Face::House) && it.for_anyone(may_not_enter);
    let may_earn_twice = ways > 1 && it.max_extra_pops != Some(1);
    let has_one_six =
        !it.for_anyone(|own| own.again_rolls != it.again_rolls) && it.again_rolls.len() == 1;
    let loses_third = loses && earns && has_one_six && ways == 1 && it.max_extra_pops == Some(2);
    let mut lines = vec![Tell(Key::SixPopsAgain), Tell(Key::AgainRolls)];
    lines.extend(on_scopes(it, Key::AgainRolls));
    lines.extend([
        Note(earns && it.has(Face::Shield), "Taking the shield counts as using {a 6}, so you still earn the extra pop."),
        Note(only_house_enters, "A peg that the house brings out does not count as using {a 6}."),
        Tell(Key::DoubleTrouble),
        Tell(Key::PopsAgainOn),
        Note(may_earn_twice, "A pop that earns an extra pop in two ways still earns just one."),
        Tell(Key::MaxExtraPops),
        Tell(Key::LastSixLost),
        Note(loses_third, "So after two {6}s that earned a pop, a third {6} is lost."),
        Note(loses && it.has_power_die(), "The Power Die still counts with a lost {6}, but the {6} moves no peg in either direction."),
        Note(loses && it.has(Face::Swap), "A lost {6} allows no swap."),
    ]);
    lines
}

fn power_die(it: &Briefing) -> Vec<Line> {
    // The blank is told first, and the shield, which takes longest, last.
    let faces = Face::ALL.iter().filter(|&&face| it.has(face) && it.has_power_die());
    let faces = faces.sorted_by_key(|&&face| (face != Face::Blank, face == Face::Shield));
    [Tell(Key::PowerDie)].into_iter().chain(faces.flat_map(|&face| on_face(it, face))).collect()
}

/// A face that has no fine print here is told by its declaration alone.
fn on_face(it: &Briefing, face: Face) -> Vec<Line> {
    let frees = it.one_frees_opponents && it.can_give(1);
    let is_bound = it.must_clear_start || it.must_enter || it.must_capture;
    let has_usual_six = it.die.contains(&5) && it.die.contains(&6) && it.again_rolls == [6];
    let meaning =
        Meaning(format!("{}: {}", capitalised(&name_of(face)), uncapitalised(face.meaning())));
    match face {
        Face::Blank => vec![Rule("Blank: only the number counts.")],
        Face::PlusOne => vec![
            Note(
                has_usual_six,
                "Plus one: you may add one, but not to get out of moving. The sum is your number, \
                 so 5 + 1 is a 6, and 6 + 1 is not.",
            ),
            Note(
                !has_usual_six,
                "Plus one: you may add one, but not to get out of moving. The sum is your number in every rule.",
            ),
            Note(frees && it.die.contains(&1), "1 + 1 is a 2, and frees nobody."),
            Note(
                is_bound,
                "Where a rule picks your move for you, add one if that is the only way to make it.",
            ),
        ],
        Face::House => vec![Rule(
            "House: move as usual, if you can. Then, if your start is empty, put a peg from home on it.",
        )],
        Face::Arrows => vec![
            Rule(
                "Arrows: a peg on the track may move backward instead, and must if you have no \
                 other move. Landing backward counts like any other landing.",
            ),
            Note(
                frees,
                "A 1 with the arrows frees the opponents first, and then moves your peg either way.",
            ),
            Tell(Key::BackwardPastStart),
        ],
        Face::Double => vec![
            meaning,
            Rule(
                "The doubled number is your number in every rule. You cannot double to get out of moving.",
            ),
            Note(
                is_bound,
                "Where a rule picks your move for you, double if that is the only way to make it.",
            ),
        ],
        Face::Swap => vec![
            meaning,
            Rule(
                "A swap is your whole move, whatever the number, and you must swap if you have no \
                 other. Look ahead only to the end of your lap, and swap only with a peg that you \
                 may land on. Nobody is captured, and no special space acts.",
            ),
        ],
        Face::PopAgain => {
            vec![meaning, Note(it.ways_to_earn() > 0, "That face counts even if you cannot move.")]
        }
        Face::Shield => vec![
            Tell(Key::Shield),
            Note(frees, "A 1 with the shield still frees the opponents."),
            Note(
                it.shield == Shield::Optional && is_bound,
                "If a rule picks your move for you, you may not take the shield instead.",
            ),
            Rule(
                "While you have the shield, nobody may land on your pegs, not even by coming out. \
                 Nobody has it at first.",
            ),
            Tell(Key::ShieldWearsOff),
        ],
        _ => vec![meaning],
    }
}

fn winning(it: &Briefing) -> Vec<Line> {
    let may_not_pass = it.matters(Key::JumpInFinish) && !it.jump_in_finish;
    let rarely_bounces = may_not_pass && it.for_anyone(|it| it.finish == Finish::Bounce);
    vec![
        Tell(Key::PegsToWin),
        Note(
            it.teams,
            "A player with every peg in their finish takes no more turns. A team wins as soon as \
             both partners have finished.",
        ),
        Rule(
            "Your finish has four slots, for your pegs only. After a lap, a peg turns into it \
             from the space just before your start.",
        ),
        Tell(Key::Finish),
        Tell(Key::JumpInFinish),
        Note(rarely_bounces, "So a peg can bounce only while your finish is empty."),
    ]
}
