//! Estimates, intervals and tests, against cases with known answers.

use itertools::Itertools;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_pcg::{Pcg32, Pcg64};

use super::estimate::student_critical;
use super::histogram::{bin_of, lengths_in};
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

const ADJUSTED_RUNS: u32 = 1000;

/// Adds blocks whose mean is a fair share and this `lead`. Only a share `differing` of them
/// have any spread, and that is lopsided.
fn play(
    scores: &mut BlockScores,
    blocks: std::ops::Range<u64>,
    lead: f64,
    differing: f64,
    rng: &mut Pcg32,
) {
    for _ in blocks {
        let noise = if rng.random_bool(differing) { -1.0 - rng.random::<f64>().ln() } else { 0.0 };
        let luck = (0.5 - lead - 0.05 * noise) * Score::WIN as f64;
        let mut block = Score::default();
        block.add(Some(true), luck.round() as i64, 2);
        scores.add(block, true);
    }
}

#[test]
fn intervals_hold_the_truth_also_where_few_blocks_differ() {
    let mut rng = Pcg32::seed_from_u64(1);
    for (blocks, differing, most) in [(10, 1.0, 1.0), (500, 1.0, 0.97), (200, 0.02, 1.0)] {
        let holds = |_: &u32| {
            let mut scores = BlockScores::default();
            play(&mut scores, 0..blocks, 0.1, differing, &mut rng);
            scores.rate().unwrap().share(CONFIDENCE).allows(0.6)
        };
        let share = (0..ADJUSTED_RUNS).filter(holds).count() as f64 / f64::from(ADJUSTED_RUNS);
        assert!((0.93..=most).contains(&share), "{blocks} blocks: {share}");
    }
}

#[test]
fn a_test_errs_about_as_rarely_as_was_asked() {
    let mut rng = Pcg32::seed_from_u64(2);
    let test = Sprt { fair_share: 0.5, margin: 0.005, alpha: 0.05, beta: 0.05 };
    let cases = [(0.0, Verdict::Stronger), (test.margin, Verdict::NotStronger)];
    for ((lead, wrong), differing) in itertools::iproduct!(cases, [1.0, 0.1]) {
        let errs = |_: &u32| {
            let (mut scores, mut blocks) = (BlockScores::default(), 0..32);
            loop {
                play(&mut scores, blocks.clone(), lead, differing, &mut rng);
                blocks = blocks.end..blocks.end + blocks.end / 4;
                match test.verdict(test.adjusted_log_likelihood_ratio(scores.lead().unwrap())) {
                    Verdict::Inconclusive => {}
                    verdict => return verdict == wrong,
                }
            }
        };
        let share = (0..ADJUSTED_RUNS).filter(errs).count() as f64 / f64::from(ADJUSTED_RUNS);
        assert!(share < 0.06, "{wrong:?}, {differing}: {share}");
    }
}

#[test]
fn wilson_gives_the_textbook_intervals() {
    let wilson =
        |rate, trials, confidence| Estimate::of_rate(rate, None, trials, confidence).extent();
    let shown = |[low, _, high]: [f64; 3]| format!("{low:.4} {high:.4}");
    assert_eq!(shown(wilson(0.0, 10.0, CONFIDENCE)), "0.0000 0.2775");
    assert_eq!(shown(wilson(0.5, 100.0, CONFIDENCE)), "0.4038 0.5962");
    assert_eq!(shown(wilson(1.0, 10.0, CONFIDENCE)), "0.7225 1.0000");
}

#[test]
fn student_gives_the_textbook_critical_values() {
    let shown = |samples| format!("{:.3}", student_critical(CONFIDENCE, samples));
    assert_eq!([2, 11, 19_999, u64::MAX].map(shown), ["12.706", "2.228", "1.960", "1.960"]);
}

#[test]
fn holm_scales_each_p_value_by_its_rank_and_keeps_their_order() {
    assert_eq!(holm(&[0.04, 0.01, 0.03]), [0.06, 0.03, 0.06]);
}

