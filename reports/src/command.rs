//! Commands for users to paste, and the spelling that each field of an experiment has in one.

use std::fmt;

use itertools::Itertools;
use serde_json::{Value, json};
use trouble_lab::experiment::Kind;
use trouble_lab::{Answer, Experiment, RuleSet};

/// How a command gives a field its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// By its place, with no flag.
    Place,
    /// With this flag. A list is joined by commas, and a switch takes no value.
    Flag(String),
    /// With this flag once for each item, since an item may have commas of its own.
    Repeated(&'static str),
    /// This flag and this word set the switch.
    Word(&'static str, &'static str),
}

impl Spelling {
    /// The spelling of a field in this kind of experiment. Most are `--field-name`.
    pub fn of(kind: &str, field: &str) -> Self {
        match (kind, field) {
            ("test", "new" | "old") | ("explain", "bot") => Self::Place,
            ("compare", "bots") => Self::Flag("bot".into()),
            (_, "by_seat") => Self::Word("by", "seat"),
            (_, "changes") => Self::Repeated("set"),
            (_, "externals") => Self::Repeated("external"),
            (_, "fixed") => Self::Flag("fix".into()),
            (_, "journal") => Self::Flag("state".into()),
            (_, "vary") => Self::Repeated("vary"),
            (_, "wishes") => Self::Flag("wish".into()),
            _ => Self::Flag(field.replace('_', "-")),
        }
    }

    /// The flag that turns a field off, for those that are on by default.
    pub fn to_turn_off(field: &str) -> Option<&'static str> {
        match field {
            "explains" => Some("no-explain"),
            "skill_bot" => Some("no-skill"),
            "strong_bot" => Some("no-strong"),
            _ => None,
        }
    }

    /// The name of its flag, without the dashes.
    pub fn flag(&self) -> Option<&str> {
        match self {
            Self::Place => None,
            Self::Flag(name) => Some(name),
            Self::Repeated(name) | Self::Word(name, _) => Some(name),
        }
    }
}

/// The program of a run that no command can repeat, since its caller gave it bots or rules.
pub const NO_PROGRAM: &str = "# none, since this run had bots or rules that only its caller has";

/// The command that repeats the run of an answer.
pub fn repeating<K: Kind + Into<Experiment>>(answer: &Answer<K>) -> String {
    command_of(&answer.experiment.clone().into(), &answer.program).to_string()
}

/// The command with which `program` runs an experiment.
pub fn command_of(experiment: &Experiment, program: &str) -> CommandLine {
    let kind = experiment.kind();
    let usual = serde_json::from_value(json!({ kind: {} })).expect("every field has a default");
    let (given, usual) = (fields_of(experiment), fields_of(&usual));
    let has_table = given.iter().any(|(name, value)| name == "table" && value[0].is_string());
    let mut line = CommandLine(vec![program.to_owned()]);
    line.0.extend((kind != "match").then(|| kind.to_owned()));
    for ((name, value), (_, default)) in given.iter().zip(&usual) {
        // These are written even at their defaults, which another release may change.
        let is_pinned = ["games", "game", "minutes", "players", "seed"].contains(&name.as_str());
        if (value != default || is_pinned) && !(name == "players" && has_table) {
            line = line.field(kind, name, value);
        }
    }
    line
}

/// The fields of an experiment and of its setup, in the order in which a command has them.
fn fields_of(experiment: &Experiment) -> Vec<(String, Value)> {
    let (kind, mut all) = (experiment.kind(), json!(experiment));
    let mut setup = all[kind]["setup"].take();
    setup["rules"] = experiment.setup().rules.iter().map(RuleSet::source).collect();
    let fields = [&all[kind], &setup].into_iter().filter_map(Value::as_object).flatten();
    let rank = |name: &str| match name {
        _ if Spelling::of(kind, name) == Spelling::Place => 0,
        "bots" if kind == "replay" => 3,
        "bots" | "table" | "players" => 1,
        "rules" | "changes" => 2,
        "game" | "externals" => 4,
        _ => 3,
    };
    let fields = fields.map(|(name, value)| (name.clone(), value.clone()));
    fields.sorted_by_key(|(name, _)| rank(name)).collect()
}

/// The items of a field's value, as they are typed.
pub fn typed(value: &Value) -> Vec<String> {
    match value {
        Value::Null | Value::Bool(_) => Vec::new(),
        Value::Array(items) => items.iter().flat_map(typed).collect(),
        Value::String(text) => vec![text.clone()],
        _ if value.is_f64() => value.as_f64().iter().map(f64::to_string).collect(),
        _ => vec![value.to_string()],
    }
}

/// A command, which shows itself quoted for a POSIX shell.
#[derive(Clone, Debug)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// A command that begins with these words, of which the first is the program.
    pub fn new(words: impl IntoIterator<Item: ToString>) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect())
    }

    pub fn word(mut self, word: impl ToString) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub fn flag(self, flag: &str, value: impl ToString) -> Self {
        match value.to_string() {
            // As a word of its own, this value would be taken for another flag.
            value if value.starts_with('-') => self.word(format!("{flag}={value}")),
            value => self.word(flag).word(value),
        }
    }

    /// Adds the flag once for each value.
    pub fn each(self, flag: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(flag, value))
    }

    fn field(self, kind: &str, name: &str, value: &Value) -> Self {
        let (items, dashed) = (typed(value), |flag: &str| format!("--{flag}"));
        if items.is_empty() && *value != true {
            return Spelling::to_turn_off(name).iter().fold(self, |it, off| it.word(dashed(off)));
        }
        match Spelling::of(kind, name) {
            Spelling::Place => items.iter().fold(self, Self::word),
            Spelling::Flag(flag) if items.is_empty() => self.word(dashed(&flag)),
            Spelling::Flag(flag) => self.flag(&dashed(&flag), items.join(",")),
            Spelling::Repeated(flag) => self.each(&dashed(flag), items),
            Spelling::Word(flag, word) => self.flag(&dashed(flag), word),
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.first().is_some_and(|program| program == NO_PROGRAM) {
            return f.write_str(NO_PROGRAM);
        }
        self.0.iter().map(|word| quoted(word)).format(" ").fmt(f)
    }
}

/// `shlex` would quote every `,` and `=`, and so nearly every value.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c);
    // zsh expands a word that begins with `=`.
    if word.chars().all(is_plain) && !word.is_empty() && !word.starts_with('=') {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
