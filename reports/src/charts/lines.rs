//! Lines with bands, over labelled steps.

use itertools::Itertools;
use maud::{Markup, Render, html};
use trouble_lab::stats::Estimate;

use super::axis::{Axis, colour, labels_below, percent};
use crate::document::Name;
use crate::text::Unit;

/// More labels would run together on a phone.
const MOST_LABELS: usize = 8;

/// How estimates change over evenly spaced steps, such as the values of a setting.
pub(crate) struct LineChart {
    pub(crate) unit: Unit,
    /// The name of the axis, which goes under the labels of the `steps`.
    pub(crate) step_name: &'static str,
    pub(crate) steps: Vec<String>,
    /// Each name, with an estimate for each step. A lone line has no legend.
    pub(crate) lines: Vec<(String, Vec<Option<Estimate>>)>,
}

impl LineChart {
    fn place(&self, step: usize) -> f64 {
        100.0 * (step as f64 + 0.5) / self.steps.len() as f64
    }

    fn draw(&self, axis: &Axis, points: &[Option<Estimate>]) -> Markup {
        let known = (0..).zip(points).filter_map(|(step, &point)| Some((step, point?)));
        let known = known.collect_vec();
        let figures = self.unit.figures(known.iter().map(|point| point.1));
        let height = |figure| 100.0 - axis.place(figure);
        let [lows, mut values, highs] = [0, 1, 2].map(|part| {
            known.iter().map(move |&(step, estimate)| {
                format!("{:.2},{:.2}", self.place(step), height(estimate.extent()[part]))
            })
        });
        html! {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                polygon.band points=(lows.chain(highs.rev()).join(" ")) {}
                polyline.line points=(values.join(" ")) {}
            }
            @for &(step, estimate) in &known {
                circle.point cx=(percent(self.place(step))) cy=(percent(height(estimate.value))) r="4" {
                    title {
                        (self.steps[step]) ": " (figures.show(estimate.value)) (figures.bracketed(estimate))
                    }
                }
            }
        }
    }
}

impl Render for LineChart {
    fn render(&self) -> Markup {
        let estimates = self.lines.iter().flat_map(|line| line.1.iter().flatten().copied());
        let axis = Axis::covering(estimates.flat_map(Estimate::extent), self.unit);
        let labels = (0..).zip(&self.steps).map(|(step, label)| (self.place(step), label.clone()));
        html! {
            div.lines {
                svg height="180" role="img" aria-label={ "A line chart by " (self.step_name) } {
                    (axis.levels())
                    @for (series, (_, points)) in self.lines.iter().enumerate() {
                        g class=(colour(series)) { (self.draw(&axis, points)) }
                    }
                }
                (labels_below(labels.step_by(self.steps.len().div_ceil(MOST_LABELS).max(1))))
                p.axis-name { (self.step_name) }
                @if self.lines.len() > 1 {
                    p.legend { @for (series, (name, _)) in self.lines.iter().enumerate() {
                        span {
                            svg class=(colour(series)) aria-hidden="true" {
                                line.line x1="0" x2="100%" y1="50%" y2="50%" {}
                            }
                            (Name(name))
                        }
                    } }
                }
            }
        }
    }
}
