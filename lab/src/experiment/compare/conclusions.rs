//! What a sweep comes to: which changes matter, which depend on each other, and the best rule sets.

use itertools::Itertools;

use super::effects::{Contrast, MeanChange};
use super::findings::{Comparison, Conclusions, Effect, Interaction, Shift, TradeOff};
use super::trial::Trial;
use crate::metric::Metric::{self, *};

/// The metrics by which steps are ranked.
const WEIGHED: [Metric; 6] =
    [MeanMinutes, Seat1Wins, Skill, RealChoices, IdlePops, LongestWaitTurns];

/// An interaction matters if it is this share of the metric, and this share of the larger effect.
const LEAST_SIZE: f64 = 0.05;
const LEAST_PART_OF_EFFECT: f64 = 0.5;

/// The trials of a sweep at one number of players.
struct Sweep<'a> {
    comparison: &'a Comparison,
    trials: &'a [Trial<'a>],
}

/// Nothing, unless there are `contrasts`. The `trials` are those of one number of players.
pub(super) fn draw(
    comparison: &Comparison,
    trials: &[Trial],
    contrasts: &[Contrast],
    is_grid: bool,
) -> Option<Conclusions> {
    // Each style is one more chance for an effect to stand out by luck.
    let styles = trials.iter().filter(|trial| trial.party.keeps_scores()).count();
    let claims = contrasts.len() * WEIGHED.len() * styles;
    if claims == 0 {
        return None;
    }
    let (sweep, players) = (Sweep { comparison, trials }, trials[0].party.players());
    let weighed = contrasts.iter().map(|it| (it.step.clone(), sweep.effects(it, claims)));
    let (idle, mut ranking): (Vec<_>, Vec<_>) = weighed.partition(|(_, (effects, _))| {
        effects.iter().any(|it| it.metric == MeanMinutes)
            && effects.iter().all(|it| it.change.value == 0.0)
    });
    ranking.sort_by(|(_, (_, a)), (_, (_, b))| b.total_cmp(a));
    Some(Conclusions {
        players,
        ranking: ranking.into_iter().map(|(step, (effects, _))| (step, effects)).collect(),
        idle: idle.into_iter().map(|(step, _)| step).collect(),
        interactions: is_grid.then(|| sweep.interactions(contrasts, styles)),
        trade_off: trade_off(comparison, players),
    })
}

impl Sweep<'_> {
    /// By each trial that measured the metric.
    fn changes(&self, pairs: &[[usize; 2]], metric: Metric) -> Vec<(&Trial<'_>, MeanChange)> {
        let of_trial = |trial| Some((trial, MeanChange::over(pairs, trial, metric)?));
        self.trials.iter().filter_map(of_trial).collect()
    }

    /// A step's effects, and the sum of the sizes of those that are clear.
    fn effects(&self, contrast: &Contrast, claims: usize) -> (Vec<Effect>, f64) {
        let (mut effects, mut weight) = (Vec::new(), 0.0);
        for metric in WEIGHED {
            let changes = self.changes(&contrast.pairs, metric);
            for (trial, mean) in &changes {
                let (bot, shift) = (trial.party.name(), mean.shift(claims));
                let agrees = mean.agrees_with(&changes[0].1, claims);
                weight += if shift == Shift::Unclear { 0.0 } else { mean.size() };
                let effect = |change| Effect { metric, bot, change, shift, agrees };
                effects.extend(mean.estimate().map(effect));
            }
        }
        (effects, weight)
    }

    fn interactions(&self, contrasts: &[Contrast], styles: usize) -> Vec<Interaction> {
        let pairs = contrasts.iter().tuple_combinations().filter(|(a, b)| a.key != b.key);
        let cases = pairs.cartesian_product(WEIGHED).collect_vec();
        let claims = cases.len() * styles;
        let found = cases.into_iter().filter_map(|(it, of)| self.interaction(it, of, claims));
        found.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, found)| found).collect()
    }

    /// The size of the difference that `other` makes to `contrast`, if that is clear and large.
    fn interaction(
        &self,
        (contrast, other): (&Contrast, &Contrast),
        metric: Metric,
        claims: usize,
    ) -> Option<(f64, Interaction)> {
        let [without, with] = [&other.step.from, &other.step.to].map(|value| {
            let has_it =
                |pair: &[usize; 2]| self.comparison.variants[pair[0]].value(other.key) == *value;
            let pairs = contrast.pairs.iter().copied().filter(has_it).collect_vec();
            self.changes(&pairs, metric).into_iter().map(|(_, change)| change).collect_vec()
        });
        let gaps =
            with.iter().zip(&without).map(|(with, without)| with.minus(without)).collect_vec();
        let size = gaps.first()?.size();
        let least = LEAST_SIZE.max(LEAST_PART_OF_EFFECT * with[0].size().max(without[0].size()));
        let interaction = Interaction {
            step: contrast.step.clone(),
            other: other.step.clone(),
            metric,
            changes: [without[0].estimate()?, with[0].estimate()?],
            styles_agree: gaps.iter().map(|gap| gap.shift(claims)).all_equal(),
        };
        (size >= least && gaps[0].shift(claims) != Shift::Unclear).then_some((size, interaction))
    }
}

fn trade_off(comparison: &Comparison, players: usize) -> TradeOff {
    let gain = if comparison.rows(players, 0, Skill).is_empty() { RealChoices } else { Skill };
    let point = |variant| {
        let [unfinished, minutes, gain] =
            [Unfinished, MeanMinutes, gain].map(|it| comparison.estimate(players, variant, it));
        (unfinished?.value == 0.0).then_some((variant, minutes?.value, gain?))
    };
    let mut points = (0..comparison.variants.len()).filter_map(point).collect_vec();
    points.sort_by(|a, b| a.1.total_cmp(&b.1).then(b.2.value.total_cmp(&a.2.value)));
    let (mut best, mut to_beat) = (Vec::new(), f64::NEG_INFINITY);
    for &(variant, _, gain) in &points {
        // A longer game must gain more than chance could have given it.
        if gain.extent()[0] > to_beat {
            best.push(variant);
            to_beat = gain.value;
        }
    }
    TradeOff { gain, variants: points.into_iter().map(|(variant, ..)| variant).collect(), best }
}
