//! The `sim` command.

use std::ffi::OsString;

use pyo3::prelude::*;
use trouble_sim::bots::Registry;

/// Runs the command line on `arguments`, and gives its exit status.
#[pyfunction]
pub(crate) fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    let arguments = std::iter::once("sim".into()).chain(arguments);
    py.detach(|| trouble_sim::main_with(Registry::standard(), arguments))
}
