//! Draws and saves results, which Python holds as the JSON of the library's value.

use std::path::PathBuf;

use anstream::adapter::strip_str;
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;
use serde_json::{Value, json};
use trouble_lab::Results;
use trouble_reports::command::{NO_PROGRAM, command_of};
use trouble_reports::{Report, Table, files};
use trouble_sim::save::{open_folder, save_folder};
use trouble_web::page_of;

use crate::errors::{exception, refused};

/// The fields that every `trouble_sim.Result` has.
pub(crate) fn render(report: &dyn Report) -> Value {
    let (table, document) = (report.table(), report.document());
    json!({
        "csv": table.to_csv(),
        "json": table.to_json(),
        "text": strip_str(&document.to_text()).to_string(),
        "markdown": document.to_markdown(),
        "html": document.to_html(),
        "warnings": report.warnings(),
        "_tables": Value::from_iter([named(("main", table))]),
    })
}

fn named((file, table): (&'static str, Table)) -> (&'static str, Value) {
    (file.trim_end_matches(".csv"), json!([table.columns(), table.to_json()]))
}

/// The fields of the `trouble_sim.Result` of an experiment, as JSON.
pub(crate) fn render_results(results: &Results) -> String {
    let (mut fields, experiment, stored) = (render(results), results.experiment(), json!(results));
    let as_text = |(name, bytes)| Some((name, String::from_utf8(bytes).ok()?));
    let program = stored[experiment.kind()]["program"].as_str().filter(|&it| it != NO_PROGRAM);
    fields["files"] = files::of(results, page_of).into_iter().filter_map(as_text).collect();
    fields["seed"] = experiment.setup().seed.into();
    let out = matches!(results, Results::Train(_)).then_some("learned.weights");
    fields["command"] =
        program.map(|it| command_of(&experiment, it).each("--out", out).to_string()).into();
    fields["notes"] = results.notes().into();
    fields["_tables"] = files::tables(results).into_iter().map(named).collect();
    fields["_stored"] = stored.to_string().into();
    if let Results::Replay(answer) = results {
        fields["html"] = page_of(std::slice::from_ref(&answer.findings)).into();
    }
    fields.to_string()
}

#[pyfunction]
pub(crate) fn load(py: Python, folder: PathBuf) -> PyResult<String> {
    py.detach(|| open_folder(&folder).map(|results| render_results(&results))).map_err(exception)
}

/// Saves the `stored` results as the command line does, and gives the folder and the notes to show.
#[pyfunction]
pub(crate) fn save(
    py: Python,
    stored: &str,
    folder: PathBuf,
    overwrite: bool,
) -> PyResult<(PathBuf, Vec<String>)> {
    let results: Results = serde_json::from_str(stored).map_err(refused)?;
    match py.detach(|| save_folder(&results, &folder, overwrite)) {
        Ok(saved) => Ok((saved.folder, saved.notes)),
        Err(error) if error.fields().contains(&"overwrite") => Err(PyFileExistsError::new_err(
            format!("{}, as in save(folder, overwrite=True)", error.message()),
        )),
        Err(error) => Err(PyOSError::new_err(error.message().to_owned())),
    }
}
