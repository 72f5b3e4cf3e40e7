//! `sim tune`.

use std::collections::BTreeMap;

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const QUICK: &str = "--games 4000 --max-changes 2 --no-skill --no-strong --seed 1";

/// The text, and the rows of `candidates.csv`, of a search into the folder `out`.
fn tune(sandbox: &Sandbox, flags: &str) -> (String, Vec<Row>) {
    let text = sandbox.stdout(&format!("tune {flags} --out out --overwrite"));
    (unwrapped(&text), parse_csv(&sandbox.read("out/candidates.csv")))
}

/// A metric of the starting rules and then of each card, for the first party that measured it.
fn figures(sandbox: &Sandbox, metric: &str) -> Vec<f64> {
    let mut rows = parse_csv(&sandbox.read("out/figures.csv"));
    rows.retain(|row| row["metric"] == metric);
    let first = rows[0]["bot"].clone();
    rows.iter().filter(|row| row["bot"] == first).map(|row| number(row, "value")).collect()
}

#[test]
fn no_card_leaves_a_player_worse_off_or_helps_the_stronger_more() {
    let sandbox = Sandbox::new();
    let flags = "--table adult,small-child,adult --minutes 15 --max-changes 1 --games 20k";
    let (text, rows) = tune(&sandbox, &format!("{flags} --seed 1"));
    assert!(text.contains("meet the target") && !text.contains("given up"), "{text}");
    let mut limits = vec![("seat_2_real_choices".to_owned(), -1.0, 0.02)];
    for seat in 1..=3 {
        limits.push((format!("seat_{seat}_idle_pops"), 1.0, 0.02));
        limits.push((format!("seat_{seat}_longest_wait_turns"), 1.0, 1.0));
    }
    for (metric, worse, most) in limits {
        let all = figures(&sandbox, &metric);
        assert!(all.iter().all(|it| worse * (it - all[0]) <= most), "{metric}: {all:?}");
    }
    for card in rows.iter().filter(|row| row["status"] == "card").map(|row| &row["rules"]) {
        let own = |seat| card.split(' ').filter_map(|it| it.strip_prefix(seat)).collect::<Vec<_>>();
        assert_eq!(own("seat1."), own("seat3."), "{card}");
        let keys = own("seat1.").into_iter().filter_map(|it| it.split('=').next());
        assert!(keys.into_iter().all(|key| card.contains(&format!("seat2.{key}="))), "{card}");
    }
    let safe = rows.iter().find(|row| row["rules"] == "classic safe_spaces=[0]").unwrap();
    assert_eq!(safe["status"], "traps");
}

#[test]
fn a_card_begins_with_any_harm_that_the_request_forces() {
    let sandbox = Sandbox::new();
    let flags = "--players 2 --max-minutes 6 --max-changes 1 --games 4000 --no-strong --seed 1";
    let (text, _) = tune(&sandbox, flags);
    assert!(text.contains("(best.toml) What is given up. With "), "{text}");
    assert!(text.contains("there is a real choice on 0 pops in 100, instead of"), "{text}");
    assert!(sandbox.read("out/best.toml").contains("# What is given up."));
}

#[test]
fn no_card_adds_a_way_to_freeze_a_player() {
    // With an exact count, a last peg that needs a 1 never moves again.
    let flags = "--players 4 --rules warp --max-changes 1 --games 200 --no-strong";
    let (_, rows) = tune(&Sandbox::new(), &format!("{flags} --seed 1"));
    let exact = rows.iter().find(|row| row["rules"].ends_with("finish=exact")).unwrap();
    assert_eq!(exact["status"], "traps");
}

#[test]
fn with_no_length_a_game_stays_near_its_own_and_a_longer_one_is_explained() {
    let sandbox = Sandbox::new();
    let flags = "--table child,adult --rules 2024 --max-changes 0 --games 10k --seed 2";
    let (text, _) = tune(&sandbox, flags);
    let minutes = figures(&sandbox, "mean_minutes");
    assert!((minutes[1] / minutes[0] - 1.0).abs() < 0.15, "{minutes:?}");
    assert!(text.contains("meets the target of each player within"), "{text}");

    let (text, log) = sandbox.ends_with(0, &format!("tune {flags} --minutes 10 --out ten"));
    let text = unwrapped(&text);
    assert!(text.contains("ask for --max-minutes 10") && text.contains("meets all else"), "{text}");
    assert!(!log.contains("nothing meets"), "{log}");
}

#[test]
fn a_most_for_the_minutes_and_a_requirement_hold_on_other_dice() {
    let sandbox = Sandbox::new();
    let flags = "--players 3 --max-minutes 21 --require idle_pops<=15%";
    let (text, _) = tune(&sandbox, &format!("{flags} {QUICK}"));
    assert!(text.contains("As you asked: 19 games in 20 end within"), "{text}");
    let rows = sandbox
        .rows("compare out/best.toml --players 3 --bot greedy --no-skill --games 9k --seed 2");
    let of = |metric: &str| number(rows.iter().find(|it| it["metric"] == metric).unwrap(), "value");
    assert!(of("p95_minutes") <= 21.0 && of("idle_pops") <= 0.15, "{rows:?}");

    let (text, _) = tune(&sandbox, &format!("--players 2 --require seat_1_wins>=99% {QUICK}"));
    assert!(text.contains("No rule set that was tried meets"), "{text}");
    assert!(text.contains("This is not as you asked: Seat 1 wins"), "{text}");
}

