//! Draws and saves results, which Python holds as the JSON of the library's value.

use std::path::PathBuf;

use anstream::adapter::strip_str;
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;
use serde_json::{Value, json};
use trouble_lab::Results;
use trouble_reports::command::command_of;
use trouble_reports::{Report, files};
use trouble_sim::save::save_folder;

use crate::errors::refused;

/// The fields of the `trouble_sim.Result` of the `stored` results, as JSON.
#[pyfunction]
pub(crate) fn render(py: Python, stored: &str) -> PyResult<String> {
    let results: Results = serde_json::from_str(stored).map_err(refused)?;
    py.detach(|| {
        let (table, document) = (results.table(), results.document());
        let (experiment, files) = (results.experiment(), files::of(&results, trouble_web::page_of));
        let as_text = |(name, bytes)| Some((name, String::from_utf8(bytes).ok()?));
        let fields = json!({
            "csv": table.to_csv(),
            "json": table.to_json(),
            "text": strip_str(&document.to_text()).to_string(),
            "markdown": document.to_markdown(),
            "html": document.to_html(),
            "files": Value::from_iter(files.into_iter().filter_map(as_text)),
            "seed": experiment.setup().seed,
            "command": command_of(&experiment, "sim").to_string(),
            "notes": results.notes(),
            "warnings": results.warnings(),
        });
        Ok(fields.to_string())
    })
}

/// The columns and the JSON of a table of the `stored` results: the main one, if it has no `name`.
#[pyfunction]
pub(crate) fn table(stored: &str, name: Option<&str>) -> PyResult<(Vec<&'static str>, String)> {
    let tables = files::tables(&serde_json::from_str(stored).map_err(refused)?);
    let names: Vec<_> = tables.iter().map(|(file, _)| file.trim_end_matches(".csv")).collect();
    let name = name.unwrap_or(names[0]);
    let unknown =
        || refused(format!("there is no table `{name}`; use one of {}", names.join(", ")));
    let (_, table) = &tables[names.iter().position(|&it| it == name).ok_or_else(unknown)?];
    Ok((table.columns().to_vec(), table.to_json()))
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
