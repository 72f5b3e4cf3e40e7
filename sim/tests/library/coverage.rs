//! The 95% intervals of many small runs hold the figure of one huge run 95% of the time.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use trouble_sim::lab::{Ending, Experiment, Results};
use trouble_sim::reports::stats::{CONFIDENCE, Estimate};
use trouble_sim::{Match, Runner, Setup};

use crate::support::rule_set;

const RUNS: u64 = 1000;
/// Three standard errors either way, so intervals that are too wide fail as well.
const AS_STATED: RangeInclusive<f64> = 0.929..=0.971;

/// The coverage of a win rate, of a win rate from the first seat, and of the mean length.
fn coverage(rules: &str, bots: &[&str], games: u64) -> [f64; 3] {
    let runner = Runner::default().inline();
    let estimates = |seed, games| -> [Estimate; 3] {
        let mut job = Match::new(bots.iter().copied());
        (job.setup, job.games, job.by_seat) =
            (Setup::new([rule_set(rules)], seed), Some(games), true);
        let result = &job.run(&runner).unwrap().findings.matches[0];
        let entrant = &result.entrants[0];
        let [rate, first] = [entrant.wins, entrant.seats[0].wins].map(|w| w.rate(CONFIDENCE));
        [rate, first, result.pops.mean(CONFIDENCE)].map(Option::unwrap)
    };
    let (truth, mut covered) = (estimates(0, 600_000), [0; 3]);
    for seed in 1..=RUNS {
        let run = estimates(seed, games);
        for (figure, count) in covered.iter_mut().enumerate() {
            *count += u32::from(run[figure].allows(truth[figure].value));
        }
    }
    covered.map(|count| f64::from(count) / RUNS as f64)
}

#[test]
fn duels_on_shared_dice_are_covered_as_stated() {
    let found = coverage("classic", &["greedy", "shield-hoarder"], 601);
    assert!(found.iter().all(|share| AS_STATED.contains(share)), "{found:?}");
}

#[test]
fn tables_with_a_repeated_bot_are_covered_as_stated() {
    let found = coverage("2024 pegs=2", &["random", "greedy", "random"], 900);
    assert!(found.iter().all(|share| AS_STATED.contains(share)), "{found:?}");
}

#[test]
fn a_handful_of_blocks_errs_on_the_wide_side() {
    let found = coverage("classic pegs=2", &["greedy", "random"], 21);
    assert!(found.iter().all(|share| share >= AS_STATED.start()), "{found:?}");
}

/// The share of so many `runs` of a `kind` of experiment whose luck-adjusted interval holds the
/// first bot's win rate in a long plain run.
fn adjusted_coverage(
    kind: &str,
    rules: &str,
    bots: [&str; 2],
    mut fields: Value,
    runs: u64,
) -> f64 {
    let runner = Runner::default().inline();
    let mut long = Match::new(bots);
    (long.setup, long.rotate_seats) = (Setup::new([rule_set(rules)], 0), kind != "match");
    long.games = Some(4_000_000);
    let truth = long.run(&runner).unwrap().matches[0].entrants[0].wins.rate(CONFIDENCE).unwrap();
    match kind {
        "test" => (fields["new"], fields["old"]) = (bots[0].into(), bots[1].into()),
        _ => fields["bots"] = json!(bots),
    }
    fields["luck_adjusted"] = true.into();
    let holds = |seed: &u64| {
        fields["setup"] = json!(Setup::new([rule_set(rules)], *seed));
        let experiment: Experiment = serde_json::from_value(json!({ kind: fields })).unwrap();
        let rate = match experiment.run(&runner).unwrap() {
            Ending::Whole(Results::Match(it)) => it.matches[0].rows(false)[0].adjusted_rate(),
            Ending::Whole(Results::Test(it)) => it.adjusted_rate,
            Ending::Whole(Results::Tournament(it)) => it.divisions[0].win_rates[0].adjusted_rate,
            other => panic!("{other:?}"),
        };
        rate.unwrap().allows(truth.value)
    };
    (1..=runs).filter(holds).count() as f64 / runs as f64
}

#[test]
fn an_adjusted_interval_that_is_cut_off_at_1_does_not_end_a_run_early() {
    let games = |seed| {
        let mut job = Match::new(["random", "random"]);
        job.setup = Setup::new([rule_set("2024 opening=h,20,f3,f4/h,h,h,h")], seed);
        (job.precision, job.luck_adjusted) = (Some(0.02), true);
        job.run(&Runner::default().inline()).unwrap().matches[0].games()
    };
    // A game's score has a standard deviation of 0.235 here, which calls for over 500 games.
    let fewest = (1..=40).map(games).min();
    assert!(fewest > Some(300), "{fewest:?}");
}

const GREEDY_FIRST: [&str; 2] = ["greedy", "random"];
const RANDOM_FIRST: [&str; 2] = ["random", "greedy"];

#[test]
fn a_lopsided_match_that_stops_on_its_adjusted_interval_is_covered() {
    let rules = "classic opening=20,f2,f3,f4/h,h,h,h";
    let found = adjusted_coverage("match", rules, GREEDY_FIRST, json!({ "precision": 0.01 }), RUNS);
    assert!(found >= 0.94, "{found}");
}

#[test]
fn a_tournament_whose_games_the_seats_decide_is_covered() {
    let (rules, fields) =
        ("2024 opening=20,f2,f3,f4/h,h,h,h", json!({ "games": 200, "explains": false }));
    let found = adjusted_coverage("tournament", rules, RANDOM_FIRST, fields, 200);
    assert!(found >= 0.94, "{found}");
}

#[test]
#[ignore = "takes minutes"]
fn lopsided_games_of_every_degree_are_covered() {
    let mut least = 1.0_f64;
    for (rules, bots) in [
        ("classic opening=20,f2,f3,f4/h,h,h,h", GREEDY_FIRST),
        ("classic opening=26,f2,f3,f4/h,h,h,h", GREEDY_FIRST),
        ("classic opening=h,20,f3,f4/h,h,h,h", GREEDY_FIRST),
        ("2024 opening=26,f2,f3,f4/h,h,h,h", GREEDY_FIRST),
        ("2024 opening=20,f2,f3,f4/h,h,h,h", RANDOM_FIRST),
        ("2024 opening=h,f2,f3,f4/h,h,h,h", RANDOM_FIRST),
        ("2024 opening=h,20,f3,f4/h,h,h,h", RANDOM_FIRST),
    ] {
        for (kind, fields) in [
            ("match", json!({ "precision": 0.01 })),
            ("match", json!({ "games": 100 })),
            ("match", json!({ "games": 600 })),
            ("test", json!({ "margin": 0.03 })),
            ("tournament", json!({ "games": 200, "explains": false })),
        ] {
            let found = adjusted_coverage(kind, rules, bots, fields.clone(), RUNS);
            println!("{rules}, {kind} {fields}: {found}");
            least = least.min(found);
        }
    }
    assert!(least >= *AS_STATED.start(), "{least}");
}
