//! `sim compare`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use itertools::Itertools;

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const QUICK: &str = "--bot random --no-skill";

fn find<'a>(rows: &'a [Row], rules: &str, metric: &str) -> &'a Row {
    let row = rows.iter().find(|row| row["rules"] == rules && row["metric"] == metric);
    row.unwrap_or_else(|| panic!("no row has {metric} of {rules}"))
}

fn width(row: &Row, prefix: &str) -> f64 {
    number(row, &format!("{prefix}_high")) - number(row, &format!("{prefix}_low"))
}

#[test]
fn random_play_gives_the_figures_of_other_programs() {
    let rows = Sandbox::new().rows(&format!("compare classic maedn --players 2 --seed 1 {QUICK}"));
    let known = [
        ("classic", "mean_pops", 110.848),
        ("classic", "mean_minutes", 11.0848),
        ("classic", "seat_1_wins", 0.50951),
        ("classic", "seat_gap", 0.01902),
        ("maedn", "mean_pops", 152.262),
    ];
    for (rules, metric, value) in known {
        let row = find(&rows, rules, metric);
        assert!((number(row, "value") - value).abs() < width(row, "ci"), "{row:?}");
    }
    let length = find(&rows, "maedn", "mean_pops");
    assert!((number(length, "change") - 41.414).abs() < width(length, "change"));
    assert_eq!(length["verdict"], "higher");
    let pops = ["median_pops", "mean_pops", "p90_pops"];
    assert!(pops.map(|metric| number(find(&rows, "classic", metric), "value")).is_sorted());
}

#[test]
fn with_one_peg_there_is_no_choice_and_no_skill() {
    let line = "compare classic --set pegs=1 --players 3 --bot greedy --games 9000 --seed 1";
    let rows = Sandbox::new().rows(line);
    let row = |metric| find(&rows, "classic pegs=1", metric);
    assert_eq!([number(row("real_choices"), "value"), number(row("skill"), "value")], [0.0, 0.0]);
    assert!(width(row("real_choices"), "ci") > 0.0 && width(row("skill"), "ci") > 0.0);
    assert_eq!(row("skill")["bot"], "expectimax");
}

#[test]
fn each_metric_moves_as_its_rule_should_move_it() {
    let sandbox = Sandbox::new();
    let moves = |vary: &str, metric: &str| {
        let line = "compare --players 2 --bot greedy --skill-bot greedy --games 20k --seed 1";
        let rows = sandbox.rows(&format!("{line} --vary '{vary}'"));
        let row = find(&rows, &format!("classic {vary}"), metric);
        (row["verdict"].clone(), number(row, "value"))
    };
    assert_eq!(moves("safe_spaces=[0,1,2,3,4,5,6]", "captures_suffered"), ("lower".into(), 0.0));
    for (vary, metric, verdict) in [
        ("entry_rolls=[1,2,3,4,5,6]", "longest_wait", "lower"),
        ("tries=3", "longest_wait", "higher"),
        ("tries=3", "longest_wait_turns", "lower"),
        ("finish=any", "no_moves", "lower"),
        ("finish=any", "idle_pops", "lower"),
        ("must_enter=true", "real_choices", "lower"),
        ("pegs=1", "lead_changes", "lower"),
        ("pegs=1", "skill", "lower"),
        ("two_player_seats=adjacent", "seat_gap", "higher"),
    ] {
        assert_eq!(moves(vary, metric).0, verdict, "{vary}: {metric}");
    }
}

#[test]
fn with_no_number_of_games_it_stops_at_the_first_round_that_is_sure_enough() {
    let (sandbox, line) =
        (Sandbox::new(), "compare --set pegs=1 --vary tries=3 --players 2 --seed 1");
    let line = format!("{line} {QUICK}");
    let (text, rows) = (unwrapped(&sandbox.stdout(&line)), sandbox.rows(&line));
    assert!(text.contains("played 48,000 games") && text.contains("were narrow"), "{text}");
    assert_eq!(rows, sandbox.rows(&format!("{line} --games 48k")));
    let margin = |rows: &[Row]| width(find(rows, "classic pegs=1", "seat_1_wins"), "ci") / 2.0;
    assert!(margin(&rows) < 0.005 && margin(&sandbox.rows(&format!("{line} --games 24k"))) > 0.005);
}

