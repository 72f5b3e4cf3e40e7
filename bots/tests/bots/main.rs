//! The bots, the search, the learner and the solver, through their public interface.

mod casual;
mod files;
mod house_rules;
mod learning;
mod people;
mod published;
mod search;
mod simple;
mod solving;
mod support;
mod survey;
