//! The table and the verdicts of one match.

use itertools::Itertools;

use super::{Entrant, MatchResult, Record, Split};
use crate::document::{Columns, Document, each, heading, remark};
use crate::stats::{CONFIDENCE, Estimate, simultaneous};
use crate::text::{Figures, counted, grouped};

impl MatchResult {
    pub(super) fn document(&self, split: Split) -> Document {
        let records = self.records(split);
        let percent = Figures::percent(records.iter().filter_map(|record| record.win_rate()));
        let interval = |record: Record| percent.interval(record.win_rate()?);
        let mut table = Columns::of(records);
        table.text("#", |record| record.entrant).text("bot", |record| record.bot);
        if split == Split::Seat {
            table.figure("seat", |record| record.seat.unwrap_or_default());
            table.figure("games", |record| grouped(record.wins.count()));
        }
        table
            .figure("wins", |record| grouped(record.wins.amount()))
            .figure("win rate", |record| percent.value(record.win_rate()))
            .figure("95% interval", |record| interval(record).unwrap_or_else(|| "-".to_owned()));
        if self.is_luck_adjusted() {
            let percent =
                Figures::percent(self.records(split).into_iter().filter_map(Record::adjusted_rate));
            let interval = |record: Record| percent.interval(record.adjusted_rate()?);
            table
                .figure("without luck", |record| percent.value(record.adjusted_rate()))
                .figure("95% interval", |record| {
                    interval(record).unwrap_or_else(|| "-".to_owned())
                });
        }
        let (games, players) = (counted(self.games(), "game"), self.entrants.len());
        let seats = if self.fixed_seats { " in fixed seats" } else { "" };
        let compares_seats = split == Split::Seat && !self.fixed_seats;
        heading(format!("{}: {games}, {players} players{seats}", self.rules))
            + table.finish()
            + each(self.verdict(), remark)
            + each(compares_seats.then(|| self.seat_verdict()), remark)
            + each(self.gain(), remark)
            + remark(self.length())
    }

    /// What taking the luck out did for the first entrant's interval.
    fn gain(&self) -> Option<String> {
        let first = self.records(Split::Entrant)[0];
        let width = |rate: Option<Estimate>| rate?.interval.map(|(low, high)| high - low);
        Some(match (width(first.win_rate())? / width(first.adjusted_rate())?).powi(2) {
            times @ 1.5..f64::INFINITY => {
                format!("Taking the luck out is worth about {times:.0} times the games.")
            }
            _ => "Taking the luck out gains little here.".to_owned(),
        })
    }

    /// Who beats an even share of the finished games, allowing for having several to pick from.
    fn verdict(&self) -> Option<String> {
        let players = self.entrants.len() as f64;
        let fair_share = self.pops.count() as f64 / self.games() as f64 / players;
        // With two players, one's gain is the other's loss, so there is a single comparison.
        let comparisons = if self.entrants.len() == 2 { 1 } else { self.entrants.len() };
        let confidence = simultaneous(CONFIDENCE, comparisons);
        let mut named = [Vec::new(), Vec::new()];
        for (number, entrant) in (1..).zip(&self.entrants) {
            let lead = match entrant.scores.first() {
                Some(scores) => scores.lead().estimate(confidence),
                None => entrant.wins.rate(confidence).map(|it| it.map(|rate| rate - fair_share)),
            };
            let lead = lead.filter(|_| fair_share > 0.0)?;
            if !lead.allows(0.0) {
                named[usize::from(lead.value < 0.0)].push(self.name_of(number, entrant));
            }
        }
        let share = format!("the fair share of {:.1}%", 100.0 * fair_share);
        let win = |names: &[String]| if names.len() == 1 { "wins" } else { "win" };
        Some(match named.each_ref().map(Vec::as_slice) {
            [[], []] if self.fixed_seats => {
                "No detectable difference between the players.".to_owned()
            }
            [[], []] => "No detectable difference between the bots.".to_owned(),
            [[winner], [loser]] if self.entrants.len() == 2 => format!("{winner} beats {loser}."),
            [[], below] => format!("{} {} less than {share}.", below.join(" and "), win(below)),
            [above, _] => format!("{} {} more than {share}.", above.join(" and "), win(above)),
        })
    }

    /// Names the first entrant with two seats whose intervals lie apart, when those of all rows are
    /// made to hold together. The rows share dice, so they cannot simply be pooled.
    fn seat_verdict(&self) -> String {
        let confidence = simultaneous(CONFIDENCE, self.entrants.len().pow(2));
        let records = self.records(Split::Seat);
        let gap = |(number, entrant): (usize, &Entrant)| {
            let seats = records.iter().filter(|record| record.entrant == number as u64);
            let rates = seats.filter_map(|it| Some((it.seat?, it.best_rate(confidence)?)));
            let ((worst, low), (best, high)) =
                rates.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option()?;
            (low.interval?.1 < high.interval?.0).then(|| {
                let figures = Figures::percent([low, high]).brief();
                let [low, high] = [low, high].map(|rate| figures.show(rate.value));
                let name = self.name_of(number, entrant);
                format!("Seats matter: {name} wins {high} from seat {best}, and {low} from seat {worst}.")
            })
        };
        let found = (1..).zip(&self.entrants).find_map(gap);
        found.unwrap_or_else(|| "No detectable difference between the seats.".to_owned())
    }

    /// The bot's name, with its seat if that is part of its result, or else with the entrant's
    /// number if the name does not tell it apart.
    fn name_of(&self, number: usize, Entrant { bot, .. }: &Entrant) -> String {
        let is_repeated = self.entrants.iter().filter(|other| other.bot == *bot).count() > 1;
        match (self.fixed_seats, is_repeated) {
            (true, _) => format!("{bot} in seat {number}"),
            (false, true) => format!("{bot} (#{number})"),
            (false, false) => bot.clone(),
        }
    }

    fn length(&self) -> String {
        let Some(mean) = self.pops.mean(CONFIDENCE) else { return "No game finished.".to_owned() };
        let figures = Figures::plain([mean]);
        let (pops, interval) = (figures.show(mean.value), figures.bracketed(mean));
        match self.unfinished {
            0 => format!("A game takes {pops} pops on average{interval}."),
            unfinished => format!(
                "A finished game takes {pops} pops on average{interval}; {} did not finish.",
                grouped(unfinished)
            ),
        }
    }
}
