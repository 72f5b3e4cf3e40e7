//! The kinds of some decisions, and the reasons for their options, worked out from the rules.
//!
//! With two players, the second one's step `s` is the first one's step `s + 14`.

use serde_json::json;
use trouble_engine::{Face, Game, Position};

use super::kind::ByKind;
use super::*;
use crate::RuleSet;

const MODERN: &str = "base=2024";

fn with_fork<T>(rules: &str, position: &str, pop: &str, look: impl Fn(Fork) -> T) -> T {
    let rules = RuleSet::from_toml(rules).unwrap();
    let position = Position::parse(position, rules.rules()).unwrap();
    let game = Game::new(rules.rules(), position.players()).unwrap();
    look(Fork::new(&game, position, pop.parse().unwrap()))
}

#[test]
fn two_options_differ_in_the_first_thing_that_only_one_does() {
    let (classic, open) = ("pegs=4", "power_die=[double,swap]\nslides=[2+3]");
    for (rules, position, pop, [one, other], name) in [
        (classic, "h,h,h,8/h,h,h,0", "6", [0, 1], "capture"),
        (classic, "h,h,h,9/h,h,h,0", "6", [0, 1], "enter"),
        (classic, "h,h,3,26/h,h,h,h", "2", [0, 1], "finish"),
        (classic, "h,h,3,9/h,h,h,h", "2", [0, 1], "advance"),
        (classic, "h,h,3,20/h,h,h,1", "2", [0, 1], "flee"),
        (classic, "h,h,3,14/h,h,h,h", "2", [0, 1], "flee"),
        (classic, "h,h,3,12/h,h,h,h", "2", [0, 1], "expose"),
        (classic, "h,h,3,9/h,h,h,3", "2", [0, 1], "chase"),
        (classic, "h,h,0,9/h,h,h,h", "2", [0, 1], "clear_start"),
        // No peg waits at home, the peg stays within reach, or nobody may capture it.
        (classic, "0,9,f3,f4/h,h,h,h", "2", [0, 1], "advance"),
        (classic, "h,h,3,17/h,h,h,1", "2", [0, 1], "advance"),
        (MODERN, "h,h,3,20/h,h,h,1 shield=1", "2", [0, 1], "advance"),
        (MODERN, "h,h,3,9/h,h,h,3 shield=2", "2", [0, 1], "advance"),
        ("safe_spaces=[0]", "h,h,3,12/h,h,h,h", "2", [0, 1], "advance"),
        ("[seat1]\nprotected=true", "h,h,3,20/h,h,h,1", "2", [0, 1], "advance"),
        ("teams=true", "h,h,3,12/h,h,h,h/h,h,h,h/h,h,h,h", "2", [0, 1], "advance"),
        (MODERN, "h,h,0,9/h,h,h,h", "3", [0, 1], "extra_pop"),
        (MODERN, "h,h,h,9/h,h,h,h", "2:arrows", [0, 1], "backward"),
        (MODERN, "h,h,h,9/h,h,h,h", "2:plus_one", [0, 1], "plus_one"),
        (MODERN, "h,h,3,9/h,h,h,h", "2:plus_one", [2, 3], "advance"),
        (open, "h,h,h,7/h,h,h,h", "2:double", [0, 1], "double"),
        (open, "h,h,h,7/h,h,h,0", "1:swap", [0, 1], "swap"),
        (open, "h,h,4,7/h,h,h,h", "2:swap", [0, 1], "slide"),
    ] {
        with_fork(rules, position, pop, |fork| {
            let kind = fork.kind_between(one, other);
            assert_eq!(json!(kind), name, "{position} {pop}");
            assert_eq!(kind, fork.kind_between(other, one));
            assert_eq!(serde_json::from_value::<Kind>(json!(name)).unwrap(), kind);
            assert!(fork.is_open(kind) && !fork.is_open(Kind::Uses(Face::Shield)));
        });
    }
}

#[test]
fn the_reasons_for_an_option_are_the_figures_in_which_it_leads() {
    let reasons = |rules, position, pop, better: usize| {
        with_fork(rules, position, pop, |fork| fork.reasons(better, 1 - better))
    };
    // On step 22 the front peg is out of reach, and a 6 takes it into the finish.
    assert_eq!(
        reasons("pegs=4", "h,h,3,20/h,h,h,1", "2", 1),
        [(Merit::Safety, [0, -1]), (Merit::Allows(Kind::Finish), [17, 0])]
    );
    assert_eq!(reasons("pegs=4", "h,h,3,20/h,h,h,1", "2", 0), []);
    assert_eq!(
        reasons("pegs=4", "h,h,3,9/h,h,h,3", "2", 1),
        [(Merit::Allows(Kind::Capture), [17, 0])]
    );
    assert_eq!(
        reasons("pegs=4", "h,h,0,9/h,h,h,h", "2", 0),
        [(Merit::Allows(Kind::Enter), [17, 0])]
    );
    assert_eq!(
        reasons(MODERN, "h,h,h,2/h,h,h,h", "4:arrows", 1),
        [(Merit::Does(Kind::Finish), [1, 0]), (Merit::Steps, [26, 4])]
    );
}

#[test]
fn each_kind_keeps_its_place_in_a_stored_tally() {
    let mut sums = ByKind::<u64>::default();
    (*sums.entry(Kind::Uses(Face::Arrows)), *sums.entry(Kind::Advance)) = (5, 3);
    assert_eq!(json!(sums), json!([0, 0, 0, 0, 5, 0, 0, 3]));
    (*sums.entry(Kind::Flee), *sums.entry(Kind::Uses(Face::Swap))) = (1, 2);
    assert_eq!(json!(sums), json!([0, 0, 0, 0, 5, 0, 0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 2]));
    assert_eq!([None, Some(Kind::Flee)].map(|kind| sums.of(kind)), [11, 1]);
}
