//! What a sweep comes to: which changes matter, which depend on each other, and the best rule sets.

use std::cmp::Ordering::Equal;

use itertools::Itertools;

use super::effects::{Effect, Step};
use super::{Comparison, Variant};
use crate::Metric;
use crate::charts::{Dot, ScatterChart};
use crate::document::{
    Columns, Document, captioned, chart, each, gap, inset, list, note, subheading,
};
use crate::text::{counted, listed};

/// The metrics by which changes are ranked, with what a column and a sentence call each.
const WEIGHED: [(&str, Metric); 6] = [
    ("length", Metric::MeanMinutes),
    ("seat 1 wins", Metric::Seat1Wins),
    ("skill", Metric::Skill),
    ("real choices", Metric::RealChoices),
    ("idle pops", Metric::IdlePops),
    ("turns of waiting", Metric::LongestWaitTurns),
];

/// An interaction matters if it is this share of the metric, and of the larger effect.
const LEAST_SIZE: f64 = 0.05;
const LEAST_PART_OF_EFFECT: f64 = 0.5;
const MOST_INTERACTIONS: usize = 5;

/// The steps of a sweep at one number of players.
struct Sweep<'a> {
    comparison: &'a Comparison,
    players: usize,
    steps: Vec<Step>,
    /// The effects that are looked at, any of which might stand out by chance.
    claims: usize,
}

impl Comparison {
    /// Nothing, unless settings were varied.
    pub(super) fn conclusions(&self, players: usize) -> Document {
        let steps = self.steps();
        let claims = steps.len() * WEIGHED.len() * self.styles().len();
        let sweep = Sweep { comparison: self, players, steps, claims };
        each((claims > 0).then_some(sweep), |sweep| {
            sweep.ranking() + sweep.interactions() + self.trade_off(players)
        })
    }

    /// Length against what a player can make of the game, for the rule sets that always finish.
    fn trade_off(&self, players: usize) -> Document {
        let has_skill = !self.rows(players, 0, Metric::Skill).is_empty();
        let (gain, gain_name) = if has_skill {
            (Metric::Skill, "skill")
        } else {
            (Metric::RealChoices, "real choices")
        };
        let dot = |(variant, rules): (usize, &Variant)| {
            let jams = self.estimate(players, variant, Metric::Unfinished)?.value > 0.0;
            let [x, y] = [Metric::MeanMinutes, gain].map(|m| self.estimate(players, variant, m));
            (!jams).then_some(Dot { name: rules.name.clone(), x: x?, y: y?, is_marked: false })
        };
        let mut dots = self.setup.variants.iter().enumerate().filter_map(dot).collect_vec();
        dots.sort_by(|a, b| a.x.value.total_cmp(&b.x.value).then(b.y.value.total_cmp(&a.y.value)));
        // A longer game must gain more than chance could have given it.
        let mut to_beat = f64::NEG_INFINITY;
        for dot in &mut dots {
            let [low, value, _] = dot.y.extent();
            dot.is_marked = low > to_beat;
            to_beat = if dot.is_marked { value } else { to_beat };
        }
        let best = Columns::of((1..).zip(dots.iter().filter(|dot| dot.is_marked)))
            .text("#", |(number, _): (u32, _)| number)
            .text("rules", |(_, dot)| &dot.name)
            .figure("minutes", |(_, dot)| Metric::MeanMinutes.roughly(Some(dot.x)))
            .figure(gain_name, |(_, dot)| gain.roughly(Some(dot.y)))
            .finish();
        let axes = [Metric::MeanMinutes, gain].map(|metric| (metric.label(), metric.unit()));
        each((dots.len() > 1).then_some(dots), |dots| {
            subheading(format!("The most {gain_name} for the time"))
                + inset(format!(
                    "From the shortest game up, these each give detectably more {gain_name} than \
                     the one before. The same games chose them, which may flatter them a little."
                ))
                + best.clone()
                + captioned(
                    "Every rule set, with those above marked",
                    chart(ScatterChart { axes, dots }),
                )
                + gap()
        })
    }
}

