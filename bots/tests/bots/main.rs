//! The bots, the search, the learner and the solver, through their public interface.

mod files;
mod learning;
mod search;
mod simple;
mod solving;
mod support;
