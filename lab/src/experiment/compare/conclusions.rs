//! What a comparison comes to: which changes matter, which depend on each other, and the best rule sets.

use itertools::Itertools;

use super::effects::MeanChange;
use super::findings::{Comparison, Conclusions, Effect, Interaction, Shift, Step, TradeOff};
use super::findings::{LEAST_PART_OF_EFFECT, LEAST_SIZE};
use super::trial::Trial;
use crate::metric::Metric::{self, *};
use crate::metric::Profile;

/// The metrics by which steps are ranked.
const WEIGHED: [Metric; 6] =
    [MeanMinutes, LongestWaitTurns, RealChoices, IdlePops, Skill, Seat1Wins];

/// Whether the figures that conclusions rest on are known to within this `margin` of a share, or to
/// within twice that part of any other figure. One rule set in ten may fall short, so that a sweep
/// does not wait for one whose games vary wildly.
pub(super) fn are_sure(profiles: &[Profile], margin: f64) -> bool {
    let is_unsure = |profile: &&Profile| {
        WEIGHED.into_iter().chain([BeginnerWins]).any(|metric| {
            let unit = |figure: f64| if metric.is_share() { 1.0 } else { 2.0 * figure };
            profile.estimate(metric).is_some_and(|it| it.margin() > margin * unit(it.value))
        })
    };
    profiles.iter().filter(is_unsure).count() <= profiles.len() / 10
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
    let players = trials[0].party.players();
    let weighed = steps.iter().map(|step| (step.clone(), effects(trials, step, claims)));
    let (idle, mut ranking): (Vec<_>, Vec<_>) = weighed.partition(|(_, effects)| {
        effects.iter().any(|it| it.metric == MeanMinutes)
            && effects.iter().all(|it| it.change.value == 0.0)
    });
    ranking.sort_by(|(_, a), (_, b)| weight(b).total_cmp(&weight(a)));
    Some(Conclusions {
        players,
        ranking,
        idle: idle.into_iter().map(|(step, _)| step).collect(),
        interactions: is_grid.then(|| interactions(comparison, trials, steps, styles)),
        trade_off: trade_off(comparison, players),
    })
}

/// How much a step changes the game: the sum over the metrics, each as a mean over the styles.
fn weight(effects: &[Effect]) -> f64 {
    let mean = |all: &[Effect]| all.iter().map(Effect::size).sum::<f64>() / all.len() as f64;
    effects.chunk_by(|a, b| a.metric == b.metric).map(mean).sum()
}

fn effects(trials: &[Trial], step: &Step, claims: usize) -> Vec<Effect> {
    let effect = |(metric, trial): (Metric, &Trial)| {
        MeanChange::over(&step.pairs, trial, metric)?.effect(metric, trial.party.name(), claims)
    };
    WEIGHED.into_iter().cartesian_product(trials).filter_map(effect).collect()
}

fn interactions(
    comparison: &Comparison,
    trials: &[Trial],
    steps: &[Step],
    styles: usize,
) -> Vec<Interaction> {
    // The setting that a step of a grid changes.
    let key = |step: &Step| {
        let [from, to] = step.pairs[0].map(|it| comparison.variants[it].rules.rules());
        Some(to.settings().changes_from(from.settings()).first()?.key)
    };
    let pairs = steps.iter().tuple_combinations().filter(|(a, b)| key(a) != key(b));
    let cases = pairs.cartesian_product(WEIGHED).collect_vec();
    let claims = cases.len() * styles;
    let found = cases.into_iter().filter_map(|(it, of)| interaction(trials, it, of, claims));
    found.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, found)| found).collect()
}

/// The size of the difference that `other` makes to `step`, if that is clear and large.
fn interaction(
    trials: &[Trial],
    (step, other): (&Step, &Step),
    metric: Metric,
    claims: usize,
) -> Option<(f64, Interaction)> {
    let [without, with] = [0, 1].map(|side| {
        let has_it = |pair: &[usize; 2]| other.pairs.iter().any(|it| it[side] == pair[0]);
        let pairs = step.pairs.iter().copied().filter(has_it).collect_vec();
        trials.iter().filter_map(|trial| MeanChange::over(&pairs, trial, metric)).collect_vec()
    });
    let gaps = with.iter().zip(&without).map(|(with, without)| with.minus(without)).collect_vec();
    let size = gaps.first()?.size();
    let least = LEAST_SIZE.max(LEAST_PART_OF_EFFECT * with[0].size().max(without[0].size()));
    let changes = [without[0].estimate()?, with[0].estimate()?];
    let styles_agree = gaps.iter().map(|gap| gap.shift(claims)).all_equal();
    let found =
        Interaction { step: step.clone(), other: other.clone(), metric, changes, styles_agree };
    (size >= least && gaps[0].shift(claims) != Shift::Unclear).then_some((size, found))
}

fn trade_off(comparison: &Comparison, players: usize) -> TradeOff {
    let gain = if comparison.rows(players, 0, Skill).is_empty() { RealChoices } else { Skill };
    let point = |variant| {
        let [minutes, gain] =
            [MeanMinutes, gain].map(|it| comparison.estimate(players, variant, it));
        Some((variant, minutes?.value, gain?))
    };
    let ended =
        (0..comparison.variants.len()).filter(|&it| comparison.unfinished(players, it).is_none());
    let mut points = ended.filter_map(point).collect_vec();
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
