//! Numbers and lists are read one way, wherever they are typed.

use std::fs;

use serde_json::Value;

use crate::support::Sandbox;

#[test]
fn other_spellings_give_the_same_results() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("ours.toml"), "track = 2_8\npegs = 0x2\nentry_rolls = [+1, 6,]")
        .unwrap();
    for (plain, other) in [
        (
            "--bots greedy,random --rules classic --games 500 --seed 1000",
            "--bots greedy,random, --rules=classic, --games 0,500k --seed 1,000",
        ),
        (
            "hint --position h,h,3,9/h,h,h,0 --pop 6 --bot mcts:playouts=1000",
            "hint --position h,h,3,9/h,h,h,0 --pop 6 --bot mcts:playouts=1k",
        ),
        (
            "compare classic --vary pegs=2 --players 2 --bot random --seconds-per-pop 7.5 --games 50 --no-skill --seed 1",
            "compare classic, --vary pegs=2, --players 2, --bot random, --seconds-per-pop 7,5 --games 50 --no-skill --seed 1",
        ),
        (
            "moves --position h,3/h,h --pop 1 --set pegs=2 --set entry_rolls=1,6",
            "moves --position h,3/h,h --pop 1 --rules ours.toml",
        ),
    ] {
        assert_eq!(sandbox.rows(other), sandbox.rows(plain), "{other}");
    }
    sandbox.refuses("--bots greedy,random --games 1,500M", "write a whole number");
    sandbox.refuses("--bots greedy,random --seed 1e20", "from 0 to 18446744073709551615");
}

#[test]
fn a_comma_ends_only_a_list() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=1 --out t,");
    sandbox.stdout("regret --table t, --bots random, --games 10");
    assert!(sandbox.path("t,").exists());
}

#[test]
fn json_has_a_long_seed_as_text_too() {
    let (sandbox, seed) = (Sandbox::new(), "9007199254740993");
    let line = format!("tournament --bots random,greedy --games 10 --seed {seed} --out out");
    let rows: Value = sandbox.stdout(&format!("{line} --format json")).parse().unwrap();
    let manifest: Value = sandbox.read("out/manifest.json").parse().unwrap();
    assert_eq!([&rows[0]["seed_text"], &manifest["seed_text"]], [seed; 2]);
}
