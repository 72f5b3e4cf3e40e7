//! A record as text: JSON, with a line for each pop. People type these too, so every complaint
//! names a field or a pop.

use itertools::{Itertools, chain};
use serde::Deserialize;
use serde_json::error::Category;
use serde_json::{Map, Value, json};
use trouble_engine::{Key, Move, Pop, Preset, Rules, Setting, Settings};

use super::Record;
use crate::{Error, RuleSet};

const FORMAT: &str = "trouble-game";
/// Version 1 had no `start`.
const VERSION: u64 = 2;
const LONGEST_NAME: usize = 2000;

/// The fields of a record, each of which is null if it is missing.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    format: Value,
    version: Value,
    rules: Value,
    settings: Value,
    players: Value,
    origin: Value,
    start: Value,
    length: Value,
    pops: Value,
    #[serde(flatten)]
    unknown: Map<String, Value>,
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
    /// The text of its file.
    pub fn to_json(&self) -> String {
        let (settings, mut check) = (self.game.rules().settings(), Check::new(self));
        let line = |(pop, option): &(Pop, Move)| {
            format!("\n    [\"{pop}\", \"{option}\", \"{}\"]", check.after(*pop, option))
        };
        let pops = self.pops.iter().map(line).join(",");
        let setting = |Setting { key, value }| format!("\n    \"{key}\": {}", value.to_toml());
        let settings = settings.to_store().into_iter().map(setting).join(",");
        let start = self.own_start().map(|start| ("start", json!(start.to_string()).to_string()));
        let setup = [
            ("format", json!(FORMAT).to_string()),
            ("version", VERSION.to_string()),
            ("origin", json!(self.origin).to_string()),
            ("rules", json!(self.rules).to_string()),
            ("settings", format!("{{{settings}\n  }}")),
            ("players", json!(self.bots).to_string()),
        ];
        let play = [("length", self.pops.len().to_string()), ("pops", format!("[{pops}\n  ]"))];
        let fields =
            chain!(setup, start, play).map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", fields.format(",\n"))
    }

    /// Reads a record that was saved or typed, and refuses the first pop that is not legal.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let fields: Fields = serde_json::from_str(text).map_err(|error| {
            let place = format!("line {}, column {}", error.line(), error.column());
            not_a_record(match error.classify() {
                _ if !text.trim_start().starts_with('{') => "it does not begin with {".to_owned(),
                Category::Eof => "it ends before its brackets are closed".to_owned(),
                Category::Data => format!("the field before {place} is given twice"),
                _ => format!("a comma, a \" or a bracket is missing or out of place near {place}"),
            })
        })?;
        let mut record = fields.beginning()?;
        let lines = fields.pops.as_array().filter(|pops| pops.len() <= Self::MOST_POPS);
        let lines = lines.ok_or_else(|| {
            let most = Self::MOST_POPS;
            takes(
                "pops",
                &format!("a list of up to {most}, as in [[6, \"enter\"], [4, \"0 to 4\"]]"),
            )
        })?;
        let mut check = Check::new(&record);
        for (number, line) in (1..).zip(lines) {
            record
                .read_pop(line, &mut check)
                .map_err(|e| e.context(format_args!("pop {number}")))?;
        }
        match (whole(&fields.length), lines.len() as u64) {
            (None, _) if !fields.length.is_null() => Err(takes("length", "the number of pops")),
            (Some(length), found) if length != found => Err(Error::input(format!(
                "pop {}: `length` says that the game has {length} pops, and {found} are listed; \
                 restore the file, or correct `length`",
                found.min(length) + 1
            ))),
            _ => Ok(record),
        }
    }

    /// Adds the pop of a line. Its option may be left out where there is only one.
    fn read_pop(&mut self, line: &Value, check: &mut Check) -> Result<(), Error> {
        let words = line.as_array().map_or(std::slice::from_ref(line), Vec::as_slice);
        let words: Vec<String> = words.iter().map(text).collect::<Option<_>>().unwrap_or_default();
        match &words[..] {
            [pop] => self.play(pop, ""),
            [pop, option] | [pop, option, _] => self.play(pop, option),
            _ => Err(Error::input("write the pop and the option, as in [6, \"enter\"]")),
        }?;
        let (pop, option) = self.pops[self.pops.len() - 1];
        let expected = check.after(pop, &option);
        if words.get(2).is_none_or(|found| found.eq_ignore_ascii_case(&expected)) {
            return Ok(());
        }
        let what = match (self.pops.len(), self.own_start()) {
            (1, None) => "it, the settings or the players",
            (1, Some(_)) => "it, the settings or the start",
            _ => "it",
        };
        Err(Error::input(format!(
            "its check does not match, so {what} changed after the game was saved; restore the \
             file, or delete the checks from here on to keep the change"
        )))
    }
}

