//! What the games of a search have shown of one rule set.

use itertools::izip;

use super::sketch::Sketch;
use crate::metric::Metric;
use crate::stats::Estimate;

/// The figures of a card that should hold in every style of play.
const MUST_HOLD: [Metric; 3] = [Metric::MeanMinutes, Metric::LongestWaitTurns, Metric::SeatGap];

/// All that is known of a rule set. It is empty until one has been played.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    /// For each number of players, what each party showed. The first is the *main* one, which the
    /// rules are tuned for. It also has the first figure of skill and of a beginner's wins.
    pub(super) by_players: Vec<Vec<Sketch>>,
    /// Whether it is from the judges. The scouts stand in for the main party alone.
    pub(super) is_judged: bool,
}

impl Evidence {
    pub(super) fn mains(&self) -> impl Iterator<Item = &Sketch> {
        self.by_players.iter().map(|sketches| &sketches[0])
    }

    /// The mean length, over the numbers of players.
    pub(super) fn minutes(&self) -> Option<Estimate> {
        Estimate::mean(self.mains().map(|it| it.estimate(Metric::MeanMinutes)))
    }

    /// Whether any game reached the cap on pops.
    pub(super) fn jams(&self) -> bool {
        self.by_players.iter().flatten().any(Sketch::jams)
    }

    /// Foretells what becomes of it under whatever turned `before` into `after`.
    pub(super) fn scaled(mut self, after: &Self, before: &Self) -> Self {
        for (own, after, before) in izip!(&mut self.by_players, after.mains(), before.mains()) {
            own[0].scale(after, before);
        }
        self
    }
}

/// Each figure that should hold for all these `parties` and does not: with the index of the one for
/// which it is worst, its value there, and the [`severity`].
pub(super) fn spoiled(parties: &[Sketch]) -> impl Iterator<Item = (Metric, usize, f64, f64)> {
    MUST_HOLD.into_iter().filter_map(|metric| {
        let stated = parties[0].estimate(metric)?;
        let spoiled = parties.iter().enumerate().filter_map(|(party, sketch)| {
            let found = sketch.estimate(metric)?;
            Some((metric, party, found.value, severity(metric, stated, found)?))
        });
        spoiled.max_by(|a, b| a.3.total_cmp(&b.3))
    })
}

/// How much worse a figure was `found` than is `stated`, as a multiple of what players would shrug
/// off. It is nothing, unless that is over 1 and the difference is detectable.
pub(super) fn severity(metric: Metric, stated: Estimate, found: Estimate) -> Option<f64> {
    let rise = found.value - stated.value;
    let times = match metric {
        Metric::MeanMinutes => rise.abs() / (0.2 * stated.value),
        Metric::LongestWaitTurns => rise / (0.25 * stated.value).max(2.0),
        _ => rise / 0.02,
    };
    (times > 1.0 && !found.minus(stated).allows(0.0)).then_some(times)
}
