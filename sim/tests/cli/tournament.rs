//! `sim tournament`.

use std::fs;

use itertools::Itertools;

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const SMALL: &str = "tournament --bots random,greedy --rules classic --games 200";

fn table(sandbox: &Sandbox, file: &str) -> Vec<Row> {
    parse_csv(&sandbox.read(&format!("out/{file}.csv")))
}

fn column(rows: &[Row], name: &str) -> String {
    rows.iter().map(|row| &row[name]).join(" ")
}

fn contents(sandbox: &Sandbox, folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(sandbox.path(folder)).unwrap().map(|file| file.unwrap());
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    files.map(read).sorted().collect()
}

/// The arguments of a command that `sim` wrote.
fn arguments(command: &str) -> &str {
    command.split_once(' ').unwrap().1
}

#[test]
fn a_round_robin_ranks_the_bots_and_its_files_agree() {
    let sandbox = Sandbox::new();
    let line = "tournament --bots random,greedy,shield-hoarder --players 2,3 --games 6k --seed 1 --why-judge expert";
    let (stdout, stderr) = sandbox.ends_with(0, &format!("{line} --out out"));
    assert!(stderr.starts_with("Playing 8 match-ups of 6,000 games: 48,000 games in all."));
    assert!(stdout.contains("random is the weakest."), "{stdout}");

    let ratings = "rules,players,bot,elo,ci_low,ci_high\n";
    assert!(sandbox.read("out/ratings.csv").starts_with(ratings));
    for division in table(&sandbox, "ratings").chunks(3) {
        assert!(division.iter().map(|row| number(row, "elo")).sum::<f64>().abs() < 1e-6);
        assert!(number(&division[0], "ci_high") < number(&division[1], "ci_low"));
    }
    let rates = table(&sandbox, "win-rates");
    assert_eq!(column(&rates[..6], "games"), "12000 12000 12000 6000 6000 6000");
    assert_eq!(column(&rates[2..4], "fair_share"), "0.5 0.33333333");

    let metrics = table(&sandbox, "metrics");
    let metric = |rules: &str, bot: &str, metric: &str| {
        let is_it = |row: &&Row| {
            ["rules", "players", "bot", "metric"].map(|c| row[c].as_str())
                == [rules, "3", bot, metric]
        };
        number(metrics.iter().find(is_it).unwrap(), "value")
    };
    assert!(
        metric("classic", "greedy", "captures_made") > metric("classic", "random", "captures_made")
    );
    assert_eq!(metric("2024", "", "captures_made"), metric("2024", "", "captures_suffered"));
    assert!((0.2..1.0 / 3.0).contains(&metric("2024", "", "shield_share")));
    let on_board: f64 = table(&sandbox, "captures")[28..56]
        .iter()
        .map(|row| number(row, "captures_per_game"))
        .sum();
    assert!((on_board - 3.0 * metric("classic", "", "captures_made")).abs() < 1e-5);
}

#[test]
fn a_match_up_is_the_main_job_with_the_same_flags() {
    let sandbox = Sandbox::new();
    let flags = "--rules 2024 --set pegs=2 --games 1001";
    sandbox.stdout(&format!(
        "tournament --bots greedy,random --players 3 {flags} --seed 5 --no-explain --out out"
    ));
    let main_job = ["greedy,greedy,random --seed 5", "greedy,random,random --seed 1000000005"]
        .map(|bots| sandbox.rows(&format!("--bots {bots} {flags}")))
        .concat();
    for name in ["rules", "bot", "games", "wins", "seed"] {
        assert_eq!(column(&table(&sandbox, "matchups"), name), column(&main_job, name));
    }
}

#[test]
fn a_notable_game_is_the_one_that_the_main_job_plays_under_its_number() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{SMALL} --players 3 --set pegs=2 --seed 3 --out out"));
    let games = table(&sandbox, "notable-games");
    for game in &games[..2] {
        let (flags, last) =
            game["command"].split_once(" replay ").unwrap().1.split_once(" --game ").unwrap();
        let pops_in = |games: f64| {
            (games * number(&sandbox.rows(&format!("{flags} --games {games}"))[0], "mean_pops"))
                .round()
        };
        let last: f64 = last.parse().unwrap();
        assert_eq!(pops_in(last) - pops_in(last - 1.0), number(game, "count"), "{game:?}");
    }
    let shown = sandbox.stdout(arguments(&games[1]["command"]));
    assert!(shown.contains(&format!("{} pops", games[1]["count"])), "{games:?}\n{shown}");
}

