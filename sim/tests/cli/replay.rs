//! `sim replay`, and game records. Under house rules the judge of each replay learns for seconds, so
//! most of these keep to the two editions.

use serde_json::{Value, json};

use crate::support::{Sandbox, number};

const SAMPLE: &str = include_str!("../samples/game-v1.json");

/// Saves the sample as `edited.json`, after a change.
fn edit(sandbox: &Sandbox, change: impl FnOnce(&mut Value)) {
    let mut record = serde_json::from_str(SAMPLE).unwrap();
    change(&mut record);
    std::fs::write(sandbox.path("edited.json"), format!("{record:#}")).unwrap();
}

#[test]
fn the_games_of_a_run_add_up_to_its_results() {
    let sandbox = Sandbox::new();
    let flags = "--rules classic --bots greedy,random,shield-hoarder --seed 9";
    let games: Vec<_> =
        (1..=8).map(|n| sandbox.rows(&format!("replay {flags} --game {n}"))).collect();
    for row in sandbox.rows(&format!("{flags} --games 8")) {
        let wins = games.iter().filter(|pops| pops.last().unwrap()["bot"] == row["bot"]);
        assert_eq!(wins.count() as f64, number(&row, "wins"), "{row:?}");
        assert_eq!(games.concat().len() as f64 / 8.0, number(&row, "mean_pops"));
    }
}

#[test]
fn under_a_handicap_the_games_are_those_of_the_main_job() {
    let sandbox = Sandbox::new();
    for (seating, firsts, said) in [("", 4, "keep their seats"), ("--rotate-seats", 2, "rotate")] {
        let flags = format!(
            "--rules classic --set opening=h,h,0,f4/h,h,h,h --bots random,greedy --seed 3 {seating}"
        );
        let games: Vec<_> =
            (1..=4).map(|n| sandbox.rows(&format!("replay {flags} --game {n}"))).collect();
        assert_eq!(games.iter().filter(|pops| pops[0]["bot"] == "random").count(), firsts);
        for row in sandbox.rows(&format!("{flags} --games 4")) {
            let wins = games.iter().filter(|pops| pops.last().unwrap()["bot"] == row["bot"]);
            assert_eq!(wins.count() as f64, number(&row, "wins"), "{row:?}");
            assert_eq!(games.concat().len() as f64 / 4.0, number(&row, "mean_pops"));
        }
        assert!(sandbox.stdout(&format!("replay {flags}")).contains(said));
    }
}

#[test]
fn a_record_shows_the_game_that_was_saved() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.stdout("replay --rules 2024 --bots random,greedy --seed 2 --game 4 --out g.json");
    assert!(text.starts_with("2024, game 4 of seed 2\n"), "{text}");
    assert!(text.contains("has won") && text.contains("Costliest moves"), "{text}");
    assert_eq!(sandbox.stdout("replay g.json --out again.json"), text);
    assert_eq!(sandbox.read("again.json"), sandbox.read("g.json"));
}

#[test]
fn a_capped_game_is_the_beginning_of_the_whole_one() {
    let sandbox = Sandbox::new();
    let line = "replay --bots random,random --seed 2";
    assert_eq!(sandbox.rows(&format!("{line} --max-pops 30")), sandbox.rows(line)[..30]);
    assert!(sandbox.stdout(&format!("{line} --max-pops 30")).contains("Nobody had won"));
}

#[test]
fn a_forced_option_costs_nothing_and_random_choices_cost_something() {
    let rows = Sandbox::new().rows("replay --bots random,random --seed 2");
    let (best, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["option"] == row["best"]);
    assert!(best.iter().all(|row| number(row, "cost") == 0.0));
    assert!(others.iter().map(|row| number(row, "cost")).sum::<f64>() > 0.01);
    assert_eq!(number(rows.last().unwrap(), "win_chance"), 1.0);
}

#[test]
fn a_record_of_version_1_opens() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("game.json"), SAMPLE).unwrap();
    assert_eq!(sandbox.rows("replay game.json").last().unwrap()["result"], "f3,f4/13,f4 winner=1");
}

#[test]
fn a_record_opens_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("replay --bots greedy,random --seed 1 --out game.json");
    let windows = format!("\u{feff}{}", sandbox.read("game.json").replace('\n', "\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), utf_16] {
        std::fs::write::<_, Vec<u8>>(sandbox.path("game.json"), bytes).unwrap();
        assert_eq!(sandbox.rows("replay game.json"), rows);
    }
}

#[test]
fn a_changed_record_is_refused_at_the_pop_where_it_goes_wrong() {
    type Change = fn(&mut Value);
    let sandbox = Sandbox::new();
    let cases: [(Change, &str); 11] = [
        (|r| r["pops"][4][1] = json!("3 to 30"), "pop 5: `3 to 30` is not legal"),
        (|r| r["pops"][2][0] = json!("2"), "pop 3: its check does not match"),
        (|r| r["pops"][6][0] = json!("7"), "pop 7: `7` is no number"),
        (|r| r["pops"][2] = json!([]), "pop 3: write the pop and the option"),
        (|r| _ = r["pops"].as_array_mut().unwrap().pop(), "pop 22: `length` says"),
        (|r| r["pops"].as_array_mut().unwrap().push(json!(["2", "stay"])), "has already won"),
        (|r| r["settings"]["must_capture"] = json!(true), "pop 1: its check does not match"),
        (|r| r["settings"]["pegs"] = json!(9), "settings: `pegs` cannot be 9"),
        (|r| r["players"][0] = json!("\u{1b}[2J"), "`players` takes text on one line"),
        (|r| *r = json!({"format": "trouble-game", "version": 3}), "use a newer sim"),
        (|r| *r = json!({"version": 1}), "not a whole game record"),
    ];
    for (change, reason) in cases {
        edit(&sandbox, change);
        sandbox.refuses("replay edited.json", reason);
    }
}

#[test]
fn a_game_typed_by_hand_needs_no_checks() {
    let sandbox = Sandbox::new();
    edit(&sandbox, |record| {
        *record = json!({
            "format": "trouble-game", "version": 1, "rules": "2024", "settings": {},
            "players": [null, null],
            // Step 10 is Double Trouble, so the last pop is the first player's too.
            "pops": [["6", "Enter"], [5, "0-5"], [3, "pass"], [5, "5 to 10"], [2, "10-12"]],
        });
    });
    assert_eq!(sandbox.rows("replay edited.json")[4]["result"], "h,h,h,12/h,h,h,h turn=2");
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new();
    for (flags, reason) in [
        ("", "--bots"),
        ("missing.json", "cannot read missing.json"),
        ("game.json --seed 1", "cannot be used with"),
        ("--bots greedy --seed 1", "--bots: a game takes 2 to 4 bots"),
        ("--bots greedy,random --game 2", "--seed"),
        ("--bots greedy,random --seed 1 --game 0", "it takes 1 to"),
        ("--bots greedy,random --out game.pdf", "use .html for a page"),
    ] {
        sandbox.refuses(&format!("replay {flags}"), reason);
    }
}

#[test]
fn a_jammed_game_is_shown_up_to_a_limit() {
    let sandbox = Sandbox::new();
    let line = "replay --set one_frees_opponents=true --bots random,random --seed 1 --game 3";
    assert!(sandbox.stdout(&format!("{line} --max-pops 3000")).contains("after 3,000 pops"));
    sandbox.refuses(
        &format!("{line} --max-pops 1M"),
        "--max-pops: this game is longer than the 100000 pops",
    );
}
