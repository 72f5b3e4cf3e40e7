//! Taking the luck out of results leaves their mean as it is, whoever judges.

use std::fs::File;
use std::num::NonZeroUsize;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use trouble_sim::bots::{Bot, BotError, Forecast, Registry, Solution, Strategy};
use trouble_sim::engine::{Decision, Game, Position, Seat};
use trouble_sim::lab::RuleSet;
use trouble_sim::lab::stats::Verdict;
use trouble_sim::reports::{Cell, Report, Table};
use trouble_sim::{Match, Runner, Test};

/// Its chances follow from the position, and have nothing to do with who will win.
struct Crank;

impl Bot for Crank {
    fn choose(&mut self, _: &Decision) -> Result<usize, BotError> {
        Ok(0)
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        let mut chances = [0.0; 4];
        for seat in Seat::all(position.players()) {
            chances[seat.index()] = (position.bitboard(seat) % 7) as f64 / 30.0;
        }
        Ok(Some(Forecast::estimated(chances)))
    }
}

fn runner() -> Runner {
    let mut registry = Registry::standard();
    registry.add(Strategy::new("crank", "", |_, _| Ok(Crank))).unwrap();
    Runner::default().with_registry(registry)
}

fn play(runner: &Runner, rules: &str, seed: u64, mut fields: Value) -> Table {
    fields["setup"] = json!({"rules": [RuleSet::from_toml(rules).unwrap()], "seed": seed});
    serde_json::from_value::<Match>(fields).unwrap().run(runner).unwrap().table()
}

fn figure(table: &Table, row: usize, column: &str) -> f64 {
    match table.rows()[row][table.columns().iter().position(|&name| name == column).unwrap()] {
        Cell::Figure(figure) => figure,
        ref other => panic!("{column} is {other:?}"),
    }
}

/// The adjusted rate of a row, and half the width of its interval.
fn adjusted(table: &Table, row: usize) -> (f64, f64) {
    let [low, high] =
        ["low", "high"].map(|end| figure(table, row, &format!("adjusted_rate_{end}")));
    (figure(table, row, "adjusted_rate"), (high - low) / 2.0)
}

#[test]
fn a_bad_judge_widens_the_interval_and_leaves_it_true() {
    let runner = runner();
    for (rules, bots) in [
        ("base = '2024'\npegs = 2", &["greedy", "random"][..]),
        ("base = 'warp'\npegs = 2\ntries = 2", &["random", "greedy", "shield-hoarder"]),
        ("pegs = 2\none_frees_opponents = true", &["greedy", "random", "random", "greedy"]),
    ] {
        let truth = play(&runner, rules, 1, json!({"bots": bots, "games": 600_000}));
        let fields =
            json!({"bots": bots, "games": 12_000, "luck_adjusted": true, "judge": "crank"});
        let found = play(&runner, rules, 2, fields);
        for row in 0..bots.len() {
            let (rate, margin) = adjusted(&found, row);
            assert!(
                (rate - figure(&truth, row, "win_rate")).abs() < 1.7 * margin,
                "{rules}: {rate}"
            );
            assert!(margin < 0.02 && rate != figure(&found, row, "win_rate"), "{rules}: {margin}");
        }
    }
}

