//! `sim bots`.

use crate::support::Sandbox;

#[test]
fn lists_each_bot_with_its_parameters() {
    let text = Sandbox::new().stdout("bots");
    for name in ["random", "greedy", "shield-hoarder", "expectimax", "  depth="] {
        assert!(text.lines().any(|line| line.starts_with(name)), "no {name} in\n{text}");
    }
}

#[test]
fn the_listed_defaults_can_be_typed_back() {
    let sim = Sandbox::new();
    let rows = sim.rows("bots");
    let expectimax = rows.iter().find(|row| row["bot"] == "expectimax").unwrap();
    let wins = |bot: &str| {
        let line = format!("--bots {bot},random --rules classic --games 200 --seed 1");
        sim.rows(&line)[0]["wins"].clone()
    };
    assert_eq!(wins(&format!("expectimax:{}", expectimax["parameters"])), wins("expectimax"));
}
