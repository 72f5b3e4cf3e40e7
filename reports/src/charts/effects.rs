//! What each of some changes does to each of some metrics, as bars on either side of zero.

use maud::{Markup, Render, html};
use trouble_lab::stats::Estimate;

use super::axis::{colour, percent, upright};
use crate::document::Phrase;

pub(crate) struct EffectChart {
    /// The name of each series.
    pub(crate) legend: Vec<String>,
    /// The name and the unit of each column. Each has a scale of its own.
    pub(crate) columns: Vec<(String, &'static str)>,
    /// Each label, with the bars of each column.
    pub(crate) rows: Vec<(Phrase, Vec<Vec<EffectBar>>)>,
}

pub(crate) struct EffectBar {
    pub(crate) series: usize,
    /// Nothing is drawn without it.
    pub(crate) change: Option<Estimate>,
    /// The size of what it changes. Its column is at least so wide, so that little looks little.
    pub(crate) level: f64,
    pub(crate) text: String,
}

impl EffectChart {
    /// The least and the greatest figure that a column has to show.
    fn range(&self, column: usize) -> [f64; 2] {
        let bars = self.rows.iter().flat_map(|(_, cells)| &cells[column]);
        let ends = bars.clone().flat_map(|bar| bar.change).flat_map(Estimate::extent);
        let [low, high] = ends.fold([0.0, 1e-9], |[low, high], end| [end.min(low), end.max(high)]);
        let width = bars.map(|bar| bar.level).fold(high - low, f64::max);
        [low, high].map(|end| end * width / (high - low))
    }
}

impl EffectBar {
    fn drawn(&self, [least, most]: [f64; 2]) -> Markup {
        let place = |figure: f64| 100.0 * (figure - least) / (most - least);
        let zero = place(0.0);
        html! {
            svg class=(colour(self.series)) aria-hidden="true" {
                (upright("grid", zero))
                @if let Some([low, value, high]) = self.change.map(|it| it.extent().map(place)) {
                    rect.bar x=(percent(zero.min(value))) width=(percent((value - zero).abs()))
                        y="12%" height="76%" {}
                    line.error x1=(percent(low)) x2=(percent(high)) y1="50%" y2="50%" {}
                }
            }
            span { (self.text) }
        }
    }
}

impl Render for EffectChart {
    fn render(&self) -> Markup {
        let ranges: Vec<_> = (0..self.columns.len()).map(|column| self.range(column)).collect();
        html! {
            @if self.legend.len() > 1 { p.legend { @for (series, name) in self.legend.iter().enumerate() {
                span { b class=(colour(series)) {} (name) }
            } } }
            div.effects style={ "--columns:" (self.columns.len()) } {
                div.names { span {} @for (name, unit) in &self.columns { span { (name) small { (unit) } } } }
                @for (label, cells) in &self.rows { div {
                    span.label { (label) }
                    @for ((bars, (name, unit)), &range) in cells.iter().zip(&self.columns).zip(&ranges) {
                        div.bars data-name={ (name) ", " (unit) } { @for bar in bars { (bar.drawn(range)) } }
                    }
                } }
            }
        }
    }
}