#[test]
fn intervals_hold_the_truth_about_as_often_as_they_claim() {
    intervals_hold("--set pegs=2 --players 2", ["--games 300k", "--games 1000"]);
}

/// A first seat that wins six games in seven is about as sure after 24,000 games as it has to be,
/// so some runs stop there and others go on.
#[test]
#[ignore = "a survey, which takes half a minute"]
fn intervals_hold_where_a_run_chooses_when_to_stop() {
    intervals_hold("--set pegs=2 --set opening=h,f4/h,h --players 2", ["--games 3M", ""]);
}

/// Checks the intervals of many runs with the second of these flags against one with the first.
fn intervals_hold(rules: &str, [long, short]: [&str; 2]) {
    const RUNS: u32 = 100;
    let sandbox = Sandbox::new();
    let line = format!("compare {rules} --vary tries=3 --threads 1 {QUICK}");
    let truth = sandbox.rows(&format!("{line} {long} --seed 0"));
    let (mut held, mut games) = (BTreeMap::new(), Vec::new());
    for seed in 1..=RUNS {
        let rows = sandbox.rows(&format!("{line} {short} --seed {seed}"));
        games.push(rows[0]["games"].clone());
        for (row, truth) in rows.iter().zip(&truth).filter(|(row, _)| !row["change"].is_empty()) {
            for (figure, bounds) in [("value", "ci"), ("change", "change")] {
                let [low, high] =
                    ["low", "high"].map(|end| number(row, &format!("{bounds}_{end}")));
                *held.entry((row["metric"].clone(), figure)).or_insert(0) +=
                    u32::from((low..=high).contains(&number(truth, figure)));
            }
        }
    }
    assert!(held.len() > 30 && held.values().all(|&runs| runs >= 86), "{held:?}");
    let share = f64::from(held.values().sum::<u32>()) / f64::from(RUNS) / held.len() as f64;
    println!("{share} held, after {:?}", games.iter().counts());
    assert!((0.93..0.98).contains(&share), "{share}");
}

#[test]
fn shared_dice_make_a_small_change_sharper_than_either_figure() {
    let line = format!("compare --vary max_extra_pops=3 --players 2 --games 20k --seed 1 {QUICK}");
    let rows = Sandbox::new().rows(&line);
    let row = find(&rows, "classic max_extra_pops=3", "mean_pops");
    assert!(width(row, "change") < 0.7 * width(row, "ci"), "{row:?}");
}

#[test]
fn a_rule_set_does_not_differ_from_itself() {
    let (sandbox, line) =
        (Sandbox::new(), "compare classic classic --games 500 --seed 1 --no-skill");
    assert!(sandbox.stdout(line).contains("No figure differs at all"));
    for row in sandbox.rows(line).iter().filter(|row| row["rules"] == "classic #2") {
        assert_eq!((&*row["change"], &*row["verdict"]), ("0", "unclear"));
        assert!(width(row, "change") > 0.0, "{row:?}");
    }
}

#[test]
fn a_gap_in_training_does_not_pass_for_the_effect_of_a_rule() {
    // Seven sixes in a row hardly ever come, but the bot has to learn the rule afresh.
    let line = "compare --vary max_extra_pops=6 --bot expectimax --no-skill --games 30k --seed 1";
    let rows = Sandbox::new().rows(line);
    let changed = rows.iter().filter(|row| !["", "0"].contains(&&*row["change"]));
    assert!(
        changed.clone().count() > 10 && changed.into_iter().all(|row| row["verdict"] == "unclear")
    );
}

