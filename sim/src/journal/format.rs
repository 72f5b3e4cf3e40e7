//! A state file: one line of JSON, with a version and a checksum.

use std::io::Read;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Record, version_1};

const FORMAT: &str = "trouble-sim state";
const VERSION: u64 = 2;
/// A run is refused beforehand if it is expected to need more.
pub(super) const LARGEST_PLAN: u64 = 1 << 30;
/// Games of every length up to the cap take up to four times the room of usual ones.
const LARGEST_FILE: u64 = 4 * LARGEST_PLAN;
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

pub(super) fn write(record: &Record) -> String {
    let record = &to_raw_value(record).expect("its keys are text and numbers");
    let (sim, checksum) = (env!("CARGO_PKG_VERSION"), crc32fast::hash(record.get().as_bytes()));
    let envelope = Envelope { format: FORMAT, version: VERSION, sim, checksum, record };
    serde_json::to_string(&envelope).expect("it is JSON already") + "\n"
}

/// An empty file has no record. An error goes after the name of the file.
pub(super) fn read(file: impl Read) -> Result<Option<Record>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let opening = format!("{{\"format\":\"{FORMAT}\"");
    let (mut file, mut bytes) = (file.take(LARGEST_FILE), Vec::new());
    file.by_ref().take(opening.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if !opening.as_bytes().starts_with(&bytes) {
        return Err("is not a state file of sim; check the name".to_owned());
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    (!bytes.is_empty()).then(|| parse(&bytes)).transpose()
}

fn parse(bytes: &[u8]) -> Result<Record, String> {
    let Envelope { version, sim, checksum, record, .. } =
        serde_json::from_slice(bytes).map_err(|_| DAMAGED)?;
    let newer = format!("was saved by sim {} with", sim.escape_debug());
    match version {
        _ if version > VERSION => Err(format!(
            "is a state file of version {version}, and this sim reads up to version {VERSION}; \
             use a newer sim"
        )),
        _ if checksum != crc32fast::hash(record.get().as_bytes()) => Err(DAMAGED.to_owned()),
        1 => version_1::read(record.get()).ok_or_else(|| DAMAGED.to_owned()),
        _ => serde_json::from_str(record.get())
            .map_err(|error| format!("{newer} something unknown here ({error}); use that sim")),
    }
}
