//! `sim export`.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Row, Sandbox, number, parse_csv};

const RUN: &str = "--bots greedy,random,expectimax --rules 2024 --seed 5";

#[test]
fn the_chosen_rows_are_the_pops_of_the_replay_of_that_game() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows(&format!("export {RUN} --games 9 --forced"));
    let fields =
        |row: &Row| ["number", "seat", "bot", "pop", "option", "result"].map(|it| row[it].clone());
    for game in [1, 8] {
        let chosen =
            rows.iter().filter(|row| row["game"] == game.to_string() && row["chosen"] == "1");
        let replay = sandbox.rows(&format!("replay {RUN} --game {game}"));
        assert!(chosen.clone().map(fields).eq(replay.iter().map(fields)));
        let winner = &replay[replay.len() - 1]["seat"];
        assert!(chosen.into_iter().all(|row| (row["won"] == "1") == (row["seat"] == *winner)));
    }
    let decisions =
        rows.chunk_by(|a, b| a["number"] == b["number"]).filter(|options| options.len() > 1);
    assert_eq!(
        sandbox.rows(&format!("export {RUN} --games 9")),
        decisions.collect::<Vec<_>>().concat()
    );
}

#[test]
fn any_threads_give_the_same_bytes_and_about_the_size_that_was_stated() {
    let sandbox = Sandbox::new();
    let (_, notes) =
        sandbox.ends_with(0, &format!("export {RUN} --games 601 --threads 1 --out a.csv"));
    sandbox.stdout(&format!("export {RUN} --games 601 --threads 3 --backend scalar --out b.csv"));
    assert!(sandbox.read("a.csv") == sandbox.read("b.csv"));
    let stated: f64 = notes.split(' ').nth(3).unwrap().replace(',', "").parse().unwrap();
    let rows = sandbox.read("a.csv").lines().count() as f64;
    assert!((stated / rows - 1.0).abs() < 0.1, "{notes}");
}

#[test]
fn json_lines_have_the_same_rows_and_a_judge_agrees_with_itself() {
    let sandbox = Sandbox::new();
    let line =
        "export --bots expectimax:depth=0,random --games 4 --seed 1 --judge expectimax:depth=0";
    let rows = parse_csv(&sandbox.stdout(line));
    sandbox.stdout(&format!("{line} --out a.jsonl"));
    let lines = sandbox.read("a.jsonl");
    assert_eq!(lines.lines().count(), rows.len());
    for (line, row) in lines.lines().zip(&rows) {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            object["result"] == row["result"] && object["win_chance"] == number(row, "win_chance")
        );
    }
    for options in
        rows.chunk_by(|a, b| a["number"] == b["number"]).filter(|it| it[0]["bot"] != "random")
    {
        let chosen = number(options.iter().find(|row| row["chosen"] == "1").unwrap(), "win_chance");
        assert!(options.iter().all(|row| number(row, "win_chance") <= chosen));
    }
}

#[test]
fn a_handicap_stays_with_its_seat_as_in_the_main_job() {
    let sandbox = Sandbox::new();
    let run = "--bots random,greedy --rules classic --set opening=h,h,0,f4/h,h,h,h --games 60";
    for (flag, words) in [("", "keep their seats"), ("--rotate-seats", "every seat in turn")] {
        let line = format!("{run} --seed 1 {flag}");
        let (csv, notes) = sandbox.ends_with(0, &format!("export {line} --forced"));
        assert!(notes.contains(words), "{notes}");
        let mut rows = parse_csv(&csv);
        rows.retain(|row| row["bot"] == "random");
        assert_eq!(rows.iter().all(|row| row["seat"] == "1"), flag.is_empty());
        rows.dedup_by_key(|row| row["game"].clone());
        let wins: f64 = rows.iter().map(|row| number(row, "won")).sum();
        assert_eq!(wins, number(&sandbox.rows(&line)[0], "wins"));
    }
}

#[test]
fn a_name_that_a_spreadsheet_would_run_is_guarded_in_csv_alone() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path(" =1+1.toml"), "pegs = 2").unwrap();
    let run = "--bots greedy,random --games 2 --rules './ =1+1.toml'";
    for command in ["export --forced", ""] {
        assert_eq!(sandbox.rows(&format!("{command} {run}"))[0]["rules"], "' =1+1");
        assert!(sandbox.stdout(&format!("{command} {run} --format json")).contains("\" =1+1\""));
    }
}

#[test]
fn quotes_and_commas_in_a_name_stay_in_its_field() {
    let (sandbox, name) = (Sandbox::new(), r#"a, "b" \ c"#);
    std::fs::write(sandbox.path("ours.toml"), format!("name = '{name}'")).unwrap();
    let line = "export --bots greedy,random --games 1 --forced --rules ours.toml";
    assert_eq!(sandbox.rows(line)[0]["rules"], name);
    let lines = sandbox.stdout(&format!("{line} --format json"));
    let first: serde_json::Value = lines.lines().next().unwrap().parse().unwrap();
    assert_eq!(first["rules"], name);
}

#[test]
fn a_reader_may_leave_early() {
    let sandbox = Sandbox::new();
    let mut export = sandbox.command("export --bots random,random --games 1e9");
    let mut export = export.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    export.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(export.wait().unwrap().success());
}

#[test]
fn what_cannot_be_written_is_refused_before_it_is_begun() {
    let sandbox = Sandbox::new();
    sandbox.refuses("export --bots random,random --games 1e12 --out a.csv", "the disk has only");
    sandbox.refuses("export --bots random,random --out a.html", "end the name in .csv or .jsonl");
    sandbox.refuses("export --bots random,random --judge greedy --out a.csv", "gives no chances");
    assert!(sandbox.contents("").is_empty());
}
