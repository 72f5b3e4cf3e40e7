//! What a comparison comes to: which changes matter, which depend on each other, and the best rule sets.

use itertools::Itertools;
use trouble_engine::Key;

use super::effects::MeanChange;
use super::findings::{Comparison, Conclusions, Effect, Interaction, Shift, Step, TradeOff};
use super::findings::{LEAST_PART_OF_EFFECT, LEAST_SIZE};
use super::trial::Trial;
use crate::metric::Metric::{self, *};

/// The metrics by which steps are ranked.
const WEIGHED: [Metric; 6] =
    [MeanMinutes, LongestWaitTurns, RealChoices, IdlePops, Skill, Seat1Wins];

/// The trials of a sweep at one number of players.
struct Sweep<'a> {
    comparison: &'a Comparison,
    trials: &'a [Trial<'a>],
}

/// Nothing, unless there are `steps`. The `trials` are those of one number of players.
pub(super) fn draw(
    comparison: &Comparison,
    trials: &[Trial],
    steps: &[Step],
    is_grid: bool,
) -> Option<Conclusions> {
    // Each style is one more chance for an effect to stand out by luck.
    let styles = trials.iter().filter(|trial| trial.party.keeps_scores()).count();
    let claims = steps.len() * WEIGHED.len() * styles;
    if claims == 0 {
        return None;
    }
    let (sweep, players) = (Sweep { comparison, trials }, trials[0].party.players());
    let weighed = steps.iter().map(|step| (step.clone(), sweep.effects(step, claims)));
    let (idle, mut ranking): (Vec<_>, Vec<_>) = weighed.partition(|(_, effects)| {
        effects.iter().any(|it| it.metric == MeanMinutes)
            && effects.iter().all(|it| it.change.value == 0.0)
    });
    ranking.sort_by(|(_, a), (_, b)| weight(b).total_cmp(&weight(a)));
    Some(Conclusions {
        players,
        ranking,
        idle: idle.into_iter().map(|(step, _)| step).collect(),
        interactions: is_grid.then(|| sweep.interactions(steps, styles)),
        trade_off: trade_off(comparison, players),
    })
}

/// How much a step changes the game: the sum over the metrics, each as a mean over the styles.
fn weight(effects: &[Effect]) -> f64 {
    let mean = |all: &[Effect]| all.iter().map(Effect::size).sum::<f64>() / all.len() as f64;
    effects.chunk_by(|a, b| a.metric == b.metric).map(mean).sum()
}

impl Sweep<'_> {
    /// By each trial that measured the metric.
    fn changes(&self, pairs: &[[usize; 2]], metric: Metric) -> Vec<(&Trial<'_>, MeanChange)> {
        let of_trial = |trial| Some((trial, MeanChange::over(pairs, trial, metric)?));
        self.trials.iter().filter_map(of_trial).collect()
    }

    fn effects(&self, step: &Step, claims: usize) -> Vec<Effect> {
        let of_metric = |metric| {
            let changes = self.changes(&step.pairs, metric).into_iter();
            changes.filter_map(move |(trial, it)| it.effect(metric, trial.party.name(), claims))
        };
        WEIGHED.into_iter().flat_map(of_metric).collect()
    }

    /// The setting that a step of a grid changes.
    fn key(&self, step: &Step) -> Option<Key> {
        let [from, to] = step.pairs[0].map(|it| self.comparison.variants[it].rules.rules());
        Some(to.settings().changes_from(from.settings()).first()?.key)
    }

    fn interactions(&self, steps: &[Step], styles: usize) -> Vec<Interaction> {
        let pairs = steps.iter().tuple_combinations().filter(|(a, b)| self.key(a) != self.key(b));
        let cases = pairs.cartesian_product(WEIGHED).collect_vec();
        let claims = cases.len() * styles;
        let found = cases.into_iter().filter_map(|(it, of)| self.interaction(it, of, claims));
        found.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, found)| found).collect()
    }

    /// The size of the difference that `other` makes to `step`, if that is clear and large.
    fn interaction(
        &self,
        (step, other): (&Step, &Step),
        metric: Metric,
        claims: usize,
    ) -> Option<(f64, Interaction)> {
        let [without, with] = [0, 1].map(|side| {
            let has_it = |pair: &[usize; 2]| other.pairs.iter().any(|it| it[side] == pair[0]);
            let pairs = step.pairs.iter().copied().filter(has_it).collect_vec();
            self.changes(&pairs, metric).into_iter().map(|(_, change)| change).collect_vec()
        });
        let gaps =
            with.iter().zip(&without).map(|(with, without)| with.minus(without)).collect_vec();
        let size = gaps.first()?.size();
        let least = LEAST_SIZE.max(LEAST_PART_OF_EFFECT * with[0].size().max(without[0].size()));
        let interaction = Interaction {
            step: step.clone(),
            other: other.clone(),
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
        let [minutes, gain] =
            [MeanMinutes, gain].map(|it| comparison.estimate(players, variant, it));
        comparison.unfinished(players, variant).is_none().then_some((
            variant,
            minutes?.value,
            gain?,
        ))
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