#[test]
fn the_games_to_watch_have_the_pops_of_their_replays() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{SMALL} --players 3 --set pegs=2 --seed 3 --out out"));
    let pops = table(&sandbox, "notable-pops");
    for game in table(&sandbox, "notable-games") {
        let saved =
            pops.iter().filter(|pop| pop["reason"] == game["reason"]).cloned().collect_vec();
        let replayed = sandbox.rows(arguments(&game["command"]));
        for name in ["number", "bot", "pop", "option"] {
            assert_eq!(column(&saved, name), column(&replayed, name));
        }
    }
    sandbox.stdout("report out --out copy");
    assert_eq!(sandbox.read("copy/games.html"), sandbox.read("out/games.html"));
    assert!(sandbox.read("copy/report.html").contains("href=\"games.html#4\""));
    assert!(!sandbox.stdout("report out --out -").contains("games.html"), "it stands alone");
}

#[test]
fn a_handicap_goes_round_the_table_also_in_the_replays() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.stdout(&format!("{SMALL} --set opening=h,h,0,f4/h,h,h,h --seed 3 --out out"));
    assert!(unwrapped(&text).contains("the bots took every seat in turn."), "{text}");
    assert!(table(&sandbox, "seats")[2..].iter().all(|row| row["games"] == "100"));
    for game in &table(&sandbox, "notable-games")[..2] {
        assert_eq!(sandbox.rows(arguments(&game["command"])).len().to_string(), game["count"]);
    }
}

#[test]
fn a_gauntlet_plays_one_bot_against_the_field() {
    let sandbox = Sandbox::new();
    let line = "tournament --gauntlet greedy --bots random,greedy,shield-hoarder --rules classic";
    let stdout =
        sandbox.stdout(&format!("{line} --players 2,4 --games 3k --no-explain --seed 1 --out out"));
    assert!(stdout.contains("It is stronger than"), "{stdout}");
    let rates = table(&sandbox, "win-rates");
    assert_eq!(column(&rates[..3], "bot"), "greedy random shield-hoarder");
    assert_eq!(column(&rates, "games"), "6000 3000 3000 6000 6000 6000");
    assert_eq!(column(&rates, "fair_share"), "0.5 0.5 0.5 0.25 0.375 0.375");
}

#[test]
fn a_bot_against_itself_shows_no_detectable_difference() {
    let sandbox = Sandbox::new();
    sandbox.stdout("tournament --bots greedy,greedy --games 5k --no-explain --seed 1 --out out");
    for file in ["out/report.html", "out/summary.md"] {
        assert!(sandbox.read(file).contains("no detectable difference between the bots"));
    }
    assert_eq!(column(&table(&sandbox, "ratings")[..2], "bot"), "greedy greedy (2)");
}

#[test]
fn the_manifests_command_gives_the_same_bytes_on_any_threads_and_backend() {
    let sandbox = Sandbox::new();
    let flags = "--players 3,2 --set 'entry_rolls=[1, 6]' --max-pops 300 --gauntlet shield-hoarder";
    sandbox.stdout(&format!("{SMALL} {flags} --threads 1 --backend scalar --out one"));
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("one/manifest.json")).unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(manifest["rules"][0]["settings"]["entry_rolls"], serde_json::json!([1, 6]));
    let again = arguments(manifest["command"].as_str().unwrap());
    sandbox.stdout(&format!("{again} --threads 3 --out deep/two"));
    assert_eq!(contents(&sandbox, "one"), contents(&sandbox, "deep/two"));
}

#[test]
fn one_game_or_no_finished_game_still_gives_a_sound_report() {
    for flags in ["--games 1", "--games 7 --players 4", "--max-pops 1", "--max-pops 70"] {
        let sandbox = Sandbox::new();
        let games = if flags.contains("--games") { "" } else { "--games 300" };
        sandbox
            .stdout(&format!("tournament --bots random,greedy {flags} {games} --seed 2 --out out"));
        let written = contents(&sandbox, "out");
        for (name, text) in &written {
            let mut words = text.split(|letter: char| !letter.is_alphabetic());
            assert!(!words.any(|word| ["NaN", "inf"].contains(&word)), "{name} with {flags}");
        }
        sandbox.stdout("report out");
        assert_eq!(contents(&sandbox, "out"), written, "{flags}");
    }
}

