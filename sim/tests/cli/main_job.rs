//! `sim --bots A,B`.

use std::process::Stdio;

use crate::support::{Sandbox, number, parse_csv};

const QUICK: &str = "--bots greedy,random --games 1001 --seed 7";

#[test]
fn shows_a_table_and_writes_a_new_csv_under_results() {
    let sim = Sandbox::new();
    let (stdout, stderr) = sim.ends_with(0, QUICK);
    assert!(stdout.contains("classic: 1,001 games, 2 players"), "{stdout}");
    assert_eq!(stdout.matches("greedy beats random.").count(), 2, "{stdout}");
    assert!(stderr.contains("win-rates-7.csv"), "{stderr}");
    assert!(sim.ends_with(0, QUICK).1.contains("win-rates-7-2.csv"));

    let csv = sim.read("results/win-rates-7.csv");
    let contract =
        "rules,players,entrant,bot,games,wins,win_rate,ci_low,ci_high,unfinished,mean_pops,seed";
    assert!(csv.starts_with(contract), "{csv}");
    let rows = parse_csv(&csv);
    let names: Vec<String> = rows.iter().map(|r| format!("{} {}", r["rules"], r["bot"])).collect();
    assert_eq!(names, ["classic greedy", "classic random", "2024 greedy", "2024 random"]);
    for pair in rows.chunks(2) {
        assert_eq!(number(&pair[0], "wins") + number(&pair[1], "wins"), 1001.0);
    }
    for row in &rows {
        assert!(["ci_low", "win_rate", "ci_high"].map(|column| number(row, column)).is_sorted());
    }
}

#[test]
fn csv_and_json_agree_and_write_no_file() {
    let sim = Sandbox::new();
    let json: serde_json::Value =
        serde_json::from_str(&sim.stdout(&format!("{QUICK} --format json"))).unwrap();
    let rows = sim.rows(QUICK);
    assert_eq!(json.as_array().unwrap().len(), rows.len());
    assert_eq!(json[3]["ci_low"], number(&rows[3], "ci_low"));
    assert!(!sim.path("results").exists());
}

#[test]
fn a_fresh_seed_is_recorded_and_repeats_the_run() {
    let (sim, line) = (Sandbox::new(), "--bots random,greedy --games 500");
    let first = sim.rows(line);
    assert!(first[0]["seed"].len() <= 9);
    assert_eq!(sim.rows(&format!("{line} --seed {}", first[0]["seed"])), first);
    assert_ne!(sim.rows(line)[0]["seed"], first[0]["seed"]);
}

#[test]
fn rows_by_seat_add_up_to_the_entrants_rows() {
    let sim = Sandbox::new();
    let line = "--bots greedy,random,greedy --rules classic --games 6000 --seed 1 --max-pops 180";
    let by_seat = sim.rows(&format!("{line} --by seat"));
    assert_eq!(by_seat.len(), 9);
    for (whole, seats) in sim.rows(line).iter().zip(by_seat.chunks(3)) {
        for column in ["games", "wins", "unfinished"] {
            let sum: f64 = seats.iter().map(|row| number(row, column)).sum();
            assert_eq!(sum, number(whole, column), "{column}");
        }
        assert!(seats.iter().all(|row| row["games"] == "2000"));
    }
}

#[test]
fn seats_are_said_to_matter_only_once_the_games_show_it() {
    let line = "--bots random,random,random --rules classic --by seat --seed 1 --games";
    let [few, many] =
        ["300", "100k"].map(|games| Sandbox::new().stdout(&format!("{line} {games}")));
    assert!(few.contains("No detectable difference between the seats."), "{few}");
    assert!(many.contains("Seats matter: random (#1) wins 3"), "{many}");
    assert!(many.contains("from seat 1, and 3") && many.contains("from seat 3."), "{many}");
}

#[test]
fn a_handicap_stays_with_its_seat_unless_the_seats_are_to_rotate() {
    let sim = Sandbox::new();
    let line = "--bots random,greedy --rules classic --set opening=h,h,0,f4/h,h,h,h --seed 1";
    for (flag, rate, words) in [
        ("", 0.684, ["random in seat 1 beats greedy in seat 2.", "each bot kept its own seat."]),
        ("--rotate-seats", 0.409, ["greedy beats random.", "the bots took every seat in turn."]),
    ] {
        let (rows, text) =
            (sim.rows(&format!("{line} {flag}")), sim.stdout(&format!("{line} {flag}")));
        assert!((number(&rows[0], "win_rate") - rate).abs() < 0.005, "{rows:?}");
        assert!(words.iter().all(|words| text.contains(words)), "{text}");
    }
    assert_eq!(sim.rows(line), sim.rows(&format!("{line} --fixed-seats")));
    sim.refuses(&format!("{line} --fixed-seats --rotate-seats"), "either fixed or rotated");
}

#[test]
fn only_the_rule_sets_with_a_handicap_keep_their_seats() {
    let sim = Sandbox::new();
    std::fs::write(sim.path("uneven.toml"), "opening = 'h,h,0,f4/h,h,h,h'").unwrap();
    let text = sim.stdout(&format!("{QUICK} --rules classic,uneven.toml"));
    let (even, uneven) = text.split_once("uneven:").unwrap();
    assert!(!even.contains("seat") && uneven.contains("in fixed seats"), "{text}");
}

