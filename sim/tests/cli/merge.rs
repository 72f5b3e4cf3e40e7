//! `--shard` and `sim merge`.

use std::fs;

use itertools::Itertools;

use crate::external::puppet;
use crate::support::{Sandbox, number};

const JOB: &str = "--bots greedy,random,random --games 1001 --seed 7";

/// Plays each shard into a file called by `prefix` and its number.
fn play_shards(sim: &Sandbox, line: &str, count: u32, prefix: &str) {
    for i in 1..=count {
        sim.stdout(&format!("{line} --shard {i}/{count} --state {prefix}{i} --threads {i}"));
    }
}

/// Checks that shards merged in two orders print and write the bytes of the whole run.
fn merges_into_the_whole(line: &str, count: u32) {
    let sim = Sandbox::new();
    let whole = sim.stdout(&format!("{line} --out whole"));
    play_shards(&sim, line, count, "s");
    assert!(!sim.path("results").exists());
    let files = (1..=count).map(|i| format!("s{i}"));
    for (out, files) in [("up", files.clone().join(" ")), ("down", files.rev().join(" "))] {
        assert_eq!(sim.stdout(&format!("merge {files} --out {out}")), whole);
        assert_eq!(sim.contents(out), sim.contents("whole"));
    }
}

#[test]
fn the_main_job_merges_into_the_whole() {
    merges_into_the_whole(JOB, 1);
    merges_into_the_whole(&format!("{JOB} --by seat --set pegs=3 --max-pops 150"), 3);
}

#[test]
fn a_tournament_merges_into_the_whole() {
    let line = "tournament --bots greedy,random,shield-hoarder --players 2,4 --games 1001 --seed 7 \
                --why-judge expert";
    merges_into_the_whole(line, 3);
}

#[test]
fn a_comparison_merges_into_the_whole() {
    let line = "compare classic 2024 --vary pegs=2,3 --players 2,3 --skill-bot greedy --games 1001";
    merges_into_the_whole(&format!("{line} --bot greedy,random --seed 7"), 3);
}

#[test]
fn runs_that_play_in_rounds_merge_into_the_whole() {
    let line = "compare --set pegs=1 --vary tries=2 --players 2 --bot greedy --skill-bot greedy";
    merges_into_the_whole(&format!("{line} --seed 7"), 2);
    merges_into_the_whole("tournament --bots greedy,random --rules classic --games 4k --seed 7", 3);
}

#[test]
fn there_may_be_more_shards_than_blocks() {
    let commands = [
        "--bots greedy,random",
        "tournament --bots greedy,random,shield-hoarder",
        "compare --skill-bot greedy",
    ];
    for command in commands {
        merges_into_the_whole(&format!("{command} --games 3 --seed 7"), 8);
    }
}

#[test]
fn a_shard_shows_its_own_games_as_partial_and_writes_no_results() {
    let sim = Sandbox::new();
    let games = |i| {
        let rows = sim.rows(&format!("{JOB} --shard {i}/3 --state s{i} --out out.csv"));
        assert_eq!(rows[0]["partial"], "true");
        number(&rows[0], "games")
    };
    assert_eq!([1, 2, 3].map(games), [333.0, 333.0, 335.0]);
    assert!(!sim.path("out.csv").exists());
}

#[test]
fn merging_needs_no_rule_file_and_starts_no_program() {
    let (sim, bot) = puppet("random");
    let line = format!(
        "tournament --bots mine,greedy --rules ours.toml,2024 --set tries=2 --games 51 --seed 7 {bot}"
    );
    fs::write(sim.path("ours.toml"), "pegs = 3").unwrap();
    sim.stdout(&format!("{line} --out whole"));
    play_shards(&sim, &format!("{line} --external-timeout 20"), 2, "s");
    ["ours.toml", "puppet.py"]
        .into_iter()
        .for_each(|file| fs::remove_file(sim.path(file)).unwrap());
    sim.stdout("merge s1 s2 --out merged");
    assert_eq!(sim.contents("merged"), sim.contents("whole"));
}

#[test]
fn missing_repeated_and_foreign_shards_are_refused_by_name() {
    let sim = Sandbox::new();
    play_shards(&sim, JOB, 3, "s");
    play_shards(&sim, &JOB.replace("--seed 7", "--seed 8"), 3, "seed");
    play_shards(&sim, JOB, 2, "half");
    sim.stdout(&format!("{JOB} --state whole --format csv"));
    fs::copy(sim.path("s2"), sim.path("copy")).unwrap();
    fs::write(sim.path("torn"), &sim.read("s3")[..200]).unwrap();

    sim.refuses("merge s1 s3", "shard 2/3 is missing");
    sim.refuses("merge s2", "shards 1/3, 3/3 are missing");
    sim.refuses("merge s1 s2 s3 copy", "shard 2/3 is repeated, in s2 and in copy");
    sim.refuses("merge seed1 s2 s3", "seed1 belongs to another experiment than s2");
    sim.refuses("merge s1 half2 s3", "half2 has: shard 2/2");
    sim.refuses("merge s1 s2 whole", "whole has: shard 1/1");
    sim.refuses("merge s1 s2 torn", "torn is torn or damaged");
    sim.refuses("merge s1 s2 s4", "s4 cannot be read");
    sim.refuses("merge s1 s2 s3 --out s3", "this command reads it");
    assert!(!sim.path("results").exists());
}

#[test]
fn a_shard_needs_a_seed_a_state_file_and_a_number_from_1() {
    let sim = Sandbox::new();
    sim.refuses("--bots random,random --shard 1/2 --state s", "--seed");
    sim.refuses(&format!("{JOB} --shard 1/2"), "--state");
    sim.refuses(&format!("{JOB} --state s --shard 0/2"), "numbered from 1/2 to 2/2");
    sim.refuses(&format!("{JOB} --state s --shard 3/2"), "numbered from 1/2 to 2/2");
    sim.refuses(&format!("{JOB} --state s --shard 1/99999"), "1 to 10000 shards");
    sim.refuses(&format!("{JOB} --state s --shard 2"), "I/N");
    assert!(!sim.path("s").exists());
}
