//! Figures and lists in words, and text broken into lines.

use comfy_table::{ContentArrangement, Table, presets};
use trouble_lab::stats::Estimate;
pub(crate) use trouble_lab::words::{counted, grouped, listed};

const WIDTH: u16 = 100;

pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

pub(crate) fn uncapitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
}

/// An [interval](Figures::interval) of figures that are never negative, for a narrow column.
pub(crate) fn short_range(interval: &str) -> String {
    interval.replace('%', "").replace(" to ", "\u{2013}")
}

/// An estimate as in `12.0 units (11.0 to 13.0)`.
pub(crate) fn in_units(estimate: Estimate, units: &str) -> String {
    let figures = Unit::Plain.figures([estimate]);
    format!("{} {units}{}", figures.show(estimate.value), figures.bracketed(estimate))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Plain,
    /// Fractions, shown as percentages.
    Percent,
}

impl Unit {
    /// What a figure is multiplied by, and the sign after it.
    pub(crate) fn scale(self) -> (f64, &'static str) {
        if self == Self::Percent { (100.0, "%") } else { (1.0, "") }
    }

    /// An estimate to one decimal, with its margin rounded up, as in `14.9 ±0.1`.
    pub(crate) fn roughly(self, estimate: Option<Estimate>) -> String {
        let Some(Estimate { value, interval }) = estimate else { return "-".to_owned() };
        let (scale, sign) = self.scale();
        let tenths = interval.map(|(low, high)| 10.0 * scale * (high - value).max(value - low));
        let margin = tenths.map(|tenths| format!(" ±{:.1}", tenths.ceil() / 10.0));
        format!("{:.1}{sign}{}", scale * value, margin.unwrap_or_default())
    }

    /// Figures with just the decimals that tell the bounds of each of `estimates` apart.
    pub(crate) fn figures(self, estimates: impl IntoIterator<Item = Estimate>) -> Figures {
        Figures { unit: self, decimals: (self.precise(estimates).decimals - 1).max(1) }
    }

    /// Figures with one decimal more than it takes to tell the bounds apart.
    pub(crate) fn precise(self, estimates: impl IntoIterator<Item = Estimate>) -> Figures {
        let widths = estimates.into_iter().filter_map(|e| e.interval).map(|(low, high)| high - low);
        let narrowest = self.scale().0 * widths.fold(1.0, f64::min);
        Figures { unit: self, decimals: (1.0 - narrowest.log10().floor()).clamp(1.0, 6.0) as usize }
    }
}

/// A way to show figures that belong together.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    unit: Unit,
    decimals: usize,
}

impl Figures {
    pub(crate) fn show(self, figure: f64) -> String {
        let (scale, sign) = self.unit.scale();
        let digits = format!("{:.*}", self.decimals, (figure * scale).abs());
        let is_negative = figure < 0.0 && digits.contains(|c| ('1'..='9').contains(&c));
        format!("{}{digits}{sign}", if is_negative { "-" } else { "" })
    }

    /// The value of an estimate, or a dash if there is none.
    pub(crate) fn value(self, estimate: Option<Estimate>) -> String {
        estimate.map_or_else(|| "-".to_owned(), |estimate| self.show(estimate.value))
    }

    /// `value (low to high)`, or a dash if there is no estimate.
    pub(crate) fn in_full(self, estimate: impl Into<Option<Estimate>>) -> String {
        estimate.into().map_or("-".to_owned(), |it| self.show(it.value) + &self.bracketed(it))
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

/// Rows whose text is broken into lines that fit a terminal.
pub fn wrapped<const COLUMNS: usize>(
    rows: impl IntoIterator<Item = [impl ToString; COLUMNS]>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    table.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}
