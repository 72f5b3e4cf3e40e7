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
pub use words::{BackwardPastStart, Finish, Shield, SixPopsAgain, TwoPlayerSeats};

use crate::spelling::excerpt;
use crate::{Face, UnknownName};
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
pub struct Rules(Settings);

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
         change `{key}` or lengthen `track`",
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
}

impl RulesError {
    /// The setting to mend.
    pub fn key(&self) -> Key {
        match *self {
            Self::Value { key, .. } | Self::Word { key, .. } | Self::Offset { key, .. } => key,
            Self::OnlyShields => Key::PowerDie,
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
        let rules = Self(settings);
        if rules.0.shield == Shield::Forced && rules.faces().iter().all(|&f| f == Face::Shield) {
            return Err(RulesError::OnlyShields);
        }
        Ok(rules)
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.0
    }

    /// The equally likely faces of a pop: a single blank where there is no Power Die.
    pub fn faces(&self) -> &[Face] {
        if self.0.power_die.is_empty() { &[Face::Blank] } else { &self.0.power_die }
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
