use super::evidence::severity;
use super::goal::{Goal, Leniency, Wish};
use super::objective::gain;
use crate::metric::Metric;
use crate::stats::Estimate;

fn about(value: f64, margin: f64) -> Estimate {
    Estimate::new(value, Some((value - margin, value + margin)))
}

fn goal(minutes: f64) -> Goal {
    Goal { minutes, wishes: Vec::new(), shares: Vec::new() }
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
    let wish = |name: &str| name.parse::<Wish>().unwrap();
    assert_eq!(gain(wish("Less waiting"), 20.0, 10.0), 0.5);
    assert_eq!(gain(wish("more_captures"), 20.0, 10.0), -0.5);
    assert_eq!(gain(wish("more-choices"), 0.0, 0.0), 0.0);
}
