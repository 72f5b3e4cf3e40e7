//! What the games of a search have shown of one rule set.

use std::iter;

use crate::metric::{Metric, Profile};
use crate::stats::Estimate;

/// The figures of a card that should hold in every style of play.
const MUST_HOLD: [Metric; 3] = [Metric::MeanMinutes, Metric::LongestWaitTurns, Metric::SeatGap];

/// All that is known of a rule set. It is empty until one has been played.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub(super) by_players: Vec<Profiles>,
}

/// The profile that each party gave of a rule set, at one number of players.
#[derive(Clone, Default)]
pub(super) struct Profiles {
    /// From the party that the rules are tuned for, or from the scouts that stand in for it.
    pub(super) main: Profile,
    pub(super) others: Vec<Profile>,
}

/// A figure that is much worse for another party than for the main one.
pub(super) struct Spoiled {
    pub(super) metric: Metric,
    /// The index in [`Profiles::others`] of the party for which it is worst.
    pub(super) other: usize,
    pub(super) value: f64,
    pub(super) severity: f64,
}

impl Evidence {
    /// Adds the next number of players, at which only scouts have played.
    pub(super) fn push_scouted(&mut self, profile: Profile) {
        self.by_players.push(Profiles { main: profile.without_pairing(), others: Vec::new() });
    }

    pub(super) fn main_profiles(&self) -> impl Iterator<Item = &Profile> {
        self.by_players.iter().map(|profiles| &profiles.main)
    }

    /// The mean length, over the numbers of players.
    pub(super) fn minutes(&self) -> Option<Estimate> {
        Estimate::mean(self.main_profiles().map(|it| it.estimate(Metric::MeanMinutes)))
    }

    pub(super) fn jams(&self) -> bool {
        self.by_players.iter().flat_map(Profiles::iter).any(Profile::has_unfinished)
    }
}

impl Profiles {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Profile> {
        iter::once(&self.main).chain(&self.others)
    }

    /// Each figure that should hold in every style of play, and does not.
    pub(super) fn spoiled(&self) -> impl Iterator<Item = Spoiled> {
        MUST_HOLD.into_iter().filter_map(|metric| {
            let stated = self.main.estimate(metric)?;
            let spoiled = self.others.iter().enumerate().filter_map(|(other, profile)| {
                let found = profile.estimate(metric)?;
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
