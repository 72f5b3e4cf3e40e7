//! A state file: one line of JSON, with a version and a checksum. Errors follow the file's name.

use std::io::Read;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use trouble_bots::Registry;
use trouble_lab::journal::LARGEST_JOURNAL;

use super::State;
use crate::upgrade::OldState;

const FORMAT: &str = "trouble-sim state";
const VERSION: u64 = 3;
/// Games of every length up to the cap take up to four times the room of usual ones.
const LARGEST_FILE: u64 = 4 * LARGEST_JOURNAL;
const DAMAGED: &str = "is torn or damaged, as by a copy that was cut short or an edit; \
                       restore it, or delete it and play its games again";

/// Every version has this, and a record of its own.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u64,
    /// The version of the program, for people.
    sim: &'a str,
    checksum: u32,
    #[serde(borrow)]
    record: &'a RawValue,
}

pub(super) fn write(state: &State) -> String {
    let record = &to_raw_value(state).expect("its keys are text and numbers");
    let (sim, checksum) = (env!("CARGO_PKG_VERSION"), crc32fast::hash(record.get().as_bytes()));
    let envelope = Envelope { format: FORMAT, version: VERSION, sim, checksum, record };
    serde_json::to_string(&envelope).expect("it is JSON already") + "\n"
}

/// Reads no further than the first bytes of any other kind of file.
pub(super) fn read(file: impl Read) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let opening = format!("{{\"format\":\"{FORMAT}\"");
    let (mut file, mut bytes) = (file.take(LARGEST_FILE), Vec::new());
    file.by_ref().take(opening.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if !opening.as_bytes().starts_with(&bytes) {
        return Err("is not a state file of sim; check the name".to_owned());
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// An empty file has no state.
pub(super) fn parse(bytes: &[u8], registry: &Registry) -> Result<Option<State>, String> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let Envelope { version, sim, checksum, record, .. } =
        serde_json::from_slice(bytes).map_err(|_| DAMAGED)?;
    if version > VERSION {
        return Err(format!(
            "is a state file of version {version}, and this sim reads up to version {VERSION}; \
             use a newer sim"
        ));
    } else if checksum != crc32fast::hash(record.get().as_bytes()) {
        return Err(DAMAGED.to_owned());
    }
    let saved = match version {
        VERSION => serde_json::from_str(record.get()),
        _ => OldState::read(version, record.get(), registry).map(State::of_old),
    };
    saved.map(Some).map_err(|error| {
        let sim = sim.escape_debug();
        format!("was saved by sim {sim} with something unknown here ({error}); use that sim")
    })
}
