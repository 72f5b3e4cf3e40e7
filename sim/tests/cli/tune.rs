//! `sim tune`.

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const QUICK: &str = "--games 4000 --max-changes 2 --no-skill --no-strong --seed 1";

/// The text, and the rows of `candidates.csv`, of a search into the folder `out`.
fn tune(sandbox: &Sandbox, flags: &str) -> (String, Vec<Row>) {
    let text = sandbox.stdout(&format!("tune {flags} --out out --overwrite"));
    (unwrapped(&text), parse_csv(&sandbox.read("out/candidates.csv")))
}

#[test]
fn each_card_has_a_rule_file_that_meets_the_target_on_other_dice() {
    let sandbox = Sandbox::new();
    let (text, rows) = tune(&sandbox, &format!("--players 3 --minutes 15 {QUICK}"));
    assert!(text.contains("Cards A, B and C meet the target of 13.5 to 16.5 minutes"), "{text}");
    for (row, file) in rows.iter().zip(["best.toml", "second.toml", "third.toml"]) {
        assert_eq!((&*row["status"], &*row["file"]), ("card", file));
        let job = format!("--bots greedy,greedy,greedy --rules out/{file} --games 4000");
        let played = &sandbox.rows(&format!("{job} --seed 2"))[0];
        assert!((135.0..165.0).contains(&number(played, "mean_pops")), "{played:?}");
        assert_eq!(played["rules"], row["rules"]);
        // The figures on a card are those of the seed's own dice, which the search never plays.
        assert_eq!(sandbox.rows(&format!("{job} --seed 1"))[0]["mean_pops"], row["mean_pops"]);
    }
    assert!(
        rows.iter().all(|row| number(row, "changes") <= 2.0 && !row["rules"].contains("track"))
    );
    assert_eq!(sandbox.read("out/report.html").matches("class=\"card\">").count(), 3);
}

#[test]
fn the_search_finds_seats_as_even_as_playing_every_rule_set_in_full_does() {
    let sandbox = Sandbox::new();
    let line =
        "--players 3 --minutes 17 --max-changes 1 --games 60k --no-skill --no-strong --seed 1";
    let (_, rows) = tune(&sandbox, line);
    let gap = |row: &Row| {
        let changes = row["rules"].split(' ').skip(1).map(|change| format!(" --set '{change}'"));
        let line = "compare classic --players 3 --bot greedy --no-skill --games 60k --seed 2";
        let rows = sandbox.rows(&format!("{line}{}", changes.collect::<String>()));
        number(rows.iter().find(|row| row["metric"] == "seat_gap").unwrap(), "value")
    };
    let gaps: Vec<f64> = rows
        .iter()
        .filter(|row| ["card", "outranked"].contains(&&*row["status"]))
        .map(gap)
        .collect();
    assert!(gaps.len() > 3 && gaps.iter().all(|&other| gaps[0] < other + 0.01), "{gaps:?}");
    assert!(gaps.iter().any(|&other| other > gaps[0] + 0.02), "{gaps:?}");
}

#[test]
fn one_seed_gives_the_same_files_on_any_machine() {
    let sandbox = Sandbox::new();
    let line = "--players 2 --minutes 6 --wish more-skill,less-waiting --skill-bot greedy --strong-bot thumb";
    tune(&sandbox, &format!("{line} --fix finish --set tries=2 --games 500 --max-changes 1"));
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("out/manifest.json")).unwrap();
    let again = manifest["command"].as_str().unwrap().strip_prefix("sim ").unwrap();
    sandbox.stdout(&format!("{again} --threads 3 --backend scalar --out again"));
    for file in ["best.toml", "candidates.csv", "figures.csv", "report.html"] {
        assert_eq!(sandbox.read(&format!("out/{file}")), sandbox.read(&format!("again/{file}")));
    }
}

#[test]
fn held_settings_stay_as_they_are() {
    let sandbox = Sandbox::new();
    let flags = "--players 2 --minutes 5 --rules 2024 --fix pegs,power-die --set tries=2";
    let (text, rows) = tune(&sandbox, &format!("{flags} {QUICK}"));
    for name in rows.iter().map(|row| &row["rules"]) {
        assert!(name.starts_with("2024 tries=2") && name.matches("tries").count() == 1, "{name}");
        assert!(!name.contains("pegs") && !name.contains("power_die"), "{name}");
    }
    assert!(text.contains("up to 2 tries"), "{text}");
}

