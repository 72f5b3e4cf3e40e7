//! The charts of one division. Those of one kind share their axis, so that panels compare.

use itertools::Itertools;
use maud::html;
use trouble_engine::Game;
use trouble_lab::experiment::tournament::{Division, Pair};
use trouble_lab::metric::Metric;
use trouble_lab::stats::Estimate;

use super::{League, percent, seat_name, uneven_share};
use crate::charts::{BoardMap, Distribution, HeatCell, HeatMap, HistogramChart, IntervalChart};
use crate::document::{Document, chart, each};
use crate::text::{Unit, in_units, short_range};

/// For what belongs to no one bot.
const GREY: usize = 6;

impl League<'_> {
    pub(super) fn win_rate_chart(&self, division: &Division) -> Document {
        let rates = self.divisions.iter().flat_map(|d| &d.win_rates).filter_map(|row| row.win_rate);
        let mut bars =
            IntervalChart::bars(Unit::Percent).covering(rates.flat_map(Estimate::extent));
        let bots = division.ranking();
        for &bot in &bots {
            let row = &division.win_rates[bot];
            let rate = row.adjusted_rate.or(row.win_rate);
            bars = bars.reference(row.fair_share).row(self.name(bot), bot, rate);
        }
        let share = |bot: usize| percent(division.win_rates[bot].fair_share);
        let mut each = bots.iter().map(|&bot| format!("{} {}", self.name(bot), share(bot)));
        let common = bots.iter().copied().map(share).all_equal_value();
        let fair_share = common.unwrap_or_else(|_| each.join(", "));
        chart(bars) + legend(format!("Fair share: {fair_share}"))
    }

    pub(super) fn rating_chart(&self, division: &Division) -> Document {
        let ratings = self.divisions.iter().flat_map(|d| &d.ratings).filter_map(|row| row.elo);
        let bars = IntervalChart::bars(Unit::Plain).covering(ratings.flat_map(Estimate::extent));
        chart(division.ranking().into_iter().fold(bars.reference(0.0), |bars, bot| {
            bars.row(self.name(bot), bot, division.ratings[bot].elo)
        }))
    }

    pub(super) fn heat_map(&self, division: &Division) -> Document {
        let edge = |pair: &Pair| Some(pair.share?.value - pair.fair_share);
        let edges = self.divisions.iter().flat_map(|d| &d.pairs).filter_map(edge);
        // A floor keeps a field of near equals pale.
        let widest = edges.fold(0.1, f64::max);
        let cell = |pair: &Pair| {
            let share = pair.share?;
            let interval = Unit::Percent.figures([share]).interval(share).unwrap_or_default();
            let details = [short_range(&interval)].into_iter().chain(uneven_share(pair)).collect();
            Some(HeatCell { text: percent(share.value), details, heat: edge(pair)? / widest })
        };
        let bots = division.ranking();
        let columns = bots.iter().map(|&bot| self.name(bot).to_owned()).collect_vec();
        let row =
            |&bot: &usize| bots.iter().map(|&other| cell(division.pair(bot, other)?)).collect();
        let rows = columns.iter().cloned().zip(bots.iter().map(row)).collect();
        chart(HeatMap { columns, rows })
    }

    pub(super) fn length_chart(&self, division: &Division) -> Document {
        let mut histograms = HistogramChart { axis_name: "pops in a game", rows: Vec::new() };
        // Where every bot sat in every game, their histograms are the same.
        let is_shared = division.win_rates.iter().all(|row| row.games == division.games());
        for bot in division.ranking().into_iter().take(if is_shared { 1 } else { usize::MAX }) {
            let (name, series) =
                if is_shared { ("all games", GREY) } else { (self.name(bot), bot) };
            let rows = division.lengths.iter().filter(|row| row.bot == bot);
            let bins = rows.map(|row| (row.pops_from..=row.pops_to, row.games)).collect();
            let marks = [Metric::MedianPops, Metric::P90Pops];
            let marks = marks.into_iter().filter_map(|metric| division.measure(Some(bot), metric));
            let mean = division.win_rates[bot].mean_pops;
            let label = format!("{name}: mean {}", Unit::Plain.figures(mean).in_full(mean));
            let marks = marks.map(|mark| mark.value).collect();
            histograms.rows.push(Distribution { label, series, bins, marks });
        }
        chart(histograms)
    }
}

pub(super) fn seat_chart(division: &Division) -> Document {
    let mut points = IntervalChart::points(Unit::Percent).reference(division.fair_seat_share());
    for seat in division.seats_of(None) {
        points = points.row(&seat_name(division, seat.seat), GREY, seat.win_rate);
    }
    let gap = division.measure(None, Metric::SeatGap).map(|g| in_units(g.in_points(), "points"));
    chart(points) + each(gap, |gap| legend(format!("From the best seat to the worst: {gap}")))
}

pub(super) fn capture_map(division: &Division) -> Document {
    let Ok(game) = Game::new(division.rules.rules(), division.players) else {
        return Document::default();
    };
    let rates = || division.captures.iter().map(|space| space.captures_per_game);
    let total = rates().map(|rate| Some(rate?.value)).sum::<Option<f64>>();
    let total = total.map_or("-".to_owned(), |total| format!("{total:.1}"));
    let figures = rates().map(|rate| rate.map(Estimate::in_points)).collect();
    let centre = [total, "captures a game".to_owned()];
    chart(BoardMap { game: &game, figures, unit: "captures in 100 games", centre })
}

fn legend(text: String) -> Document {
    chart(html! { p.axis-name { (text) } })
}
