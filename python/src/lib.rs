//! `trouble_sim._native`: Python's types to the library's, and back. It has no rule or statistic
//! of its own. The package in `trouble_sim/` gives it its public face, and `_native.pyi` its types.

#![forbid(unsafe_code)]

mod arrays;
mod command;
mod decisions;
mod environment;
mod errors;
mod experiment;
mod function_bot;
mod game;
mod game_methods;
mod making;
mod results;
mod values;
mod waiting;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::main;
    #[pymodule_export]
    use crate::decisions::{PyBatch, PyDecision};
    #[pymodule_export]
    use crate::environment::Environment;
    #[pymodule_export]
    use crate::experiment::{complete, play_shard, run};
    #[pymodule_export]
    use crate::function_bot::choose;
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::results::{render, save, unguarded};
    #[pymodule_export]
    use crate::values::{PyOption, PyPosition};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