#[test]
fn a_sentence_gives_the_largest_effect_and_each_style_that_differs() {
    let sandbox = Sandbox::new();
    let line = "compare --vary must_enter=true --games 30k --seed 1 --no-skill --bot greedy,random";
    let (text, rows) = (unwrapped(&sandbox.stdout(line)), sandbox.rows(line));
    let minutes = |rules| {
        let rows: Vec<_> = rows.iter().filter(|row| row["bot"] == "random").cloned().collect();
        number(find(&rows, rules, "mean_minutes"), "value")
    };
    let (before, after) = (minutes("classic"), minutes("classic must_enter=true"));
    let sentence = format!(
        "Games are longer for careless players: {after:.1} minutes instead of {before:.1} \
         ({:+.1}%). But it is ",
        100.0 * (after / before - 1.0)
    );
    assert!(text.contains(&sentence), "{sentence}\n{text}");
    assert!(text.contains("No detectable difference in fairness"), "{text}");
}

#[test]
fn the_answer_comes_first_in_everyday_words_and_leads_to_the_detail() {
    let sandbox = Sandbox::new();
    let styles = "--bot greedy,random,shield-hoarder --no-skill";
    sandbox.stdout(&format!("compare --each --players 2 --games 3000 --seed 1 {styles} --out a"));
    let page = sandbox.read("a/report.html").replace("<wbr>", "");
    let (answer, details) = page.split_once("<main>").unwrap().1.split_once("in detail").unwrap();
    let places = [
        "For the shortest game",
        "Each player has 1 peg",
        "class=\"effects\"",
        "The ranking is by",
    ];
    assert!(places.map(|words| answer.find(words).expect(words)).is_sorted(), "{answer}");
    for jargon in ["entry_rolls", "pegs=", "greedy", "Holm", "same dice"] {
        assert!(!answer.contains(jargon) && details.contains(jargon), "{jargon}");
    }
    let links: Vec<_> =
        answer.split("href=\"#").skip(1).map(|it| it.split('"').next().unwrap()).collect();
    assert!(links.len() > 24 && links.iter().all(|id| details.contains(&format!("id=\"{id}\""))));

    // A 1 that frees the opponents can jam the game.
    assert!(answer.contains("A 1 frees the opponents</a> (some games unfinished"), "{answer}");
    assert!(answer.contains("A 1 frees the opponents\u{201d} is left out"), "{answer}");

    for (head, tail) in details.split(" instead of ").tuple_windows() {
        let is_digit = |c: char| c.is_ascii_digit();
        let after = head.rsplit(' ').find(|word| word.starts_with(is_digit));
        let before = tail.split([' ', '<']).next().map(|word| word.trim_end_matches(['.', ',']));
        assert_ne!(after, before, "{tail:.80}");
    }
}

#[test]
fn eager_and_good_play_stand_side_by_side() {
    let line = "compare --vary 'entry_rolls=[1,2,3,4,5,6]' --games 1000 --seed 1 --no-skill";
    let text = unwrapped(&Sandbox::new().stdout(line));
    let row = text.split("Come out on any number +").nth(1).expect(&text);
    let [eager, "/", good] = row.split(' ').take(3).collect::<Vec<_>>()[..] else {
        panic!("{row}")
    };
    let good: f64 = good.trim_matches(['(', ')', '*']).parse().unwrap();
    assert!(eager.parse::<f64>().unwrap() > 90.0 && good < 15.0, "{row}");
    assert!(text.contains("A pair is for eager players / good ones"), "{text}");
}

#[test]
fn good_play_and_skill_are_left_out_of_a_run_with_too_much_to_learn() {
    let (sandbox, line) = (Sandbox::new(), "compare --players 2 --seed 1");
    let text = unwrapped(&sandbox.stdout(&format!("{line} --games 30k")));
    assert!(text.contains("and 3,000 games with expectimax (good) in every seat"), "{text}");
    assert!(text.contains("Skill is that of expectimax against random"), "{text}");
    let line =
        format!("{line} --vary tries=1,2,3,4,5,6,7 --vary max_extra_pops=1,2,3,4,5,6 --games 10");
    let text = unwrapped(&sandbox.stdout(&line));
    assert!(
        text.contains("No strong style was") && text.contains("--skill-bot expectimax adds it")
    );
    let has_skill = |line: &str| sandbox.rows(line).iter().any(|row| row["metric"] == "skill");
    assert!(!has_skill(&line) && has_skill(&format!("{line} --skill-bot greedy")));
}