#[test]
fn the_jackknife_of_a_plain_mean_gives_students_interval() {
    let mut sums = Grouped::<[u64; 2]>::default();
    for (block, pops) in (0..).zip([90, 110, 95, 105]) {
        let [all_pops, games] = sums.block(block, true);
        *all_pops += pops;
        *games += 1;
    }
    let mean = sums.jackknife().map(|&[pops, games]| pops as f64 / games as f64);
    let (low, high) = mean.estimate(CONFIDENCE).unwrap().interval.unwrap();
    assert_eq!(format!("{low:.1} to {high:.1}"), "85.5 to 114.5");
}

#[test]
fn every_length_falls_in_a_narrow_bin_that_follows_the_last() {
    for length in (1..5000).chain([999_999, u32::MAX]) {
        let (bin, lengths) = (bin_of(length), lengths_in(bin_of(length)));
        assert!(lengths.contains(&length), "{length}");
        assert!(lengths.end() - lengths.start() <= length / 512, "{length}");
        assert_eq!(lengths_in(bin - 1).end() + 1, *lengths.start());
    }
}

const TEST_RUNS: u32 = 2000;

fn test(fair_share: f64, margin: f64) -> Sprt {
    Sprt { fair_share, margin, alpha: 0.05, beta: 0.1 }
}

/// The share of runs that end in `Stronger`, looking after every 2% more blocks.
fn found_stronger(test: Sprt, weights: &[f64]) -> f64 {
    let (scores, mut rng) = (WeightedIndex::new(weights).unwrap(), Pcg32::seed_from_u64(1));
    let run = |_: &u32| {
        let (mut blocks, mut played) = (vec![0; weights.len()], 0_u64);
        loop {
            for _ in 0..if played == 0 { 32 } else { played.div_ceil(50) } {
                blocks[scores.sample(&mut rng)] += 1;
                played += 1;
            }
            match test.verdict(test.log_likelihood_ratio(&blocks)) {
                Verdict::Inconclusive => {}
                verdict => return verdict == Verdict::Stronger,
            }
        }
    };
    (0..TEST_RUNS).filter(run).count() as f64 / f64::from(TEST_RUNS)
}

#[test]
fn with_wins_and_losses_alone_it_is_walds_test() {
    let wald = 70.0 * (0.6_f64 / 0.5).ln() + 30.0 * (0.4_f64 / 0.5).ln();
    assert!((test(0.5, 0.1).log_likelihood_ratio(&[30, 70]) - wald).abs() < 1e-9);
}

#[test]
fn blocks_that_all_score_alike_are_finite_evidence() {
    let per_block = |blocks: &[u64]| test(0.5, 0.1).log_likelihood_ratio(blocks) / 10.0;
    for (blocks, ratio) in [([10, 0, 0], 0.8_f64), ([0, 10, 0], 0.8), ([0, 0, 10], 1.2)] {
        assert!((per_block(&blocks) - ratio.ln()).abs() < 1e-9, "{blocks:?}");
    }
    assert_eq!(per_block(&[0, 0, 0]), 0.0);
}

/// A run passes a bound before it ends, which makes errors a little rarer than was asked.
#[test]
fn errors_are_about_as_rare_as_was_asked() {
    let cases: [(Sprt, &[f64], &[f64]); 3] = [
        (test(0.5, 0.05), &[0.25, 0.5, 0.25], &[0.2, 0.5, 0.3]),
        (test(0.5, 0.02), &[0.03, 0.94, 0.03], &[0.01, 0.94, 0.05]),
        (test(0.25, 0.03), &[0.3, 0.45, 0.2, 0.05, 0.0], &[0.26, 0.45, 0.2, 0.09, 0.0]),
    ];
    for (test, equal, better) in cases {
        let errors = (found_stronger(test, equal), 1.0 - found_stronger(test, better));
        assert!((0.015..0.06).contains(&errors.0), "{test:?} {errors:?}");
        assert!((0.015..0.115).contains(&errors.1), "{test:?} {errors:?}");
    }
}
