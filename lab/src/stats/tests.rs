//! The jackknife and what is built on it, against cases with known answers.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

const RUNS: u64 = 600;
/// Three standard deviations to either side of 95% of the runs.
const AS_PROMISED: std::ops::RangeInclusive<usize> = 554..=586;

fn grouped<T: Sums>(blocks: impl IntoIterator<Item = T>) -> Grouped<T> {
    let mut sums = Grouped::<T>::default();
    (0..).zip(blocks).for_each(|(number, block)| sums.block(number, true).merge(&block));
    sums
}

fn successes(run: impl Fn(&mut Pcg64) -> bool) -> usize {
    (0..RUNS).filter(|&seed| run(&mut Pcg64::seed_from_u64(seed))).count()
}

fn shown(estimate: Option<Estimate>) -> String {
    let (low, high) = estimate.unwrap().interval.unwrap();
    format!("{low:.4} to {high:.4}")
}

fn lengths(games: impl IntoIterator<Item = u32>) -> Jackknife<Histogram> {
    let one_game = |length| {
        let mut histogram = Histogram::default();
        histogram.add(length);
        histogram
    };
    grouped(games.into_iter().map(one_game)).jackknife()
}

#[test]
fn few_blocks_or_blocks_all_alike_get_wilsons_interval() {
    let rate = |blocks: Vec<Ratio>| shown(grouped(blocks).jackknife().rate(CONFIDENCE));
    assert_eq!(rate(vec![Ratio::new(0, 2); 10]), "0.0000 to 0.2775");
    assert_eq!(rate(vec![Ratio::new(1, 2); 100]), "0.4038 to 0.5962");
    assert_eq!(Jackknife::<Ratio>::default().rate(CONFIDENCE), None);
}

#[test]
fn with_a_block_in_each_group_the_jackknife_is_students_test() {
    // Student's own example: the extra hours of sleep, in tenths, from one drug over another.
    let gains = [12, 24, 13, 13, 0, 10, 18, 8, 46, 14];
    let mean = grouped(gains.map(|gain| Ratio::new(gain, 10))).jackknife().map(Ratio::quotient);
    assert_eq!(shown(mean.estimate(CONFIDENCE)), "0.7001 to 2.4599");
    assert_eq!(format!("{:.6}", mean.p_value()), "0.002833");
}

#[test]
fn a_block_cut_short_counts_in_the_total_but_makes_no_spread() {
    let mut sums = grouped(vec![Ratio::new(3, 1); 61]);
    *sums.block(61, false) = Ratio::new(65, 1);
    assert_eq!(sums.jackknife().mean(CONFIDENCE), Some(Estimate { value: 4.0, interval: None }));
}

#[test]
fn sums_come_out_the_same_however_the_blocks_are_shared_out() {
    let mut parts: [Grouped<u64>; 3] = Default::default();
    (0..500).for_each(|block| *parts[block as usize % 7 % 3].block(block, true) += block);
    let mut joined = Grouped::default();
    parts.iter().rev().for_each(|part| joined.merge(part));
    assert_eq!(joined, grouped(0..500));
    assert_eq!(joined.total(), 124_750);
}

#[test]
fn a_rates_interval_allows_for_games_that_end_alike() {
    let covered = successes(|rng| {
        let blocks = (0..400).map(|_| Ratio::new(6 * u64::from(rng.random_bool(0.3)), 6));
        grouped(blocks).jackknife().rate(CONFIDENCE).unwrap().allows(0.3)
    });
    assert!(AS_PROMISED.contains(&covered), "{covered}");
}

#[test]
fn shared_dice_narrow_the_interval_of_a_difference() {
    let covered = successes(|rng| {
        let luck = (0..300).map(|_| rng.random_range(0..1000)).collect_vec();
        let [long, short] = [8, 0].map(|extra| {
            let pops = luck.iter().map(|luck| Ratio::new(luck + extra + rng.random_range(0..9), 1));
            grouped(pops).jackknife().map(Ratio::quotient)
        });
        let difference = long.minus(&short);
        assert!(difference.standard_error().unwrap() < long.standard_error().unwrap() / 20.0);
        difference.estimate(CONFIDENCE).unwrap().allows(8.0)
    });
    assert!(AS_PROMISED.contains(&covered), "{covered}");
}

#[test]
fn percentiles_are_exact_for_even_lengths_and_their_intervals_hold() {
    let even = lengths(1..=100);
    assert_eq!([0.5, 0.9].map(|share| *even.percentile(share).value()), [50.5, 90.5]);
    assert_eq!(lengths(1..=10).percentile(0.9).estimate(CONFIDENCE).unwrap().interval, None);
    assert_eq!(lengths([]).percentile(0.5).estimate(CONFIDENCE), None);

    let covered = successes(|rng| {
        let games = lengths((0..1000).map(|_| rng.random_range(1..=50)));
        games.percentile(0.9).estimate(CONFIDENCE).unwrap().allows(45.5)
    });
    assert!(AS_PROMISED.contains(&covered), "{covered}");
}

#[test]
fn the_widest_gap_is_seldom_seen_where_there_is_none_and_found_where_there_is() {
    let gap = |rng: &mut Pcg64, seats: &[usize]| {
        let blocks = (0..2000).map(|_| {
            let winner = seats[rng.random_range(0..seats.len())];
            [0, 1, 2, 3].map(|seat| Ratio::new((seat == winner).into(), 1))
        });
        let sums = grouped(blocks).jackknife();
        widest_gap(&[0, 1, 2, 3].map(|seat| sums.map(|all| all[seat])), CONFIDENCE).unwrap()
    };
    assert!(successes(|rng| gap(rng, &[0, 1, 2, 3]).allows(0.0)) >= *AS_PROMISED.start());
    let found = successes(|rng| {
        let gap = gap(rng, &[0, 0, 1, 2, 3]);
        gap.allows(0.2) && !gap.allows(0.0)
    });
    assert!(found >= *AS_PROMISED.start(), "{found}");
}
