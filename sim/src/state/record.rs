//! What a state file holds, and its format: one line of JSON, with a version and a checksum.

use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Experiment;
use crate::Error;
use crate::play::{CallKey, Entries, Shard};

const FORMAT: &str = "trouble-sim state";
const VERSION: u64 = 1;
/// Bots may play differently in another version, and such games must not be mixed.
const PROGRAM: &str = env!("CARGO_PKG_VERSION");
pub(super) const LARGEST_FILE: u64 = 1 << 30;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) experiment: Experiment,
    pub(super) shard: Option<Shard>,
    pub(super) finished: bool,
    pub(super) calls: Vec<Call>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Call {
    pub(super) key: CallKey,
    pub(super) entries: Entries,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u64,
    sim: &'a str,
    checksum: u32,
    #[serde(borrow)]
    record: &'a RawValue,
}

/// The part of the envelope that every version has.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Record {
    pub(super) fn games(&self) -> u64 {
        let entries = self.calls.iter().flat_map(|call| call.entries.values());
        entries.map(|entry| entry.games.len()).sum()
    }

    pub(super) fn to_text(&self) -> String {
        let record = &to_raw_value(self).expect("its keys are text and numbers");
        let checksum = crc32fast::hash(record.get().as_bytes());
        let envelope =
            Envelope { format: FORMAT, version: VERSION, sim: PROGRAM, checksum, record };
        serde_json::to_string(&envelope).expect("it is JSON already") + "\n"
    }

    /// Reads the file at `path`. An empty one has no record.
    pub(super) fn read(file: impl Read, path: &Path) -> Result<Option<Self>, Error> {
        let refusal = |reason: &str| Error::input(format!("{} {reason}", path.display()));
        let unreadable = |error| refusal(&format!("cannot be read: {error}"));
        let opening = format!("{{\"format\":\"{FORMAT}\"");
        let (mut file, mut bytes) = (file.take(LARGEST_FILE), Vec::new());
        file.by_ref().take(opening.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if !opening.as_bytes().starts_with(&bytes) {
            return Err(refusal("is not a state file of sim; check the name"));
        }
        file.read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        Self::parse(&bytes).map(Some).map_err(|reason| refusal(&reason))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        const DAMAGED: &str = "is torn or damaged, as by a copy that was cut short or an edit; \
                               restore it, or delete it and play its games again";
        let Versioned { version } = serde_json::from_slice(bytes).map_err(|_| DAMAGED)?;
        if version > VERSION {
            return Err(format!(
                "is a state file of version {version}, and this sim reads up to version \
                 {VERSION}; use a newer sim"
            ));
        }
        let Envelope { sim, checksum, record, .. } =
            serde_json::from_slice(bytes).map_err(|_| DAMAGED)?;
        if checksum != crc32fast::hash(record.get().as_bytes()) {
            return Err(DAMAGED.to_owned());
        }
        if sim != PROGRAM {
            return Err(format!(
                "was begun by sim {sim}, whose bots may play differently from those of this sim \
                 {PROGRAM}; use that version, or begin again with another file"
            ));
        }
        Ok(serde_json::from_str(record.get()).map_err(|_| DAMAGED)?)
    }
}
