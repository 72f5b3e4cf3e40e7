//! Teams, scopes and the rules that no edition has, in comparisons, tunings and explanations.

use std::fs;

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const QUICK: &str = "--bot greedy --no-skill --games 500 --seed 1";

fn figure(rows: &[Row], rules: &str, metric: &str, column: &str) -> f64 {
    let row = rows.iter().find(|row| row["rules"] == rules && row["metric"] == metric);
    number(row.unwrap_or_else(|| panic!("no row has {metric} of {rules}")), column)
}

#[test]
fn every_example_can_be_compared_with_no_number_of_players_and_never_jams() {
    for name in ["partners", "slides", "catch-up", "gentle-captures", "child-first"] {
        let sim = Sandbox::new();
        let file = format!("{}/../house-rules/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        fs::copy(file, sim.path("ours.toml")).unwrap();
        let text = sim.stdout(&format!("compare classic ours.toml {QUICK}"));
        assert!(text.contains("Games are") && !text.contains("get stuck"), "{name}: {text}");
    }
}

#[test]
fn a_partners_wins_count_for_a_seat_but_not_as_skill() {
    let line = "compare --vary teams=true --bot greedy --skill-bot random --games 8000 --seed 1";
    let rows = Sandbox::new().rows(line);
    let of_teams = |metric, column| figure(&rows, "classic teams=true", metric, column);
    let [first, second, third] =
        ["seat_1_wins", "seat_2_wins", "seat_3_wins"].map(|metric| of_teams(metric, "value"));
    assert!(first == third && (first + second - 1.0).abs() < 1e-5, "{first} {second} {third}");
    assert!((of_teams("seat_gap", "value") - (first - second).abs()).abs() < 1e-5);
    // A random bot has no skill, with a partner or without.
    for column in ["value", "change_low", "change_high"] {
        assert!(of_teams("skill", column).abs() < 0.03, "{column}");
    }
    assert!(of_teams("comebacks", "change") > 0.1);
}

#[test]
fn a_table_under_teams_is_four_seats_or_two_teams() {
    let (sim, line) = (Sandbox::new(), "compare --vary teams=true --no-skill --games 500 --seed 1");
    let rows = |table| sim.rows(&format!("{line} --table {table}"));
    assert_eq!(rows("greedy,random"), rows("greedy,random,greedy,random"));
    sim.refuses(&format!("{line} --table greedy,random,random"), "`teams`");
}

#[test]
fn sweeps_take_scopes_and_lists_and_each_change_can_go_beyond_the_box() {
    let sim = Sandbox::new();
    let grid = "--vary slides=[2+3],[2+3,6-2] --vary stuck.entry_rolls=unset|[1,6]";
    let text = unwrapped(&sim.stdout(&format!("compare {grid} {QUICK}")));
    assert!(text.contains("A player with no peg on the track also comes out on a 1"), "{text}");
    assert!(text.contains("slides 2 spaces back, instead of"), "{text}");

    let each = |flags: &str| sim.stdout(&format!("compare --each {flags} {QUICK}"));
    let beyond = each("--beyond-box");
    assert!(beyond.contains("behind.again_rolls=") && beyond.contains("are partners"));
    assert!(!each("--beyond-box --players 2,4").contains("teams") && !each("").contains("slides"));
    sim.refuses("compare --beyond-box", "--each");
}

#[test]
fn a_comparison_says_where_a_player_can_be_frozen_and_that_a_knock_back_is_no_trip_home() {
    let sim = Sandbox::new();
    let text = |vary| unwrapped(&sim.stdout(&format!("compare --vary {vary} --players 2 {QUICK}")));
    let stuck = text("one_frees_opponents=true");
    assert!(stuck.contains("can get stuck") && stuck.contains("27,f2,f3,f4"), "{stuck}");
    assert!(text("pegs=2").contains("pegs are sent home"));
    assert!(text("knock_back=2").contains("pegs are captured"));
}

#[test]
fn two_teams_get_their_shares_from_handicaps_that_leave_something_to_win() {
    let sim = Sandbox::new();
    let line = "tune --table random,greedy --max-changes 0 --games 20k --no-skill --seed 1";
    for (rules, out) in [("teams=true", "teams"), ("pegs_to_win=2 --minutes 4", "two")] {
        sim.stdout(&format!("{line} --set {rules} --shares 60,40 --out {out}"));
        let job = format!("--bots random,greedy --rules {out}/best.toml --games 20k --seed 2");
        let wins = number(&sim.rows(&job)[0], "win_rate");
        assert!((wins - 0.6).abs() < 0.03, "{rules}: {wins}");
    }
    assert!(sim.read("teams/report.html").contains(" of each team within 2 points"));
    sim.refuses(&format!("{line} --set teams=true --minutes 9 --shares 25,25,25,25"), "2 teams");
}

#[test]
fn a_search_beyond_the_box_tries_teams_for_four_players_but_never_for_a_table() {
    let tries_teams = |who: &str| {
        let (sim, flags) = (Sandbox::new(), "--max-changes 1 --games 300 --no-skill --seed 1");
        sim.stdout(&format!("tune {who} --minutes 15 --beyond-box {flags} --out out"));
        parse_csv(&sim.read("out/candidates.csv")).iter().any(|row| row["rules"].contains("teams"))
    };
    assert!(tries_teams("--players 4 --no-strong"));
    assert!(!tries_teams("--players 3,4 --no-strong"));
    assert!(!tries_teams("--table random,greedy,greedy,greedy"));
}
