//! `sim solve`, the bot `perfect` and `sim regret`.

use serde_json::Value;

use crate::support::{Sandbox, number};

#[test]
fn solving_states_its_size_and_gives_one_json_object() {
    let (stdout, stderr) = Sandbox::new().ends_with(0, "solve --set pegs=2 --format json --out t");
    assert!(stderr.contains("245,235 states") && stderr.contains("1.0 MB"), "{stderr}");
    let answer: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(answer["states"], 245_235);
    assert!((answer["first_player_wins"].as_f64().unwrap() - 0.514744).abs() < 1e-5);
    assert!(answer["residual"].as_f64().unwrap() <= 1e-6);
}

#[test]
fn what_cannot_be_solved_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.refuses("solve --rules maedn --out t", "fewer pegs");
    sandbox.refuses("solve --rules 2024 --set track=56 --set tries=9 --out t", "fewer pegs");
    sandbox.refuses("solve --set pegs=2 --against mcts:playouts=10", "sim train --against");
    sandbox.refuses("solve --set pegs=2 --against gredy", "greedy");
    sandbox.refuses("solve --set track=36 --force", "a table can have at most");
    sandbox.refuses("solve --set opening=h,h,h,h/h,h,h,h/h,h,h,h --out t", "players");
    sandbox.refuses("solve --set pegs=1 --threads 0", "--threads");
    sandbox.refuses("solve --out nowhere/t", "no folder");
    sandbox.refuses("solve --tolerance 0", "0.00000001 to 0.001");
    assert!(!sandbox.path("t").exists());
}

#[test]
fn perfect_play_wins_as_often_as_the_table_says_and_has_no_regret() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=2 --out t");
    let rows = sandbox.rows(
        "--bots perfect:table=t,perfect:table=t --rules classic --set pegs=2 --by seat --seed 1",
    );
    let first_seat = rows.iter().filter(|row| row["seat"] == "1").map(|row| number(row, "wins"));
    let share = first_seat.sum::<f64>() / 100_000.0;
    assert!((share - 0.514744).abs() < 0.005, "{share}");

    let line = "regret --table t --bots perfect:table=t,greedy,random --games 300 --seed 1";
    let rows = sandbox.rows(line);
    assert_eq!((number(&rows[0], "regret_points"), number(&rows[0], "mistakes")), (0.0, 0.0));
    assert!(
        number(&rows[1], "ci_low") > 0.0
            && number(&rows[1], "ci_high") < number(&rows[2], "ci_low")
    );
    assert_eq!(sandbox.rows(&format!("{line} --threads 3 --backend scalar")), rows);
}

#[test]
fn perfect_needs_a_table_for_the_very_rules() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=1 --out t");
    sandbox.refuses("--bots perfect,random", "sim solve --out FILE");
    sandbox.refuses("--bots perfect:table=t,random", "pegs = 1, where this game has pegs = 4");
    sandbox.refuses("regret --table missing --bots random", "cannot read");
}

#[test]
fn a_result_never_replaces_the_table_that_it_came_from() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=1 --out t");
    sandbox.refuses("regret --table t --bots random --out ./t", "this command reads it");
    sandbox.refuses(
        "--bots perfect:table=t,random --rules classic --set pegs=1 --out=t",
        "this command reads it",
    );
    sandbox.refuses("regret --table t --bots random --rules 2024", "made for other rules");
    sandbox.stdout("solve --set pegs=1 --out t");
}

#[test]
fn the_best_reply_wins_as_often_as_its_table_says() {
    let sandbox = Sandbox::new();
    let solve = "solve --set pegs=2 --against random --tolerance 1e-5 --out t";
    let exact = number(&sandbox.rows(solve)[0], "reply_wins");
    assert!((exact - 0.61429).abs() < 3e-5, "{exact}");
    let rows = sandbox.rows("--bots perfect:table=t,random --rules classic --set pegs=2 --seed 1");
    assert!(number(&rows[0], "ci_low") < exact && exact < number(&rows[0], "ci_high"));
}
