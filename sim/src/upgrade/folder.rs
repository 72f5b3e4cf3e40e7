//! Folders of format 1. They hold no results, and the first release's manifests no experiment.

use serde::Deserialize;
use serde_json::Value;
use trouble_engine::Preset;
use trouble_lab::{Experiment, Results, RuleSet};

use super::{command, tournament};
use crate::Error;
use crate::save::manifest::digest;

/// Gives the contents of a file of the folder.
type Read<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// The first release took one digest of a folder's files, which it had in this order.
const FIRST_FILES: &str = "best.toml second.toml third.toml candidates.csv figures.csv compare.csv \
    report.html summary.md win-rates.csv ratings.csv crosstable.csv seats.csv matchups.csv \
    metrics.csv lengths.csv captures.csv notable-games.csv";

/// Gives a manifest its experiment and the digest of each file, if it lacks them.
pub(crate) fn manifest(mut manifest: Value, read: Read) -> Result<Value, Error> {
    if manifest.is_object() && manifest["experiment"].is_null() {
        manifest["experiment"] = experiment_of(&manifest)
            .ok_or_else(|| Error::input("its command and its rules are not those of a run"))?;
        let files: Vec<_> = FIRST_FILES.split(' ').filter_map(|it| Some((it, read(it)?))).collect();
        let all: Vec<u8> = files.iter().flat_map(|file| &file.1).copied().collect();
        let unedited = if manifest["fingerprint"] == digest(&all) { &files[..] } else { &[] };
        manifest["digests"] = unedited.iter().map(|(name, bytes)| (*name, digest(bytes))).collect();
    }
    Ok(manifest)
}

fn experiment_of(manifest: &Value) -> Option<Value> {
    // It spelt out the styles of a comparison, which have since gained a strong one.
    let command =
        manifest["command"].as_str()?.replace(" --bot greedy,random,shield-hoarder ", " ");
    let mut played = manifest["rules"].as_array()?.iter();
    command::experiment(&command, |source| {
        let played = RuleSet::deserialize(played.next()?).ok()?;
        let given = source.parse::<Preset>().map_or(played, RuleSet::from);
        serde_json::to_value(given.with_source(source)).ok()
    })
}

/// The results of a folder with this upgraded `manifest`. Only a tournament's files had them all.
pub(crate) fn folder_results(manifest: &Value, read: Read) -> Result<Results, Error> {
    match Experiment::deserialize(&manifest["experiment"]).map_err(Error::input)? {
        Experiment::Tournament(mut asked) => {
            asked.explains = manifest["explained"] == true;
            asked.why_judge = asked.explains.then(|| trouble_bots::roles::STRONG.to_owned());
            tournament::read(asked, manifest, read).map(Results::from)
        }
        _ => Err(Error::input(
            "it is from an older sim, which kept too little to draw it again; its report.html is \
             complete",
        )),
    }
}
