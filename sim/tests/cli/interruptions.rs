//! Runs that are really stopped and killed, and go on from their state files.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use trouble_sim::Journal;

use crate::running::{End, OF_CTRL_C, Running, STATE, saved, saved_games};
use crate::support::{Sandbox, number, parse_csv};

const MAIN_JOB: &str = "--bots greedy,random --rules classic,2024 --games 1000001";

/// Kills `line`, interrupts it and terminates it, all with no seed given, and then lets it finish.
/// Gives what it printed when it was interrupted.
fn survives(line: &str) -> String {
    let (sim, line) = (Sandbox::new(), format!("{line} --out out"));
    assert_eq!(
        Running::slowly(&sim, &line).until_it_saves(&sim, 0).end_by("KILL").0,
        End::Signal(9)
    );

    let running = Running::slowly(&sim, &format!("{line} --format csv"));
    let (status, partial, stderr) = running.until_it_saves(&sim, saved_games(&sim)).end_by("INT");
    assert_eq!(status, OF_CTRL_C, "{stderr}");
    assert!(stderr.contains("To go on, run the same command"), "{stderr}");

    let (status, stdout, _) = Running::slowly(&sim, &line).until_it_says("Resuming").end_by("TERM");
    assert_eq!(status, End::Exit(130));
    assert!(stdout.starts_with("Partial results"), "{stdout}");
    assert!(!sim.path("out").exists());

    let resumed = sim.stdout(&format!("{line} --state {STATE}"));
    let (whole, seed) = (
        Sandbox::new(),
        Journal::read(&sim.path(STATE), &trouble_sim::bots::Registry::standard())
            .unwrap()
            .experiment()
            .unwrap()
            .setup()
            .seed,
    );
    assert_eq!(resumed, whole.stdout(&format!("{line} --seed {seed}")));
    assert_eq!(sim.contents("out"), whole.contents("out"));
    assert_eq!(sim.path("").read_dir().unwrap().count(), 2, "only the state and the results");
    assert!(parse_csv(&partial).iter().all(|row| row["partial"] == "true"), "{partial}");
    partial
}

#[test]
fn the_main_job_survives() {
    let rows = parse_csv(&survives(&format!("{MAIN_JOB} --by seat")));
    assert!((1.0..500_000.0).contains(&number(&rows[0], "games")), "{rows:?}");
}

#[test]
fn a_run_to_a_precision_survives() {
    assert!(survives("--bots greedy,random --rules classic --precision 0.06%").contains("greedy"));
}

#[test]
fn a_tournament_survives() {
    let partial =
        survives("tournament --bots greedy,random,shield-hoarder --players 2,3 --games 60k");
    assert!(partial.contains("classic,2,greedy,"), "{partial}");
}

#[test]
fn a_comparison_survives() {
    let partial = survives("compare classic 2024 --players 3 --skill-bot greedy --games 100k");
    assert!(partial.contains("classic,3,greedy,mean_pops,"), "{partial}");
}

#[test]
fn a_tuning_survives() {
    let line = "tune --players 2 --minutes 9 --max-changes 1 --no-skill --no-strong --games 150k";
    assert!(survives(line).starts_with("rules,players,bot,changes,status,"));
}

#[test]
fn a_kill_at_any_moment_of_starting_or_stopping_does_no_harm() {
    let (sim, line) = (Sandbox::new(), format!("{MAIN_JOB} --seed 7 --format csv"));
    for wait in 0..24 {
        let mut running = Running::slowly(&sim, &line);
        sleep(Duration::from_micros(700 * wait));
        if wait % 2 == 1 {
            running.signal("TERM");
        }
        running.end_by("KILL");
    }
    assert_eq!(sim.stdout(&format!("{line} --state {STATE}")), sim.stdout(&line));
}

#[test]
fn ctrl_c_does_not_wait_for_a_bot_that_thinks_for_hours() {
    let sim = Sandbox::new();
    let line = "--bots expectimax:depth=4,greedy,random,shield-hoarder --rules 2024";
    let running = Running::slowly(&sim, line).until(|| saved(&sim).is_some());
    sleep(Duration::from_millis(100));
    assert_eq!(running.end_by("INT").0, OF_CTRL_C);
}

#[test]
fn a_state_file_in_use_is_refused_before_and_after_a_save() {
    let (sim, again) = (Sandbox::new(), format!("{MAIN_JOB} --state {STATE}"));
    let running = Running::slowly(&sim, MAIN_JOB).until(|| saved(&sim).is_some());
    sim.refuses(&again, "run.state is in use");
    let running = running.until_it_saves(&sim, 0);
    sim.refuses(&again, "run.state is in use");
    assert_eq!(running.end_by("TERM").0, End::Exit(130));
}

#[test]
fn a_full_disk_ends_the_run_and_spares_the_last_save() {
    let (sim, line) =
        (Sandbox::new(), "--bots random,random --games 1e12 --threads 1 --format csv");
    let running = Running::start(sim.command(&format!("{line} --state {STATE}")));
    running.until_it_saves(&sim, 0).end_by("KILL");
    let before = sim.read(STATE);

    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -f 1; exec \"$0\" {line} --state {STATE}")]);
    let output = limited.arg(env!("CARGO_BIN_EXE_sim")).current_dir(sim.path("")).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    assert!(stderr.contains("cannot save progress in run.state"), "{stderr}");
    assert_eq!(sim.read(STATE), before);
    assert_eq!(sim.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn an_unfinished_shard_is_refused_until_it_has_gone_on() {
    let (sim, line) = (Sandbox::new(), format!("{MAIN_JOB} --seed 7"));
    let shard = format!("{line} --shard 1/2");
    Running::slowly(&sim, &shard).until_it_saves(&sim, 0).end_by("KILL");
    sim.stdout(&format!("{line} --shard 2/2 --state other"));
    sim.refuses("merge other run.state", "shard 1/2 in run.state is unfinished");
    sim.stdout(&format!("{shard} --state {STATE}"));
    assert_eq!(sim.rows("merge other run.state"), sim.rows(&line));
}

#[test]
fn a_solve_goes_on_after_ctrl_c_and_a_kill_to_the_same_table() {
    let (sim, line) = (Sandbox::new(), "solve --set pegs=3 --set track=12 --tolerance 1e-7");
    let start =
        || Running::start(sim.command(&format!("{line} --threads 1 --backend scalar --out t")));
    let files =
        || sim.path("").read_dir().unwrap().map(|it| it.unwrap().path()).collect::<Vec<_>>();
    let is_kept = || files().iter().any(|it| it.extension().is_some_and(|it| it == "progress"));
    assert_eq!(start().until(is_kept).end_by("KILL").0, End::Signal(9));
    let (status, _, stderr) = start().until_it_says("Going on from").end_by("INT");
    assert_eq!(status, OF_CTRL_C, "{stderr}");
    assert!(stderr.contains("The same command goes on"), "{stderr}");

    assert_eq!(sim.stdout(&format!("{line} --out t")), sim.stdout(&format!("{line} --out whole")));
    assert!(std::fs::read(sim.path("t")).unwrap() == std::fs::read(sim.path("whole")).unwrap());
    assert!(!is_kept());
}
