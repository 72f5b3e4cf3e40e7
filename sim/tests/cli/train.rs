//! `sim train`, and the evaluations of `expectimax`.

use crate::support::{Sandbox, number};

#[test]
fn training_shows_its_curve_and_its_weights_play() {
    let sandbox = Sandbox::new();
    let curve = sandbox.rows("train --games 10k --seed 1 --out w");
    let (first, last) = (&curve[0], curve.last().unwrap());
    assert!(number(last, "games") >= 10_000.0);
    assert!(number(last, "ci_low") > number(first, "ci_high"), "{curve:?}");

    let rows = sandbox.rows("--bots expectimax:eval=w,greedy --rules classic --games 10k --seed 1");
    assert!(number(&rows[0], "ci_low") > 0.5);
    sandbox.refuses("--bots expectimax:eval=w,greedy", "made for other rules");
}

#[test]
fn under_a_handicap_the_curve_says_that_the_weights_took_every_seat() {
    let text = Sandbox::new().stdout("train --pops 1 --set opening=h,h,0,f4/h,h,h,h --out w");
    assert!(text.contains("every seat in turn"), "{text}");
}

#[test]
fn rules_that_jam_are_trained_in_bounded_time() {
    let line =
        "train --set track=8 --set safe_spaces=[0,1] --players 4 --pops 50k --max-pops 200 --out w";
    assert!(!Sandbox::new().rows(line).is_empty());
}

#[test]
fn expectimax_says_once_when_it_has_no_weights_of_its_own_and_reports_keep_that() {
    let sandbox = Sandbox::new();
    let notes = |text: String| text.matches("no weights of its own").count();
    let said = |line: &str| notes(sandbox.ends_with(0, &format!("{line} --games 10")).1);
    let bots = "expectimax,expectimax:depth=0";
    assert_eq!(said(&format!("--bots {bots}")), 0);
    assert_eq!(said(&format!("tournament --bots {bots} --rules classic --set pegs=1 --out t")), 1);
    assert_eq!(
        said(&format!("compare classic --bot {bots} --vary pegs=1,4 --players 2 --out c")),
        1
    );

    sandbox.stdout("report t");
    for file in
        ["t/manifest.json", "t/report.html", "t/summary.md", "c/manifest.json", "c/report.html"]
    {
        assert_eq!(notes(sandbox.read(file)), 1, "{file}");
    }
}

#[test]
fn a_rule_that_does_nothing_changes_no_game_of_expectimax() {
    let line = "--bots expectimax,greedy,greedy --rules classic --games 600 --seed 1";
    let wins = |line: &str| number(&Sandbox::new().rows(line)[0], "wins");
    assert_eq!(wins(&format!("{line} --set shield=optional")), wins(line));
}

#[test]
fn the_games_of_weights_that_have_changed_are_played_again() {
    let sandbox = Sandbox::new();
    let line = "--bots expectimax:eval=w,random --rules classic --games 2000 --seed 1";
    sandbox.stdout("train --pops 1 --seed 1 --out w");
    let kept = || sandbox.rows(&format!("{line} --state s"));
    let before = kept();
    sandbox.stdout("train --pops 1 --seed 2 --out w");
    let after = sandbox.rows(line);
    assert_ne!(after, before);
    assert_eq!(kept(), after);
    std::fs::remove_file(sandbox.path("w")).unwrap();
    assert_eq!(kept(), after);
}

#[test]
fn a_search_too_deep_for_the_power_die_is_refused() {
    Sandbox::new().refuses("--bots expectimax:depth=5,random", "at most depth=4");
}

#[test]
fn a_misspelt_evaluation_gets_a_suggestion() {
    Sandbox::new().refuses("--bots expectimax:eval=heuristc,random", "`heuristic`");
}

#[test]
fn tuning_for_the_learned_bot_scouts_with_the_heuristic() {
    let line =
        "tune --players 2 --minutes 3 --set track=12 --set pegs=2 --bot expectimax --no-skill";
    let rows = Sandbox::new().rows(&format!("{line} --games 200 --max-changes 1 --seed 1"));
    assert_eq!(rows[0]["bot"], "expectimax");
    assert!(rows.iter().any(|row| row["bot"] == "expectimax:eval=heuristic"));
}
