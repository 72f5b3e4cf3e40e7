//! The answer to a request, and why one was not met, in words for the player.

use itertools::Itertools;
use serde_json::{Value, json};
use trouble_engine::{Key, RulesError};
use trouble_lab::{Error, ErrorKind};

pub(crate) const JSON: &str = "application/json";
/// The status of a refusal by the rules.
const ILLEGAL: u16 = 422;

pub struct Reply {
    /// 200, or the number that HTTP has for the kind of refusal.
    pub status: u16,
    pub media_type: &'static str,
    /// That of a refusal is JSON, with the reason in `error` and any `setting` to mend.
    pub text: String,
}

impl Reply {
    pub(crate) fn new(media_type: &'static str, text: impl ToString) -> Self {
        Self { status: 200, media_type, text: text.to_string() }
    }

    pub fn refusal(status: u16, message: impl ToString) -> Self {
        Self { status, ..json!({"error": as_sentence(&message.to_string())}).into() }
    }

    pub(crate) fn blaming(setting: Key, message: &str) -> Self {
        // The page has a setting's name only as words.
        let message = as_sentence(message).replace('_', " ");
        let refusal = json!({"error": message, "setting": setting.name()});
        Self { status: ILLEGAL, ..refusal.into() }
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::new(JSON, value)
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        Self::refusal(if error.kind() == ErrorKind::Input { ILLEGAL } else { 500 }, error.message())
    }
}

impl From<RulesError> for Reply {
    fn from(error: RulesError) -> Self {
        let key = error.key();
        let message = match error {
            RulesError::Offset { offset, track, .. } => format!(
                "A ring of {track} spaces has no room for a special one {offset} past each start. \
                 Clear those, or lengthen the ring."
            ),
            RulesError::SlideClash { .. } => {
                "A slide may neither begin nor end on another slide or a warp.".to_owned()
            }
            RulesError::OnlyShields => "With nothing but shields that must be taken, no peg would \
                ever move. Add another face, or make the shield optional."
                .to_owned(),
            RulesError::EverySixLost => "With no extra pops, every six would be lost. Allow an \
                extra pop, or choose no here."
                .to_owned(),
            RulesError::Opening(_) => "The pegs of the handicap do not fit these rules. Clear \
                them, and place them again."
                .to_owned(),
            RulesError::Value { .. } | RulesError::Word { .. } => {
                format!("This takes {}.", key.plain_values())
            }
            other => other.to_string(),
        };
        Self::blaming(key, &message)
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
