use super::*;

#[test]
fn effects_differ_only_by_a_gap_that_is_clear_and_large() {
    let differ = |changes: [f64; 2], margin: f64| {
        let [one, other] = changes.map(|it| Effect {
            metric: Metric::MeanMinutes,
            bot: String::new(),
            change: Estimate::new(it, Some((it - margin, it + margin))),
            shift: Shift::of(it, it.abs() > margin),
            level: 1.0,
        });
        one.differs_from(&other)
    };
    assert!(differ([1.09, 0.03], 0.01) && differ([-0.005, 0.147], 0.01));
    assert!(!differ([0.018, 0.002], 0.005), "one is unclear, but both are slight");
    assert!(!differ([0.5, 0.3], 0.01), "both tell the same story");
    assert!(!differ([0.2, 0.0], 0.15), "the gap may be chance");
}