#[test]
fn names_stay_text_in_every_file() {
    let sandbox = Sandbox::new();
    let name = "=<b>\"a\", b|c</b>";
    fs::write(sandbox.path("it's.toml"), format!("name = '{name}'\npegs = 1")).unwrap();
    sandbox.stdout("tournament --bots random,greedy --rules \"it's.toml\" --games 100 --out out");
    for (file, text) in contents(&sandbox, "out") {
        if file.ends_with(".csv") {
            assert!(
                parse_csv(&text).iter().all(|row| row["rules"] == format!("'{name}")),
                "{file}"
            );
        } else if file == "games.html" {
            assert!(text.contains(r"=\u003cb>") && !text.contains("=<b>"));
        } else if !file.ends_with(".json") {
            assert!(text.contains("=&lt;b&gt;") && !text.contains("=<b>"), "{file}");
        }
    }
    let report = sandbox.read("out/report.html");
    assert!(
        !["<script", "<link", "src=", "url(", "http"].iter().any(|fetch| report.contains(fetch))
    );
    assert_eq!(sandbox.rows("report out")[0]["rules"], format!("'{name}"));
}

#[test]
fn a_folder_is_overwritten_only_by_the_same_run_or_on_request() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{SMALL} --seed 1 --out out"));
    fs::write(sandbox.path("out/notes.txt"), "mine").unwrap();
    let first = contents(&sandbox, "out");
    sandbox.refuses(&format!("{SMALL} --seed 2 --out out"), "results of a different run");
    sandbox.refuses(&format!("{SMALL} --seed 1 --set pegs=3 --out out/"), "--overwrite");
    fs::write(sandbox.path("out/ratings.csv"), "spoilt").unwrap();
    sandbox.stdout(&format!("{SMALL} --seed 1 --out out"));
    fs::remove_file(sandbox.path("out/ratings.csv.backup")).unwrap();
    assert_eq!(contents(&sandbox, "out"), first);

    sandbox.stdout(&format!("{SMALL} --seed 2 --out out --overwrite"));
    assert_eq!(table(&sandbox, "win-rates")[0]["seed"], "2");
    assert_eq!(sandbox.read("out/notes.txt"), "mine");

    fs::remove_file(sandbox.path("out/manifest.json")).unwrap();
    let unknown = sandbox.read("out/ratings.csv");
    sandbox.stdout(&format!("{SMALL} --seed 3 --out out"));
    assert_eq!(sandbox.read("out/ratings.csv.backup"), unknown);
}

#[test]
fn without_out_a_different_run_with_the_same_seed_goes_beside_the_first() {
    let sandbox = Sandbox::new();
    for players in [2, 3] {
        sandbox.stdout(&format!("{SMALL} --seed 1 --players {players}"));
    }
    let players = |folder| {
        parse_csv(&sandbox.read(&format!("results/{folder}/ratings.csv")))[0]["players"].clone()
    };
    assert_eq!(["tournament-1", "tournament-1-2"].map(players), ["2", "3"]);
}

#[test]
fn a_rule_file_that_was_edited_makes_a_different_run() {
    let sandbox = Sandbox::new();
    let line = "tournament --bots random,greedy --rules mine.toml --games 10 --seed 1 --out out";
    fs::write(sandbox.path("mine.toml"), "pegs = 1").unwrap();
    sandbox.stdout(line);
    fs::write(sandbox.path("mine.toml"), "pegs = 2").unwrap();
    sandbox.refuses(line, "results of a different run");
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("file"), "").unwrap();
    let many = ["random"; 30].join(",");
    for (flags, reason) in [
        ("--bots random", "takes 2 to 100 bots, not 1"),
        ("--bots random --gauntlet random", "takes 2 to 100 bots, not 1"),
        ("--bots random,gredy", "did you mean `greedy`?"),
        ("--bots random,greedy --players 5", "--players"),
        ("--bots random,greedy --games 1e12", "--games: 2 match-ups"),
        ("--bots random,greedy --out file", "file is not a folder"),
        ("--bots random,greedy --out file/deeper", "choose another place"),
        (&format!("--bots {many} --players 4"), "27,405 match-ups"),
    ] {
        sandbox.refuses(&format!("tournament {flags}"), reason);
    }
    assert_eq!(contents(&sandbox, "").len(), 1);
}
