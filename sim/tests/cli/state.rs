//! `--state`: which files a run goes on from, and which it leaves alone.

use std::fs;

use crate::external::puppet;
use crate::support::Sandbox;

const JOB: &str = "--bots greedy,random --rules classic --games 1000 --format csv";
const SAMPLE: &str = include_str!("../samples/state-v1.json");

/// Checks that `line` is refused, and that the file `s` is as it was.
fn refuses_and_spares(sim: &Sandbox, line: &str, reason: &str) {
    let before = sim.read("s");
    sim.refuses(&format!("{line} --state s"), reason);
    assert_eq!(sim.read("s"), before);
}

#[test]
fn a_finished_run_gives_its_results_again_with_no_seed_given() {
    for line in [JOB, "test greedy random --format json"] {
        let (sim, line) = (Sandbox::new(), format!("{line} --state s"));
        let first = sim.stdout(&line);
        let (again, stderr) = sim.ends_with(0, &line);
        assert_eq!(again, first);
        assert!(stderr.starts_with("Resuming from s, which has "), "{stderr}");
    }
}

#[test]
fn other_spellings_and_other_machine_flags_are_the_same_experiment() {
    let sim = Sandbox::new();
    let first = sim.stdout(&format!("{JOB} --seed 7 --state s"));
    let line = "--state s --games 1k --rules classic --bots Greedy,random --max-pops 20000 \
                --threads 3 --backend scalar --format json --out out.csv";
    sim.stdout(line);
    assert_eq!(sim.read("out.csv"), first);
}

#[test]
fn another_experiment_is_refused_with_the_difference() {
    let sim = Sandbox::new();
    sim.stdout(&format!("{JOB} --seed 7 --state s"));
    for change in ["--seed 8", "--by seat", "--set pegs=3", "--max-pops 99", "--precision 0.1"] {
        refuses_and_spares(&sim, &format!("{JOB} {change}"), "s belongs to another experiment");
        refuses_and_spares(&sim, &format!("{JOB} {change}"), change);
    }
    refuses_and_spares(&sim, &JOB.replace("1000", "2000"), "--games 2000");
    refuses_and_spares(&sim, &format!("{JOB} --seed 7 --shard 1/2"), "no shard");
    refuses_and_spares(&sim, "test greedy random", "It has:       sim --bots greedy,random");
}

#[test]
fn a_rule_file_counts_by_its_contents() {
    let (sim, line) = (Sandbox::new(), JOB.replace("classic", "ours.toml"));
    fs::write(sim.path("ours.toml"), "pegs = 3").unwrap();
    let first = sim.stdout(&format!("{line} --state s"));
    fs::write(sim.path("ours.toml"), "pegs = 2").unwrap();
    refuses_and_spares(&sim, &line, "pegs = 3 in ours.toml");
    fs::write(sim.path("ours.toml"), "# The same rules.\r\npegs=3\r\n").unwrap();
    assert_eq!(sim.stdout(&format!("{line} --state s")), first);
}

#[test]
fn a_program_that_fails_keeps_the_finished_games_for_when_it_is_mended() {
    let (sim, bot) = puppet("crash");
    let job = "--bots mine,greedy --rules classic --games 300 --seed 5 --threads 1 --format csv";
    let (_, stderr) = sim.ends_with(1, &format!("{job} {bot} --state s"));
    assert!(stderr.contains("games so far. To go on"), "{stderr}");
    refuses_and_spares(
        &sim,
        &format!("{job} {}", bot.replace("crash", "other")),
        "puppet.py crash",
    );

    fs::write(sim.path("puppet.py"), sim.read("puppet.py").replace("act in faults", "False"))
        .unwrap();
    let (resumed, stderr) =
        sim.ends_with(0, &format!("{job} {bot} --state s --external-timeout 20"));
    assert!(stderr.starts_with("Resuming"), "{stderr}");
    assert!(stderr.contains("Playing the games of mine again"), "{stderr}");
    assert_eq!(resumed, sim.stdout(&format!("{job} {bot}")));
}

