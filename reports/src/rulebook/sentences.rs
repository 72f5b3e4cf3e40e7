//! Where the rulebook tells of each setting, and the words for each of its values.

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Face, Finish, Key, Place, PopsAgainOn, Position, Rules, Seat, Settings,
    Shield, SixPopsAgain, TwoPlayerSeats,
};

use crate::text::{counted, listed};

/// A rule that every game has, or one that a setting decides.
pub(super) enum Rule {
    Always(&'static str),
    Set(Key),
}

pub(super) const SECTIONS: [(&str, &[Rule]); 6] = {
    use Key::*;
    use Rule::{Always, Set};
    const WINNING: &str = "Race your pegs once round the track, clockwise. The first player \
                           with every peg in their finish wins.";
    const MOVING: &str = "Pop the die and move one peg by that number, over any pegs in the way. \
                          You must move if you can, and may never land on your own peg.";
    const CAPTURING: &str = "Landing on an opponent's peg sends it home.";
    [
        ("Setting up", &[Set(Track), Set(Pegs), Set(HeadStart), Set(Opening), Set(TwoPlayerSeats)]),
        (
            "Coming out",
            &[
                Set(EntryRolls),
                Set(Tries),
                Set(MustEnter),
                Set(MustClearStart),
                Set(OneFreesOpponents),
            ],
        ),
        (
            "Moving",
            &[
                Always(MOVING),
                Always(CAPTURING),
                Set(MustCapture),
                Set(SafeSpaces),
                Set(WarpSpaces),
            ],
        ),
        (
            "Popping again",
            &[
                Set(SixPopsAgain),
                Set(DoubleTrouble),
                Set(PopsAgainOn),
                Set(MaxExtraPops),
                Set(LastSixLost),
            ],
        ),
        (
            "The Power Die",
            &[Set(PowerDie), Set(Shield), Set(ShieldWearsOff), Set(BackwardPastStart)],
        ),
        ("Winning", &[Always(WINNING), Set(Finish), Set(JumpInFinish)]),
    ]
};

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
                "Two players sit side by side, with the second on the next side clockwise."
            }
            _ => return None,
        },
        Key::HeadStart if settings.head_start => "Everyone begins with one peg on their start.",
        Key::HeadStart => "All pegs begin at home.",
        Key::Tries if settings.tries == 1 => "With no peg on the track, you get just one try.",
        Key::MustClearStart if settings.must_clear_start => {
            "While you have a peg at home, a peg on your start must move if it can. \
             This comes before any other duty."
        }
        Key::MustClearStart => "A peg may wait on your start for as long as you like.",
        Key::MustEnter if settings.must_enter => "If you can bring a peg out, you must.",
        Key::MustEnter => "You may move another peg instead of bringing one out.",
        Key::MustCapture if settings.must_capture && settings.must_enter => {
            "If you can send a peg home, you must, though coming out goes first."
        }
        Key::MustCapture if settings.must_capture => "If you can send a peg home, you must.",
        Key::MustCapture => "You may spare a peg that you could send home.",
        Key::SafeSpaces if settings.safe_spaces.is_empty() => "No space is safe.",
        Key::DoubleTrouble if settings.double_trouble.is_empty() => "No space earns an extra pop.",
        Key::Finish => match settings.finish {
            Finish::Exact => {
                "A peg needs the exact count for a free slot of the finish, and can move on in there."
            }
            Finish::Bounce => {
                "A peg entering the finish with too high a number bounces back from the last slot. \
                 Once in, it moves on by exact count."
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
        Key::OneFreesOpponents if !settings.one_frees_opponents => {
            "A 1 moves your peg like any other number, and frees nobody."
        }
        Key::PowerDie if settings.power_die.is_empty() => "Play without the Power Die.",
        Key::Shield => match settings.shield {
            Shield::Forced => "When the shield comes up, you must take it instead of moving.",
            Shield::Optional => "When the shield comes up, you choose between it and your move.",
            _ => return None,
        },
        Key::BackwardPastStart => match settings.backward_past_start {
            BackwardPastStart::Finish => {
                "A peg that backs past its start turns into the finish, and so skips the lap: \
                 two behind the start is the first slot."
            }
            BackwardPastStart::Wrap => {
                "A peg that backs past its start goes on backward round the track, and can reach \
                 the finish from there."
            }
            BackwardPastStart::Forbidden => "A peg may not move backward past its start.",
            _ => return None,
        },
        Key::WarpSpaces if settings.warp_spaces.is_empty() => "No space is a warp.",
        Key::PopsAgainOn => match settings.pops_again_on[..] {
            [] => "Neither sending a peg home nor reaching the finish earns an extra pop.",
            [PopsAgainOn::Capture] => "Sending a peg home earns an extra pop.",
            [PopsAgainOn::Finish] => "Moving a peg into the finish earns an extra pop.",
            _ => "Sending a peg home earns an extra pop, and so does moving one into the finish.",
        },
        Key::LastSixLost if settings.last_six_lost => {
            "A 6 on the last extra pop that a turn allows is lost: it moves no peg, and brings \
             none out."
        }
        Key::LastSixLost => "A 6 can be used on every pop of a turn.",
        Key::JumpInFinish if settings.jump_in_finish => "A peg may pass your pegs in the finish.",
        Key::JumpInFinish => "A peg may not pass one of your pegs in the finish.",
        Key::ShieldWearsOff if settings.shield_wears_off => {
            "If you still have the shield when your next turn begins, you lose it."
        }
        Key::ShieldWearsOff => "You keep the shield until another player takes it.",
        Key::Opening if settings.opening.is_empty() => "Everyone begins alike.",
        _ => return None,
    })
}