#[test]
fn a_sweep_writes_a_tidy_table_and_a_report_that_repeats_it() {
    let sandbox = Sandbox::new();
    let grid = "--vary pegs=2,4 --vary 'entry_rolls=[6]|[1,6]' --set finish=any --players 2,3";
    sandbox.stdout(&format!("compare {grid} --seconds-per-pop 3 --games 300 {QUICK} --out a"));
    let rows = parse_csv(&sandbox.read("a/compare.csv"));
    let lengths = rows.iter().filter(|row| row["metric"] == "mean_pops" && row["players"] == "3");
    let cells: Vec<_> =
        lengths.map(|row| format!("{} {}", row["pegs"], row["entry_rolls"])).collect();
    assert_eq!(cells, ["4 [6]", "2 [6]", "2 [1,6]", "4 [1,6]"]);
    let length = |metric| number(find(&rows, "classic finish=any", metric), "value");
    assert!((length("mean_pops") / 20.0 - length("mean_minutes")).abs() < 1e-6);
    assert!(sandbox.read("a/report.html").contains("<polyline"));

    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("a/manifest.json")).unwrap();
    let again = manifest["command"].as_str().unwrap().strip_prefix("sim ").unwrap();
    sandbox.stdout(&format!("{again} --threads 3 --backend scalar --out b"));
    sandbox.stdout(&format!("{again} --out c.csv"));
    assert_eq!(sandbox.read("a/report.html"), sandbox.read("b/report.html"));
    assert_eq!(sandbox.read("a/compare.csv"), sandbox.read("c.csv"));
    sandbox.refuses("compare --out a", "results of a different run");
}

#[test]
fn a_sweep_opens_with_its_effects_in_order_and_the_interactions_that_matter() {
    let grid = "--vary max_extra_pops=1,2 --vary tries=1,3 --vary 'entry_rolls=[6]|[1,2,3,4,5,6]'";
    let sandbox = Sandbox::new();
    let line = format!("compare classic {grid} --players 2 --games 4000 --seed 1 {QUICK} --out a");
    let text = unwrapped(&sandbox.stdout(&line));
    let (_, ranking) = text.split_once("What each change does").unwrap();
    let places = ["Come out on any number", "Up to 3 tries", "at most 2 extra", "Every rule set"];
    assert!(places.map(|words| ranking.find(words).expect(words)).is_sorted(), "{text}");
    // More tries can only help where a try can fail.
    assert!(
        text.contains("With \u{201c}Up to 3 tries to come out\u{201d}, the longest wait"),
        "{text}"
    );
    assert!(!text.contains("With \u{201c}A turn has at most"), "{text}");
    assert!(sandbox.read("a/report.html").contains("with those above marked"));
}

#[test]
fn the_effect_of_a_single_change_is_that_of_its_rows() {
    let sandbox = Sandbox::new();
    let line = format!("compare --each --players 2 --games 2000 --seed 1 {QUICK} --out a");
    let text = unwrapped(&sandbox.stdout(&line));
    let rows = parse_csv(&sandbox.read("a/compare.csv"));
    let length = |rules| number(find(&rows, rules, "mean_pops"), "value");
    let change = 100.0 * (length("classic pegs=2") / length("classic") - 1.0);
    assert!(text.contains(&format!("Each player has 2 pegs {change:.0} ")), "{change} {text}");

    let search =
        "tune --players 2 --minutes 10 --max-changes 1 --games 50 --no-skill --no-strong --seed 1";
    let names = |rows: &[Row]| rows.iter().map(|row| row["rules"].clone()).collect::<BTreeSet<_>>();
    assert_eq!(names(&rows), names(&sandbox.rows(search)));
}