impl Fields {
    /// The record before its first pop.
    fn beginning(&self) -> Result<Record, Error> {
        match whole(&self.version).filter(|_| self.format == FORMAT) {
            Some(1..=VERSION) => Ok(()),
            Some(newer @ 1..) => Err(Error::input(format!(
                "this record has version {newer}, and this sim reads up to version {VERSION}; \
                 use a newer sim"
            ))),
            _ => Err(not_a_record(format!("it lacks \"format\": \"{FORMAT}\" or a version"))),
        }?;
        let players = self.players.as_array().ok_or_else(|| {
            takes("players", "a name or null for each seat, as in [\"Ann\", null]")
        })?;
        let players = players.iter().map(|player| name("players", player)).try_collect()?;
        let rules = name("rules", &self.rules)?;
        let rules = rules.ok_or_else(|| takes("rules", "a name, such as \"classic\""))?;
        let mut record = Record::new(&RuleSet::new(&rules, self.rules(&rules)?), players)?;
        record.origin = name("origin", &self.origin)?;
        if let Some(start) = name("start", &self.start)? {
            record.start = record.read_position(&start).map_err(|error| error.context("start"))?;
        }
        Ok(record)
    }

    /// The rules that `name` stands for, changed by the settings.
    fn rules(&self, name: &str) -> Result<Rules, Error> {
        let none = Map::new();
        let listed = match (&self.settings, self.unknown.keys().next()) {
            (Value::Object(listed), _) => listed,
            (Value::Null, None) => &none,
            // Remarks of one's own are welcome, but this may be a slip for `settings`.
            (Value::Null, Some(field)) => {
                let field = field.escape_debug().take(60).join("");
                return Err(Error::input(format!(
                    "`{field}` is no field of a record; call it `settings`, or add \"settings\": {{}}"
                )));
            }
            _ => return Err(takes("settings", "changes to the rules, as in {\"pegs\": 2}")),
        };
        // A saved record lists at least these, and its name may be that of any rule file.
        let always_saved = Settings::default().to_store();
        let is_saved = always_saved.iter().all(|it| listed.contains_key(it.key.name()));
        // A name of one's own stands for `classic`, unless it looks like a slip for another preset.
        let meant = name.parse::<Preset>().err().and_then(|it| it.nearest()?.parse().ok());
        let is_slip = listed.is_empty() && meant.is_some_and(|it: Preset| it != Preset::Classic);
        let mut settings = match settings_called(name) {
            Ok(settings) if !is_saved => settings,
            Err(error) if self.settings.is_null() || is_slip => return Err(error.context("rules")),
            _ => Settings::default(),
        };
        let in_settings = |error: Error| error.context("settings");
        for (key, value) in listed {
            // As in a rule file, the settings of a scope may stand together under its name.
            let scoped = value.as_object().into_iter().flatten();
            let scoped = scoped.map(|(name, value)| (format!("{key}.{name}"), value));
            for (key, value) in scoped.chain((!value.is_object()).then(|| (key.clone(), value))) {
                set(&mut settings, &key, &value.to_string()).map_err(in_settings)?;
            }
        }
        Rules::new(settings).map_err(|error| in_settings(Error::input(error)))
    }
}

/// The settings of a name such as `maedn` or `2024 pegs=2`.
fn settings_called(name: &str) -> Result<Settings, Error> {
    let (changes, preset): (Vec<_>, Vec<_>) =
        name.split_whitespace().partition(|it| it.contains('='));
    let mut settings = preset.join(" ").parse::<Preset>().map_err(Error::input)?.settings();
    for (key, value) in changes.iter().filter_map(|change| change.split_once('=')) {
        set(&mut settings, key, value)?;
    }
    Ok(settings)
}

fn set(settings: &mut Settings, key: &str, value: &str) -> Result<(), Error> {
    settings.set(key.parse::<Key>().map_err(Error::input)?, value).map_err(Error::input)
}

/// Text, or a number that was typed without its quotation marks.
fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_f64().map(|number| number.to_string()))
}

fn whole(value: &Value) -> Option<u64> {
    text(value)?.parse().ok()
}

/// Names reach the terminal, where a control character could do harm.
fn name(field: &str, value: &Value) -> Result<Option<String>, Error> {
    match text(value).filter(|it| it.len() <= LONGEST_NAME && !it.contains(char::is_control)) {
        None if !value.is_null() => {
            Err(takes(field, &format!("text on one line, of up to {LONGEST_NAME} bytes")))
        }
        name => Ok(name),
    }
}

fn takes(field: &str, what: &str) -> Error {
    Error::input(format!("`{field}` takes {what}"))
}

fn not_a_record(reason: String) -> Error {
    Error::input(format!("this is not a whole game record: {reason}; docs/play.md shows one"))
}

impl From<Record> for Value {
    fn from(record: Record) -> Self {
        record.to_json().parse().expect("a record is JSON")
    }
}

impl TryFrom<Value> for Record {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        Self::from_json(&value.to_string())
    }
}
