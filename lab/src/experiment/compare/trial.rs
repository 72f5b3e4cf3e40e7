//! From what each party showed of the rule sets, to their changes from the first.

use itertools::Itertools;
use trouble_bots::Cost;

use super::findings::{Comparison, Lengths, Measurement, Shift, Variant};
use crate::experiment::party::Party;
use crate::metric::Profile;
use crate::stats::{CONFIDENCE, holm};

/// Two trainings for all but equal rules gave figures up to half a percent apart. So a change for
/// a bot that learns must be clear of this share of the figure.
const TRAINING_GAP: f64 = 0.02;

/// What one party showed of every variant.
pub(in crate::experiment) struct Trial<'a> {
    pub(in crate::experiment) party: &'a Party,
    pub(in crate::experiment) profiles: Vec<Profile>,
}

impl Trial<'_> {
    /// Every measurement, with the shifts that pass Holm's correction.
    pub(in crate::experiment) fn compare(variants: Vec<Variant>, trials: &[Self]) -> Comparison {
        let (mut measurements, p_values): (Vec<Measurement>, Vec<_>) =
            trials.iter().flat_map(Self::measurements).unzip();
        let corrected = holm(&p_values.into_iter().flatten().collect_vec());
        let changes = measurements.iter_mut().filter_map(|it| Some((it.change?, &mut it.shift)));
        for ((change, shift), p_value) in changes.zip(corrected) {
            *shift = Shift::of(change.value, p_value < 1.0 - CONFIDENCE);
        }
        measurements.sort_by_key(Measurement::key);
        Comparison { variants, measurements, ..Comparison::default() }
    }

    /// The share of a figure by which it may differ between rule sets for no reason of theirs.
    pub(super) fn allowance(&self) -> f64 {
        if self.party.cost() == Cost::Learns { TRAINING_GAP } else { 0.0 }
    }

    pub(super) fn lengths(&self) -> Option<Lengths> {
        (self.profiles.len() <= Comparison::MOST_IN_FULL).then(|| Lengths {
            players: self.party.players(),
            by_variant: self.profiles.iter().map(|profile| profile.lengths.clone()).collect(),
        })
    }

    /// Each comes with the p-value of its change.
    fn measurements(&self) -> impl Iterator<Item = (Measurement, Option<f64>)> {
        self.profiles.iter().enumerate().flat_map(move |(variant, profile)| {
            profile.metrics().map(move |(metric, games)| {
                let first = &self.profiles[0];
                let before = first.estimate(metric);
                let slack = before.map_or(0.0, |it| self.allowance() * it.value.abs());
                let change = profile.change(first, metric).filter(|_| variant > 0);
                let change = change.map(|change| change.widened(slack));
                let measurement = Measurement {
                    players: self.party.players(),
                    variant,
                    bot: self.party.name(),
                    metric,
                    games,
                    estimate: profile.estimate(metric),
                    before,
                    change: change.map(|change| change.estimate),
                    shift: Shift::Unclear,
                };
                (measurement, change.map(|change| change.p_value))
            })
        })
    }
}
