//! The words for each value of each setting.

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Face, Finish, Key, PopsAgainOn, Rules, Shield, SixPopsAgain, Slide,
    TwoPlayerSeats,
};

use super::briefing::Briefing;
use super::{opening, scoped};
use crate::text::{capitalised, counted, listed};

/// The words for a capture where it sends a peg home, and where it may only knock one back.
const CAPTURES: [[&str; 2]; 5] = [
    ["sends it home", "captures it"],
    ["send a peg home", "capture a peg"],
    ["send home", "capture"],
    ["sending a peg home", "capturing a peg"],
    ["goes home", "is captured"],
];

/// What a setting means at its present value.
pub(super) fn sentence(key: Key, it: &Briefing) -> String {
    let text = match key.scope() {
        Some(scope) => Some(scoped::sentence(key.unscoped(), scope, it)),
        None => {
            fixed_sentence(key, it).map(str::to_owned).or_else(|| sentence_with_figures(key, it))
        }
    };
    text.map_or_else(|| format!("`{key}` is {}.", it.get(key)), |text| filled(&text, it))
}

/// A sentence in which the words in braces are made to suit the rules.
pub(super) fn filled(text: &str, it: &Briefing) -> String {
    if !text.contains('{') {
        return text.to_owned();
    }
    let sixes = it.possible(&it.again_rolls);
    let is_shared = !it.for_anyone(|own| own.again_rolls != it.again_rolls);
    let six = if is_shared { listed(sixes, "or") } else { "pop-again number".to_owned() };
    let text = text.replace("{a 6}", &with_article(&six)).replace("{6}", &six);
    let knocks_back = it.for_anyone(|own| own.knock_back.is_some());
    let fill = |text: String, words: &[&str; 2]| {
        text.replace(&format!("{{{}}}", words[0]), words[usize::from(knocks_back)])
    };
    capitalised(&CAPTURES.iter().fold(text, fill))
}

