//! `sim check` and `sim starter`: the way from nothing to a bot that beats `greedy`.

use std::fs;

use crate::external::puppet;
use crate::support::{Sandbox, number};

const MINE: &str = "--external 'mine=python3 -S mybot.py'";
const OPEN_RULES: &str = "--rules classic --set pegs=2 --set teams=true --set slides=2+3 \
    --set knock_back=3 --set power_die=swap,double,pop_again --set seat1.entry_rolls=1,6";
const DECISION: &str = "--position h,h,3,8/h,h,h,0 --pop 6";

#[test]
fn the_starter_conforms_and_beats_greedy_once_two_weights_are_set() {
    let sandbox = Sandbox::new();
    sandbox.stdout("starter --out mybot.py");
    assert_eq!(sandbox.read("mybot.py"), sandbox.stdout("starter"));
    let checked = sandbox.rows(&format!("check mine {MINE} --games 2 --players 2,4"));
    assert_eq!(checked.len(), 4);
    assert!(checked.iter().all(|row| number(row, "decisions") > 10.0));

    let line = format!("--bots mine,greedy --rules classic {MINE} --seed 1 --games");
    assert!(sandbox.stdout(&format!("{line} 1000")).contains("greedy beats mine"));
    let edited = sandbox.read("mybot.py").replace("RIVALS = 0.0", "RIVALS = 1.0");
    fs::write(sandbox.path("mybot.py"), edited.replace("DANGER = 0.0", "DANGER = 1.0")).unwrap();
    assert!(sandbox.stdout(&format!("{line} 2000")).contains("mine beats greedy"));
}

#[test]
fn the_starter_keeps_the_file_in_its_way() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("mybot.py"), "my work").unwrap();
    sandbox.stdout("starter --out mybot.py");
    assert_eq!(sandbox.read("mybot.py.backup"), "my work");
}

#[test]
fn the_first_version_of_the_protocol_is_still_what_is_sent() {
    let decision = "--rules 2024 --position 'h,2,25,f4/h,h,h,23 turn=1' --pop 6:arrows";
    let input = Sandbox::new().stdout(&format!("check {decision} --print-input"));
    let sample = include_str!("../samples/protocol-v1.jsonl");
    let ((hello, choose), (old_hello, old_choose)) =
        (input.split_once('\n').unwrap(), sample.split_once('\n').unwrap());
    assert!(
        hello.starts_with(old_hello.trim_end_matches('}')),
        "only settings may be added: {hello}"
    );
    assert_eq!(choose, old_choose);
}

#[test]
fn a_program_is_told_of_warps() {
    let decision = "--rules warp --position h,h,4,9/h,h,h,6 --pop 2";
    let input = Sandbox::new().stdout(&format!("check {decision} --print-input"));
    assert!(input.contains(r#""warp_spaces":[6]"#), "{input}");
    assert!(input.contains(r#""from":4,"to":20,"warp":6,"captures":true"#), "{input}");
}

#[test]
fn a_program_is_told_of_slides_swaps_knock_backs_teams_and_scopes() {
    let decision = format!("{OPEN_RULES} --position h,0/h,h/h,h/h,12 --pop 2:swap");
    let input = Sandbox::new().stdout(&format!("check {decision} --print-input"));
    for part in [
        r#""seat1.entry_rolls":[1,6]},"parameters":{},"teams":[[1,3],[2,4]]"#,
        r#""forward","from":0,"to":5,"slide":2,"captures":true,"knocked_to":2,"#,
        r#""forward","from":0,"to":5,"swaps_with":4,"captures":false,"#,
    ] {
        assert!(input.contains(part), "{part} is not in {input}");
    }
}

#[test]
fn the_starters_of_every_release_play_rules_that_came_later() {
    let sandbox = Sandbox::new();
    let older = [
        include_str!("../releases/ee077d9/mybot.py"),
        include_str!("../releases/201d5b6/mybot.py"),
    ];
    for starter in older.into_iter().chain([&*sandbox.stdout("starter")]) {
        fs::write(sandbox.path("mybot.py"), starter).unwrap();
        let checked = sandbox.rows(&format!("check mine:danger=1 {MINE} --games 2 {OPEN_RULES}"));
        assert!(checked.len() == 1 && number(&checked[0], "decisions") > 10.0, "{checked:?}");
    }
}

#[test]
fn partners_share_the_chances_that_a_program_gives_them() {
    let (sandbox, bot) = puppet("forecaster");
    let line = format!("hint --bot mine {bot} --set teams=true --set pegs=1 --pop 1 --position");
    let chance = |position| number(&sandbox.rows(&format!("{line} {position}"))[0], "win_chance");
    // The puppet's shares are 5, 4, 5 and 4 of 18.
    assert!((chance("0/h/0/h") - 10.0 / 18.0).abs() < 1e-4);
    assert_eq!(chance("'f1/h/27/h turn=3'"), 1.0);
}

#[test]
fn the_short_bot_of_the_docs_conforms_and_takes_a_capture() {
    let docs = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/own-bots.md"));
    let docs = docs.unwrap();
    let code = docs.split("```").find_map(|block| block.strip_prefix("python\nimport")).unwrap();
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("mybot.py"), format!("import{code}")).unwrap();
    assert!(sandbox.stdout(&format!("check mine {MINE} --players 3 --games 2")).contains("passes"));
    let chosen = sandbox.rows(&format!("check mine {MINE} {DECISION}"));
    assert_eq!(chosen[0]["option"], "8 to 14 capturing player 2");
}

#[test]
fn randomness_of_its_own_and_impossible_forecasts_are_caught() {
    for (act, status, words) in [
        ("unseeded", 1, "must take all its randomness from the decision's luck"),
        ("overconfident", 1, "not a chance from 0 to 1 for each player"),
        ("forecaster", 0, "`mine` passes"),
    ] {
        let (sandbox, bot) = puppet(act);
        let line = format!("check mine {bot} --rules classic --players 3 --games 2");
        let (stdout, stderr) = sandbox.ends_with(status, &line);
        assert!(stdout.contains(words) || stderr.contains(words), "{act}: {stdout}{stderr}");
    }
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("check mine", "unknown bot `mine`");
    sandbox.refuses("check greedy --players 5", "2, 3 or 4 players");
    sandbox.refuses("check greedy --position h,h,h,h/h,h,h,h --pop 6", "leaves no choice");
    sandbox.refuses(&format!("check greedy {DECISION} --rules classic,2024"), "one rule set");
}
