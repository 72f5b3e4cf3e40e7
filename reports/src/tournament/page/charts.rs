//! The charts of one division. Those of one kind share their axis, so that panels compare.

use itertools::Itertools;
use maud::{Markup, Render, html};

use crate::html::{BoardMap, HeatCell, HeatMap, HistogramChart, IntervalChart, Unit};
use crate::stats::Estimate;
use crate::text::Figures;
use crate::tournament::Results;
use crate::tournament::division::Division;
use crate::tournament::fields::{Bot, Metric};
use crate::tournament::findings::{hundredfold, in_units};
use crate::tournament::grids::Entry;
use crate::tournament::rows::Pair;

/// For what belongs to no one bot.
const GREY: usize = 6;

impl Results {
    pub(super) fn win_rate_chart(&self, division: &Division) -> Markup {
        let rates = self.divisions.iter().flat_map(|d| &d.win_rates).filter_map(|row| row.rate.0);
        let mut chart =
            IntervalChart::bars(Unit::Percent).covering(rates.flat_map(Estimate::extent));
        for bot in division.ranking() {
            let row = &division.win_rates[bot.0];
            chart = chart.row(self.name(bot), bot.0, row.rate.0).row_reference(row.fair_share);
        }
        let shares = division.ranking().into_iter().map(|bot| {
            (format!("{:.1}%", 100.0 * division.win_rates[bot.0].fair_share), self.name(bot))
        });
        let shares = shares.collect_vec();
        html! {
            (chart)
            p.axis-name {
                "Fair share: "
                @if shares.iter().map(|share| &share.0).all_equal() { (shares[0].0) } @else {
                    (shares.iter().map(|(share, bot)| format!("{bot} {share}")).join(", "))
                }
            }
        }
    }

    pub(super) fn rating_chart(&self, division: &Division) -> Markup {
        let ratings = self.divisions.iter().flat_map(|d| &d.ratings).filter_map(|row| row.elo);
        let chart = IntervalChart::bars(Unit::Plain).covering(ratings.flat_map(Estimate::extent));
        let row = |chart: IntervalChart, bot: Bot| {
            chart.row(self.name(bot), bot.0, division.ratings[bot.0].elo)
        };
        division.ranking().into_iter().fold(chart.reference(0.0), row).render()
    }

    pub(super) fn heat_map(&self, division: &Division) -> Markup {
        let edge = |pair: &Pair| Some(pair.share.0?.value - pair.fair_share);
        let edges = self.divisions.iter().flat_map(|d| &d.pairs).filter_map(edge);
        // A floor keeps a field of near equals pale.
        let widest = edges.fold(0.1, f64::max);
        let cell = |pair: &Pair| {
            let share = pair.share.0?;
            let entry = Entry::of(Some(share), Figures::percent([share]).brief());
            let text = format!("{:.1}%", 100.0 * share.value);
            Some(HeatCell { text, detail: entry.small_print(), heat: edge(pair)? / widest })
        };
        let bots = division.ranking();
        let mut map = HeatMap::new(bots.iter().map(|&bot| self.name(bot).to_owned()));
        for &bot in &bots {
            let cells = bots.iter().map(|&opponent| division.pair(bot, opponent).and_then(cell));
            map = map.row(self.name(bot), cells);
        }
        map.render()
    }

    pub(super) fn seat_chart(&self, division: &Division) -> Markup {
        let mut chart = IntervalChart::points(Unit::Percent).reference(division.fair_seat_share());
        for seat in division.seats_of(None) {
            chart = chart.row(&format!("seat {}", seat.seat), GREY, seat.rate.0);
        }
        html! {
            (chart)
            @if let Some(gap) = division.measure(None, Metric::SeatGap) {
                p.axis-name {
                    "From the best seat to the worst: "
                    @let gap = hundredfold(gap);
                    (in_units(gap, "points"))
                }
            }
        }
    }

    pub(super) fn length_chart(&self, division: &Division) -> Markup {
        let mut chart = HistogramChart::new("pops in a game");
        let pops = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
        // Where every bot sat in every game, their histograms are the same.
        let is_shared = division.win_rates.iter().all(|row| row.games == division.games());
        for bot in division.ranking().into_iter().take(if is_shared { 1 } else { usize::MAX }) {
            let (name, series) =
                if is_shared { ("all games", GREY) } else { (self.name(bot), bot.0) };
            let rows = division.lengths.iter().filter(|row| row.bot == bot);
            let bins = rows.map(|row| (pops(row.from)..=pops(row.to), row.games));
            let marks = [Metric::MedianPops, Metric::LongPops];
            let marks = marks.into_iter().filter_map(|metric| division.measure(Some(bot), metric));
            let mean = division.win_rates[bot.0].mean_pops;
            let mean = Entry::of(mean, Figures::plain(mean).brief()).in_full();
            chart = chart.row(
                &format!("{name}: mean {mean}"),
                series,
                bins,
                marks.map(|mark| mark.value),
            );
        }
        chart.render()
    }
}

pub(super) fn capture_map(division: &Division) -> Markup {
    let rates = || division.captures.iter().map(|space| space.rate);
    let total = rates().map(|rate| Some(rate?.value)).sum::<Option<f64>>();
    let map = BoardMap {
        game: &division.game,
        figures: rates().map(|rate| rate.map(hundredfold)).collect(),
        unit: "captures in 100 games",
        centre: [
            total.map_or("-".to_owned(), |total| format!("{total:.1}")),
            "captures a game".to_owned(),
        ],
    };
    map.render()
}
