//! `sim test`.

use serde_json::Value;

use crate::support::Sandbox;

fn test(arguments: &str) -> Value {
    let json = Sandbox::new().stdout(&format!("test {arguments} --seed 1 --format json"));
    serde_json::from_str(&json).unwrap()
}

fn figure(result: &Value, field: &str) -> f64 {
    result[field].as_f64().unwrap()
}

#[test]
fn finds_the_stronger_bot_at_every_table() {
    for table in ["--players 2", "--players 3 --rules 2024", "--players 4 --set pegs=3"] {
        let result = test(&format!("greedy random {table}"));
        assert_eq!(result["verdict"], "stronger", "{result}");
        assert!(figure(&result, "llr") >= figure(&result, "llr_high"), "{result}");
        assert!(figure(&result, "win_rate") > 1.0 / figure(&result, "players"), "{result}");
        assert_eq!(test(&format!("random greedy {table}"))["verdict"], "not_stronger");
    }
}

#[test]
fn says_the_verdict_in_words() {
    let text = Sandbox::new().stdout("test greedy random --seed 1");
    assert!(text.starts_with("greedy is stronger than random.\n  classic: "), "{text}");
}

#[test]
fn a_handicap_goes_round_the_table_so_that_it_makes_no_bot_stronger() {
    let line = "test random greedy --set opening=h,h,0,f4/h,h,h,h --seed 1";
    let text = Sandbox::new().stdout(line);
    assert!(text.starts_with("random is weaker than greedy."), "{text}");
    assert!(text.contains("the bots took every seat in turn."), "{text}");
}

#[test]
fn a_bot_against_itself_ends_promptly() {
    for players in 2..=4 {
        let result = test(&format!("greedy greedy --players {players}"));
        assert_eq!(result["verdict"], "not_stronger");
        assert!(figure(&result, "games") < 1500.0, "{result}");
    }
}

#[test]
fn extreme_bounds_end_promptly() {
    let finest = test("greedy greedy --margin 0.01% --alpha 1e-8 --beta 1e-8");
    assert_eq!(finest["verdict"], "not_stronger");
    let coarsest = test("greedy random --margin 0.49 --alpha 0.49 --beta 0.49");
    assert_eq!((&coarsest["verdict"], &coarsest["games"]), (&"not_stronger".into(), &64.into()));
}

#[test]
fn the_cap_makes_it_inconclusive() {
    for games in [1, 101] {
        let result = test(&format!("greedy shield-hoarder --margin 0.1% --games {games}"));
        assert_eq!((&result["verdict"], &result["games"]), (&"inconclusive".into(), &games.into()));
    }
}

#[test]
fn unfinished_games_are_draws() {
    let (_, stderr) = Sandbox::new().ends_with(0, "test greedy random --max-pops 5");
    assert!(stderr.contains("were unfinished"), "{stderr}");
    assert_eq!(test("greedy random --max-pops 60")["verdict"], "not_stronger");
}

#[test]
fn the_result_is_the_same_on_any_machine() {
    let line = "shield-hoarder greedy --players 3";
    assert_eq!(
        test(&format!("{line} --threads 1 --backend scalar")),
        test(&format!("{line} --threads 3"))
    );
}

#[test]
fn impossible_bounds_are_refused() {
    let sim = Sandbox::new();
    sim.refuses("test greedy random --margin 0", "it takes 0.0001 to 0.49");
    sim.refuses("test greedy random --margin 1", "where 0.01 is 1%");
    sim.refuses("test greedy random --alpha 0.5", "--alpha");
    sim.refuses("test greedy random --beta nan", "--beta");
    sim.refuses("test greedy random --players 5", "--players");
    sim.refuses("test greedy randum", "did you mean `random`?");
}

#[test]
fn a_weaker_bot_is_called_weaker_and_no_finished_game_gives_no_verdict() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.stdout("test random greedy --seed 1").starts_with("random is weaker than greedy.")
    );
    let rows = sandbox.rows("test greedy random --max-pops 1 --seed 1");
    assert_eq!(rows[0]["verdict"], "inconclusive");
}
