//! Why a request was not met, in words for the player.

use itertools::Itertools;
use trouble_engine::{Key, RulesError};
use trouble_lab::{Error, ErrorKind};

/// The statuses of a reply, as HTTP numbers them.
pub(crate) mod status {
    pub(crate) const OK: u16 = 200;
    pub(crate) const MALFORMED: u16 = 400;
    pub(crate) const NOT_FOUND: u16 = 404;
    pub(crate) const OUT_OF_DATE: u16 = 409;
    pub(crate) const ILLEGAL: u16 = 422;
    pub(crate) const FAILED: u16 = 500;
}

pub(crate) struct Refusal {
    pub(crate) status: u16,
    pub(crate) message: String,
    /// The setting to mend, which the page marks.
    pub(crate) setting: Option<Key>,
}

impl Refusal {
    pub(crate) fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: as_sentence(&message.to_string()), setting: None }
    }

    pub(crate) fn of_setting(setting: Key, message: impl ToString) -> Self {
        Self { setting: Some(setting), ..Self::new(status::ILLEGAL, message) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::new(status::ILLEGAL, error.message()),
            _ => Self::new(status::FAILED, error.message()),
        }
    }
}

impl From<RulesError> for Refusal {
    fn from(error: RulesError) -> Self {
        let key = error.key();
        let message = match error {
            RulesError::Offset { offset, track, .. } => format!(
                "With {track} spaces in the ring, a side ends at offset {}, so it has no {offset}. \
                 List the spaces of one side only, counted from its start, or lengthen the ring.",
                track / 4 - 1
            ),
            RulesError::OnlyShields => "With nothing but shields that must be taken, no peg would \
                ever move. Add another face, or make the shield optional."
                .to_owned(),
            RulesError::EverySixLost => "With no extra pops, every six would be lost. Allow an \
                extra pop, or choose no here."
                .to_owned(),
            RulesError::Opening(error) => error.to_string(),
            _ => format!("This takes {}.", key.plain_values()),
        };
        Self::of_setting(key, message)
    }
}

/// A message that was written for a terminal gets a capital, a full stop and quotation marks.
fn as_sentence(message: &str) -> String {
    let quotes = message.matches('`').zip(["“", "”"].into_iter().cycle()).map(|pair| pair.1);
    let mut text: String = message.split('`').interleave(quotes).collect();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}
