use super::Requirement;
use super::auditions::surprise;
use super::evidence::severity;
use super::fitting::changed;
use super::goal::{Goal, Leniency, Wish};
use super::ladder::runs_for;
use super::objective::{Standing, gain};
use crate::experiment::space::{Change, Proposal};
use crate::metric::Metric;
use crate::stats::Estimate;

fn about(value: f64, margin: f64) -> Estimate {
    Estimate::new(value, Some((value - margin, value + margin)))
}

fn goal(minutes: f64) -> Goal {
    Goal { minutes: Some(minutes), ..Goal::default() }
}

#[test]
fn a_figure_lapses_if_it_is_much_worse_and_detectably_so() {
    let lapse = |metric, found| severity(metric, about(10.0, 0.1), found);
    assert_eq!(lapse(Metric::MeanMinutes, about(6.0, 0.1)), Some(2.0));
    assert_eq!(lapse(Metric::MeanMinutes, about(11.5, 0.1)), None);
    assert_eq!(lapse(Metric::LongestWaitTurns, about(15.0, 1.0)), Some(2.0));
    assert_eq!(lapse(Metric::LongestWaitTurns, about(15.0, 6.0)), None);
    assert_eq!(lapse(Metric::LongestWaitTurns, about(2.0, 0.1)), None);
}

#[test]
fn a_length_misses_by_its_distance_from_the_band() {
    let misses = |all: [f64; 4], margin, leniency| {
        all.map(|minutes| goal(20.0).length_miss(about(minutes, margin), leniency))
    };
    assert_eq!(misses([15.0, 18.0, 22.0, 25.0], 1.0, Leniency::AsMeasured), [-3.0, 0.0, 0.0, 3.0]);
    assert_eq!(
        misses([15.0, 16.5, 23.5, 25.0], 1.0, Leniency::Margins(2.0)),
        [-1.0, 0.0, 0.0, 1.0]
    );
    assert_eq!(misses([18.0, 18.5, 21.5, 22.0], 0.5, Leniency::Strict), [-0.5, 0.0, 0.0, 0.5]);
    // However wide the interval, half of the band remains.
    assert_eq!(misses([18.0, 19.0, 21.0, 22.0], 9.0, Leniency::Strict), [-1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_wish_gains_in_its_own_direction() {
    let wish = |name: &str| name.parse::<Wish>().unwrap().wants_more;
    assert_eq!(gain(wish("Less waiting"), 20.0, 10.0), 0.5);
    assert_eq!(gain(wish("more_captures"), 20.0, 10.0), -0.5);
    assert_eq!(gain(wish("more-choices"), 0.0, 0.0), 0.0);
}

fn changes(text: &str) -> Vec<Change> {
    let pairs = text.split_whitespace().filter_map(|change| change.split_once('='));
    pairs.map(|(key, value)| (key.parse().unwrap(), value.to_owned())).collect()
}

#[test]
fn rule_sets_are_as_far_apart_as_the_changes_that_only_one_has() {
    let rules = crate::RuleSet::from(trouble_engine::Preset::Classic);
    let [both, one, other] = ["pegs=2 tries=3", "pegs=2", "finish=any"]
        .map(|text| Proposal { rules: rules.clone(), changes: changes(text) });
    assert_eq!([&both, &one, &other].map(|it| both.distance_to(it)), [0, 1, 3]);
    assert!(both.adds_to(&one) && !one.adds_to(&both) && !both.adds_to(&other));
}

#[test]
fn a_change_is_suspected_of_spoiling_a_finalist_until_a_better_one_has_it_too() {
    let [spoiled, plain, cleared] = ["pegs=2 tries=3", "finish=any", "pegs=2"].map(changes);
    let all = [(&*spoiled, 5.0), (&*plain, 1.0), (&*cleared, 1.0)];
    let expected = |text, finalists| surprise(&changes(text), finalists);
    assert_eq!(expected("pegs=3", &all[..2]), 1.0);
    assert_eq!(expected("pegs=2", &all[..2]), 3.0);
    assert_eq!(expected("pegs=2", &all), 1.0);
    assert_eq!(expected("pegs=2", &[]), 0.0);
}

#[test]
fn any_miss_of_the_target_counts_before_any_penalty() {
    let mut all = [(0.1, -9.0), (0.0, 7.0), (f64::INFINITY, 0.0), (0.0, 2.0)];
    all.sort_by_key(|&(miss, penalty)| Standing { miss, penalty }.key());
    assert_eq!(all, [(0.0, 2.0), (0.0, 7.0), (0.1, -9.0), (f64::INFINITY, 0.0)]);
}

#[test]
fn a_requirement_reads_back_as_it_is_written() {
    let read = |text: &str| text.parse::<Requirement>().map(|it| it.to_string());
    assert_eq!(read("Beginner-wins >= 17.3%").unwrap(), "beginner_wins>=0.173");
    assert_eq!(read("seat_2_longest_wait_turns<=4").unwrap(), "seat_2_longest_wait_turns<=4");
    for bad in ["skill>0.1", "skill>=", "skill>=18", "skill<=nan", "mean_pops<=9%", "mean_pops>=-1"]
    {
        assert!(read(bad).is_err(), "{bad}");
    }
}

#[test]
fn no_change_of_help_leaves_a_player_with_more_than_one_who_needs_it_more() {
    let needs = [1.0, 3.0, 2.0, 2.0];
    let mut handicaps = vec![Default::default(); 4];
    for turn in 0..500_usize {
        let (seat, aid, level) = (turn * turn / 7 % 4, turn % 3, (turn * turn / 11 % 4) as u8);
        handicaps = changed(&handicaps, &needs, (seat, aid, level), true);
        let [least, most, middle, equal] = [0, 1, 2, 3].map(|seat| handicaps[seat][aid]);
        assert_eq!(handicaps[seat][aid], level);
        assert!([least, middle, most].is_sorted() && middle == equal, "{handicaps:?}");
    }
}

#[test]
fn a_smaller_share_takes_more_losses_to_go_up() {
    assert_eq!([0.5, 1.0 / 3.0, 0.25, 2.0 / 3.0].map(runs_for), [(3, 3), (2, 4), (2, 6), (4, 2)]);
}
