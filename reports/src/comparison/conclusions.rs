//! What else a sweep shows: which changes depend on each other, and the best rule sets.

use itertools::Itertools;
use trouble_lab::experiment::compare::{Comparison, Conclusions, Interaction, TradeOff};
use trouble_lab::metric::Metric;

use super::ComparisonView;
use super::effects::words;
use super::titles::anchor;
use crate::charts::{Dot, ScatterChart};
use crate::document::subheading;
use crate::document::{Columns, Document, Phrase, captioned, chart, each, gap, inset, list};
use crate::metric::{label, short_name, unit};
use crate::people::kind_of_player;
use crate::text::{Unit, counted};

const MOST_INTERACTIONS: usize = 5;

impl ComparisonView<'_> {
    pub(super) fn further_conclusions(&self, conclusions: &Conclusions) -> Document {
        let Conclusions { players, ref interactions, ref trade_off, .. } = *conclusions;
        let has_many = self.variants.len() > Comparison::MOST_IN_FULL;
        each(interactions, |found| self.interactions(players, found))
            + each(has_many.then_some(trade_off), |it| self.trade_off(players, it))
    }

    fn interactions(&self, players: usize, found: &[Interaction]) -> Document {
        let sentence =
            |Interaction { step, other, metric, changes, styles_agree }: &Interaction| {
                let [step, other] = [step, other].map(|it| self.step_title(players, it));
                let [[subject, without], [_, with]] = changes.map(|it| words(*metric, it.value));
                let caveat = if *styles_agree { "" } else { " Not every style agrees." };
                format!(
                    "With \u{201c}{step}\u{201d}, {subject} {without}, but {with} if you already play \
                 \u{201c}{other}\u{201d}.{caveat}"
                )
            };
        let more = found.len().checked_sub(MOST_INTERACTIONS).filter(|&more| more > 0);
        subheading(format!("Where one change depends on another{}", self.whose_figures()))
            + each(found.is_empty().then_some("No large interaction was detected."), inset)
            + list(found.iter().take(MOST_INTERACTIONS).map(sentence).collect())
            + each(more, |more| inset(format!("{} left out.", counted(more as u64, "smaller one"))))
            + gap()
    }

    /// The end of a heading over figures that are those of the first style, if others played too.
    pub(super) fn whose_figures(&self) -> String {
        match self.styles()[..] {
            [first, _, ..] => format!(", for {} players", kind_of_player(first)),
            _ => String::new(),
        }
    }

    fn trade_off(&self, players: usize, TradeOff { gain, variants, best }: &TradeOff) -> Document {
        let (metrics, gain_name) = ([Metric::MeanMinutes, *gain], short_name(*gain));
        let dot = |&variant: &usize| {
            let [x, y] = metrics.map(|metric| self.estimate(players, variant, metric));
            let name = self.title(players, variant);
            Some(Dot { name, x: x?, y: y?, is_marked: best.contains(&variant) })
        };
        let dots = variants.iter().filter_map(dot).collect_vec();
        if dots.len() < 2 {
            return Document::default();
        }
        let estimate = |variant: &usize, metric| self.estimate(players, *variant, metric);
        let link = |&it: &usize| Phrase::link(self.title(players, it), &anchor(players, it));
        let best = Columns::of((1..).zip(best))
            .text("rules", |(number, it): (u32, _)| Phrase::from(format!("{number}. ")) + link(it))
            .figure("minutes", |(_, it)| Unit::Plain.roughly(estimate(it, Metric::MeanMinutes)))
            .figure(gain_name, |(_, it)| unit(*gain).roughly(estimate(it, *gain)))
            .finish();
        let axes = metrics.map(|metric| (label(metric), unit(metric)));
        let left_out =
            (0..self.variants.len()).filter(|&it| self.unfinished(players, it).is_some());
        let left_out = match left_out.collect_vec()[..] {
            [] => String::new(),
            [only] => format!(
                " \u{201c}{}\u{201d} is left out, for its unfinished games.",
                self.title(players, only)
            ),
            ref all => {
                format!(" {} rule sets are left out, for their unfinished games.", all.len())
            }
        };
        subheading(format!("The most {gain_name} for the time{}", self.whose_figures()))
            + inset(format!(
                "From the shortest game up, these each give detectably more {gain_name} than the \
                 one before. The same games chose them, which may flatter them a little.{left_out}"
            ))
            + best
            + captioned(
                "The rule sets whose games all ended, with those above marked",
                chart(ScatterChart { axes, dots }),
            )
            + gap()
    }
}