#[test]
fn following_the_rule_of_the_ladder_evens_the_wins_of_any_child() {
    let sandbox = Sandbox::new();
    let (text, _) =
        tune(&sandbox, "--table small-child,adult --rules 2024 --max-changes 0 --seed 1");
    assert!(text.contains("wins 3 games in a row, go down a step. When others win 3"), "{text}");
    let files = (1..).map(|step| format!("out/ladder/{step}.toml"));
    let files: Vec<_> = files.take_while(|file| sandbox.path(file).exists()).collect();
    let first = (0..files.len()).find(|at| text.contains(&format!("on step {}.", at + 1))).unwrap();
    let settings = |file: &str| sandbox.read(file).split_once("\nname = ").unwrap().1.to_owned();
    assert_eq!(settings(&files[first]), settings("out/best.toml"));

    for child in ["random", "child", "greedy"] {
        let job = format!("--bots {child},adult --fixed-seats --games 8000 --seed 2");
        let rows = sandbox.rows(&format!("{job} --rules {}", files.join(",")));
        let wins: Vec<_> = rows.iter().step_by(2).map(|row| number(row, "win_rate")).collect();
        assert!(wins.is_sorted() && wins.iter().any(|it| (it - 0.5).abs() < 0.06), "{wins:?}");
        let reached = chance_after(60, &wins, first);
        assert!((reached - 0.5).abs() < 0.05, "{child}: {reached}, {wins:?}");
    }

    // A shorter ladder leaves no step of the longer one behind.
    tune(&sandbox, "--table child,adult,adult --max-changes 0 --games 2000 --seed 1");
    assert!(sandbox.path(&files[0]).exists() && !sandbox.path(files.last().unwrap()).exists());
}

/// The chance of winning the next game, after so many `games` from the `first` step. Three wins in
/// a row lead down a step, and three losses up.
fn chance_after(games: usize, wins: &[f64], first: usize) -> f64 {
    let mut chances = BTreeMap::from([((first, 0_i32), 1.0)]);
    for _ in 0..games {
        for ((step, run), chance) in std::mem::take(&mut chances) {
            for (run, odds) in [(run.max(0) + 1, wins[step]), (run.min(0) - 1, 1.0 - wins[step])] {
                let next = match run {
                    3 => (step.saturating_sub(1), 0),
                    -3 => ((step + 1).min(wins.len() - 1), 0),
                    _ => (step, run),
                };
                *chances.entry(next).or_default() += chance * odds;
            }
        }
    }
    chances.iter().map(|(&(step, _), chance)| chance * wins[step]).sum()
}

#[test]
fn the_figures_of_each_seat_are_those_of_exported_games() {
    let (sandbox, job) = (Sandbox::new(), "--set seat1.entry_rolls=1,6 --games 40 --seed 3");
    let rows = sandbox.rows(&format!("compare classic --table random,adult --no-skill {job}"));
    let pops = parse_csv(&sandbox.stdout(&format!("export --bots random,adult --forced {job}")));
    for seat in ["1", "2"] {
        let own = pops.iter().filter(|it| it["seat"] == seat && it["chosen"] == "1");
        let idle = own.clone().filter(|it| it["option"] == "stay").count() as f64;
        let metric = format!("seat_{seat}_idle_pops");
        let stated = number(rows.iter().find(|it| it["metric"] == metric).unwrap(), "value");
        assert!((stated - idle / own.count() as f64).abs() < 1e-6, "{metric}");
    }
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
    assert_eq!(sandbox.read("out/report.html").matches("class=\"card sheet\"").count(), 3);
}

#[test]
fn the_search_finds_seats_as_even_as_playing_every_rule_set_in_full_does() {
    let sandbox = Sandbox::new();
    // Any count to finish is the fairest of all, but takes too many choices away.
    let line = "--players 3 --minutes 17 --max-changes 1 --fix finish --games 60k --no-strong";
    let (_, rows) = tune(&sandbox, &format!("{line} --seed 1"));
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
        tune(&sandbox, &format!("--players 4 --wish {wish} {QUICK}"));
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
    let others = rows[1..].iter().filter(|row| !["jams", "traps"].contains(&&*row["status"]));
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
    assert!(text.contains("Small child (Red), first to pop: "), "{text}");
    assert!(!text.contains("Small child (Red), first to pop: No special rule"), "{text}");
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
    let card = page.split("class=\"card sheet\"").nth(1).unwrap();
    let places = ["What to expect", "Your wish for less waiting", "The Power Die."];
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
    refuses("--max-minutes 0", "it takes 0.01 to 10000");
    refuses("--minutes 20 --max-minutes 10", "cannot be over the most");
    refuses("--require beginner_win>=18%", "did you mean `beginner_wins`?");
    refuses("--require beginner_wins>=18", "write it as in 18% or 0.18");
    refuses("--require beginner_wins", "write a metric, >= or <= and a number");
    refuses("--require beginner_wins>=18% --no-strong", "needs strong play");
    refuses("--require seat_4_idle_pops<=9%", "is of an empty seat");
    refuses("--require skill>=30% --require skill<=20%", "cannot meet both");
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