fn fixed_sentence(key: Key, it: &Briefing) -> Option<&'static str> {
    Some(match key {
        Key::TwoPlayerSeats => match it.two_player_seats {
            TwoPlayerSeats::Opposite => "Two players sit opposite each other.",
            TwoPlayerSeats::Adjacent => {
                "Two players sit side by side, with player 2 on the next side clockwise."
            }
            _ => return None,
        },
        Key::HeadStart if it.head_start => "Everyone begins with one peg on their start.",
        Key::HeadStart => "All pegs begin at home.",
        Key::Tries if it.tries == 1 => "With no peg on the track, you get just one try.",
        Key::MustClearStart if it.must_clear_start => {
            "While you have a peg at home, you must clear your start: your peg there moves if it can."
        }
        Key::MustClearStart => "A peg may wait on your start for as long as you like.",
        Key::MustEnter if it.must_enter => "If you can bring a peg out, you must.",
        Key::MustEnter => "You may move another peg instead of bringing one out.",
        Key::MustCapture if it.must_capture => "If you can {send a peg home}, you must.",
        Key::MustCapture => "You may spare a peg that you could {send home}.",
        Key::SafeSpaces if it.safe_spaces.is_empty() => "No space is safe.",
        Key::DoubleTrouble if it.double_trouble.is_empty() => "No space earns an extra pop.",
        Key::Finish => match it.finish {
            Finish::Exact => {
                "A peg needs the exact count for a free slot of the finish. Once in, it moves on by \
                 exact count too."
            }
            Finish::Bounce => {
                "A peg entering the finish with too high a number counts the rest back from the \
                 last slot, and needs a free slot to end on. Once in, it moves on by exact count."
            }
            Finish::Any => {
                "Any number that reaches the finish will do: the peg takes the farthest free slot \
                 and stays there."
            }
            _ => return None,
        },
        Key::SixPopsAgain | Key::AgainRolls if it.possible(&it.again_rolls).is_empty() => {
            "No number earns an extra pop."
        }
        Key::MaxExtraPops => match it.max_extra_pops {
            None => "There is no limit to the extra pops in a turn.",
            Some(0) if !it.has_sixes() => "Nothing earns an extra pop.",
            Some(0) => "Nothing earns an extra pop, not even {a 6}.",
            Some(_) => return None,
        },
        Key::OneFreesOpponents if it.one_frees_opponents => {
            "A 1 frees the opponents: each one whose start is empty puts a peg from home on it. \
             It moves none of your pegs on the board."
        }
        Key::OneFreesOpponents => "A 1 moves your peg like any other number, and frees nobody.",
        Key::PowerDie if it.power_die.is_empty() => "Play without the Power Die.",
        Key::Shield => match it.shield {
            Shield::Forced => "Shield: you must take it instead of moving, even if you have it.",
            Shield::Optional => "Shield: either take it or move. If you cannot move, take it.",
            _ => return None,
        },
        Key::BackwardPastStart => match it.backward_past_start {
            BackwardPastStart::Finish => {
                "A peg that backs past its start skips the lap: it counts the space before the \
                 start, and then turns into the finish."
            }
            BackwardPastStart::Wrap => {
                "A peg that backs past its start goes on backward round the track. From there it \
                 can move forward into the finish, with no lap."
            }
            BackwardPastStart::Forbidden => "A peg may not move backward past its start.",
            _ => return None,
        },
        Key::WarpSpaces if it.warp_spaces.is_empty() => "No space is a warp.",
        Key::PopsAgainOn => match it.pops_again_on[..] {
            [] => "Neither {sending a peg home} nor reaching the finish earns an extra pop.",
            [PopsAgainOn::Capture] => "{sending a peg home} earns an extra pop.",
            [PopsAgainOn::Finish] => {
                "Moving a peg from the track into the finish earns an extra pop."
            }
            _ => {
                "{sending a peg home} earns an extra pop, and so does moving one from the track into \
                 the finish."
            }
        },
        Key::LastSixLost if it.last_six_lost => {
            "Once you have earned all of a turn's extra pops, {a 6} is lost: it moves no peg, and \
             brings none out."
        }
        Key::LastSixLost => "{a 6} can be used on every pop of a turn.",
        Key::JumpInFinish if it.jump_in_finish => "A peg may pass your pegs in the finish.",
        Key::JumpInFinish => "A peg may not pass one of your pegs in the finish.",
        Key::ShieldWearsOff if it.shield_wears_off => {
            "You lose the shield when your next turn begins, or if another player takes it first."
        }
        Key::ShieldWearsOff => "You keep the shield until another player takes it.",
        Key::Opening if it.opening.is_empty() => "Everyone begins alike.",
        Key::Slides if it.slides.is_empty() => "No space is a slide.",
        Key::Protected if it.protected => {
            "Everyone's pegs are protected: nobody may land on them, not even by coming out."
        }
        Key::Protected => "Nobody's pegs are protected from capture.",
        Key::Teams if !it.teams => "Everyone plays for themselves.",
        _ => return None,
    })
}

