//! The tables that the terminal, the summary and the report all show.

use itertools::Itertools;

use super::Results;
use super::division::Division;
use super::fields::{Bot, Metric};
use crate::stats::Estimate;
use crate::text::{Figures, grouped};

/// A table with a row for each bot, strongest first.
pub(super) struct Grid {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<Entry>>,
}

/// A name or a figure, and its interval if it has one.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) text: String,
    pub(super) interval: Option<String>,
}

impl Entry {
    fn plain(text: impl ToString) -> Self {
        Self { text: text.to_string(), interval: None }
    }

    pub(super) fn of(estimate: Option<Estimate>, figures: Figures) -> Self {
        estimate.map_or_else(
            || Self::plain("-"),
            |estimate| Self {
                text: figures.show(estimate.value),
                interval: figures.interval(estimate),
            },
        )
    }

    /// The interval of a figure that is never negative, in short, to go under the text.
    pub(super) fn small_print(&self) -> String {
        self.interval.as_deref().unwrap_or_default().replace('%', "").replace(" to ", "\u{2013}")
    }

    /// `text (interval)`.
    pub(super) fn in_full(&self) -> String {
        let interval = self.interval.iter().map(|interval| format!(" ({interval})"));
        std::iter::once(self.text.clone()).chain(interval).collect()
    }
}

type Column = (String, Vec<Entry>);

/// How a column chooses its decimals.
type Style = fn(Vec<Estimate>) -> Figures;

fn column(
    name: impl ToString,
    bots: &[Bot],
    style: Style,
    estimate: impl Fn(Bot) -> Option<Estimate>,
) -> Column {
    let estimates = bots.iter().map(|&bot| estimate(bot)).collect_vec();
    let figures = style(estimates.iter().flatten().copied().collect()).brief();
    (name.to_string(), estimates.into_iter().map(|estimate| Entry::of(estimate, figures)).collect())
}

impl Results {
    pub(super) fn standings(&self, division: &Division) -> Grid {
        let bots = division.ranking();
        let rows = || bots.iter().map(|bot| &division.win_rates[bot.0]);
        let fair_shares = rows().map(|row| Entry::plain(format!("{:.1}%", 100.0 * row.fair_share)));
        let columns = vec![
            ("games".to_owned(), rows().map(|row| Entry::plain(grouped(row.games))).collect()),
            column("win rate", &bots, Figures::percent, |bot| division.win_rates[bot.0].rate.0),
            ("fair share".to_owned(), fair_shares.collect()),
            column("Elo", &bots, Figures::plain, |bot| division.ratings[bot.0].elo),
        ];
        self.grid(&bots, columns)
    }

    /// Each bot's share of the games that it or an opponent won. Intervals are left out.
    pub(super) fn crosstable(&self, division: &Division) -> Grid {
        let bots = division.ranking();
        let against = |&opponent: &Bot| {
            let entries = bots.iter().map(|&bot| {
                let share = division.pair(bot, opponent).and_then(|pair| pair.share.0);
                Entry::plain(share.map_or("-".to_owned(), |s| format!("{:.1}%", 100.0 * s.value)))
            });
            (format!("v {}", self.name(opponent)), entries.collect())
        };
        self.grid(&bots, bots.iter().map(against).collect())
    }

    pub(super) fn by_seat(&self, division: &Division) -> Grid {
        let bots = division.ranking();
        let from = |seat: usize| {
            let rate = |bot| division.seats_of(Some(bot)).nth(seat)?.rate.0;
            column(format!("seat {}", seat + 1), &bots, Figures::percent, rate)
        };
        self.grid(&bots, (0..division.game.players()).map(from).collect())
    }

    pub(super) fn conduct(&self, division: &Division) -> Grid {
        let bots = division.ranking();
        let metrics: [(&str, Metric, Style); 4] = [
            ("captures made", Metric::CapturesMade, Figures::plain),
            ("captures suffered", Metric::CapturesSuffered, Figures::plain),
            ("pops stuck at home", Metric::StuckAtHome, Figures::plain),
            ("time with the shield", Metric::ShieldShare, Figures::percent),
        ];
        let columns = metrics
            .into_iter()
            .filter(|&(_, metric, _)| metric != Metric::ShieldShare || division.has_shield())
            .map(|(name, metric, style)| {
                column(name, &bots, style, |bot| division.measure(Some(bot), metric))
            });
        self.grid(&bots, columns.collect())
    }

    fn grid(&self, bots: &[Bot], columns: Vec<Column>) -> Grid {
        let row = |(at, &bot): (usize, &Bot)| {
            let entries = columns.iter().map(|column| column.1[at].clone());
            std::iter::once(Entry::plain(self.name(bot))).chain(entries).collect()
        };
        let names = columns.iter().map(|column| column.0.clone());
        Grid {
            header: std::iter::once("bot".to_owned()).chain(names).collect(),
            rows: bots.iter().enumerate().map(row).collect(),
        }
    }
}
