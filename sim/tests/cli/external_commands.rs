//! A program is a bot in every command that takes one.

use crate::external::puppet;

const ADVICE: &str = "To try it again:\n  sim check mine";

#[test]
fn every_command_asks_the_program_and_reports_its_fault() {
    let (sandbox, bot) = puppet("short");
    sandbox.stdout("solve --set pegs=2 --out two.table");
    for command in [
        "tournament --bots mine,greedy,random --players 2 --games 10 --out t",
        "test mine greedy",
        "compare classic 2024 --players 2 --bot mine --no-skill --games 10 --out c",
        "compare classic 2024 --players 2 --bot random --skill-bot mine --games 10 --out s",
        "tune --players 2 --minutes 8 --bot mine --no-skill --no-strong --games 100 --out u",
        "replay --bots mine,greedy",
        "regret --table two.table --bots mine --games 10",
    ] {
        let (_, stderr) = sandbox.ends_with(1, &format!("{command} --seed 1 {bot}"));
        assert!(
            stderr.contains("list of choices") && stderr.contains(ADVICE),
            "{command}: {stderr}"
        );
    }
    let (_, stderr) =
        sandbox.ends_with(1, "play --no-open --port 0 --bots mine --external mine=false");
    assert!(stderr.contains("the bot `mine` failed to start"), "{stderr}");
}

#[test]
fn a_hint_gives_the_programs_chances_or_reports_its_fault() {
    let hint = "hint --position h,h,h,3/h,h,h,h --pop 6 --bot mine";
    let (sandbox, bot) = puppet("forecaster");
    let best = &sandbox.rows(&format!("{hint} {bot}"))[0];
    assert_eq!((&*best["result"], &*best["win_chance"]), ("h,h,0,3/h,h,h,h", "0.75"));

    let (sandbox, bot) = puppet("overconfident");
    let (_, stderr) = sandbox.ends_with(1, &format!("{hint} {bot}"));
    assert!(stderr.contains("not a chance from 0 to 1") && stderr.contains(ADVICE), "{stderr}");
}

#[test]
fn the_command_in_a_manifest_brings_the_program_along() {
    let (sandbox, bot) = puppet("random");
    for (folder, command) in [
        ("t", "tournament --bots mine,greedy --rules classic --players 2"),
        ("c", "compare classic 2024 --players 2 --bot mine --no-skill"),
    ] {
        let first = sandbox.rows(&format!("{command} --games 20 --out {folder} {bot}"));
        let manifest: serde_json::Value =
            serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap();
        let again = manifest["command"].as_str().unwrap().strip_prefix("sim ").unwrap();
        assert_eq!(sandbox.rows(again), first, "{again}");
    }
}
