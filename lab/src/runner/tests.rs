use std::ops::Range;

use trouble_engine::Preset;

use super::*;
use crate::Matchup;
use crate::stats::{CONFIDENCE, Sums};
use crate::tally::{MatchTally, Wins};

fn matchup() -> Matchup {
    let bots = ["greedy", "random"].map(|bot| Registry::standard().parse(bot).unwrap());
    Matchup::new(&Preset::Classic.into(), &bots, 1).unwrap()
}

fn play(matchup: &Matchup, games: Range<u64>) -> Wins<true> {
    let job = Job::new(matchup.clone(), games);
    Run::new(&Runner::default(), None).unwrap().play(&[job]).unwrap().remove(0)
}

#[test]
fn games_past_32_bits_have_dice_of_their_own() {
    let matchup = matchup();
    let [near, far] = [0, 2 << 32].map(|first| play(&matchup, first..first + 1000));
    assert_eq!(far.result(&matchup).games(), 1000);
    assert_ne!(near, far);
}

#[test]
fn counters_hold_to_a_trillion_games_also_through_json() {
    let matchup = matchup();
    let mut tally = play(&matchup, 0..1000);
    let few = tally.result(&matchup);
    for _ in 0..30 {
        tally.merge(&serde_json::from_str(&serde_json::to_string(&tally).unwrap()).unwrap());
    }
    let many = tally.result(&matchup);
    assert_eq!(many.games(), 1000 << 30);
    assert_eq!(many.pops.amount(), few.pops.amount() << 30);
    assert_eq!(many.entrants[0].wins.amount(), few.entrants[0].wins.amount() << 30);

    let width = |result: &crate::experiment::MatchResult| {
        let (low, high) = result.entrants[0].wins.rate(CONFIDENCE).unwrap().interval.unwrap();
        high - low
    };
    let narrowing = width(&few) / width(&many) / f64::from(1 << 15);
    assert!((0.99..1.01).contains(&narrowing), "{narrowing}");
}
