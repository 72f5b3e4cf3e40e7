//! Rule sets: the settings, their names in text, and the check that makes them playable.

mod key;
mod preset;
mod settings;
mod value;

pub use key::Key;
pub use preset::Preset;
pub use settings::{BackwardPastStart, Finish, Settings, Shield, SixPopsAgain, TwoPlayerSeats};

use crate::spelling::excerpt;
use crate::{Face, MAX_TRACK, UnknownName};

const MAX_FACES: usize = 12;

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
        for set in
            [&mut settings.entry_rolls, &mut settings.safe_spaces, &mut settings.double_trouble]
        {
            set.sort_unstable();
            set.dedup();
        }
        settings.power_die.sort_unstable();
        check_ranges(&settings)?;
        check_offsets(Key::SafeSpaces, &settings.safe_spaces, settings.track)?;
        check_offsets(Key::DoubleTrouble, &settings.double_trouble, settings.track)?;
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
}

fn check_ranges(settings: &Settings) -> Result<(), RulesError> {
    let Settings { track, pegs, tries, entry_rolls, .. } = settings;
    let on_die = |number| (1..=6).contains(number);
    let checks = [
        (Key::Track, (8..=MAX_TRACK as u8).contains(track) && track % 4 == 0),
        (Key::Pegs, (1..=4).contains(pegs)),
        (Key::EntryRolls, !entry_rolls.is_empty() && entry_rolls.iter().all(on_die)),
        (Key::Tries, (1..=9).contains(tries)),
        (Key::DoubleTrouble, !settings.double_trouble.contains(&0)),
        (Key::MaxExtraPops, settings.max_extra_pops.is_none_or(|most| most <= 9)),
        (Key::PowerDie, settings.power_die.len() <= MAX_FACES),
    ];
    match checks.into_iter().find(|&(_, holds)| !holds) {
        Some((key, _)) => Err(RulesError::value(key, &settings.get(key))),
        None => Ok(()),
    }
}

fn check_offsets(key: Key, offsets: &[u8], track: u8) -> Result<(), RulesError> {
    match offsets.iter().find(|&&offset| offset >= track / 4) {
        Some(&offset) => Err(RulesError::Offset { key, offset, track }),
        None => Ok(()),
    }
}