#[test]
fn a_finished_run_plays_the_games_of_a_changed_program_again_and_keeps_the_others() {
    let sim = Sandbox::new();
    let starter = sim.stdout("starter");
    fs::write(sim.path("mybot.py"), &starter).unwrap();
    fs::write(sim.path("model.txt"), "1").unwrap();
    let line = "tournament --bots mine,greedy,random --rules classic --games 200 --no-explain \
                --seed 5 --external 'mine=python3 mybot.py --model=model.txt' --format csv";
    let run = |out: &str| sim.ends_with(0, &format!("{line} --state s --out {out}"));
    let (first, _) = run("first");
    assert!(!run("again").1.contains("Playing the games of") && !sim.path("s.backup").exists());

    let finished = sim.read("s");
    fs::write(sim.path("model.txt"), "2").unwrap();
    let (same, stderr) = run("same");
    assert!(stderr.contains("Playing the games of mine again"), "{stderr}");
    assert_eq!((same, sim.read("s.backup")), (first.clone(), finished));

    fs::write(sim.path("mybot.py"), starter.replace("max(", "min(")).unwrap();
    let (changed, _) = run("changed");
    assert_ne!(changed, first);
    assert_eq!(changed, sim.stdout(&format!("{line} --out fresh")));
}

#[test]
fn a_finished_file_gives_its_stored_results_whatever_became_of_its_games() {
    let sim = Sandbox::new();
    fs::write(sim.path("s"), include_str!("../samples/state-v3.json")).unwrap();
    let played = sim.rows("--bots greedy,random --rules warp --games 200 --seed 7");
    assert_eq!(sim.rows("merge s"), played);

    let mut file: serde_json::Value = serde_json::from_str(&sim.read("s")).unwrap();
    file["record"]["progress"]["calls"] = serde_json::json!({});
    file["checksum"] = crc32fast::hash(file["record"].to_string().as_bytes()).into();
    fs::write(sim.path("s"), file.to_string()).unwrap();
    assert_eq!(sim.rows("merge s"), played);
}

#[test]
fn a_torn_edited_or_foreign_file_is_refused() {
    let sim = Sandbox::new();
    sim.stdout(&format!("{JOB} --state s"));
    let whole = sim.read("s");
    let cases = [
        (whole[..5].to_owned(), "s is torn or damaged"),
        (whole[..whole.len() / 2].to_owned(), "s is torn or damaged"),
        (whole[..whole.len() - 2].to_owned(), "s is torn or damaged"),
        (whole.replacen("\"blocks\":500", "\"blocks\":501", 1), "s is torn or damaged"),
        (whole.replacen("\"version\":3", "\"version\":4", 1), "use a newer sim"),
        ("rules,players\n".to_owned(), "s is not a state file"),
    ];
    for (contents, reason) in cases {
        fs::write(sim.path("s"), contents).unwrap();
        refuses_and_spares(&sim, JOB, reason);
    }
}

#[test]
fn a_place_that_cannot_take_the_file_is_refused_before_the_work() {
    let (sim, line) = (Sandbox::new(), "--bots random,random --games 1e12 --state");
    sim.refuses(&format!("{line} missing/s"), "its folder is missing");
    sim.refuses(&format!("{line} ."), "not an ordinary file");
}

#[test]
fn a_half_finished_file_of_version_1_goes_on_to_the_right_results() {
    let sim = Sandbox::new();
    fs::write(sim.path("s"), SAMPLE.replacen("\"sim\":\"0.1.0\"", "\"sim\":\"0.0.9\"", 1)).unwrap();
    let line = "--bots greedy,random --rules classic --games 300000 --format csv";
    let (resumed, stderr) = sim.ends_with(0, &format!("{line} --state s"));
    assert!(stderr.starts_with("Resuming"), "{stderr}");
    assert_eq!(resumed, sim.stdout(&format!("{line} --seed 7")));
}

/// A merge plays nothing, so the games come from the samples.
#[test]
fn files_of_version_2_give_the_results_of_their_runs() {
    let sim = Sandbox::new();
    for (sample, line) in [
        (include_str!("../samples/state-v2.json"), "--rules warp --by seat"),
        (
            include_str!("../samples/state-v2-tournament.json"),
            "tournament --rules classic --players 2",
        ),
    ] {
        fs::write(sim.path("s"), sample).unwrap();
        let played = sim.rows(&format!("{line} --bots greedy,random --games 200 --seed 7"));
        assert_eq!(sim.rows("merge s"), played);
    }
}
