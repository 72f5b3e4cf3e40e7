//! Runs experiments, which come as the JSON of the library's values. Most give their results as
//! the JSON of the fields of a `trouble_sim.Result`.

use std::collections::HashMap;

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use trouble_lab::experiment::Export;
use trouble_lab::game::Judge;
use trouble_lab::{Ending, Error, Experiment, RuleSet};
use trouble_reports::Hint;
use trouble_reports::command::NO_PROGRAM;
use trouble_reports::export::{RowFormat, write};
use trouble_sim::{Journal, Shard, Solve};

use crate::errors::{exception, refused};
use crate::game::{PyGame, read_changes, read_rules};
use crate::host::Host;
use crate::results::{render, render_results};
use crate::values::read_unfinished;

/// The JSON of an experiment with nothing left open: it has a seed, and holds its `rules` itself.
#[pyfunction]
pub(crate) fn complete(
    kind: &str,
    fields: &str,
    rules: Vec<Bound<PyAny>>,
    changes: Option<&Bound<PyAny>>,
) -> PyResult<String> {
    let mut fields: Map<String, Value> = serde_json::from_str(fields).map_err(refused)?;
    fields["setup"]["rules"] = json!(rules.iter().map(read_rules).collect::<PyResult<Vec<_>>>()?);
    fields["setup"]["changes"] = read_changes(changes)?.iter().map(ToString::to_string).collect();
    match kind {
        "export" => checked::<HashMap<String, Export>>(kind, fields),
        _ => checked::<Experiment>(kind, fields),
    }
}

/// Reads `fields` as a `T`. Where a field is a list, one value stands for a list of one.
fn checked<T: Serialize + DeserializeOwned>(
    kind: &str,
    mut fields: Map<String, Value>,
) -> PyResult<String> {
    let usual = json!(serde_json::from_value::<T>(json!({ kind: {} })).map_err(refused)?);
    for (name, value) in &mut fields {
        if usual[kind][name].is_array() && !value.is_array() {
            *value = json!([value]);
        }
    }
    let experiment: T =
        serde_path_to_error::deserialize(json!({ kind: fields })).map_err(|error| {
            let path = error.path().to_string();
            let argument = path.rsplit('.').next().unwrap_or_default();
            refused(format!("{argument}: {}", in_plain_words(error.inner())))
        })?;
    serde_json::to_string(&experiment).map_err(refused)
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let whole = "a whole number that is not negative, nor huge";
    let types = [("u64", whole), ("u32", whole), ("usize", whole), ("f64", "a number")];
    types.into_iter().fold(error.to_string(), |message, (name, words)| {
        message.replace(&format!("expected {name}"), &format!("expected {words}"))
    })
}

/// Runs an experiment, going on from the journals of its `shards` if there are any.
#[pyfunction]
pub(crate) fn run(host: Host, experiment: &str, shards: Vec<String>) -> PyResult<String> {
    let experiment: Experiment = serde_json::from_str(experiment).map_err(refused)?;
    let has_source =
        |it: &RuleSet| trouble_sim::RuleSet::load(&it.source()).is_ok_and(|found| *found == *it);
    let has_command = host.functions.is_empty() && experiment.setup().rules.iter().all(has_source);
    host.run(move |mut runner| {
        runner = runner.with_program(if has_command { "sim" } else { NO_PROGRAM });
        if !shards.is_empty() {
            let journals: Result<Vec<_>, _> =
                shards.iter().map(|it| Journal::from_json(it)).collect();
            runner = runner.with_journal(Journal::merge(journals?)?);
        }
        match experiment.run(&runner)? {
            Ending::Whole(results) => Ok(render_results(&results)),
            _ => Err(Error::failed("the run ended before its last game")),
        }
    })
}

/// Plays a `shard`, which is a number from 1 and their count, and gives its journal.
#[pyfunction]
pub(crate) fn play_shard(host: Host, experiment: &str, shard: (u32, u32)) -> PyResult<String> {
    let experiment: Experiment = serde_json::from_str(experiment).map_err(refused)?;
    let journal = Journal::new().for_shard(Shard::try_from(shard).map_err(exception)?);
    let kept = journal.clone();
    host.run(move |runner| experiment.run(&runner.with_journal(journal))).map(|_| kept.to_json())
}

/// The CSV of an export.
#[pyfunction]
pub(crate) fn export(host: Host, export: &str) -> PyResult<Vec<u8>> {
    let export: HashMap<String, Export> = serde_json::from_str(export).map_err(refused)?;
    host.run(move |runner| {
        let mut csv = Vec::new();
        write(&export["export"], RowFormat::Csv, &runner, &mut csv)?.map_err(Error::failed)?;
        Ok(csv)
    })
}

#[pyfunction]
pub(crate) fn hint(
    host: Host,
    game: &PyGame,
    position: &Bound<PyAny>,
    pop: &Bound<PyAny>,
    bot: Option<String>,
) -> PyResult<String> {
    let (position, pop, game) =
        (read_unfinished(game, position)?, game.read_pop(pop)?, game.game.clone());
    host.run(move |runner| {
        let bot = bot.map(|bot| runner.bot(&bot)).transpose()?;
        runner.threads()?.install(|| {
            let mut judge = Judge::for_hints(runner.registry(), bot.as_ref(), &game)?;
            Ok(render(&Hint(&judge.weigh(position, pop)?, &judge)).to_string())
        })
    })
}

#[pyfunction]
pub(crate) fn solve(host: Host, game: &PyGame, fields: SolveFields) -> PyResult<String> {
    let (tolerance, against, keeps_progress, out, overwrite) = fields;
    let solve = Solve { rules: game.rules.clone(), tolerance, against, keeps_progress };
    host.run(move |runner| Ok(render(&solve.run(&runner, out.as_deref(), overwrite)?).to_string()))
}

type SolveFields = (f64, Option<String>, bool, Option<std::path::PathBuf>, bool);
