//! From figures to places on a chart.

use maud::{Markup, html};

use crate::text::Unit;

/// How many colours `style.css` has. Further series use them again.
const COLOURS: usize = 7;
/// The letters that fit side by side under a chart on a phone.
const NARROWEST: f64 = 31.0;
/// From one line of labels to the next, in pixels.
const LINE: usize = 15;

/// A range of figures that ends on round ticks.
pub(super) struct Axis {
    unit: Unit,
    step: f64,
    /// The first and the last tick, counted in steps from zero.
    first: i64,
    last: i64,
}

impl Axis {
    pub(super) fn covering(figures: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        const MOST_STEPS: i64 = 5;
        let ends = figures.into_iter().filter(|figure| figure.is_finite()).map(|f| (f, f));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let span = if high - low > 1e-9 { high - low } else { high.abs().max(1.0) };
        let power = 10_f64.powf((span / MOST_STEPS as f64).log10().floor());
        let with_step = |step: f64| {
            let first = (low / step + 1e-9).floor() as i64;
            Self { unit, step, first, last: ((high / step - 1e-9).ceil() as i64).max(first + 1) }
        };
        let mut axes = [1.0, 2.0, 5.0, 10.0].into_iter().map(|round| with_step(round * power));
        axes.find(|axis| axis.last - axis.first <= MOST_STEPS).unwrap_or(with_step(20.0 * power))
    }

    /// How far along a figure lies, from 0 to 100.
    pub(super) fn place(&self, figure: f64) -> f64 {
        100.0 * (figure / self.step - self.first as f64) / (self.last - self.first) as f64
    }

    /// The place and the label of each tick.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let (scale, sign) = self.unit.scale();
        let decimals = (-(self.step * scale).log10() - 1e-9).ceil().max(0.0) as usize;
        (self.first..=self.last).map(move |tick| {
            let figure = tick as f64 * self.step;
            (self.place(figure), format!("{:.decimals$}{sign}", figure * scale))
        })
    }

    /// Level lines at the ticks, with their labels to the left.
    pub(super) fn levels(&self) -> Markup {
        html! { @for (place, label) in self.ticks() {
            @let y = percent(100.0 - place);
            line.grid x1="0" x2="100%" y1=(y) y2=(y) {}
            text x="-8" y=(y) dy="4" text-anchor="end" { (label) }
        } }
    }

    /// Upright lines at the ticks.
    pub(super) fn grid(&self) -> Markup {
        html! { @for (place, _) in self.ticks() { (upright("grid", place)) } }
    }
}

/// Labels at their places, to go under a chart. Those that would run together on a phone take
/// turns on several lines.
pub(super) fn labels_below(ticks: impl IntoIterator<Item = (f64, String)>) -> Markup {
    let ticks: Vec<_> = ticks.into_iter().collect();
    let letters = ticks.iter().map(|tick| tick.1.chars().count()).max().unwrap_or(0) + 1;
    let pitch = if let [first, second, ..] = &ticks[..] { second.0 - first.0 } else { 100.0 };
    let lines = (100.0 * letters as f64 / (pitch * NARROWEST)).ceil().max(1.0) as usize;
    html! {
        svg.ticks height=(5 + LINE * lines) aria-hidden="true" {
            @for (index, (place, label)) in ticks.iter().enumerate() {
                text x=(percent(*place)) y=(LINE * (1 + index % lines)) text-anchor="middle" { (label) }
            }
        }
    }
}

/// A line from the top of a chart to its foot.
pub(super) fn upright(class: &str, place: f64) -> Markup {
    html! { line class=(class) x1=(percent(place)) x2=(percent(place)) y1="0" y2="100%" {} }
}

pub(super) fn percent(place: f64) -> String {
    format!("{place:.2}%")
}

/// The class that gives a series its colour.
pub(super) fn colour(series: usize) -> String {
    format!("series-{}", series % COLOURS)
}
