//! A record as a file: JSON, with a line for each pop.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::{Itertools, chain};
use serde::Deserialize;
use serde_json::{Value, json};
use trouble_engine::{Move, Pop, Position, Setting, Settings, UnknownName};
use trouble_reports::StoredRules;

use super::{MOST_POPS, Record};
use crate::{Error, RuleSet};

const FORMAT: &str = "trouble-game";
/// Version 2 adds `start`. A record with none is written as version 1, which more programs read.
const VERSION: u64 = 2;
/// Room for the most pops, even after an editor has spread each over five lines.
const LARGEST_FILE: usize = 32 << 20;
const LONGEST_NAME: usize = 2000;

#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct Contents {
    rules: String,
    settings: Value,
    players: Vec<Option<String>>,
    origin: Option<String>,
    start: Option<String>,
    length: Option<usize>,
    /// Read one by one, so that a complaint can name the pop.
    pops: Vec<Value>,
}

/// A running checksum of the rules and the pops. It shows where a record was changed by accident or
/// by hand, even into another legal game; it is no defence against a forger.
struct Check(crc32fast::Hasher);

impl Check {
    /// Settings count only where they differ from `classic`, so a new setting breaks no record.
    fn new(record: &Record) -> Self {
        let (rules, players) = (record.game.rules(), record.game.players());
        let changed = rules.settings().changes_from(&Settings::default()).into_iter();
        let changed =
            changed.map(|Setting { key, value }| format!("{key}={}\n", value.to_toml())).sorted();
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{players}\n{}", changed.format("")).as_bytes());
        if let Some(start) = record.own_start() {
            hasher.update(format!("{start}\n").as_bytes());
        }
        Self(hasher)
    }

    fn after(&mut self, pop: Pop, option: &Move) -> String {
        self.0.update(format!("{pop} {option}\n").as_bytes());
        format!("{:04x}", self.0.clone().finalize() & 0xFFFF)
    }
}

impl Record {
    pub(crate) fn to_json(&self) -> String {
        let (settings, mut check) = (self.game.rules().settings(), Check::new(self));
        let line = |(_, pop, option)| {
            format!("\n    [\"{pop}\", \"{option}\", \"{}\"]", check.after(pop, &option))
        };
        let pops = self.plays().map(line).join(",");
        let setting = |Setting { key, value }| format!("\n    \"{key}\": {}", value.to_toml());
        let start = self.own_start().map(|start| ("start", json!(start.to_string()).to_string()));
        let setup = [
            ("format", json!(FORMAT).to_string()),
            ("version", if start.is_some() { VERSION } else { 1 }.to_string()),
            ("origin", json!(self.origin).to_string()),
            ("rules", json!(self.rules).to_string()),
            (
                "settings",
                format!("{{{}\n  }}", settings.to_store().into_iter().map(setting).join(",")),
            ),
            ("players", json!(self.bots).to_string()),
        ];
        let play = [("length", self.pops.len().to_string()), ("pops", format!("[{pops}\n  ]"))];
        let fields =
            chain!(setup, start, play).map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", fields.format(",\n"))
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
            .map_err(|e| Error::input(format!("cannot read {}: {}", path.display(), e.kind())))?;
        let record = match bytes.len() {
            ..=LARGEST_FILE => Self::from_json(&encoding_rs::UTF_8.decode(&bytes).0),
            _ => Err(not_a_record(format_args!("it has over {} MiB", LARGEST_FILE >> 20))),
        };
        record.map_err(|error| error.about(path.display()))
    }

