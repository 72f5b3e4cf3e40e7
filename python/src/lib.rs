//! `trouble_sim._native`: Python's types to the library's, and back. It has no rule or statistic
//! of its own. The package in `trouble_sim/` gives it its public face, and `_native.pyi` its types.

#![forbid(unsafe_code)]

mod arrays;
mod decisions;
mod environment;
mod errors;
mod experiment;
mod function_bot;
mod game;
mod host;
mod results;
mod values;
mod waiting;
mod watch;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use trouble_sim::bots::Registry;

    #[pymodule_export]
    use crate::{
        decisions::{PyBatch, PyDecision},
        environment::Environment,
        experiment::{complete, export, hint, play_shard, run, solve},
        function_bot::choose,
        game::{PyGame, spelled},
        results::{load, save},
        values::{PyOption, PyPosition},
    };

    /// Runs the `sim` command on `arguments`, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        let arguments = std::iter::once("sim".into()).chain(arguments);
        py.detach(|| trouble_sim::main_with(Registry::standard(), arguments))
    }

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
