//! The charts of a comparison.

use itertools::Itertools;
use maud::html;
use trouble_engine::Key;
use trouble_lab::experiment::compare::Variant;
use trouble_lab::metric::Metric;

use super::ComparisonView;
use crate::charts::{Distribution, HistogramChart, IntervalChart, LineChart};
use crate::document::{Document, captioned, chart, each, styled};
use crate::metric::{headlines, label, unit};
use crate::text::Unit;

/// More lines than this have no colour of their own.
const MOST_LINES: usize = 7;

impl ComparisonView<'_> {
    /// A chart for each headline metric, as the first bot to measure it found it.
    pub(crate) fn charts(&self, players: usize, labels: &[&str]) -> Document {
        let is_telling = |&metric: &Metric| {
            let mut estimates = (0..labels.len()).filter_map(|v| self.estimate(players, v, metric));
            estimates.any(|estimate| metric != Metric::Unfinished || estimate.value > 0.0)
        };
        let bars = |metric: Metric| {
            let rows = labels.iter().enumerate();
            chart(rows.fold(IntervalChart::bars(unit(metric)), |bars, (index, name)| {
                bars.row(name, self.colour(index), self.estimate(players, index, metric))
            }))
        };
        let panels = each(headlines().map(|(metric, _)| metric).filter(is_telling), |metric| {
            let drawn = self.sweep_chart(players, metric).unwrap_or_else(|| bars(metric));
            let meaning = self.of_captures(metric.meaning());
            captioned(label(metric), drawn + chart(html! { p { small { (meaning) } } }))
        });
        styled("panels", panels)
    }

    fn colour(&self, variant: usize) -> usize {
        if self.variants.len() <= MOST_LINES { variant } else { variant.min(1) }
    }

    /// A line over the first varied setting for each choice of the others, if they are few.
    fn sweep_chart(&self, players: usize, metric: Metric) -> Option<Document> {
        let (&along, others) = self.varied.split_first()?;
        let variants = &self.variants;
        let has_bases = !variants.iter().map(|variant| &variant.base).all_equal();
        let line_of = |variant: &Variant| {
            let settings =
                others.iter().map(|&key| variant.rules.rules().settings().setting(key).to_string());
            has_bases.then(|| variant.base.clone()).into_iter().chain(settings).join(" ")
        };
        let lines = variants.iter().map(line_of).unique().collect_vec();
        let steps = steps(variants, along);
        let point = |line: &String, step: &String| {
            let is_here = |v: &Variant| v.value(along) == *step && line_of(v) == *line;
            self.estimate(players, variants.iter().position(is_here)?, metric)
        };
        // Long labels, such as the faces of a die, would run together under a line.
        let is_legible = lines.len() <= MOST_LINES && steps.iter().all(|step| step.len() <= 13);
        is_legible.then(|| {
            let points = |line| steps.iter().map(|step| point(line, step)).collect();
            let lines = lines.iter().map(|line| (line.clone(), points(line))).collect();
            chart(LineChart { unit: unit(metric), step_name: along.name(), steps, lines })
        })
    }

    /// The spread of lengths, and each seat's wins.
    pub(super) fn length_and_seat_charts(&self, players: usize) -> Document {
        let kept = self.lengths.iter().filter(|lengths| lengths.players == players);
        let axis_name = "pops, with the median and the 90th percentile";
        let mut lengths = HistogramChart { axis_name, rows: Vec::new() };
        let mut seats = IntervalChart::points(Unit::Percent);
        for (index, histogram) in kept.flat_map(|lengths| &lengths.by_variant).enumerate() {
            let name = self.marked_title(players, index);
            let estimate = |it| self.estimate(players, index, it);
            let marks = [Metric::MedianPops, Metric::P90Pops].map(estimate);
            let marks = marks.into_iter().flatten().map(|mark| mark.value).collect();
            let (label, bins) = (name.clone(), histogram.bins().collect());
            lengths.rows.push(Distribution { label, series: index, bins, marks });
            seats = seats.reference(1.0 / self.variants[index].teams(players) as f64);
            for (seat, &metric) in (1..).zip(&Metric::SEAT_WINS[..players]) {
                seats = seats.row(&format!("{name}, seat {seat}"), index, estimate(metric));
            }
        }
        let lengths = captioned("How long games take", chart(lengths));
        styled("panels", lengths + captioned("Wins by seat", chart(seats)))
    }
}

/// The values that a setting takes: numbers in rising order, and others as they were given.
fn steps(variants: &[Variant], key: Key) -> Vec<String> {
    let values = variants.iter().map(|variant| variant.value(key)).unique();
    values.sorted_by_key(|value| value.parse().unwrap_or(u32::MAX)).collect()
}
