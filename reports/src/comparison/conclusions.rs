//! What a sweep comes to: which changes matter, which depend on each other, and the best rule sets.

use itertools::Itertools;
use trouble_lab::experiment::compare::{Conclusions, Effect, Interaction, Shift, Step, TradeOff};
use trouble_lab::metric::Metric;
use trouble_lab::stats::Estimate;

use super::{ComparisonView, signed};
use crate::charts::{Dot, ScatterChart};
use crate::document::{
    Columns, Document, captioned, chart, each, gap, inset, list, note, subheading,
};
use crate::metric::{label, short_name, unit};
use crate::text::{Unit, counted, listed};

const MOST_INTERACTIONS: usize = 5;

impl ComparisonView<'_> {
    /// Nothing, unless settings were varied.
    pub(super) fn sweep(&self, players: usize) -> Document {
        each(self.conclusions.iter().filter(|it| it.players == players), |conclusions| {
            self.ranking(conclusions)
                + each(conclusions.interactions.as_deref(), interactions)
                + self.trade_off(players, &conclusions.trade_off)
        })
    }

    fn ranking(&self, Conclusions { ranking, idle, .. }: &Conclusions) -> Document {
        let mut table = Columns::of(ranking);
        table.text("change", |(step, _)| name(step));
        for metric in ranking.iter().flat_map(|it| &it.1).map(|it| it.metric).unique().sorted() {
            table.figure(short_name(metric), |(_, effects)| cell(effects, metric));
        }
        let styles = self.styles();
        let mean = match self.varied.len() {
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
        let idle = (!idle.is_empty()).then(|| listed(idle.iter().map(name), "and"));
        subheading("What each change does, the largest first")
            + each((!ranking.is_empty()).then(|| table.finish()), |table| table)
            + note(format!(
                "The figures are those of {}.{mean} Length changes by a share of itself, and the \
                 other shares by points.{others}",
                styles[0]
            ))
            + each(idle, |idle| note(format!("These never came into play: {idle}.")))
            + gap()
    }

    fn trade_off(&self, players: usize, TradeOff { gain, variants, best }: &TradeOff) -> Document {
        let (metrics, gain_name) = ([Metric::MeanMinutes, *gain], short_name(*gain));
        let dot = |&variant: &usize| {
            let [x, y] = metrics.map(|metric| self.estimate(players, variant, metric));
            let name = self.name(variant).to_owned();
            Some(Dot { name, x: x?, y: y?, is_marked: best.contains(&variant) })
        };
        let dots = variants.iter().filter_map(dot).collect_vec();
        if dots.len() < 2 {
            return Document::default();
        }
        let best = Columns::of((1..).zip(dots.iter().filter(|dot| dot.is_marked)))
            .text("#", |(number, _): (u32, _)| number)
            .text("rules", |(_, dot)| &dot.name)
            .figure("minutes", |(_, dot)| Unit::Plain.roughly(Some(dot.x)))
            .figure(gain_name, |(_, dot)| unit(*gain).roughly(Some(dot.y)))
            .finish();
        let axes = metrics.map(|metric| (label(metric), unit(metric)));
        subheading(format!("The most {gain_name} for the time"))
            + inset(format!(
                "From the shortest game up, these each give detectably more {gain_name} than the \
                 one before. The same games chose them, which may flatter them a little."
            ))
            + best
            + captioned(
                "Every rule set, with those above marked",
                chart(ScatterChart { axes, dots }),
            )
            + gap()
    }
}

fn cell(effects: &[Effect], metric: Metric) -> String {
    let effects = effects.iter().filter(|effect| effect.metric == metric).collect_vec();
    let Some(first) = effects.first() else { return "-".to_owned() };
    let figure = match first.shift {
        Shift::Unclear if first.change.value == 0.0 => "none".to_owned(),
        Shift::Unclear => "unclear".to_owned(),
        _ => amount(metric, first.change),
    };
    figure + if effects.iter().all(|effect| effect.agrees) { "" } else { "*" }
}

fn interactions(found: &[Interaction]) -> Document {
    let sentence = |Interaction { step, other, metric, changes, styles_agree }: &Interaction| {
        let (Step { setting, from, to }, subject) = (other, short_name(*metric));
        let [without, with] = changes.map(|change| amount(*metric, change));
        let caveat = if *styles_agree { "" } else { " Not every style agrees." };
        format!(
            "{} changes {subject} by {without} with {setting}={from}, but by {with} with \
             {setting}={to}.{caveat}",
            name(step)
        )
    };
    let more = found.len().checked_sub(MOST_INTERACTIONS).filter(|&more| more > 0);
    subheading("Where one change depends on another")
        + each(found.is_empty().then_some("No large interaction was detected."), inset)
        + list(found.iter().take(MOST_INTERACTIONS).map(sentence).collect())
        + each(more, |more| inset(format!("{} left out.", counted(more as u64, "smaller one"))))
        + gap()
}

/// An effect, as in `+12.0% ±0.3`. That on the length is a share of it.
fn amount(metric: Metric, change: Estimate) -> String {
    let unit = if metric == Metric::MeanMinutes { Unit::Percent } else { unit(metric) };
    signed(change.value, unit.roughly(Some(change)))
}

fn name(Step { setting, from, to }: &Step) -> String {
    format!("{setting} from {from} to {to}")
}
