//! Tests of the real binary, a module for each command.

mod bots;
mod main_job;
mod moves;
mod rules;
mod support;
