//! Tests of the real binary, a module for each command.

mod bots;
mod check;
mod external;
mod main_job;
mod manual;
mod moves;
mod rules;
mod support;
