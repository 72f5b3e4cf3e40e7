//! Which signals stop a run.

use std::process::Command;

use crate::running::{End, Running, STATE, saved, saved_games};
use crate::support::Sandbox;

const LONG: &str = "--bots greedy,random --games 1e11 --threads 1";

#[test]
fn a_hang_up_stops_a_run_as_sigterm_does() {
    let sim = Sandbox::new();
    let run = Running::start(sim.command(&format!("{LONG} --state {STATE}")));
    let (end, _, stderr) = run.until(|| saved(&sim).is_some()).end_by("HUP");
    assert_eq!(end, End::Exit(130));
    assert!(stderr.contains("To go on"), "{stderr}");
}

#[test]
fn signals_that_were_ignored_at_the_start_stay_ignored() {
    let (sim, mut shell) = (Sandbox::new(), Command::new("sh"));
    let script = format!("trap '' INT HUP; exec \"$0\" {LONG} --state {STATE}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_sim")]).current_dir(sim.path(""));
    let mut run = Running::start(shell).until(|| saved(&sim).is_some());
    run.signal("INT");
    run.signal("HUP");
    // A run that was stopped saves once more, and this one saves twice.
    for _ in 0..2 {
        let games = saved_games(&sim);
        run = run.until(|| saved_games(&sim) > games);
    }
    assert_eq!(run.end_by("TERM").0, End::Exit(130));
}
