//! A table whose cells are coloured by their figures.

use maud::{Markup, Render, html};

use crate::document::Name;

/// The most opaque that a cell gets, so that its text stays easy to read.
pub(super) const STRONGEST: f64 = 0.6;

pub(crate) struct HeatCell {
    pub(crate) text: String,
    /// Smaller lines below the text, such as an interval.
    pub(crate) details: Vec<String>,
    /// From -1, which is orange, through 0, which is clear, to 1, which is blue.
    pub(crate) heat: f64,
}

/// A table whose cells are coloured by their figures. Colour never stands alone: each has its text.
pub(crate) struct HeatMap {
    pub(crate) columns: Vec<String>,
    /// Each label, with a cell or a blank for each column.
    pub(crate) rows: Vec<(String, Vec<Option<HeatCell>>)>,
}

impl Render for HeatCell {
    fn render(&self) -> Markup {
        let series = if self.heat < 0.0 { "series-1" } else { "series-0" };
        let opacity = format!("{:.2}", STRONGEST * self.heat.abs().min(1.0));
        html! {
            svg class=(series) aria-hidden="true" {
                rect width="100%" height="100%" rx="4" fill="currentColor" opacity=(opacity) {}
            }
            span { (self.text) @for detail in &self.details { " " small { (detail) } } }
        }
    }
}

impl Render for HeatMap {
    fn render(&self) -> Markup {
        let width = format!("width:{}%", 80 / self.columns.len().max(1));
        html! {
            div.scroll tabindex="0" { table.heat {
                thead { tr { td {} @for column in &self.columns {
                    th scope="col" style=(width) { (Name(column)) }
                } } }
                tbody { @for (label, cells) in &self.rows { tr {
                    th scope="row" { (Name(label)) }
                    @for cell in cells {
                        @if let Some(cell) = cell { td.filled { (cell) } } @else { td {} }
                    }
                } } }
            } }
        }
    }
}
