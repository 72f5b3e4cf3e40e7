//! Tests of the real binary, a module for each command.

mod bots;
mod cards;
mod check;
mod compare;
mod docs;
mod explain;
mod export;
mod external;
mod external_commands;
mod hint;
mod house_rules;
#[cfg(unix)]
mod interruptions;
mod luck;
mod main_job;
mod manual;
mod merge;
mod moves;
mod open_rules;
mod play;
mod precision;
mod releases;
mod replay;
mod report;
mod rules;
#[cfg(unix)]
mod running;
mod saving;
#[cfg(unix)]
mod signals;
mod solve;
mod state;
mod support;
mod teams;
mod test;
mod tournament;
mod train;
mod tune;
mod typing;
