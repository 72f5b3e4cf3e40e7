//! `trouble_sim._native`: Python's types to the library's, and back. It has no rule or statistic
//! of its own. The package in `trouble_sim/` gives it its public face, and `_native.pyi` its types.

#![forbid(unsafe_code)]

mod actions;
mod command;
mod environment;
mod episodes;
mod errors;
mod experiment;
mod function_bot;
mod game;
mod glance;
mod observation;
mod questions;
mod reader;
mod roster;
mod values;
mod waiting;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::main;
    #[pymodule_export]
    use crate::environment::Environment;
    #[pymodule_export]
    use crate::experiment::{complete, play_shard, run};
    #[pymodule_export]
    use crate::function_bot::choose;
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::questions::{PyBatch, PyDecision};
    #[pymodule_export]
    use crate::values::{PyOption, PyPosition};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
