//! The words for each value of each setting.

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Finish, Key, PopsAgainOn, Rules, Settings, Shield, SixPopsAgain,
    TwoPlayerSeats,
};

use super::opening;
use crate::text::{counted, listed};

/// What a setting means at its present value.
pub(super) fn sentence(key: Key, settings: &Settings) -> String {
    let text = fixed_sentence(key, settings).map(str::to_owned);
    let text = text.or_else(|| sentence_with_figures(key, settings));
    text.unwrap_or_else(|| format!("`{key}` is {}.", settings.get(key)))
}

fn fixed_sentence(key: Key, settings: &Settings) -> Option<&'static str> {
    Some(match key {
        Key::TwoPlayerSeats => match settings.two_player_seats {
            TwoPlayerSeats::Opposite => "Two players sit opposite each other.",
            TwoPlayerSeats::Adjacent => {
                "Two players sit side by side, with player 2 on the next side clockwise."
            }
            _ => return None,
        },
        Key::HeadStart if settings.head_start => "Everyone begins with one peg on their start.",
        Key::HeadStart => "All pegs begin at home.",
        Key::Tries if settings.tries == 1 => "With no peg on the track, you get just one try.",
        Key::MustClearStart if settings.must_clear_start => {
            "While you have a peg at home, you must clear your start: your peg there moves if it can."
        }
        Key::MustClearStart => "A peg may wait on your start for as long as you like.",
        Key::MustEnter if settings.must_enter => "If you can bring a peg out, you must.",
        Key::MustEnter => "You may move another peg instead of bringing one out.",
        Key::MustCapture if settings.must_capture => "If you can send a peg home, you must.",
        Key::MustCapture => "You may spare a peg that you could send home.",
        Key::SafeSpaces if settings.safe_spaces.is_empty() => "No space is safe.",
        Key::DoubleTrouble if settings.double_trouble.is_empty() => "No space earns an extra pop.",
        Key::Finish => match settings.finish {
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
        Key::SixPopsAgain => match settings.six_pops_again {
            SixPopsAgain::Always => "A 6 earns an extra pop, even if you could not use it.",
            SixPopsAgain::IfUsed => "A 6 earns an extra pop only if you could use it.",
            SixPopsAgain::Never => "A 6 earns no extra pop.",
            _ => return None,
        },
        Key::MaxExtraPops => match settings.max_extra_pops {
            None => "There is no limit to the extra pops in a turn.",
            Some(0) => "Nothing earns an extra pop, not even a 6.",
            Some(_) => return None,
        },
        Key::OneFreesOpponents if settings.one_frees_opponents => {
            "A 1 frees the opponents: each one whose start is empty puts a peg from home on it. \
             It moves none of your pegs on the board."
        }
        Key::OneFreesOpponents => "A 1 moves your peg like any other number, and frees nobody.",
        Key::PowerDie if settings.power_die.is_empty() => "Play without the Power Die.",
        Key::Shield => match settings.shield {
            Shield::Forced => "Shield: you must take it instead of moving, even if you have it.",
            Shield::Optional => "Shield: either take it or move. If you cannot move, take it.",
            _ => return None,
        },
        Key::BackwardPastStart => match settings.backward_past_start {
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
        Key::WarpSpaces if settings.warp_spaces.is_empty() => "No space is a warp.",
        Key::PopsAgainOn => match settings.pops_again_on[..] {
            [] => "Neither sending a peg home nor reaching the finish earns an extra pop.",
            [PopsAgainOn::Capture] => "Sending a peg home earns an extra pop.",
            [PopsAgainOn::Finish] => {
                "Moving a peg from the track into the finish earns an extra pop."
            }
            _ => {
                "Sending a peg home earns an extra pop, and so does moving one from the track into \
                 the finish."
            }
        },
        Key::LastSixLost if settings.last_six_lost => {
            "Once you have earned all of a turn's extra pops, a 6 is lost: it moves no peg, and \
             brings none out."
        }
        Key::LastSixLost => "A 6 can be used on every pop of a turn.",
        Key::JumpInFinish if settings.jump_in_finish => "A peg may pass your pegs in the finish.",
        Key::JumpInFinish => "A peg may not pass one of your pegs in the finish.",
        Key::ShieldWearsOff if settings.shield_wears_off => {
            "You lose the shield when your next turn begins, or if another player takes it first."
        }
        Key::ShieldWearsOff => "You keep the shield until another player takes it.",
        Key::Opening if settings.opening.is_empty() => "Everyone begins alike.",
        _ => return None,
    })
}

fn sentence_with_figures(key: Key, settings: &Settings) -> Option<String> {
    let Settings { track, pegs, tries, .. } = *settings;
    Some(match key {
        Key::Track => format!(
            "The track has {track} spaces, {} to a side. Each of the four sides begins with a start.",
            track / 4
        ),
        Key::Pegs => format!("Each player has {}.", counted(pegs.into(), "peg")),
        Key::EntryRolls => {
            let numbers = match settings.entry_rolls.len() {
                6 => "Any number".to_owned(),
                _ => format!("A {}", listed(&settings.entry_rolls, "or")),
            };
            format!("{numbers} brings a peg out from home onto your start, as your whole move.")
        }
        Key::Tries => format!(
            "With no peg on the track, you get up to {tries} tries to come out, even if you have \
             pegs in the finish."
        ),
        Key::SafeSpaces => {
            format!("A peg {} is safe: nobody may land on it.", spaces(&settings.safe_spaces))
        }
        Key::DoubleTrouble => format!(
            "Landing {} is Double Trouble, and earns an extra pop.",
            spaces(&settings.double_trouble)
        ),
        Key::WarpSpaces => format!(
            "There are warps {} every start. A peg that lands on one must go straight across the board to the \
             opposite warp, whether that gains half a lap or loses it.",
            past(&settings.warp_spaces, "and")
        ),
        Key::Opening => opening::in_words(&Rules::new(settings.clone()).ok()?.opening()?),
        Key::MaxExtraPops => {
            format!("A turn has at most {}.", counted(settings.max_extra_pops?.into(), "extra pop"))
        }
        Key::PowerDie => {
            let faces = settings.power_die.iter().dedup_with_count();
            let faces = faces.map(|(count, &face)| {
                let name = face.name().replace('_', " ");
                if count == 1 { name } else { format!("{name} (on {count} faces)") }
            });
            format!(
                "Every pop also shows the Power Die, which has {}: {}.",
                counted(settings.power_die.len() as u64, "face"),
                listed(faces, "and")
            )
        }
        _ => return None,
    })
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