fn sentence_with_figures(key: Key, it: &Briefing) -> Option<String> {
    let (track, pegs, tries) = (it.track, it.pegs, it.tries);
    Some(match key {
        Key::Track => format!(
            "The track has {track} spaces, {} to a side. Each of the four sides begins with a start.",
            track / 4
        ),
        Key::Pegs => format!("Each player has {}.", counted(pegs.into(), "peg")),
        Key::EntryRolls => format!(
            "{} brings a peg out from home onto your start, as your whole move.",
            capitalised(&numbers(&it.entry_rolls, it))
        ),
        Key::SixPopsAgain | Key::AgainRolls => {
            let earns = match it.six_pops_again {
                SixPopsAgain::Always => "an extra pop, even if you could not use it",
                SixPopsAgain::IfUsed => "an extra pop only if you could use it",
                SixPopsAgain::Never => "no extra pop",
                _ => return None,
            };
            format!("{} earns {earns}.", capitalised(&numbers(&it.again_rolls, it)))
        }
        Key::Tries => format!(
            "With no peg on the track, you get up to {tries} tries to come out, even if you have \
             pegs in the finish."
        ),
        Key::SafeSpaces => {
            format!("A peg {} is safe: nobody may land on it.", spaces(&it.safe_spaces))
        }
        Key::DoubleTrouble => format!(
            "Landing {} is Double Trouble, and earns an extra pop.",
            spaces(&it.double_trouble)
        ),
        Key::WarpSpaces => format!(
            "There are warps {} every start. A peg that lands on one must go straight across the board to the \
             opposite warp, whether that gains half a lap or loses it.",
            past(&it.warp_spaces, "and")
        ),
        Key::Opening => {
            opening::in_words(&Rules::new(it.settings.clone()).ok()?.opening()?, &it.names)
        }
        Key::MaxExtraPops => {
            format!("A turn has at most {}.", counted(it.max_extra_pops?.into(), "extra pop"))
        }
        Key::PowerDie => {
            let faces = faces(it.power_die.iter().map(|&face| name_of(face)));
            format!("Every pop also shows the Power Die, which has {faces}.")
        }
        Key::Die => format!("The die has {}.", faces(it.die.iter().map(u8::to_string))),
        Key::Slides => {
            let slide = |&Slide { offset, steps }: &Slide| {
                let (from, way) = (past(&[offset], ""), if steps > 0 { "on" } else { "back" });
                let length = counted(steps.unsigned_abs().into(), "space");
                format!("A peg whose move ends {from} any start slides {length} {way}.")
            };
            it.slides.iter().map(slide).join(" ")
        }
        Key::KnockBack => format!("A captured peg {}.", fate(it.knock_back)),
        Key::PegsToWin => format!("The first player with {} in their finish wins.", goal(it)),
        Key::Teams => {
            let [one, two, three, four] = &it.names[..] else { return None };
            capitalised(&format!("{one} and {three} are partners, and so are {two} and {four}."))
        }
        _ => return None,
    })
}

pub(super) fn name_of(face: Face) -> String {
    face.name().replace('_', " ")
}

/// As in `3 faces: house and blank (on 2 faces)`.
fn faces(names: impl ExactSizeIterator<Item = String>) -> String {
    let all = counted(names.len() as u64, "face");
    let each = names.dedup_with_count().map(|(count, name)| match count {
        1 => name,
        _ => format!("{name} (on {count} faces)"),
    });
    format!("{all}: {}", listed(each, "and"))
}

/// As in `a 1 or 6`. Numbers that no pop gives go unsaid.
pub(super) fn numbers(rolls: &[u8], it: &Briefing) -> String {
    match it.possible(rolls) {
        _ if it.die.iter().all(|number| rolls.contains(number)) => "any number".to_owned(),
        possible if possible.is_empty() => "no number".to_owned(),
        possible => with_article(&listed(possible, "or")),
    }
}

fn with_article(words: &str) -> String {
    format!(
        "{} {words}",
        if words.starts_with('8') || words.starts_with("11") { "an" } else { "a" }
    )
}

/// What becomes of a captured peg.
pub(super) fn fate(knock_back: Option<u8>) -> String {
    knock_back.map_or("goes home".to_owned(), |steps| {
        format!("goes back {}", counted(steps.into(), "space"))
    })
}

/// The pegs that must finish.
pub(super) fn goal(it: &Briefing) -> String {
    let fewer = it.pegs_to_win.filter(|&pegs| pegs < it.pegs);
    fewer.map_or("every peg".to_owned(), |pegs| counted(pegs.into(), "peg"))
}

/// As in `on any start or 2 or 4 spaces past one`.
fn spaces(offsets: &[u8]) -> String {
    match offsets {
        [0] => "on any start".to_owned(),
        [0, rest @ ..] => format!("on any start or {} one", past(rest, "or")),
        _ => format!("{} any start", past(offsets, "or")),
    }
}

fn past(offsets: &[u8], last_word: &str) -> String {
    format!("{} space{} past", listed(offsets, last_word), if offsets == [1] { "" } else { "s" })
}
