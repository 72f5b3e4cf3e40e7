//! State files of version 1. They hold the experiment as a command, and a tally for each job.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use trouble_engine::Key;

use super::record::digest;
use super::{BotVersions, Record};
use crate::{External, RuleSet};

/// The most jobs that a tournament gave to one call.
const MATCHUPS_IN_A_CALL: usize = 32;

/// What one process did of a call.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct OldCall {
    /// A digest of its jobs.
    pub(super) jobs: u32,
    pub(crate) bots: BotVersions,
    /// By the index of their job.
    pub(crate) entries: BTreeMap<usize, OldEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct OldEntry {
    pub(crate) games: RangeSet<u64>,
    pub(crate) tally: Box<RawValue>,
}

#[derive(Deserialize)]
struct File {
    experiment: Command,
    shard: Option<String>,
    finished: bool,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Command {
    command: String,
    externals: Vec<String>,
    /// The text of a rule file for each name or path in the command.
    rules: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Call {
    key: BTreeMap<String, u32>,
    entries: BTreeMap<usize, OldEntry>,
}

/// The digests that calls for these jobs may have, each with the jobs that it stands for.
pub(super) fn digests(jobs: &[String]) -> Vec<(Range<usize>, u32)> {
    let starts = (0..jobs.len()).step_by(MATCHUPS_IN_A_CALL);
    let parts = starts.map(|start| start..jobs.len().min(start + MATCHUPS_IN_A_CALL));
    parts.chain(Some(0..jobs.len())).unique().map(|p| (p.clone(), digest(&jobs[p]))).collect()
}

pub(super) fn read(json: &str) -> Option<Record> {
    let File { experiment, shard, finished, calls } = serde_json::from_str(json).ok()?;
    // Nothing was known of programs, so they are taken to be as they are now.
    let externals = experiment.externals.iter().filter_map(|text| text.parse::<External>().ok());
    let revisions: BTreeMap<_, _> =
        externals.map(|bot| (bot.name().into(), bot.revision())).collect();
    let call = |Call { key, entries }| {
        let bots = BotVersions { data: *key.get("bots")?, revisions: revisions.clone() };
        Some(OldCall { jobs: *key.get("jobs")?, bots, entries })
    };
    let calls = calls.into_iter().filter(|call| !call.entries.is_empty()).map(call);
    let shard = shard.map(|shard| shard.parse()).transpose().ok()?;
    Some(Record {
        is_finished: finished,
        settings: Key::FIRST_RELEASE.len(),
        calls_of_version_1: calls.collect::<Option<_>>()?,
        ..Record::new(serde_json::from_str(&experiment.to_json()?.to_string()).ok()?, shard)
    })
}

impl Command {
    /// The experiment that it stands for. It is in the one spelling that version 1 wrote.
    fn to_json(&self) -> Option<Value> {
        let mut words = shlex::split(&self.command)?.into_iter().skip(1).peekable();
        let kind = words.next_if(|word| !word.starts_with("--")).unwrap_or("match".to_owned());
        let (mut fields, mut setup) = (Map::new(), Map::new());
        if kind == "test" {
            fields.extend(["new", "old"].map(|bot| (bot.to_owned(), words.next().into())));
        }
        if kind == "tune" {
            fields.insert("strong_bot".to_owned(), Value::Null);
        }
        while let Some(word) = words.next() {
            let (flag, value) = match word.split_once('=') {
                Some((flag, value)) => (flag, value.to_owned()),
                None if word == "--no-skill" || word == "--beyond-box" => (&*word, String::new()),
                None => (&*word, words.next()?),
            };
            let name = flag.strip_prefix("--")?.replace('-', "_");
            let number = |text: &str| serde_json::from_str::<Value>(text).ok();
            let is_list = matches!(&*kind, "tournament" | "compare" | "match");
            let list = || if is_list { value.split(',').collect() } else { vec![&*value] };
            let (field, value) = match &*name {
                "rules" => {
                    ("rules", list().into_iter().map(|r| self.rules(r)).collect::<Option<_>>()?)
                }
                "bot" | "bots" if is_list => ("bots", list().into()),
                "players" if is_list || kind == "tune" => {
                    ("players", list().into_iter().map(number).collect::<Option<_>>()?)
                }
                "bot" | "gauntlet" | "skill_bot" => (&*name, value.into()),
                "no_skill" => ("skill_bot", Value::Null),
                "beyond_box" => ("beyond_box", true.into()),
                "by" => ("by_seat", true.into()),
                "set" => ("changes", json!([value])),
                "wish" => ("wishes", json!([value])),
                "fix" => ("fixed", json!([value])),
                "vary" => ("vary", json!([value])),
                _ => (&*name, number(&value)?),
            };
            let is_setup = matches!(field, "rules" | "changes" | "seed" | "max_pops");
            let map = if is_setup { &mut setup } else { &mut fields };
            match (map.get_mut(field), value) {
                (Some(Value::Array(earlier)), Value::Array(more)) => earlier.extend(more),
                (_, value) => _ = map.insert(field.to_owned(), value),
            }
        }
        setup.insert("externals".to_owned(), self.externals.clone().into());
        fields.insert("setup".to_owned(), setup.into());
        Some(json!({ kind: fields }))
    }

    fn rules(&self, source: &str) -> Option<Value> {
        let rules = RuleSet::from_toml(self.rules.get(source)?).ok()?.with_source(source);
        serde_json::to_value(rules).ok()
    }
}
