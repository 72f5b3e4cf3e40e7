//! Each model of a person is stronger than the one before.

use trouble_bots::roles::PEOPLE;
use trouble_bots::{Cost, Registry};

use crate::support::{game, shares};

const PRESETS: [&str; 4] = ["classic", "2024", "warp", "maedn"];

#[test]
fn each_wins_at_least_53_in_100_against_the_one_before() {
    for rules in PRESETS {
        for pair in PEOPLE.windows(2) {
            // The standard error is at most half a point.
            let share = shares(&game(rules, 2), pair, 5_000)[1];
            assert!(share > 0.53 + 0.01, "{rules}, {pair:?}: {share}");
        }
    }
}

#[test]
fn the_order_holds_at_a_table_of_all_four() {
    for rules in PRESETS {
        let shares = shares(&game(rules, 4), &PEOPLE, 600);
        assert!(
            shares.is_sorted_by(|weaker, stronger| weaker + 0.01 < *stronger),
            "{rules}: {shares:?}"
        );
    }
}

#[test]
fn only_the_expert_has_to_learn() {
    let costs = PEOPLE.map(|name| Registry::standard().parse(name).unwrap().cost());
    assert_eq!(costs, [Cost::Quick, Cost::Quick, Cost::Quick, Cost::Learns]);
}
