//! Distributions, one above another on a shared axis.

use std::ops::RangeInclusive;

use itertools::Itertools;
use maud::{Markup, Render, html};

use super::axis::{Axis, colour, labels_below, percent, upright};
use crate::document::Name;
use crate::text::Unit;

const MOST_BARS: u64 = 70;
/// The share of the longest games that may fall off the end, so as not to squash the rest.
const TAIL: f64 = 0.002;

/// Histograms of whole numbers, such as the pops of a game. Their areas are equal.
pub(crate) struct HistogramChart {
    pub(crate) axis_name: &'static str,
    pub(crate) rows: Vec<Distribution>,
}

pub(crate) struct Distribution {
    pub(crate) label: String,
    /// Its colour, counted from 0.
    pub(crate) series: usize,
    /// Each range of values with its count, in rising order.
    pub(crate) bins: Vec<(RangeInclusive<u32>, u64)>,
    /// The values that get a dashed line.
    pub(crate) marks: Vec<f64>,
}

impl Distribution {
    fn total(&self) -> f64 {
        self.bins.iter().map(|bin| bin.1 as f64).sum()
    }

    /// The last value that is drawn.
    fn end(&self) -> u32 {
        let mut spare = TAIL * self.total();
        let last = self.bins.iter().rfind(|bin| {
            spare -= bin.1 as f64;
            spare < 0.0
        });
        last.map_or(0, |bin| *bin.0.end())
    }

    /// The share in each of `bars` bars that are `width` values wide.
    fn shares(&self, bars: u64, width: u64) -> Vec<f64> {
        let (mut shares, total) = (vec![0.0; bars as usize], self.total().max(1.0));
        for (values, count) in &self.bins {
            let (start, end) = (u64::from(*values.start()), u64::from(*values.end()) + 1);
            for bar in start / width..end.div_ceil(width).min(bars) {
                let overlap = end.min((bar + 1) * width).saturating_sub(start.max(bar * width));
                shares[bar as usize] += *count as f64 / total * overlap as f64
                    / end.saturating_sub(start).max(1) as f64;
            }
        }
        shares
    }
}

impl Render for HistogramChart {
    fn render(&self) -> Markup {
        let end = u64::from(self.rows.iter().map(Distribution::end).max().unwrap_or(0)) + 1;
        let width = end.div_ceil(MOST_BARS);
        let bars = end.div_ceil(width);
        let axis = Axis::covering([0.0, (bars * width) as f64], Unit::Plain);
        let shares = self.rows.iter().map(|row| row.shares(bars, width)).collect_vec();
        let tallest = shares.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        let outline = |shares: &[f64]| {
            let steps = (1..).zip(shares).map(|(bar, share)| {
                let right = axis.place((bar * width) as f64);
                format!("V{:.1}H{right:.2}", 100.0 - 96.0 * share / tallest)
            });
            format!("M0,100{}V100Z", steps.format(""))
        };
        let height = if self.rows.len() == 1 { 128 } else { 64 };
        html! {
            div.histograms {
                @for (row, shares) in self.rows.iter().zip(&shares) {
                    span.label { (Name(&row.label)) }
                    svg class=(colour(row.series)) height=(height) role="img"
                        aria-label={ "A histogram of " (self.axis_name) ": " (row.label) } {
                        (axis.grid())
                        svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                            path.bar d=(outline(shares)) {}
                        }
                        @for &mark in &row.marks { (upright("reference", axis.place(mark))) }
                        line.grid x1="0" x2=(percent(100.0)) y1="100%" y2="100%" {}
                    }
                }
                (labels_below(axis.ticks()))
                p.axis-name { (self.axis_name) }
            }
        }
    }
}
