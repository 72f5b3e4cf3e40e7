//! Warps and handicaps, through the commands that take rules.

use std::fs;

use crate::support::{Sandbox, number, unwrapped};

const HANDICAP: &str = "h,h,0,f4/h,h,h,h";

#[test]
fn the_board_marks_warps_and_an_option_names_the_one_that_it_takes() {
    let text = Sandbox::new().stdout("moves --rules warp --position h,h,h,4/h,h,h,6 --pop 2");
    assert!(text.contains(" 6@ ") && text.contains("@ is a warp."), "{text}");
    assert!(text.contains("4 to 20 by the warp at 6 capturing player 2"), "{text}");
}

#[test]
fn an_opening_is_the_same_in_a_flag_and_in_a_rule_file() {
    let sim = Sandbox::new();
    fs::write(sim.path("child.toml"), "opening = 'F4, 0, h, h / h,h,h,h'").unwrap();
    let text = sim.stdout("rules child.toml");
    assert!(text.contains(&format!("opening = \"{HANDICAP}\"")), "{text}");
    let words = sim.stdout(&format!("rules classic --set opening={HANDICAP} --describe"));
    assert!(unwrapped(&words).contains("All other pegs begin at home."), "{words}");
    sim.refuses("--bots random,random,random --rules child.toml", "the pegs of 2 players");
    sim.refuses("rules child.toml --describe --players 3", "the pegs of 2 players");
}

#[test]
fn each_example_plays_with_its_players_and_tells_its_rule() {
    let examples = [
        ("maedn-boxed", 2..=4, "Everyone begins with one peg on their start."),
        ("third-six-lost", 2..=4, "a third 6 is lost"),
        ("capture-pops-again", 2..=4, "Sending a peg home earns an extra pop."),
        ("child-first", 2..=2, "1 peg in the last slot of their finish"),
    ];
    for (name, counts, rule) in examples {
        let sim = Sandbox::new();
        let file = format!("{}/../house-rules/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        fs::copy(file, sim.path("ours.toml")).unwrap();
        for players in counts {
            let words = sim.stdout(&format!("rules ours.toml --describe --players {players}"));
            assert!(unwrapped(&words).contains(rule), "{words}");
            assert_eq!(words.contains("Two players"), players == 2, "{words}");
            let bots = vec!["greedy"; players].join(",");
            let rows = sim.rows(&format!("--bots {bots} --rules ours.toml --games 200 --seed 1"));
            assert_eq!(rows.iter().map(|row| number(row, "wins")).sum::<f64>(), 200.0, "{name}");
        }
    }
}

#[test]
fn a_sweep_of_one_opening_shows_its_advantage() {
    let flags = "--players 2 --bot greedy --no-skill --games 4000 --seed 1";
    let rows = Sandbox::new().rows(&format!("compare classic --vary opening={HANDICAP} {flags}"));
    let first_seat = rows.iter().filter(|row| row["metric"] == "seat_1_wins");
    let shares: Vec<f64> = first_seat.map(|row| number(row, "value")).collect();
    assert!(matches!(shares[..], [even, ahead] if even < 0.55 && ahead > 0.6), "{shares:?}");
}

#[test]
fn a_game_with_warps_and_an_opening_is_read_back_from_its_record() {
    let sim = Sandbox::new();
    let game =
        format!("replay --bots greedy,random --rules warp --set opening={HANDICAP} --seed 1");
    sim.stdout(&format!("{game} --out game.json"));
    assert!(sim.read("game.json").contains("by the warp at"));
    assert_eq!(sim.rows("replay game.json"), sim.rows(&game));
}

#[test]
fn a_handicap_stays_with_its_player_unless_seats_rotate() {
    let sim = Sandbox::new();
    let run = format!("--rules classic --set opening={HANDICAP} --games 4000 --seed 1");
    let rates = |flags: &str| -> Vec<f64> {
        sim.rows(&format!("{run} {flags}")).iter().map(|row| number(row, "win_rate")).collect()
    };
    assert!((rates("--bots greedy,greedy --rotate-seats")[0] - 0.5).abs() < 0.03);
    let fixed = rates("--bots greedy,greedy");
    assert!(fixed[0] > 0.6, "{fixed:?}");
    assert_eq!(rates("--bots greedy,greedy --fixed-seats --by seat"), fixed);
    let text = sim.stdout(&format!("{run} --bots random,greedy"));
    assert!(text.contains("random in seat 1 beats greedy in seat 2."), "{text}");
}

#[test]
fn a_replay_with_fixed_seats_is_a_game_of_that_run() {
    let sim = Sandbox::new();
    let run = "--bots random,greedy,random --rules classic --seed 5 --fixed-seats";
    let mut wins = [0.0; 3];
    for game in 1..=6 {
        let pops = sim.rows(&format!("replay {run} --game {game}"));
        let bots: Vec<_> = ["1", "2", "3"]
            .map(|seat| &pops.iter().find(|pop| pop["seat"] == seat).unwrap()["bot"])
            .into();
        assert_eq!(bots, ["random", "greedy", "random"]);
        wins[number(pops.last().unwrap(), "seat") as usize - 1] += 1.0;
    }
    let rows = sim.rows(&format!("{run} --games 6"));
    assert_eq!(rows.iter().map(|row| number(row, "wins")).collect::<Vec<_>>(), wins);
}

#[test]
fn a_state_file_knows_whether_the_seats_were_fixed() {
    let sim = Sandbox::new();
    let run = "--bots random,greedy --games 100 --seed 1 --state run.state";
    let rows = sim.rows(&format!("{run} --fixed-seats"));
    assert_eq!(sim.rows("merge run.state"), rows);
    sim.refuses(run, "--fixed-seats");
}

#[test]
fn regret_is_measured_from_the_opening_that_is_given_and_not_that_of_the_table() {
    let sim = Sandbox::new();
    sim.stdout("solve --set pegs=2 --set track=12 --out t.table");
    let regret =
        "regret --table t.table --bots greedy --games 50 --seed 1 --set pegs=2 --set track=12";
    let decisions = |line: &str| number(&sim.rows(line)[0], "decisions");
    assert!(decisions(&format!("{regret} --set opening=11,f1/11,f1")) < decisions(regret) / 2.0);
}
