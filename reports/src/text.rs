//! Figures and lists in words, and text broken into lines.

use comfy_table::{ContentArrangement, Table, presets};

use trouble_lab::stats::Estimate;
pub(crate) use trouble_lab::words::{counted, grouped, listed};

const WIDTH: u16 = 100;

/// An [interval](Figures::interval) of figures that are never negative, for a narrow column.
pub(crate) fn short_range(interval: &str) -> String {
    interval.replace('%', "").replace(" to ", "\u{2013}")
}

/// An estimate as in `12.0 units (11.0 to 13.0)`.
pub(crate) fn in_units(estimate: Estimate, units: &str) -> String {
    let figures = Figures::plain([estimate]).brief();
    format!("{} {units}{}", figures.show(estimate.value), figures.bracketed(estimate))
}

/// A way to show figures that belong together.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    scale: f64,
    unit: &'static str,
    decimals: usize,
}

impl Figures {
    /// Plain numbers, with the decimals that tell the bounds of each of `estimates` apart.
    pub(crate) fn plain(estimates: impl IntoIterator<Item = Estimate>) -> Self {
        Self::scaled(estimates, 1.0, "")
    }

    /// Fractions as percentages, with the decimals that `estimates` need.
    pub(crate) fn percent(estimates: impl IntoIterator<Item = Estimate>) -> Self {
        Self::scaled(estimates, 100.0, "%")
    }

    fn scaled(
        estimates: impl IntoIterator<Item = Estimate>,
        scale: f64,
        unit: &'static str,
    ) -> Self {
        let widths = estimates.into_iter().filter_map(|e| e.interval).map(|(low, high)| high - low);
        let narrowest = scale * widths.fold(1.0, f64::min);
        Self { scale, unit, decimals: (1.0 - narrowest.log10().floor()).clamp(1.0, 6.0) as usize }
    }

    /// Drops a decimal, where there is little room. The bounds still differ.
    pub(crate) fn brief(self) -> Self {
        Self { decimals: (self.decimals - 1).max(1), ..self }
    }

    pub(crate) fn show(self, figure: f64) -> String {
        let digits = format!("{:.*}", self.decimals, (figure * self.scale).abs());
        let is_negative = figure < 0.0 && digits.contains(|c| ('1'..='9').contains(&c));
        format!("{}{digits}{}", if is_negative { "-" } else { "" }, self.unit)
    }

    /// The value of an estimate, or a dash if there is none.
    pub(crate) fn value(self, estimate: Option<Estimate>) -> String {
        estimate.map_or_else(|| "-".to_owned(), |estimate| self.show(estimate.value))
    }

    /// ` (low to high)` to follow a value, or nothing.
    pub(crate) fn bracketed(self, estimate: Estimate) -> String {
        self.interval(estimate).map_or_else(String::new, |interval| format!(" ({interval})"))
    }

    /// `low to high`, if the estimate has an interval.
    pub(crate) fn interval(self, estimate: Estimate) -> Option<String> {
        estimate.interval.map(|(low, high)| format!("{} to {}", self.show(low), self.show(high)))
    }
}

/// Names, each with a description that wraps beside it.
pub fn two_columns(rows: impl IntoIterator<Item = [String; 2]>) -> String {
    wrapped(rows)
}

/// Rows whose text is broken into lines that fit a terminal.
pub(crate) fn wrapped<const COLUMNS: usize>(
    rows: impl IntoIterator<Item = [impl ToString; COLUMNS]>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    table.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}
