//! The bare figures of a rule set, which is all that a search needs to keep of it.

use crate::metric::{Metric, Profile};
use crate::stats::Estimate;

/// An estimate of each metric that was measured.
#[derive(Clone)]
pub(super) struct Sketch {
    /// The games behind its mean length.
    pub(super) games: u64,
    figures: [Option<Estimate>; Metric::ALL.len()],
}

impl Default for Sketch {
    fn default() -> Self {
        Self { games: 0, figures: [None; Metric::ALL.len()] }
    }
}

impl Sketch {
    pub(super) fn of(profile: &Profile) -> Self {
        let games = profile.metrics().next().map_or(0, |(_, games)| games);
        Self { games, figures: std::array::from_fn(|at| profile.estimate(Metric::ALL[at])) }
    }

    /// For games that give no intervals: margins that are about right for what scorecards count.
    /// They only steer the search, and no result shows them.
    pub(super) fn with_rough_margins(mut self) -> Self {
        const MARGIN_OF_ONE_GAME: f64 = 1.2;
        let reach = MARGIN_OF_ONE_GAME / (self.games as f64).sqrt();
        for Estimate { value, interval } in self.figures.iter_mut().flatten() {
            *interval = Some((*value * (1.0 - reach), *value * (1.0 + reach)));
        }
        self
    }

    pub(super) fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.figures[metric as usize]
    }

    /// These figures, and those that only `other` has.
    pub(super) fn or(mut self, other: &Self) -> Self {
        self.figures.iter_mut().zip(other.figures).for_each(|(own, other)| *own = own.or(other));
        Self { games: if self.games > 0 { self.games } else { other.games }, ..self }
    }

    /// Foretells what becomes of these figures under whatever turned `before` into `after`: each
    /// changes by the same factor, and then the wins are shared out again.
    pub(super) fn scale(&mut self, after: &Self, before: &Self) {
        /// It keeps the factor of a figure near 0 within bounds.
        const LITTLE: f64 = 0.002;
        let wins = |it: &Self| -> f64 {
            Metric::SEAT_WINS.iter().filter_map(|&seat| Some(it.estimate(seat)?.value)).sum()
        };
        let all_wins = wins(self);
        for (at, figure) in self.figures.iter_mut().enumerate() {
            // A gap is mostly chance, so its factor would say nothing.
            if let (Some(figure), Some(after), Some(before)) =
                (figure, after.figures[at], before.figures[at])
                && at != Metric::SeatGap as usize
            {
                let factor = (after.value.max(0.0) + LITTLE) / (before.value.max(0.0) + LITTLE);
                *figure = figure.map(|it| it * factor);
            }
        }
        let factor = all_wins / wins(self).max(f64::MIN_POSITIVE);
        for seat in Metric::SEAT_WINS {
            self.figures[seat as usize] = self.estimate(seat).map(|it| it.map(|it| it * factor));
        }
    }
}
