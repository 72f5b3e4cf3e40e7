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
    prints_the_rows_of("ee077d9");
}

#[test]
fn every_row_that_the_second_release_printed_is_still_printed() {
    prints_the_rows_of("201d5b6");
}

fn prints_the_rows_of(release: &str) {
    let sim = with_files_of(release);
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
fn an_old_comparison_keeps_the_skill_of_the_heuristic() {
    for (release, seed) in [("ee077d9", 11), ("201d5b6", 21)] {
        let (sim, bot) = (with_files_of(release), "expectimax:eval=heuristic");
        let run =
            format!("compare classic ours.toml --players 3 --bot greedy --games 900 --seed {seed}");
        let skill = |line: &str| sim.rows(line).into_iter().find(|row| row["metric"] == "skill");
        let stored = skill("merge rules-1.state rules-2.state").unwrap();
        assert_eq!(Some(stored), skill(&format!("{run} --skill-bot {bot}")));
    }
}

#[test]
fn a_tuning_that_cannot_be_finished_from_its_games_goes_on_and_is_backed_up() {
    let sim = with_files_of("ee077d9");
    let line = "tune --players 2 --minutes 9 --max-changes 1 --games 1000 --no-skill --seed 11";
    let file = sim.read("tune.state");

    sim.refuses("merge tune.state", "run its command again");
    let (_, stderr) = sim.ends_with(0, &format!("{line} --no-strong --state tune.state --out A"));
    assert!(stderr.contains("is from an older sim"), "{stderr}");
    assert_eq!(sim.read("tune.state.backup"), file);
    assert_eq!(sim.rows("merge tune.state --out B"), sim.rows(&format!("{line} --no-strong")));
}

#[test]
fn an_old_shard_joins_a_new_one_only_if_their_bots_read_the_same_weights() {
    let game = "--rules classic --set track=12 --set pegs=2";
    let run =
        format!("--bots expectimax:depth=0:eval=small.weights,greedy {game} --games 200 --seed 3");
    for (release, old) in [
        ("ee077d9", include_str!("../samples/weights-shard-v1.json")),
        ("201d5b6", include_str!("../samples/weights-shard-v2.json")),
    ] {
        let sim = with_files_of(release);
        fs::write(sim.path("old"), old).unwrap();
        sim.stdout(&format!("{run} --shard 2/2 --state same"));
        assert_eq!(sim.rows("merge old same"), sim.rows(&run));

        sim.stdout(&format!("train {game} --pops 1 --seed 1 --out small.weights"));
        sim.stdout(&format!("{run} --shard 2/2 --state other"));
        sim.refuses("merge old other", "shard 1/2 in old was played by another version of a bot");
        sim.stdout(&format!("{run} --shard 1/2 --state old"));
        assert_eq!(sim.rows("merge old other"), sim.rows(&run));
    }
}
