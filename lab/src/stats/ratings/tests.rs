//! Synthetic fields, whose true ratings are known.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::stats::{CONFIDENCE, Grouped};

/// Rates a round robin in which `winner` is given each block's number and seating.
fn round_robin(
    bots: usize,
    players: usize,
    blocks: u64,
    mut winner: impl FnMut(u64, &[usize]) -> usize,
) -> Ratings {
    let mut field = Field::new(bots, players);
    for lineup in (0..bots).combinations(players) {
        let orders = (0..players).permutations(players).collect_vec();
        let mut wins = Grouped::<[[u64; 4]; 2]>::default();
        for block in 0..blocks {
            let [by_entrant, by_seat] = wins.block(block, true);
            for order in &orders {
                let seat = winner(block, &order.iter().map(|&at| lineup[at]).collect_vec());
                by_entrant[order[seat]] += 1;
                by_seat[seat] += 1;
            }
        }
        let wins = wins.jackknife();
        let games = |wins: &[[u64; 4]; 2]| wins[0].iter().sum::<u64>() / orders.len() as u64;
        field.add(&lineup, wins.map(|wins| vec![games(wins); orders.len()]), &wins);
    }
    field.ratings().unwrap()
}

/// The seat that wins with some `luck` from 0 to 1, where bots and seats have these ratings.
fn by_rating(bots: &[f64], seats: &[f64], order: &[usize], luck: f64) -> usize {
    let odds = order.iter().zip(seats).map(|(&bot, seat)| 10_f64.powf((bots[bot] + seat) / 400.0));
    let mut left = luck * odds.clone().sum::<f64>();
    odds.take_while(|odds| {
        left -= odds;
        left > 0.0
    })
    .count()
}

fn bounds(points: Measured) -> (f64, f64) {
    points.estimate(CONFIDENCE).interval.unwrap()
}

#[test]
fn three_wins_in_four_is_a_lead_of_191_points() {
    let ratings = round_robin(2, 2, 40_000, |block, order| {
        order.iter().position(|&bot| bot == usize::from(block % 4 == 0)).unwrap()
    });
    assert!((ratings.lead(0, 1).value - 400.0 * 3_f64.log10()).abs() < 0.01);
    assert!((ratings.bot(0).value + ratings.bot(1).value).abs() < 1e-9);
    assert!(ratings.seat(0).value.abs() < 1e-6);
}

#[test]
fn bots_and_seats_are_told_apart_for_every_number_of_players() {
    let bots = [150.0, 40.0, 0.0, -70.0, -120.0];
    let mut rng = Pcg64::seed_from_u64(1);
    for seats in [&[60.0, -60.0][..], &[90.0, 0.0, -90.0], &[120.0, 10.0, -30.0, -100.0]] {
        let winner = |_, order: &[usize]| by_rating(&bots, seats, order, rng.random());
        let ratings = round_robin(bots.len(), seats.len(), 2000, winner);
        let found = (0..5).map(|bot| ratings.bot(bot));
        let found = found.chain((0..seats.len()).map(|seat| ratings.seat(seat)));
        for (points, truth) in found.zip(bots.iter().chain(seats)) {
            assert!(
                (points.value - truth).abs() < 3.5 * points.error.unwrap().0,
                "{points:?} for {truth}"
            );
            assert!(points.error.unwrap().0 < 3.0, "{points:?}");
        }
    }
}

#[test]
fn intervals_hold_the_truth_when_a_block_shares_its_luck() {
    let (bots, seats, runs) = ([80.0, 0.0, -80.0], [30.0, -30.0], 400);
    let mut rng = Pcg64::seed_from_u64(2);
    let mut is_covered = |blocks| {
        let luck = (0..blocks).map(|_| rng.random()).collect_vec();
        let winner = |block, order: &[usize]| by_rating(&bots, &seats, order, luck[block as usize]);
        let ratings = round_robin(3, 2, blocks, winner);
        [(ratings.lead(0, 2), 160.0), (ratings.seat(0), 30.0)]
            .map(|(points, truth)| points.estimate(CONFIDENCE).allows(truth))
    };
    for (blocks, expected) in [(200, 368..=392), (10, 360..=400)] {
        let outcomes = (0..runs).map(|_| is_covered(blocks)).collect_vec();
        for figure in 0..2 {
            let covered = outcomes.iter().filter(|outcome| outcome[figure]).count();
            assert!(expected.contains(&covered), "{covered} of {runs} with {blocks} blocks");
        }
    }
}

#[test]
fn a_field_in_which_the_better_bot_always_wins_stays_finite() {
    for (players, blocks) in [(2, 1), (2, 100), (2, 20_000), (4, 100)] {
        let best = |_, order: &[usize]| order.iter().position_min().unwrap();
        let ratings = round_robin(5, players, blocks, best);
        let (low, high) = bounds(ratings.lead(0, 1));
        assert!(high.is_finite() && high - low > 100.0, "{low} to {high}");
        assert_eq!(low > 0.0, blocks > 1, "{low} with {blocks} blocks");
    }
}

#[test]
fn rock_paper_and_scissors_rate_alike() {
    let ratings = round_robin(3, 2, 100, |_, order| usize::from((order[0] + 1) % 3 != order[1]));
    for bot in 0..3 {
        let (low, high) = bounds(ratings.bot(bot));
        assert!(low < 0.0 && (low + high).abs() < 1e-6, "{low} to {high}");
    }
    assert!(ratings.lead(0, 1).p_value() > 0.99);
}
