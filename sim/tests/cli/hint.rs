//! `sim hint`.

use crate::support::{Sandbox, number};

#[test]
fn options_are_ranked_best_first_and_called_estimated() {
    let sandbox = Sandbox::new();
    // Moving the peg on 20 captures one that is about to finish.
    let line = "hint --position h,3,9,20/h,h,h,10 --pop 4";
    let rows = sandbox.rows(line);
    assert_eq!(rows.len(), 3);
    assert!(rows.is_sorted_by(|a, b| number(a, "win_chance") >= number(b, "win_chance")));
    assert_eq!(rows[0]["result"], "h,3,9,24/h,h,h,h turn=2");
    assert_eq!(rows[0]["basis"], "estimated");
    let text = sandbox.stdout(line);
    assert!(text.contains("[P2]") && text.contains("estimated by expectimax"), "{text}");
}

#[test]
fn a_winning_option_has_a_chance_of_one() {
    let rows =
        Sandbox::new().rows("hint --rules 2024 --position 25,f2,f3,f4/h,h,h,h --pop 2:plus_one");
    assert_eq!(
        (&*rows[0]["win_chance"], &*rows[0]["result"]),
        ("1", "f1,f2,f3,f4/h,h,h,h winner=1")
    );
}

#[test]
fn a_dead_position_is_worth_an_equal_share() {
    let rules = "--set track=8 --set one_frees_opponents=true";
    let line = format!("hint {rules} --position 5,f2,f3,f4/7,f2,f3,f4 --pop 2 --bot mcts");
    assert_eq!(Sandbox::new().rows(&line)[0]["win_chance"], "0.5");
}

#[test]
fn a_table_gives_exact_chances() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=1 --out one.table");
    let rows =
        sandbox.rows("hint --set pegs=1 --position h/h --pop 3 --bot perfect:table=one.table");
    assert_eq!(rows[0]["basis"], "exact");
    // After a wasted pop, the other player has the first player's chance.
    assert!((number(&rows[0], "win_chance") - (1.0 - 0.526258)).abs() < 1e-5);
}

#[test]
fn a_bot_with_no_chances_is_refused() {
    for bot in ["greedy", "expectimax:eval=heuristic"] {
        Sandbox::new()
            .refuses(&format!("hint --position h,h,h,3/h,h,h,h --pop 6 --bot {bot}"), "no chances");
    }
}

#[test]
fn half_a_question_is_refused_and_opens_no_page() {
    for (line, reason) in [
        ("hint --pop 4", "--position"),
        ("hint --position h,h,h,3/h,h,h,h", "--pop"),
        ("hint --format csv", "--position"),
        ("hint --out hint.csv", "--position"),
        ("hint --position h,h,h,3/h,h,h,h --pop 4 --no-open", "--no-open"),
        ("hint --no-open --port 0 --bot greedy", "no chances"),
    ] {
        Sandbox::new().refuses(line, reason);
    }
}
