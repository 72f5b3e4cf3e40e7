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

impl Sketch {
    /// If it `is_rough`, its scorecards give no intervals, and get margins that are about right.
    /// Those only steer the search, and no result shows them.
    pub(super) fn of(profile: &Profile, is_rough: bool) -> Self {
        const MARGIN_OF_ONE_GAME: f64 = 1.2;
        let mut figures = [None; Metric::ALL.len()];
        for (metric, games) in profile.metrics() {
            let reach = MARGIN_OF_ONE_GAME / (games as f64).sqrt();
            let rough = |it: f64| Estimate::new(it, Some((it * (1.0 - reach), it * (1.0 + reach))));
            let is_rough = is_rough && metric.needs_scorecards();
            figures[metric as usize] =
                profile.estimate(metric).map(|it| if is_rough { rough(it.value) } else { it });
        }
        Self { games: profile.metrics().next().map_or(0, |(_, games)| games), figures }
    }

    pub(super) fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.figures[metric as usize]
    }

    pub(super) fn jams(&self) -> bool {
        self.estimate(Metric::Unfinished).is_some_and(|share| share.value > 0.0)
    }

    /// These figures, and those that only `other` has.
    pub(super) fn or(mut self, other: &Self) -> Self {
        self.figures.iter_mut().zip(other.figures).for_each(|(own, other)| *own = own.or(other));
        self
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
