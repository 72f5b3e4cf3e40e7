//! What a folder of results came from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trouble_engine::Rules;

use crate::StoredRules;
use crate::digest::digest;

/// The version of the layout of a folder of results.
const FORMAT: u32 = 1;

/// The record of a run: the version, the seed, the full rules, and the command that repeats it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    kind: String,
    version: String,
    command: String,
    /// How the first release wrote the same request, where a default has changed since.
    #[serde(skip)]
    former_command: Option<String>,
    seed: u64,
    /// The same, for readers that would round a number over 2^53.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    seed_text: String,
    rules: Vec<NamedRules>,
    /// One digest of all the files, which the first release wrote in place of `digests`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    fingerprint: String,
    /// A digest of each file by its name, which shows whether it has been edited.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    digests: BTreeMap<String, String>,
    /// What the bots said of how they play, such as that they had to learn the rules first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    /// The experiment as a value, for programs to run again.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    experiment: Value,
    /// What this kind of run adds.
    #[serde(flatten)]
    details: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct NamedRules {
    name: String,
    settings: StoredRules,
}

impl Manifest {
    /// The name of its file.
    pub const FILE: &str = "manifest.json";

    /// The manifest of a run of the subcommand `kind`, with the name and rules of each rule set.
    pub fn new<'a>(
        kind: &str,
        command: impl ToString,
        seed: u64,
        rules: impl IntoIterator<Item = (&'a str, &'a Rules)>,
    ) -> Self {
        let named = |(name, rules): (&str, &Rules)| NamedRules {
            name: name.to_owned(),
            settings: StoredRules(rules.clone()),
        };
        Self {
            format: FORMAT,
            kind: kind.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_string(),
            former_command: None,
            seed,
            seed_text: seed.to_string(),
            rules: rules.into_iter().map(named).collect(),
            fingerprint: String::new(),
            digests: BTreeMap::new(),
            notes: Vec::new(),
            experiment: Value::Null,
            details: Map::new(),
        }
    }

    /// The same manifest with one more field.
    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.details.insert(name.to_owned(), value.into());
        self
    }

    /// The same manifest with the JSON of its experiment.
    pub fn with_experiment(self, experiment: Value) -> Self {
        Self { experiment, ..self }
    }

    /// The same manifest, which also counts as a run of this older `command`. That is not saved.
    pub fn with_former_command(self, command: impl ToString) -> Self {
        Self { former_command: Some(command.to_string()), ..self }
    }

    /// The same manifest with what the bots said of how they play.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The same manifest with a digest of each file that the run gave, by name and contents.
    pub fn sealed<'a>(self, files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Self {
        let digests = files.into_iter().map(|(name, text)| (name.into(), digest(text.as_ref())));
        Self { digests: digests.collect(), ..self }
    }

    /// Gives a manifest with one digest of all its files a digest of each, if `files` are those
    /// files, unedited and in their order.
    pub fn with_digests_from<'a>(self, files: impl Iterator<Item = (&'a str, Vec<u8>)>) -> Self {
        let files: Vec<_> = files.take_while(|_| self.digests.is_empty()).collect();
        let is_whole = digest(files.iter().flat_map(|file| &file.1)) == self.fingerprint;
        if is_whole { self.sealed(files) } else { self }
    }

    /// Whether the run is known to have given a file of this name.
    pub(crate) fn lists(&self, name: &str) -> bool {
        self.digests.contains_key(name)
    }

    /// Whether the run's file of this name had these contents, if that is known.
    pub fn has_file(&self, name: &str, contents: &[u8]) -> Option<bool> {
        Some(*self.digests.get(name)? == digest(contents))
    }

    /// Whether `later` was asked to do the same, whatever came of it. It may be of a version that
    /// has more settings, and records more.
    pub fn is_same_run(&self, later: &Self) -> bool {
        let was_former =
            self.experiment.is_null() && later.former_command.as_ref() == Some(&self.command);
        (&self.kind, self.seed) == (&later.kind, later.seed)
            && (self.command == later.command || was_former)
            && self.rules == later.rules
            && self.details.iter().all(|(name, value)| later.details.get(name) == Some(value))
    }

    /// The subcommand that made the results.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The version of the program that made them.
    pub(crate) fn version(&self) -> &str {
        &self.version
    }

    /// The command that repeats the run.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A field that was added by [`with`](Self::with).
    pub(crate) fn detail<T: for<'a> Deserialize<'a>>(&self, name: &str) -> Result<T, String> {
        let value = self.details.get(name).ok_or_else(|| format!("it has no `{name}`"))?;
        T::deserialize(value).map_err(|error| format!("`{name}`: {error}"))
    }

    /// The name and the rules of each rule set.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (&str, &Rules)> {
        self.rules.iter().map(|named| (named.name.as_str(), &named.settings.0))
    }

    /// The contents of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are all text") + "\n"
    }

    /// Reads its file, or says what is wrong with it.
    pub fn from_json(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let fields: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if let Some(format) = fields["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(format!(
                "it is in format {format}, and this sim reads up to format {FORMAT}; \
                 use a newer sim"
            ));
        }
        Self::deserialize(fields).map_err(|error| error.to_string())
    }
}