#[test]
fn a_wish_moves_its_metric() {
    let sandbox = Sandbox::new();
    let captures = |wish: &str| {
        tune(&sandbox, &format!("--players 4 --minutes 18 --wish {wish} {QUICK}"));
        let rows = parse_csv(&sandbox.read("out/figures.csv"));
        let mut rows =
            rows.iter().filter(|r| r["metric"] == "captures_suffered" && r["bot"] == "greedy");
        number(rows.nth(1).unwrap(), "value")
    };
    assert!(captures("more-captures") > 1.5 * captures("fewer-captures"));
}

#[test]
fn rules_that_can_jam_get_no_card() {
    let sandbox = Sandbox::new();
    let (_, rows) =
        tune(&sandbox, &format!("--players 4 --minutes 28 --set one_frees_opponents=true {QUICK}"));
    let is_cured =
        |row: &Row| row["rules"].contains("pegs=") || row["rules"].contains("finish=any");
    assert!(rows.iter().all(|row| is_cured(row) || row["status"] == "jams"));
    assert!(is_cured(&rows[0]));
    let line = "tune --players 2 --minutes 9 --max-changes 1";
    sandbox.refuses(&format!("{line} --set one_frees_opponents=true --fix pegs,finish"), "can jam");
    sandbox.refuses(&format!("{line} --max-pops 5"), "--max-pops: every rule set");
}

#[test]
fn equals_get_no_winner_and_changes_with_no_effect_no_card() {
    let (text, rows) = tune(
        &Sandbox::new(),
        "--players 2 --minutes 11 --games 200 --max-changes 1 --no-skill --no-strong --seed 1",
    );
    assert!(text.contains("There is no clear winner"), "{text}");
    // Greedy captures whenever it can anyway.
    let forced = rows.iter().find(|row| row["rules"] == "classic must_capture=true").unwrap();
    assert_eq!(forced["status"], "redundant");
}

#[test]
fn a_target_out_of_reach_is_said_to_be_and_gets_the_nearest() {
    let sandbox = Sandbox::new();
    let (text, rows) = tune(&sandbox, &format!("--players 2 --minutes 0.5 {QUICK}"));
    assert!(
        text.contains("No rule set that was tried meets") && text.contains("too long"),
        "{text}"
    );
    let others = rows[1..].iter().filter(|row| row["status"] != "jams");
    assert!(
        others.map(|row| number(row, "mean_pops")).all(|pops| pops > number(&rows[0], "mean_pops"))
    );
    assert!(sandbox.read("out/best.toml").contains("# No rule set that was tried meets"));
}

#[test]
fn a_table_gets_its_shares_on_other_dice_and_a_card_that_seats_it() {
    let sandbox = Sandbox::new();
    let flags = "--table random,greedy,greedy --shares 40,30,30 --minutes 15 --max-changes 1";
    let (text, _) = tune(&sandbox, &format!("{flags} --games 20k --no-skill --seed 1"));
    assert!(text.contains("Player 1 (Red) is the careless one"), "{text}");
    assert!(text.contains("Player 1 (Red) begins with 1 peg"), "{text}");
    let job = "--bots random,greedy,greedy --rules out/best.toml --games 50k --seed 2";
    for (row, share) in sandbox.rows(job).iter().zip([0.4, 0.3, 0.3]) {
        assert!((number(row, "win_rate") - share).abs() < 0.02, "{row:?}");
    }
}

