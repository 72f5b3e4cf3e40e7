//! Draws and saves results, which Python holds as the JSON of the library's value.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anstream::adapter::strip_str;
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;
use trouble_lab::Results;
use trouble_reports::command::command_of;
use trouble_reports::{Cell, Report, files};
use trouble_sim::save::save_folder;

use crate::errors::refused;

/// The fields of a `trouble_sim.Result`.
#[derive(IntoPyObject)]
pub(crate) struct Rendered {
    csv: String,
    json: String,
    text: String,
    markdown: String,
    html: String,
    files: BTreeMap<&'static str, String>,
    seed: u64,
    command: String,
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// Every form of the `stored` results.
#[pyfunction]
pub(crate) fn render(py: Python, stored: &str) -> PyResult<Rendered> {
    let results: Results = serde_json::from_str(stored).map_err(refused)?;
    py.detach(|| {
        let (table, document) = (results.table(), results.document());
        let (experiment, files) = (results.experiment(), files::of(&results, trouble_web::page_of));
        let as_text = |(name, bytes)| Some((name, String::from_utf8(bytes).ok()?));
        Ok(Rendered {
            csv: table.to_csv(),
            json: table.to_json(),
            text: strip_str(&document.to_text()).to_string(),
            markdown: document.to_markdown(),
            html: document.to_html(),
            files: files.into_iter().filter_map(as_text).collect(),
            seed: experiment.setup().seed,
            command: command_of(&experiment, "sim").to_string(),
            notes: results.notes().to_vec(),
            warnings: results.warnings(),
        })
    })
}

/// A field of CSV, without any apostrophe that was added to keep a spreadsheet from running it.
#[pyfunction]
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| Cell::text(text).to_csv() == field).unwrap_or(field)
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