#[test]
fn games_at_the_cap_are_counted_and_warned_about() {
    let (stdout, stderr) =
        Sandbox::new().ends_with(0, &format!("{QUICK} --max-pops 5 --format csv"));
    assert!(stderr.contains("1,001 of 1,001 games were unfinished"), "{stderr}");
    let row = &parse_csv(&stdout)[0];
    assert_eq!([&row["wins"], &row["unfinished"], &row["mean_pops"]], ["0", "1001", ""]);
}

#[test]
fn a_single_game_has_wide_intervals() {
    for row in Sandbox::new().rows("--bots random,greedy,shield-hoarder,expectimax --games 1") {
        assert!(number(&row, "ci_high") - number(&row, "ci_low") > 0.7, "{row:?}");
    }
}

#[test]
fn changed_settings_are_named_in_the_results() {
    let rows = Sandbox::new().rows(&format!("{QUICK} --set finish=any --set entry_rolls=[6,1]"));
    assert_eq!(rows[0]["rules"], "classic finish=any entry_rolls=[1,6]");
    assert_eq!(rows[2]["rules"], "2024 entry_rolls=[1,6]");
}

#[test]
fn slips_get_a_suggestion() {
    let sim = Sandbox::new();
    sim.refuses("--bots gredy,random", "did you mean `greedy`?");
    sim.refuses("--bots random,expectimax:dept=2", "did you mean `depth`?");
    sim.refuses("--bots random,random --rules clasic", "did you mean `classic`?");
    sim.refuses("--bots random,random --set finsh=any", "did you mean `finish`?");
    sim.refuses("--bots random,random --backend scaler", "did you mean `scalar`?");
    sim.refuses("--bots greedy, random", "join the bots with commas");
    sim.refuses("--bots greedy,random --players 4", "a bot for each player");
    sim.refuses("--bots greedy,random --set pegs 2", "KEY=VALUE with no spaces");
    sim.refuses("--bots greedy,random --set pegs=2,finish=any", "one setting at a time");
    sim.refuses("check mine --external mine=python3 mybot.py", "quote the whole value");
    sim.refuses("check mybot.py", "--external");
    sim.refuses("tournament --bots greedy,random --out league.csv", "these results are a folder");
}

#[test]
fn what_cannot_be_done_is_refused_with_the_limit() {
    let sim = Sandbox::new();
    sim.refuses("--bots random", "2 to 4 bots");
    sim.refuses("--bots random,random,random,random,random", "2 to 4 bots");
    sim.refuses("--bots random,expectimax:depth=9", "it takes 0 to 6");
    sim.refuses("--bots random,random --games 0", "it takes 1 to 1,000,000,000,000");
    sim.refuses("--bots random,random --threads 0", "it takes 1 to 1,024");
    sim.refuses("--bots random,random --set track=12", "offset 3");
    sim.refuses("--bots random,random --rules classic,Classic", "two rule sets are called");
    assert!(!sim.path("results").exists());
}

#[test]
fn an_unwritable_out_is_refused_before_the_work() {
    let sim = Sandbox::new();
    std::fs::write(sim.path("file"), "").unwrap();
    for out in ["missing/out.csv", "file/out.csv"] {
        sim.refuses(&format!("--bots random,random --games 1e12 --out {out}"), out);
    }
}

#[test]
fn a_file_that_is_called_json_holds_json() {
    let sim = Sandbox::new();
    for line in [QUICK, "compare --games 10 --no-skill"] {
        let printed = sim.stdout(&format!("{line} --format json --out out.json"));
        assert_eq!(sim.read("out.json"), printed);
    }
}

#[test]
fn a_dash_prints_the_file_or_is_refused_and_is_never_made() {
    let (sim, other) = (Sandbox::new(), Sandbox::new());
    let files = [
        (QUICK, "csv"),
        ("compare --games 10 --no-skill --seed 1", "csv"),
        ("rules 2024", "toml"),
        ("starter", "py"),
    ];
    for (line, ending) in files {
        other.stdout(&format!("{line} --out file.{ending}"));
        assert_eq!(sim.stdout(&format!("{line} --out -")), other.read(&format!("file.{ending}")));
    }
    let json = format!("{QUICK} --format json");
    assert_eq!(sim.stdout(&format!("{json} --out -")), sim.stdout(&json));

    sim.refuses("tournament --bots greedy,random --out -", "these results are a folder");
    sim.refuses("train --out -", "this file is binary");
    sim.refuses(&format!("{QUICK} --format csv --state -"), "--state needs a file");
    assert_eq!(sim.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_is_no_failure_and_loses_nothing() {
    let sim = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sim.command(&format!("{QUICK} --out out.csv"));
    assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(parse_csv(&sim.read("out.csv")).len(), 4);
}

#[test]
fn no_color_turns_styles_off() {
    let sim = Sandbox::new();
    let has_styles = |no_color| {
        let mut command = sim.command(QUICK);
        let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(has_styles(""));
    assert!(!has_styles("1"));
}

#[test]
fn the_ending_of_the_name_chooses_a_page_or_markdown() {
    let sim = Sandbox::new();
    for (file, start) in [("r.html", "<!DOCTYPE html>"), ("r.md", "#")] {
        sim.stdout(&format!("--bots greedy,random --games 1000 --seed 1 --out {file}"));
        assert!(
            sim.read(file).starts_with(start) && sim.read(file).contains("greedy beats random.")
        );
    }
}
