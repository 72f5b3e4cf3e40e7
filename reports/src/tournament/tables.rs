//! The tables of a tournament's document. Most have a row for each bot, strongest first.

use itertools::Itertools;
use trouble_engine::Rules;
use trouble_lab::experiment::tournament::Division;
use trouble_lab::keys_of;
use trouble_lab::metric::Metric;

use super::{League, percent, seat_name, uneven_share};
use crate::Document;
use crate::document::{Columns, Phrase};
use crate::text::Unit::{Percent, Plain};
use crate::text::grouped;

impl League<'_> {
    pub(super) fn standings(&self, division: &Division) -> Document {
        let row = |bot: usize| &division.win_rates[bot];
        let mut table = self.by_bot(division);
        table
            .figure("games", |bot| grouped(row(bot).games))
            .estimate("win rate", Percent, |bot| row(bot).win_rate);
        if self.asked.luck_adjusted {
            table.estimate("without luck", Percent, |bot| row(bot).adjusted_rate);
        }
        table
            .figure("fair share", |bot| percent(row(bot).fair_share))
            .estimate("Elo", Plain, |bot| division.ratings[bot].elo)
            .finish()
    }

    /// Each bot's share of the games that it or an opponent won. Intervals are left out.
    pub(super) fn crosstable(&self, division: &Division) -> Document {
        let mut table = self.by_bot(division);
        for opponent in division.ranking() {
            table.figure(&format!("v {}", self.name(opponent)), |bot| {
                let pair = division.pair(bot, opponent);
                let share = pair.and_then(|pair| Some(percent(pair.share?.value)));
                Phrase::from(share.unwrap_or("-".to_owned())).aside(pair.and_then(uneven_share))
            });
        }
        table.finish()
    }

    pub(super) fn by_seat(&self, division: &Division) -> Document {
        let mut table = self.by_bot(division);
        for seat in 0..division.teams() {
            let rate = |bot| division.seats_of(Some(bot)).nth(seat)?.win_rate;
            table.estimate(&seat_name(division, seat as u64 + 1), Percent, rate);
        }
        table.finish()
    }

    pub(super) fn conduct(&self, division: &Division) -> Document {
        let measure = |metric| move |bot| division.measure(Some(bot), metric);
        let mut table = self.by_bot(division);
        table
            .estimate("captures made", Plain, measure(Metric::CapturesMade))
            .estimate("captures suffered", Plain, measure(Metric::CapturesSuffered))
            .estimate("pops stuck at home", Plain, measure(Metric::StuckAtHome));
        if division.has_shield() {
            table.estimate("time with the shield", Percent, measure(Metric::ShieldShare));
        }
        table.finish()
    }

    pub(super) fn by_bot(&self, division: &Division) -> Columns<usize> {
        let mut table = Columns::of(division.ranking());
        table.text("bot", |bot| self.name(bot));
        table
    }
}

/// Every setting of some rule sets, side by side. Those that differ are in bold.
pub(super) fn settings(sets: &[(&str, &Rules)]) -> Document {
    let differs = |key| !sets.iter().map(|set| set.1.settings().value(key)).all_equal();
    let keys = sets.iter().flat_map(|set| keys_of(set.1.settings()));
    let mut table = Columns::of(keys.unique());
    table.text("setting", |key| Phrase::term(key.name(), key.meaning()));
    for (name, rules) in sets {
        table.text(name, |key| {
            let value = rules.settings().value(key).to_string();
            if differs(key) { Phrase::strong(value) } else { value.into() }
        });
    }
    table.finish()
}
