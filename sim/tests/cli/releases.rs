//! What users stored with each release, and what its seeded commands printed.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::support::{Sandbox, parse_csv};

#[derive(Deserialize)]
struct Case {
    words: Vec<String>,
    printed: String,
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
        copy(&from.join(&name), &to.join(&name));
    }
}

/// A sandbox with the files of a release in it.
fn with_files_of(release: &str) -> Sandbox {
    let sim = Sandbox::new();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases").join(release),
        &sim.path(""),
    );
    sim
}

#[test]
fn every_row_that_the_first_release_printed_is_still_printed() {
    let sim = with_files_of("ee077d9");
    for Case { words, printed } in
        serde_json::from_str::<Vec<Case>>(&sim.read("cases.json")).unwrap()
    {
        let line = shlex::try_join(words.iter().map(String::as_str)).unwrap();
        let now = parse_csv(&sim.stdout(&line));
        assert!(!now.is_empty(), "sim {line}");
        for row in parse_csv(&printed) {
            let is_kept =
                now.iter().any(|new| row.iter().all(|(key, old)| new.get(key) == Some(old)));
            assert!(is_kept, "sim {line}\nno longer prints {row:?}");
        }
    }
}

/// A merge may not play, so this shows that the games are read, and not just played again.
#[test]
fn finished_state_files_give_their_results_alone_and_stay_as_they_are() {
    let sim = with_files_of("ee077d9");
    fs::remove_file(sim.path("ours.toml")).unwrap();
    for (file, column, expected) in
        [("finished.state", "games", "3001"), ("test.state", "new", "greedy")]
    {
        let before = sim.read(file);
        assert_eq!(sim.rows(&format!("merge {file}"))[0][column], expected);
        assert_eq!(sim.read(file), before);
    }
}

#[test]
fn shards_of_two_releases_merge() {
    let sim = with_files_of("ee077d9");
    let run = "tournament --bots random,greedy --players 2 --rules ours.toml --games 601 --seed 11";
    sim.stdout(&format!("{run} --shard 2/2 --state new.state"));
    assert_eq!(sim.rows("merge league-1.state new.state --out L"), sim.rows(run));
}

#[test]
fn a_finished_tuning_keeps_to_the_settings_that_it_knew() {
    let rows = with_files_of("ee077d9").rows("merge tune.state");
    assert_eq!(rows[0]["status"], "card");
    assert!(rows.iter().all(|row| !row["rules"].contains("last_six_lost")));
}