impl Sweep<'_> {
    /// By each bot that measured the metric.
    fn effects(&self, step: &Step, metric: Metric) -> Vec<Effect> {
        let trials = self.comparison.trials.iter().filter(|trial| trial.players == self.players);
        trials.filter_map(|trial| step.effect(trial, metric)).collect()
    }

    fn ranking(&self) -> Document {
        let effects = |step| WEIGHED.map(|(_, metric)| self.effects(step, metric));
        let rows = self.steps.iter().map(|step| (step, effects(step)));
        let (idle, mut rows): (Vec<_>, Vec<_>) = rows.partition(|(_, effects)| {
            !effects[0].is_empty() && effects.iter().flatten().all(Effect::is_nil)
        });
        let weight = |effects: &[Vec<Effect>]| -> f64 {
            let clear = effects.iter().flatten().filter(|it| it.shift(self.claims) != Equal);
            clear.map(Effect::size).sum()
        };
        rows.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)));

        let mut table = Columns::of(&rows);
        table.text("change", |(step, _)| name(step));
        for (column, (title, _)) in WEIGHED.iter().enumerate() {
            if rows.iter().any(|(_, effects)| !effects[column].is_empty()) {
                table.figure(title, |(_, effects)| self.cell(&effects[column]));
            }
        }
        let styles = self.comparison.styles();
        let mean = match self.comparison.setup.varied.len() {
            ..=1 => "",
            _ => " Each is the mean over the other settings of the sweep.",
        };
        let others = match &styles[1..] {
            [] => String::new(),
            others => format!(
                " A * marks where {} does not agree, in direction or by far in size.",
                listed(others, "or")
            ),
        };
        let idle = (!idle.is_empty()).then(|| listed(idle.iter().map(|row| name(row.0)), "and"));
        subheading("What each change does, the largest first")
            + each((!rows.is_empty()).then(|| table.finish()), |table| table)
            + note(format!(
                "The figures are those of {}.{mean} Length changes by a share of itself, and the \
                 other shares by points.{others}",
                styles[0]
            ))
            + each(idle, |idle| note(format!("These never came into play: {idle}.")))
            + gap()
    }

    fn cell(&self, effects: &[Effect]) -> String {
        let Some(first) = effects.first() else { return "-".to_owned() };
        let agree = effects.iter().all(|effect| effect.agrees_with(first, self.claims));
        let figure = match first.shift(self.claims) {
            Equal if first.is_nil() => "none".to_owned(),
            Equal => "unclear".to_owned(),
            _ => first.words(),
        };
        figure + if agree { "" } else { "*" }
    }

    fn interactions(&self) -> Document {
        if self.comparison.setup.varied.len() < 2 {
            return Document::default();
        }
        let pairs = self.steps.iter().tuple_combinations().filter(|(a, b)| a.key != b.key);
        let cases = pairs.cartesian_product(WEIGHED).collect_vec();
        let claims = cases.len() * self.comparison.styles().len();
        let found =
            cases.into_iter().filter_map(|(steps, metric)| self.interaction(steps, metric, claims));
        let found = found.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|it| it.1).collect_vec();
        let more = found.len().checked_sub(MOST_INTERACTIONS).filter(|&more| more > 0);
        subheading("Where one change depends on another")
            + each(found.is_empty().then_some("No large interaction was detected."), inset)
            + list(found.into_iter().take(MOST_INTERACTIONS).collect())
            + each(more, |more| inset(format!("{} left out.", counted(more as u64, "smaller one"))))
            + gap()
    }

    /// Its size and its sentence, if `other` makes a clear and large difference to `step`.
    fn interaction(
        &self,
        (step, other): (&Step, &Step),
        (subject, metric): (&str, Metric),
        claims: usize,
    ) -> Option<(f64, String)> {
        let given = |value: &String| step.given(&self.comparison.setup.variants, other.key, value);
        let [without, with] = other.values.each_ref().map(|v| self.effects(&given(v), metric));
        let gaps = with.iter().zip(&without).map(|(with, without)| with.beyond(without));
        let shifts = gaps.clone().map(|gap| gap.shift(claims)).collect_vec();
        let size = gaps.clone().next()?.size();
        let largest = with[0].size().max(without[0].size());
        let matters = size >= LEAST_SIZE.max(LEAST_PART_OF_EFFECT * largest) && shifts[0] != Equal;
        let caveat = if shifts.iter().all_equal() { "" } else { " Not every style agrees." };
        let (key, [one, two]) = (other.key, &other.values);
        let sentence = format!(
            "{} changes {subject} by {} with {key}={one}, but by {} with {key}={two}.{caveat}",
            name(step),
            without[0].words(),
            with[0].words()
        );
        matters.then_some((size, sentence))
    }
}

fn name(Step { key, values: [from, to], .. }: &Step) -> String {
    format!("{key} from {from} to {to}")
}