fn sentence_with_figures(key: Key, settings: &Settings) -> Option<String> {
    let Settings { track, pegs, tries, .. } = *settings;
    Some(match key {
        Key::Track => format!("The track has {track} spaces, {} to a side.", track / 4),
        Key::Pegs => format!("Each player has {}.", counted(pegs.into(), "peg")),
        Key::EntryRolls => {
            let numbers = match settings.entry_rolls.len() {
                6 => "Any number".to_owned(),
                _ => format!("A {}", listed(&settings.entry_rolls, "or")),
            };
            format!("{numbers} brings a peg out from home onto your start.")
        }
        Key::Tries => format!("With no peg on the track, you get up to {tries} tries to come out."),
        Key::SafeSpaces => {
            format!("A peg {} is safe: nobody may land on it.", spaces(&settings.safe_spaces))
        }
        Key::DoubleTrouble => format!(
            "Landing {} is Double Trouble, and earns an extra pop.",
            spaces(&settings.double_trouble)
        ),
        Key::WarpSpaces => format!(
            "Landing {} is a warp: go straight on to the one across the board, whether that gains \
             or loses half a lap. You must be allowed to land on both, and send home a peg on either.",
            spaces(&settings.warp_spaces)
        ),
        Key::Opening => {
            let opening = Rules::new(settings.clone()).ok()?.opening()?;
            Seat::all(opening.players()).map(|seat| first_places(&opening, seat)).join(" ")
        }
        Key::MaxExtraPops => {
            format!("A turn has at most {}.", counted(settings.max_extra_pops?.into(), "extra pop"))
        }
        Key::OneFreesOpponents => {
            let has_arrows = settings.power_die.contains(&Face::Arrows);
            format!(
                "When you pop a 1, every opponent whose start is empty brings a peg out, and \
                 your pegs on the board do not move{}.",
                if has_arrows { " unless the arrows are up" } else { "" }
            )
        }
        Key::PowerDie => {
            let faces = settings.power_die.iter().dedup_with_count();
            let faces = faces.map(|(count, &face)| format!("{} ({count})", face_name(face)));
            format!(
                "Every pop also shows the Power Die, which has {}: {}.",
                counted(settings.power_die.len() as u64, "face"),
                listed(faces, "and")
            )
        }
        _ => return None,
    })
}

/// What each symbol on this Power Die does.
pub(super) fn faces(settings: &Settings) -> Vec<String> {
    let meaning = |face: &Face| match face {
        Face::PlusOne => Some("Plus one: you may add one, and the sum counts as your number."),
        Face::House => Some("House: after your move, a peg comes out if your start is empty."),
        Face::Shield => Some("Shield: nobody may land on your pegs until another player takes it."),
        Face::Arrows => Some("Arrows: a peg on the track may move backward instead of forward."),
        _ => None,
    };
    settings.power_die.iter().dedup().filter_map(meaning).map(str::to_owned).collect()
}

/// As in `Player 1 begins with 3 pegs at home and 1 peg on their start.`
fn first_places(opening: &Position, seat: Seat) -> String {
    let at = |(pegs, place): (usize, Place)| {
        let place = match place {
            Place::Home => "at home".to_owned(),
            Place::Track(0) => "on their start".to_owned(),
            Place::Track(step) => format!("{} past their start", counted(step.into(), "space")),
            Place::Finish(slot) => format!("in finish slot {slot}"),
        };
        format!("{} {place}", counted(pegs as u64, "peg"))
    };
    format!(
        "Player {seat} begins with {}.",
        listed(opening.pegs(seat).dedup_with_count().map(at), "and")
    )
}

fn face_name(face: Face) -> String {
    face.name().replace('_', " ")
}

/// As in `on any start or 2 or 4 spaces past one`.
fn spaces(offsets: &[u8]) -> String {
    let past = |offsets: &[u8]| {
        format!("{} space{} past", listed(offsets, "or"), if offsets == [1] { "" } else { "s" })
    };
    match offsets {
        [0] => "on any start".to_owned(),
        [0, rest @ ..] => format!("on any start or {} one", past(rest)),
        _ => format!("{} any start", past(offsets)),
    }
}
