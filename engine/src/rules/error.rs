//! Why rules were refused, in words that name the mend.

use super::{Key, Slide};
use crate::spelling::excerpt;
use crate::{Face, MAX_NUMBER, PositionError, Seat, SeatSet, UnknownName};

/// Why a rule set was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum RulesError {
    #[error("`{key}` cannot be {value}: it takes {}", key.values())]
    Value { key: Key, value: String },
    #[error("`{key}` has an {word}")]
    Word { key: Key, word: UnknownName },
    #[error(
        "`{key}` has the offset {offset}, but a side of a {track}-space track ends at offset {}; \
         list the spaces of one side only, counted from its start, or lengthen `track`",
        track / 4 - 1
    )]
    Offset { key: Key, offset: u8, track: u8 },
    #[error(
        "a `power_die` of nothing but forced shields never moves a peg; \
         add another face, or set `shield` to \"optional\""
    )]
    OnlyShields,
    #[error(
        "`last_six_lost` with `max_extra_pops` of 0 would lose every six; \
         allow an extra pop, or turn it off"
    )]
    EverySixLost,
    #[error("`opening` is no position of these rules: {0}")]
    Opening(PositionError),
    #[error("`opening` has {0} finished already; leave each player a peg to bring in")]
    FinishedInOpening(SeatSet),
    #[error(
        "`{face}` turns the die's {number} into more than {MAX_NUMBER}, the largest number that \
         a pop may give; lower the numbers of `die`, or take that face off `power_die`"
    )]
    NumberTooLarge { face: Face, number: u8 },
    #[error(
        "a pop can give {number}, which is a whole lap of a {track}-space track or more; \
         lengthen `track`, or make the largest number of `die` and `power_die` smaller"
    )]
    WholeLap { number: u8, track: u8 },
    #[error(
        "no pop gives a number in `{0}`, so no peg could come out; \
         add a number that the `die` has"
    )]
    NoEntry(Key),
    #[error("in `slides`, {slide} {clash} at offset {offset}; move one of the two")]
    SlideClash { slide: Slide, clash: &'static str, offset: u8 },
    #[error("`{key}` is {wanted}, but `pegs` is {pegs}; ask for no more pegs than a player has")]
    TooManyToWin { key: Key, wanted: u8, pegs: u8 },
    #[error(
        "with `teams` every peg must finish, but `{0}` asks for fewer; \
         set it to \"all\", or turn `teams` off"
    )]
    TeamsNeedAllPegs(Key),
}

impl RulesError {
    /// The setting to mend.
    pub fn key(&self) -> Key {
        match *self {
            Self::Value { key, .. } | Self::Word { key, .. } | Self::Offset { key, .. } => key,
            Self::OnlyShields => Key::PowerDie,
            Self::EverySixLost => Key::LastSixLost,
            Self::Opening(_) | Self::FinishedInOpening(_) => Key::Opening,
            Self::NumberTooLarge { .. } => Key::Die,
            Self::WholeLap { .. } => Key::Track,
            Self::SlideClash { .. } => Key::Slides,
            Self::NoEntry(key) | Self::TooManyToWin { key, .. } | Self::TeamsNeedAllPegs(key) => {
                key
            }
        }
    }

    pub(super) fn value(key: Key, value: &str) -> Self {
        let value = if value.trim().is_empty() { "empty".to_owned() } else { excerpt(value) };
        Self::Value { key, value }
    }
}

/// A number of players that the board has no room for, or that the rules are not for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum PlayersError {
    #[error("a game takes 2 to 4 players, not {0}")]
    Count(usize),
    #[error(
        "`opening` has the pegs of {listed} players, and this game has {players}; \
         play with {listed}, or list every player's pegs in it"
    )]
    Opening { listed: usize, players: usize },
    #[error("`teams` needs four players, and this game has {0}; play with four, or turn it off")]
    Teams(usize),
    #[error(
        "`{key}` is for player {seat}, and this game has {players} players; \
         play with more, or give the setting to another seat"
    )]
    Seat { key: Key, seat: Seat, players: usize },
}

impl PlayersError {
    /// The setting that wants other players, if one does.
    pub fn key(&self) -> Option<Key> {
        match *self {
            Self::Count(_) => None,
            Self::Opening { .. } => Some(Key::Opening),
            Self::Teams(_) => Some(Key::Teams),
            Self::Seat { key, .. } => Some(key),
        }
    }
}
