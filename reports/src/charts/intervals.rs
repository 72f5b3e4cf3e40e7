//! Points or bars with error bars, a row for each.

use maud::{Markup, Render, html};
use trouble_lab::stats::Estimate;

use super::axis::{Axis, colour, labels_below, percent, upright};
use crate::document::Name;
use crate::text::Unit;

/// Estimates in labelled rows, each drawn and also written out.
pub(crate) struct IntervalChart {
    unit: Unit,
    has_bars: bool,
    reference: Option<f64>,
    covered: Vec<f64>,
    rows: Vec<Row>,
}

struct Row {
    label: String,
    series: usize,
    estimate: Option<Estimate>,
    reference: Option<f64>,
}

impl IntervalChart {
    /// Points, on an axis that covers only their intervals.
    pub(crate) fn points(unit: Unit) -> Self {
        Self { unit, has_bars: false, reference: None, covered: Vec::new(), rows: Vec::new() }
    }

    /// Bars from zero.
    pub(crate) fn bars(unit: Unit) -> Self {
        Self { has_bars: true, ..Self::points(unit).covering([0.0]) }
    }

    /// Adds a row, in the colour of a series counted from 0.
    pub(crate) fn row(mut self, label: &str, series: usize, estimate: Option<Estimate>) -> Self {
        self.rows.push(Row {
            label: label.to_owned(),
            series,
            estimate,
            reference: self.reference,
        });
        self.covering(estimate.into_iter().flat_map(Estimate::extent))
    }

    /// Gives the rows that follow a dashed line, at a figure to compare with.
    pub(crate) fn reference(self, figure: f64) -> Self {
        Self { reference: Some(figure), ..self.covering([figure]) }
    }

    /// Stretches the axis over more figures, so that several charts can share it.
    pub(crate) fn covering(mut self, figures: impl IntoIterator<Item = f64>) -> Self {
        self.covered.extend(figures);
        self
    }

    fn marks(&self, axis: &Axis, estimate: Estimate) -> Markup {
        let [low, value, high] = estimate.extent().map(|figure| axis.place(figure));
        let zero = axis.place(0.0);
        html! {
            @if self.has_bars {
                rect.bar x=(percent(zero.min(value))) width=(percent((value - zero).abs()))
                    y="22%" height="56%" rx="2" {}
            } @else {
                circle.point cx=(percent(value)) cy="50%" r="5" {}
            }
            @if estimate.interval.is_some() {
                line.error x1=(percent(low)) x2=(percent(high)) y1="50%" y2="50%" {}
                @for end in [low, high] {
                    line.error x1=(percent(end)) x2=(percent(end)) y1="36%" y2="64%" {}
                }
            }
        }
    }
}

impl Render for IntervalChart {
    fn render(&self) -> Markup {
        let axis = Axis::covering(self.covered.iter().copied(), self.unit);
        let figures = self.unit.figures(self.rows.iter().filter_map(|row| row.estimate));
        html! {
            div.intervals {
                @for Row { label, series, estimate, reference } in &self.rows {
                    span.label { (Name(label)) }
                    svg class=(colour(*series)) aria-hidden="true" {
                        (axis.grid())
                        @if let Some(estimate) = estimate { (self.marks(&axis, *estimate)) }
                        @if let Some(at) = reference { (upright("reference", axis.place(*at))) }
                    }
                    span.value {
                        (figures.value(*estimate))
                        @if let Some(interval) = estimate.and_then(|e| figures.interval(e)) {
                            " " small { (interval) }
                        }
                    }
                }
                (labels_below(axis.ticks()))
            }
        }
    }
}
