//! A metric's figures, as people read them.

use super::Metric;
use crate::charts::Unit;
use crate::stats::Estimate;
use crate::text::Figures;

impl Metric {
    /// With the decimals that the intervals of `estimates` call for.
    pub(crate) fn figures(self, estimates: impl IntoIterator<Item = Estimate>) -> Figures {
        match self.unit() {
            Unit::Percent => Figures::percent(estimates),
            Unit::Plain => Figures::plain(estimates),
        }
    }

    /// As in `14.93 ±0.02`, with the wider side of a lopsided interval.
    pub(crate) fn with_margin(self, estimate: Option<Estimate>) -> String {
        let Some(estimate @ Estimate { value, interval }) = estimate else { return "-".to_owned() };
        let figures = self.figures([estimate]);
        let margin = interval.map(|(low, high)| figures.show((high - value).max(value - low)));
        let margin = margin.map(|margin| format!(" ±{}", margin.trim_end_matches('%')));
        figures.show(value) + &margin.unwrap_or_default()
    }

    /// The same to one decimal.
    pub(crate) fn roughly(self, estimate: Option<Estimate>) -> String {
        self.unit().roughly(estimate)
    }

    /// For a sentence: one decimal, or more for a figure that would vanish.
    pub(crate) fn rounded(self, figure: f64) -> String {
        let (scale, sign) = self.unit().scale();
        let figure = scale * figure;
        let decimals = if figure == 0.0 { 0.0 } else { -figure.abs().log10().floor() };
        format!("{figure:.*}{sign}", decimals.clamp(1.0, 6.0) as usize)
    }
}
