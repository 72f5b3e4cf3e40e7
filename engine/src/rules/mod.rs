//! Rule sets: the settings, their names in text, and the check that makes them playable.

mod declaration;
mod key;
mod preset;
mod settings;
mod takes;
mod value;
mod words;

pub use key::Setting;
pub use preset::Preset;
pub use settings::{Key, Settings};
pub use value::Value;
pub use words::{BackwardPastStart, Finish, PopsAgainOn, Shield, SixPopsAgain, TwoPlayerSeats};

use crate::spelling::excerpt;
use crate::{Face, Position, PositionError, UnknownName};
use takes::Takes;

/// A rule set that has been checked. Its lists are sorted, so equal rules compare equal.
///
/// ```
/// use trouble_engine::{Key, Preset, Rules};
///
/// let mut settings = Preset::Classic.settings();
/// settings.pegs = 3;
/// settings.set(Key::EntryRolls, "[6, 1]")?;
/// assert_eq!(Rules::new(settings.clone())?.settings().entry_rolls, [1, 6]);
///
/// settings.track = 30;
/// let error = Rules::new(settings).unwrap_err();
/// assert_eq!(error.to_string(), "`track` cannot be 30: it takes 8 to 56, a multiple of 4");
/// # Ok::<(), trouble_engine::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    settings: Settings,
    opening: Option<Position>,
}

/// Why a rule set was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The value is of the wrong kind, or out of range.
    #[error("`{key}` cannot be {value}: it takes {}", key.values())]
    Value {
        /// The setting.
        key: Key,
        /// What it was given.
        value: String,
    },
    /// The value has a word that the setting does not know.
    #[error("`{key}` has an {word}")]
    Word {
        /// The setting.
        key: Key,
        /// The word, and the ones that would do.
        word: UnknownName,
    },
    /// An offset lies beyond the end of a side.
    #[error(
        "`{key}` has the offset {offset}, but a side of a {track}-space track ends at offset {}; \
         list the spaces of one side only, counted from its start, or lengthen `track`",
        track / 4 - 1
    )]
    Offset {
        /// The setting.
        key: Key,
        /// The offset that does not fit.
        offset: u8,
        /// The length of the track.
        track: u8,
    },
    /// No peg could ever move.
    #[error(
        "a `power_die` of nothing but forced shields never moves a peg; \
         add another face, or set `shield` to \"optional\""
    )]
    OnlyShields,
    /// No six could ever be used.
    #[error(
        "`last_six_lost` with `max_extra_pops` of 0 would lose every six; \
         allow an extra pop, or turn it off"
    )]
    EverySixLost,
    /// The opening is no possible position.
    #[error("`opening` is no position of these rules: {0}")]
    Opening(PositionError),
}

impl RulesError {
    /// The setting to mend.
    pub fn key(&self) -> Key {
        match *self {
            Self::Value { key, .. } | Self::Word { key, .. } | Self::Offset { key, .. } => key,
            Self::OnlyShields => Key::PowerDie,
            Self::EverySixLost => Key::LastSixLost,
            Self::Opening(_) => Key::Opening,
        }
    }

    fn value(key: Key, value: &str) -> Self {
        let value = if value.trim().is_empty() { "empty".to_owned() } else { excerpt(value) };
        Self::Value { key, value }
    }
}

impl Rules {
    /// Checks the settings.
    pub fn new(mut settings: Settings) -> Result<Self, RulesError> {
        settings.sort_lists();
        Key::ALL.iter().try_for_each(|&key| check_range(key, &settings))?;
        Key::ALL.iter().try_for_each(|&key| check_offsets(key, &settings))?;
        if settings.last_six_lost && settings.max_extra_pops == Some(0) {
            return Err(RulesError::EverySixLost);
        }
        let opening = std::mem::take(&mut settings.opening);
        let rules = Self { settings, opening: None };
        let has_only_shields = rules.faces().iter().all(|&face| face == Face::Shield);
        if has_only_shields && rules.settings.shield == Shield::Forced {
            return Err(RulesError::OnlyShields);
        }
        if opening.trim().is_empty() { Ok(rules) } else { rules.with_opening(&opening) }
    }

    fn with_opening(mut self, text: &str) -> Result<Self, RulesError> {
        let opening = Position::parse(text, &self).map_err(RulesError::Opening)?;
        if text.contains('=') || opening.winner().is_some() {
            return Err(RulesError::value(Key::Opening, text));
        }
        (self.settings.opening, self.opening) = (opening.to_string(), Some(opening));
        Ok(self)
    }

    /// These rules from the usual opening. Every position is worth the same under both.
    pub fn without_opening(&self) -> Self {
        Self {
            settings: Settings { opening: String::new(), ..self.settings.clone() },
            opening: None,
        }
    }

    /// The position that the `opening` setting gives, which also fixes the number of players.
    pub fn opening(&self) -> Option<Position> {
        self.opening
    }

    /// Where a peg goes on to that lands on `step`, if that is a warp. Every side is alike, so
    /// this holds in anyone's count, and for the [spaces](crate::Game::space) of the ring.
    #[inline]
    pub fn warp_from(&self, step: u8) -> Option<u8> {
        let Settings { track, ref warp_spaces, .. } = self.settings;
        let is_warp =
            step < track && warp_spaces.iter().any(|&offset| offset == step % (track / 4));
        is_warp.then(|| (step + track / 2) % track)
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The equally likely faces of a pop: a single blank where there is no Power Die.
    pub fn faces(&self) -> &[Face] {
        if self.settings.power_die.is_empty() { &[Face::Blank] } else { &self.settings.power_die }
    }

    /// Whether a pop can show `face`.
    pub fn has_face(&self, face: Face) -> bool {
        self.faces().contains(&face)
    }

    /// Whether there is a Power Die. One with nothing but blanks counts as none.
    pub fn has_power_die(&self) -> bool {
        self.faces().iter().any(|&face| face != Face::Blank)
    }
}

fn check_range(key: Key, settings: &Settings) -> Result<(), RulesError> {
    let value = settings.value(key);
    match key.declaration().takes.allows(&value) {
        true => Ok(()),
        false => Err(RulesError::value(key, &value.to_toml())),
    }
}

fn check_offsets(key: Key, settings: &Settings) -> Result<(), RulesError> {
    let Takes::Offsets { .. } = key.declaration().takes else { return Ok(()) };
    let track = settings.track;
    let beyond_side = settings.value(key).numbers().find(|&offset| offset >= track / 4);
    beyond_side.map_or(Ok(()), |offset| Err(RulesError::Offset { key, offset, track }))
}