    fn from_json(text: &str) -> Result<Self, Error> {
        check_heading(serde_json::from_str(text).map_err(not_a_record)?)?;
        let contents: Contents = serde_json::from_str(text).map_err(not_a_record)?;
        let names = contents.players.iter().flatten().chain(&contents.origin);
        names.chain([&contents.rules]).try_for_each(|name| check_name(name))?;
        if contents.pops.len() > MOST_POPS {
            return Err(Error::input(format!("a record may have up to {MOST_POPS} pops")));
        }
        let rules = StoredRules::deserialize(contents.settings);
        let StoredRules(rules) = rules.map_err(|error| Error::input(error).about("settings"))?;
        let mut record = Self::new(&RuleSet::new(contents.rules, rules), contents.players)?;
        record.origin = contents.origin;
        if let Some(start) = contents.start {
            record.start = record.read_position(&start).map_err(|error| error.about("start"))?;
        }

        let (mut position, mut check) = (record.start, Check::new(&record));
        for (number, line) in (1..).zip(contents.pops) {
            position = record
                .read_pop(line, position, &mut check)
                .map_err(|error| error.about(format_args!("pop {number}")))?;
        }
        match (contents.length, record.pops.len()) {
            (Some(length), found) if length != found => Err(Error::input(format!(
                "pop {}: `length` says that the game has {length} pops, and {found} are listed; \
                 restore the file, or correct `length`",
                found.min(length) + 1
            ))),
            _ => Ok(record),
        }
    }

    /// Adds the pop of a line, and gives the position after it.
    fn read_pop(
        &mut self,
        line: Value,
        at: Position,
        check: &mut Check,
    ) -> Result<Position, Error> {
        let words: Vec<String> = serde_json::from_value(line).unwrap_or_default();
        let ([pop, option] | [pop, option, _]) = &words[..] else {
            return Err(Error::input("write the pop and the option, as in [\"6\", \"enter\"]"));
        };
        if let Some(winner) = at.winner() {
            return Err(Error::input(format!("player {winner} has already won; end the list")));
        }
        let pop = self.game.parse_pop(pop).map_err(Error::input)?;
        let options = self.game.options(&at, pop);
        let names = options.iter().map(Move::to_string).collect_vec();
        let choice =
            UnknownName::look_up("option", option, names.iter().map(String::as_str).zip(0..));
        let choice: usize = choice.map_err(|_| {
            let option = option.escape_debug().take(60).format("");
            let names = names.join("`, `");
            Error::input(format!(
                "`{option}` is not legal for {pop} in {at}, which allows `{names}`"
            ))
        })?;
        let expected = check.after(pop, &options[choice]);
        if words.get(2).is_some_and(|found| !found.eq_ignore_ascii_case(&expected)) {
            let what = match (self.pops.len(), self.own_start()) {
                (0, None) => "it, the settings or the players",
                (0, Some(_)) => "it, the settings or the start",
                _ => "it",
            };
            return Err(Error::input(format!(
                "its check does not match, so {what} changed after the game was saved; restore \
                 the file, or delete the checks from here on to keep the change"
            )));
        }
        self.pops.push((pop, choice));
        Ok(options[choice].result())
    }
}

fn check_heading(heading: Heading) -> Result<(), Error> {
    match (heading.format.as_deref(), heading.version) {
        (Some(FORMAT), Some(1..=VERSION)) => Ok(()),
        (Some(FORMAT), Some(newer @ 1..)) => Err(Error::input(format!(
            "this record has version {newer}, and this sim reads up to version {VERSION}; \
             use a newer sim"
        ))),
        _ => Err(not_a_record(format_args!("it lacks \"format\": \"{FORMAT}\" or a version"))),
    }
}

/// Names reach the terminal, where a control character could do harm.
fn check_name(name: &str) -> Result<(), Error> {
    if name.len() > LONGEST_NAME || name.contains(char::is_control) {
        let limit = format!("on one line, of up to {LONGEST_NAME} bytes");
        return Err(Error::input(format!("`rules`, `origin` and `players` take names {limit}")));
    }
    Ok(())
}

fn not_a_record(reason: impl std::fmt::Display) -> Error {
    Error::input(format!(
        "this is not a whole game record ({reason}); `sim play` saves one, \
         and so does `sim replay --bots A,B --out game.json`"
    ))
}