#[test]
fn luck_averages_nothing_under_random_rules_with_any_die() {
    const SETTINGS: [&[&str]; 7] = [
        &[
            "die = [1, 2, 3, 4]",
            "die = [0, 1, 1, 1, 2, 4, 6]",
            "die = [2, 4, 4]",
            "die = [1, 4, 11]",
        ],
        &[
            "",
            "power_die = ['double', 'swap', 'swap']",
            "power_die = ['pop_again', 'house', 'blank']",
        ],
        &["", "slides = ['2+3']", "knock_back = 3"],
        &["again_rolls = []", "again_rolls = [2]", "behind.again_rolls = [1, 2]"],
        &["", "stuck.entry_rolls = [1, 2, 4]", "seat2.protected = true"],
        &["", "teams = true", "pegs_to_win = 1"],
        &["pegs = 2\nfinish = 'any'\nentry_rolls = [4]"],
    ];
    let (runner, mut rng) = (runner(), Pcg32::seed_from_u64(1));
    let drawn =
        std::iter::repeat_with(|| SETTINGS.map(|it| *it.choose(&mut rng).unwrap()).join("\n"));
    let mut squares = Vec::new();
    for (seed, rules) in (1..).zip(drawn.filter(|it| RuleSet::from_toml(it).is_ok()).take(16)) {
        let bots = ["greedy", "random"];
        let truth = play(&runner, &rules, 0, json!({"bots": bots, "games": 200_000}));
        let fields = json!({"bots": bots, "games": 4000, "luck_adjusted": true, "judge": "crank"});
        let found = play(&runner, &rules, seed, fields);
        let (rate, margin) = adjusted(&found, 0);
        assert!(margin < 0.03 && rate != figure(&found, 0, "win_rate"), "{rules}: {margin}");
        let errors = 1.96 * (rate - figure(&truth, 0, "win_rate")) / margin;
        assert!(errors.abs() < 3.7, "{rules}: {rate} is {errors} standard errors out");
        squares.push(errors * errors);
    }
    // Chance gives 16 such squares a larger sum once in a thousand times.
    assert!(squares.iter().sum::<f64>() < 39.3, "{squares:?}");
}

#[test]
fn under_perfect_play_a_perfect_judge_leaves_the_exact_chance_and_a_bad_one_agrees() {
    let (rules, folder) = ("pegs = 2", tempfile::tempdir().unwrap());
    let game = Game::new(RuleSet::from_toml(rules).unwrap().rules(), 2).unwrap();
    let table = folder.path().join("two.table");
    Solution::begin(&game, 1e-7, None)
        .and_then(Solution::finish)
        .unwrap()
        .write(&mut File::create(&table).unwrap())
        .unwrap();
    let perfect = format!("perfect:table={}", table.display());
    let first_player = |judge: &str, games: u64| {
        let fields = json!({"bots": [&perfect, &perfect], "fixed_seats": true, "games": games, "luck_adjusted": true, "judge": judge});
        adjusted(&play(&runner(), rules, 3, fields), 0)
    };
    const KNOWN: f64 = 0.514_744;
    assert!((first_player(&perfect, 100).0 - KNOWN).abs() < 3e-5);
    let (rate, margin) = first_player("crank", 20_000);
    assert!((rate - KNOWN).abs() < 1.7 * margin && margin < 0.01, "{rate} {margin}");
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim_also_when_a_run_stops_on_them() {
    const RUNS: u64 = 200;
    let (runner, bots) = (runner().with_threads(NonZeroUsize::MIN), ["greedy", "random"]);
    let truth = figure(
        &play(&runner, "pegs = 4", 0, json!({"bots": bots, "games": 4_000_000})),
        0,
        "win_rate",
    );
    let holds = |&seed: &u64| {
        let fields = json!({"bots": bots, "precision": 0.012, "luck_adjusted": true});
        let (rate, margin) = adjusted(&play(&runner, "pegs = 4", seed, fields), 0);
        assert!(margin <= 0.012);
        (rate - truth).abs() <= margin
    };
    let held = (1..=RUNS).filter(holds).count();
    assert!((181..=198).contains(&held), "{held} of {RUNS}");
}

#[test]
fn a_test_stops_on_it_much_sooner() {
    let games = |luck_adjusted| {
        let mut test = Test::new("expectimax", "casual:slips=0.03");
        (test.setup.seed, test.margin, test.luck_adjusted) = (1, 0.004, luck_adjusted);
        test.games = 20_000;
        let result = test.run(&Runner::default()).unwrap();
        (result.games, result.verdict)
    };
    let (few, verdict) = games(true);
    assert_eq!(verdict, Verdict::Stronger);
    assert!(10 * few < games(false).0, "{few}");
}
