//! Tests of the real binary, a module for each command.

mod main_job;
mod support;
