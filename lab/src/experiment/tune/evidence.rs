//! What the games of a search have shown of one rule set.

use std::iter;

use itertools::izip;

use super::sketch::Sketch;
use crate::metric::{Metric, Profile};
use crate::stats::Estimate;

/// The figures of a card that should hold in every style of play.
const MUST_HOLD: [Metric; 3] = [Metric::MeanMinutes, Metric::LongestWaitTurns, Metric::SeatGap];

/// All that is known of a rule set. It is empty until one has been played.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub(super) by_players: Vec<Sketches>,
    /// For a card, what each judge showed, in the form that can be compared on the same dice.
    pub(super) in_full: Vec<Profile>,
}

/// What each party showed of a rule set, at one number of players.
#[derive(Clone, Default)]
pub(super) struct Sketches {
    /// From the party that the rules are tuned for, or from the scouts that stand in for it. It
    /// also has the first figure of skill and of a beginner's wins.
    pub(super) main: Sketch,
    pub(super) others: Vec<Sketch>,
}

/// How one rule set looked in two ways, as to the judges and to the scouts. That foretells how
/// others will look in the first way.
#[derive(Clone)]
pub(super) struct Lens {
    pub(super) after: Evidence,
    pub(super) before: Evidence,
}

impl Lens {
    pub(super) fn on(&self, evidence: &Evidence) -> Evidence {
        let mut seen = evidence.clone();
        for (seen, after, before) in
            izip!(&mut seen.by_players, self.after.mains(), self.before.mains())
        {
            seen.main.scale(after, before);
        }
        seen
    }
}

/// A figure that is much worse for another party than for the main one.
pub(super) struct Spoiled {
    pub(super) metric: Metric,
    /// The index in [`Sketches::others`] of the party for which it is worst.
    pub(super) other: usize,
    pub(super) value: f64,
    pub(super) severity: f64,
}

impl Evidence {
    /// That of one party.
    pub(super) fn of(main: Sketch) -> Self {
        Self { by_players: vec![Sketches { main, others: Vec::new() }], in_full: Vec::new() }
    }

    pub(super) fn mains(&self) -> impl Iterator<Item = &Sketch> {
        self.by_players.iter().map(|sketches| &sketches.main)
    }

    /// The mean length, over the numbers of players.
    pub(super) fn minutes(&self) -> Option<Estimate> {
        Estimate::mean(self.mains().map(|it| it.estimate(Metric::MeanMinutes)))
    }

    /// Whether any game reached the cap on pops.
    pub(super) fn jams(&self) -> bool {
        let all = self.by_players.iter().flat_map(Sketches::iter);
        all.filter_map(|it| it.estimate(Metric::Unfinished)).any(|share| share.value > 0.0)
    }
}

impl Sketches {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Sketch> {
        iter::once(&self.main).chain(&self.others)
    }

    /// Each figure that should hold in every style of play, and does not.
    pub(super) fn spoiled(&self) -> impl Iterator<Item = Spoiled> {
        MUST_HOLD.into_iter().filter_map(|metric| {
            let stated = self.main.estimate(metric)?;
            let spoiled = self.others.iter().enumerate().filter_map(|(other, sketch)| {
                let found = sketch.estimate(metric)?;
                let severity = severity(metric, stated, found)?;
                Some(Spoiled { metric, other, value: found.value, severity })
            });
            spoiled.max_by(|a, b| a.severity.total_cmp(&b.severity))
        })
    }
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