#[test]
fn a_mixed_table_gives_each_player_the_share_of_a_run_with_fixed_seats() {
    let (sandbox, bots) = (Sandbox::new(), "random,greedy,random");
    let flags = "--rules classic --games 3000 --seed 1";
    let rows = sandbox.rows(&format!("compare --table {bots} --no-skill {flags}"));
    for (seat, entrant) in (1..).zip(sandbox.rows(&format!("--bots {bots} --fixed-seats {flags}")))
    {
        let row = find(&rows, "classic", &format!("seat_{seat}_wins"));
        assert_eq!((&*row["bot"], &row["value"]), (bots, &entrant["win_rate"]));
    }
    let text = sandbox.stdout(&format!("compare --table {bots} --vary pegs=1 --no-skill {flags}"));
    assert!(text.contains("In seat 2, greedy wins 3"), "{text}");
    sandbox.refuses("compare --table greedy", "--table: ");
    sandbox.refuses(&format!("compare --table {bots} --bot greedy"), "cannot be used with");
    sandbox.refuses(&format!("compare --table {bots} --players 2"), "cannot be used with");
}

#[test]
fn a_comparison_of_handicaps_says_who_had_them() {
    let (sandbox, line) = (Sandbox::new(), "compare --games 200 --skill-bot greedy --seed 1");
    let text = |flags: &str| unwrapped(&sandbox.stdout(&format!("{line} {flags}")));
    let handicap = "--vary opening=h,h,0,f4/h,h,h,h";
    let styles = text(&format!("{handicap} --players 2 --bot greedy"));
    assert!(styles.contains("these figures are for equal players"), "{styles}");
    assert!(styles.contains("For skill, one bot took each seat in turn"), "{styles}");
    assert!(text(&format!("{handicap} --table random,greedy")).contains("kept their seats"));
    assert!(!text("--vary pegs=2 --table random,greedy").contains("treat seats differently"));
}

#[test]
fn a_name_stays_text() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("odd.toml"), "name = '=1+1, <b>'\npegs = 2").unwrap();
    sandbox.stdout(&format!("compare classic odd.toml --games 100 {QUICK} --out a"));
    find(&parse_csv(&sandbox.read("a/compare.csv")), "'=1+1, <b>", "mean_pops");
    let report = sandbox.read("a/report.html");
    assert!(report.contains("=1+1, &lt;b&gt;") && !report.contains("<b>"));
}

#[test]
fn too_few_games_or_none_finished_leave_no_false_figures() {
    let sandbox = Sandbox::new();
    for (index, flags) in ["--games 1", "--games 3", "--games 50 --max-pops 5"].iter().enumerate() {
        let (text, notes) =
            sandbox.ends_with(0, &format!("compare {flags} --seed 1 --out {index}"));
        let files =
            ["compare.csv", "report.html"].map(|file| sandbox.read(&format!("{index}/{file}")));
        assert!(files.iter().chain([&text]).all(|text| !text.contains("NaN")), "{flags}");
        assert_eq!(notes.contains("unfinished"), flags.contains("--max-pops"));
        let rows = parse_csv(&files[0]);
        assert!(rows.iter().all(|row| row["ci_low"].is_empty() || width(row, "ci") > 0.0));
    }
}

#[test]
fn bad_input_is_refused_with_the_mend() {
    let sandbox = Sandbox::new();
    sandbox.refuses("compare --players 5", "2, 3 or 4 players");
    sandbox.refuses("compare --vary pegs", "write KEY=A,B,C");
    sandbox.refuses("compare --vary pegs=2,5", "--vary: `pegs` cannot be 5");
    sandbox.refuses("compare --vary pegs=2 --vary pegs=3", "--vary: `pegs` is varied twice");
    sandbox.refuses("compare --vary pegs=2 --set pegs=3", "--set, --vary: `pegs` is both");
    sandbox.refuses("compare --seconds-per-pop NaN", "write a plain number");
    sandbox.refuses("compare --seconds-per-pop 0", "it takes 0.01 to 3600");
    sandbox.refuses("compare --skill-bot greddy", "did you mean `greedy`?");
    let nine = "1,2,3,4,5,6,7,8,9";
    let large =
        format!("compare --vary tries={nine} --vary max_extra_pops={nine} --vary pegs={nine}");
    sandbox.refuses(&large, "that makes 729 rule sets");
    assert!(!sandbox.path("results").exists());
}
