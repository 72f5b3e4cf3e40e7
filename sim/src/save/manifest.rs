//! What a folder says of the run that filled it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use trouble_lab::{Error, Experiment, Results, RuleSet};
use trouble_reports::command::command_of;

use crate::upgrade;

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const RESULTS: &str = "results.json";

/// The version of the layout of a folder.
const FORMAT: u64 = 2;

/// Far above the largest file of the largest run.
const LARGEST_FILE: u64 = 1 << 28;

/// The parts of a manifest that are read again.
#[derive(Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    pub(super) command: String,
    pub(super) experiment: Experiment,
    /// A digest of each file by its name, which shows whether it has been edited.
    #[serde(default)]
    pub(super) digests: BTreeMap<String, String>,
    #[serde(skip)]
    json: Value,
}

impl Manifest {
    /// The text of the manifest for results with these files. `stored` is the results' JSON.
    pub(super) fn text(
        results: &Results,
        stored: &Value,
        files: &[(&str, Vec<u8>)],
    ) -> Result<String, Error> {
        let experiment = results.experiment();
        let (answer, seed) = (&stored[experiment.kind()], experiment.setup().seed);
        let entry =
            |set: RuleSet| json!({ "name": set.name(), "settings": json!(set)["settings"] });
        let rules = experiment.setup().changed_rules()?.into_iter().map(entry);
        let digests = files.iter().map(|(name, bytes)| (*name, digest(bytes)));
        let manifest = json!({
            "format": FORMAT,
            "kind": experiment.kind(),
            "version": answer["version"],
            "command": command_of(&experiment, answer["program"].as_str().unwrap_or("sim")).to_string(),
            "seed": seed,
            // Some readers of JSON round a number over 2^53.
            "seed_text": seed.to_string(),
            "rules": Value::from_iter(rules),
            "digests": Value::from_iter(digests),
            "notes": results.notes(),
            "experiment": experiment,
        });
        Ok(format!("{manifest:#}\n"))
    }

    /// The manifest in `folder`, of any format up to today's.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let manifest = read_json(folder, MANIFEST).and_then(|json| {
            let json = match json["format"].as_u64() {
                Some(1) => upgrade::manifest(json, &|name| read(folder, name))?,
                Some(format) if format > FORMAT => {
                    return Err(Error::input(format!(
                        "it is in format {format}, and this sim reads up to format {FORMAT}; \
                         use a newer sim"
                    )));
                }
                _ => json,
            };
            let known = Self::deserialize(&json).map_err(Error::input)?;
            Ok(Self { json, ..known })
        });
        manifest.map_err(|error| error.context(folder.join(MANIFEST).display()))
    }

    /// The results that are stored beside it.
    pub(super) fn results(&self, folder: &Path) -> Result<Results, Error> {
        if self.format == 1 {
            let results = upgrade::folder_results(&self.json, &|name| read(folder, name));
            return results.map_err(|error| error.context(folder.display()));
        }
        let results = read_json(folder, RESULTS).and_then(|json| {
            // An editor may have laid it out anew, but a figure that was changed must not be drawn.
            if !self.records(RESULTS, format!("{json}\n").as_bytes()) {
                return Err(Error::input("it is not as the run left it"));
            }
            Results::deserialize(&json).map_err(|e| Error::input(format!("{e}; use a newer sim")))
        });
        results.map_err(|error| error.context(folder.join(RESULTS).display()))
    }

    /// Whether the run's file of this name had these bytes.
    pub(super) fn records(&self, name: &str, bytes: &[u8]) -> bool {
        self.digests.get(name) == Some(&digest(bytes))
    }

    /// Whether a file in `folder` is as the run left it.
    pub(crate) fn is_unedited(&self, folder: &Path, name: &str) -> bool {
        read(folder, name).is_some_and(|bytes| self.records(name, &bytes))
    }
}

/// The files from which the `results` in `folder` were read.
#[cfg(feature = "cli")]
pub(crate) fn files_read(folder: &Path, results: &Results) -> Vec<std::path::PathBuf> {
    let mut names = vec![MANIFEST, RESULTS];
    if !folder.join(RESULTS).exists() {
        let all = trouble_reports::files::names(&results.experiment());
        names.extend(all.iter().filter(|name| name.ends_with(".csv")));
    }
    names.into_iter().map(|name| folder.join(name)).collect()
}

/// FNV-1a.
pub(crate) fn digest(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The bytes of an ordinary file. A pipe could keep a reader waiting for ever.
fn read(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let path = folder.join(name);
    fs::metadata(&path).ok().filter(|found| found.is_file() && found.len() <= LARGEST_FILE)?;
    fs::read(path).ok()
}

fn read_json(folder: &Path, name: &str) -> Result<Value, Error> {
    let refusal = || format!("it is missing, unreadable or over {} MiB", LARGEST_FILE >> 20);
    let bytes = read(folder, name).ok_or_else(|| Error::input(refusal()))?;
    serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(Error::input)
}
