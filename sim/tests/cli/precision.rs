//! The main job's `--precision`.

use crate::support::{Row, Sandbox, number};

const JOB: &str = "--bots greedy,random,random --seed 7";

fn margin(row: &Row) -> f64 {
    (number(row, "ci_high") - number(row, "ci_low")) / 2.0
}

#[test]
fn plays_until_the_widest_interval_is_that_narrow_and_little_longer() {
    for (split, rows_of_a_match) in [("", 3), ("--by seat", 9)] {
        let rows = Sandbox::new().rows(&format!("{JOB} --precision 0.3% {split}"));
        for rows in rows.chunks(rows_of_a_match) {
            let widest = rows.iter().map(margin).fold(0.0, f64::max);
            assert!((0.0027..=0.003).contains(&widest), "{rows:?}");
        }
    }
}

#[test]
fn gives_what_that_many_games_would_on_any_threads() {
    let (sim, job) = (Sandbox::new(), format!("{JOB} --rules 2024"));
    let rows = sim.rows(&format!("{job} --precision 0.01 --threads 3"));
    assert_eq!(rows, sim.rows(&format!("{job} --precision 0.01 --threads 1")));
    assert_eq!(rows, sim.rows(&format!("{job} --games {}", rows[0]["games"])));
}

#[test]
fn games_is_a_cap_which_is_warned_about() {
    let line = format!("{JOB} --precision 0.001 --games 5001 --format csv");
    let (stdout, stderr) = Sandbox::new().ends_with(0, &line);
    assert!(stdout.contains(",5001,"), "{stdout}");
    assert!(stderr.contains("the cap of 5,001 games gave a precision of 0.01"), "{stderr}");
}

#[test]
fn rules_under_which_nobody_wins_end_too() {
    let rows = Sandbox::new().rows(&format!("{JOB} --precision 0.001 --max-pops 3"));
    assert!(rows.iter().all(|row| margin(row) <= 0.001), "{rows:?}");
}

#[test]
fn what_cannot_be_reached_or_divided_is_refused() {
    let sim = Sandbox::new();
    sim.refuses(&format!("{JOB} --precision 0"), "it takes 0.00001 to 0.25");
    sim.refuses(&format!("{JOB} --precision 1% --shard 1/2 --state a"), "cannot be used with");
}