#[test]
fn the_command_in_a_rule_file_plays_the_games_of_its_card() {
    let table = "--table random,greedy,greedy --max-changes 0 --games 600 --no-skill --seed 1";
    // With the opening held, the rules treat seats alike, but the card's players still keep theirs.
    for flags in [table, &format!("{table} --fix opening"), &format!("--players 4 {QUICK}")] {
        let sandbox = Sandbox::new();
        tune(&sandbox, &format!("{flags} --minutes 15"));
        let file = sandbox.read("out/best.toml");
        std::fs::write(sandbox.path("best.toml"), &file).unwrap();
        let command = file.lines().find_map(|line| line.split_once("with: sim ")).unwrap().1;
        let (played, figures) = (sandbox.rows(command), sandbox.read("out/figures.csv"));
        let figures = parse_csv(&figures);
        let of_card = |metric: &str| {
            let rows =
                figures.iter().filter(|it| it["metric"] == metric && !it["change"].is_empty());
            rows.map(|row| &row["value"]).next().unwrap()
        };
        assert_eq!(&played[0]["mean_pops"], of_card("mean_pops"), "{command}");
        for (seat, row) in (1..).zip(&played).filter(|_| flags.contains("--table")) {
            assert_eq!(&row["win_rate"], of_card(&format!("seat_{seat}_wins")), "{command}");
        }
    }
}

#[test]
fn one_card_can_suit_several_numbers_of_players() {
    let (text, rows) = tune(&Sandbox::new(), &format!("--players 2,4 --minutes 12 {QUICK}"));
    assert!(text.contains("With 2 players.") && text.contains("With 4 players."), "{text}");
    assert_eq!(
        [&rows[0], &rows[1]].map(|row| (&*row["players"], &*row["file"])),
        [("2", "best.toml"), ("4", "best.toml")]
    );
    let mean = number(&rows[0], "mean_minutes").midpoint(number(&rows[1], "mean_minutes"));
    assert!((10.8..13.2).contains(&mean), "{mean}");
}

#[test]
fn a_card_that_good_play_spoils_says_so() {
    // A good player parks on a rival's safe start, so that the rival cannot come out.
    let rules = "--set 'safe_spaces=[0]' --set 'entry_rolls=[1,2,3,4,5,6]' --set pegs=3";
    let flags = "--players 3 --minutes 15 --games 4000 --no-skill --seed 1";
    let (text, _) = tune(&Sandbox::new(), &format!("{flags} {rules} --max-changes 0"));
    assert!(text.contains("Watch out: with good players, the longest wait"), "{text}");
    assert!(text.contains("A beginner among good players wins"), "{text}");
}

#[test]
fn a_card_speaks_of_no_bot_and_no_statistic() {
    let sandbox = Sandbox::new();
    let flags = "--players 3 --minutes 8 --rules 2024 --wish less-waiting --max-changes 1";
    tune(&sandbox, &format!("{flags} --games 2000 --no-strong --no-skill --seed 1"));
    let page = sandbox.read("out/report.html");
    let card = page.split("class=\"card\">").nth(1).unwrap();
    let places = ["Setting up", "The Power Die", "What to expect", "Your wish for less waiting"];
    assert!(places.map(|words| card.find(words).expect(words)).is_sorted(), "{card}");
    assert!(card.contains("Good players were not tried."));
    assert!(
        !["percentile", "hoarder", "greedy", "against"].iter().any(|word| card.contains(word)),
        "{card}"
    );
}

#[test]
fn bad_input_is_refused_with_the_mend() {
    let sandbox = Sandbox::new();
    let refuses =
        |flags: &str, reason| sandbox.refuses(&format!("tune --players 3 {flags}"), reason);
    refuses("--minutes 0", "it takes 0.01 to 10000");
    refuses("--minutes 7,500", "such as 7.5");
    refuses("--minutes 9 --wish more-skil", "did you mean `more-skill`?");
    refuses("--minutes 9 --wish more-skill --no-skill", "--wish: more-skill cannot be tried");
    refuses("--minutes 9 --wish more-captures,fewer-captures", "keep one");
    refuses("--minutes 9 --fix peg", "did you mean `pegs`?");
    refuses(
        "--minutes 9 --beyond-box --max-changes 18",
        "the most that can be searched is 100,000",
    );
    refuses("--minutes 9 --table random,greedy", "leave out --players");
    Sandbox::new()
        .refuses("tune --players 4 --minutes 9 --table random,greedy", "leave out --players");
    refuses("--minutes 9 --shares 50,25,25", "name a table too");
    let table = "--minutes 9 --table random,greedy,greedy";
    refuses(&format!("{table} --shares 50,50"), "--shares: the table has 3 bots and 2 shares");
    refuses(&format!("{table} --shares 50,40,40"), "100% in all");
    refuses(&format!("{table} --bot random"), "cannot be used with");
    assert!(!sandbox.path("results").exists());
}
