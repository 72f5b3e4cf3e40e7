use super::*;

#[test]
fn every_figure_that_a_wish_can_name_has_a_unit() {
    for metric in Wish::ALL.iter().map(|wish| wish.metric) {
        assert!(!claim(metric, 0.5, None).starts_with(label(metric)), "{metric:?}");
    }
}

#[test]
fn figures_are_rounded_before_they_are_compared() {
    let idle = |before| sentence(&claim(Metric::IdlePops, 0.291, Some(before)));
    assert_eq!(idle(0.35), "Nothing moves on 29 pops in 100, instead of 35.");
    assert!(claim(Metric::LongestWaitTurns, 1.02, None).ends_with("about 1 turn"));
    assert_eq!(idle(0.288), "Nothing moves on 29 pops in 100, as before.");
    assert_eq!(
        [4.04, 4.26, 9.96, 20.2].map(|it| number(Metric::MeanMinutes, it)),
        ["4", "4.3", "10", "20"]
    );
}
