//! The result of the main job: win rates for each rule set and entrant.

mod document;
#[cfg(test)]
mod tests;

use crate::document::{Medium, each, gap, note, title};
use crate::report::{seed_line, unfinished_warning};
use crate::stats::{BlockScores, BlockSums, CONFIDENCE, Estimate};
use crate::table::{ADJUSTED_RATE, WIN_RATE};
use crate::text::grouped;
use crate::{Cell, Document, Report, Table};

/// What one set of bots did under one rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The name of the rule set.
    pub rules: String,
    /// One for each player, in the order in which the bots were given.
    pub entrants: Vec<Entrant>,
    /// The pops of the finished games.
    pub pops: BlockSums,
    /// The games that reached the cap on pops.
    pub unfinished: u64,
    /// That cap.
    pub max_pops: u32,
    /// Whether each entrant had the seat of its own number in every game.
    pub fixed_seats: bool,
}

/// What one of the bots did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The bot's name and parameters.
    pub bot: String,
    /// Its wins in all games.
    pub wins: BlockSums,
    /// Its games from each seat, if they were told apart.
    pub seats: Vec<SeatResult>,
    /// If the luck was taken out: its scores in all games, and then in those from each seat.
    pub scores: Vec<BlockScores>,
}

/// The games that an entrant played from one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SeatResult {
    /// Its wins.
    pub wins: BlockSums,
    /// The pops of those that finished.
    pub pops: BlockSums,
}

/// What a row of [`WinRates`] covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// An entrant.
    Entrant,
    /// An entrant in one seat.
    Seat,
}

/// Some matches that were played with one seed.
#[derive(Clone, Debug, PartialEq)]
pub struct WinRates {
    seed: u64,
    matches: Vec<MatchResult>,
    split: Split,
    /// Never NaN.
    precision: Option<f64>,
    notes: Vec<String>,
}

impl Eq for WinRates {}

/// The games of an entrant, from one seat or from all.
#[derive(Clone, Copy)]
struct Record<'a> {
    result: &'a MatchResult,
    entrant: u64,
    bot: &'a str,
    seat: Option<u64>,
    wins: BlockSums,
    pops: BlockSums,
    scores: Option<&'a BlockScores>,
}

impl Record<'_> {
    fn win_rate(self) -> Option<Estimate> {
        self.wins.rate(CONFIDENCE)
    }

    fn adjusted_rate(self) -> Option<Estimate> {
        self.scores?.rate(CONFIDENCE)
    }

    /// The win rate, with the luck taken out if that was asked for.
    fn best_rate(self, confidence: f64) -> Option<Estimate> {
        self.scores.map_or_else(|| self.wins.rate(confidence), |it| it.rate(confidence))
    }
}

impl Entrant {
    /// A bot with its wins, and with its `seats` if they were told apart.
    pub fn new(bot: impl ToString, wins: BlockSums, seats: Vec<SeatResult>) -> Self {
        Self { bot: bot.to_string(), wins, seats, scores: Vec::new() }
    }
}

impl MatchResult {
    /// Games under the rule set of this name, of which `pops` has those that finished.
    pub fn new(
        rules: &str,
        entrants: Vec<Entrant>,
        pops: BlockSums,
        unfinished: u64,
        max_pops: u32,
    ) -> Self {
        Self { rules: rules.to_owned(), entrants, pops, unfinished, max_pops, fixed_seats: false }
    }

    /// The same, from games with or without fixed seats.
    pub fn with_fixed_seats(self, fixed_seats: bool) -> Self {
        Self { fixed_seats, ..self }
    }

    /// The games that were played.
    pub fn games(&self) -> u64 {
        self.pops.count() + self.unfinished
    }

    /// Half the width of the widest interval of a win rate, which is 0.5 with no games.
    pub fn widest_margin(&self, split: Split) -> f64 {
        let interval = |record: Record| record.best_rate(CONFIDENCE)?.interval;
        let margin = |record| interval(record).map_or(0.5, |(low, high)| (high - low) / 2.0);
        self.records(split).into_iter().map(margin).fold(0.0, f64::max)
    }

    fn is_luck_adjusted(&self) -> bool {
        self.entrants.iter().any(|entrant| !entrant.scores.is_empty())
    }

    fn records(&self, split: Split) -> Vec<Record<'_>> {
        let mut records = Vec::new();
        for (entrant, Entrant { bot, wins, seats, scores }) in (1..).zip(&self.entrants) {
            let record = |seat, wins, pops| {
                let scores = scores.get(Option::unwrap_or(seat, 0) as usize);
                Record { result: self, entrant, bot, seat, wins, pops, scores }
            };
            match split {
                Split::Entrant => records.push(record(None, *wins, self.pops)),
                Split::Seat if self.fixed_seats => {
                    records.push(record(Some(entrant), *wins, self.pops))
                }
                Split::Seat => {
                    records.extend((1..).zip(seats).map(|(n, s)| record(Some(n), s.wins, s.pops)));
                }
            }
        }
        records
    }
}

impl WinRates {
    /// The `matches` of a run with this `seed`.
    pub fn new(seed: u64, matches: Vec<MatchResult>) -> Self {
        Self { seed, matches, split: Split::Entrant, precision: None, notes: Vec::new() }
    }

    /// The same with rows that each cover this, and not a whole entrant.
    pub fn with_split(self, split: Split) -> Self {
        Self { split, ..self }
    }

    /// The same with the margin that a finished run was to reach, so that it can warn of a wider one.
    pub fn with_precision(self, precision: Option<f64>) -> Self {
        Self { precision: precision.filter(|precision| !precision.is_nan()), ..self }
    }

    /// The same with sentences about the bots, such as that one was corrected during the run.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// What was played under each rule set.
    pub fn matches(&self) -> &[MatchResult] {
        &self.matches
    }

    /// A table and a verdict for each rule set, for a terminal.
    pub fn to_text(&self, split: Split) -> String {
        self.clone().with_split(split).document().to_text()
    }

    /// The rows for programs. `docs/results.md` describes the columns.
    pub fn to_table(&self, split: Split) -> Table {
        let pops = |record: Record, part: usize| {
            Cell::estimate(record.pops.mean(CONFIDENCE))[part].clone()
        };
        let table = Table::of(self.matches.iter().flat_map(|result| result.records(split)))
            .text("rules", |record| &record.result.rules)
            .count("players", |record| record.result.entrants.len() as u64)
            .count("entrant", |record| record.entrant)
            .text("bot", |record| record.bot)
            .count("games", |record| record.wins.count())
            .count("wins", |record| record.wins.amount())
            .estimate(WIN_RATE, Record::win_rate)
            .count("unfinished", |record| record.wins.count() - record.pops.count())
            .column("mean_pops", |record| pops(record, 0))
            .count("seed", |_| self.seed)
            .column("mean_pops_low", |record| pops(record, 1))
            .column("mean_pops_high", |record| pops(record, 2));
        let table = match split {
            Split::Entrant => table,
            Split::Seat => table.count("seat", |record| record.seat.unwrap_or_default()),
        };
        match self.matches.iter().any(MatchResult::is_luck_adjusted) {
            true => table.estimate(ADJUSTED_RATE, Record::adjusted_rate).finish(),
            false => table.finish(),
        }
    }
}

impl Report for WinRates {
    fn table(&self) -> Table {
        self.to_table(self.split)
    }

    fn document(&self) -> Document {
        let matches = self.matches.iter().map(|result| result.document(self.split));
        title("Win rates").except(Medium::Terminal)
            + matches.reduce(|above, below| above + gap() + below).unwrap_or_default()
            + gap()
            + each(&self.notes, note)
            + seed_line(self.seed)
    }

    fn warnings(&self) -> Vec<String> {
        let unfinished =
            |m: &MatchResult| unfinished_warning(&m.rules, m.unfinished, m.games(), m.max_pops);
        let imprecise = |result: &MatchResult| {
            let margin = result.widest_margin(self.split);
            let precision = self.precision.filter(|&precision| margin > precision)?;
            Some(format!(
                "{}: the cap of {} games gave a precision of {margin:.6}, not {precision}; \
                 raise --games, or leave it out.",
                result.rules,
                grouped(result.games()),
            ))
        };
        let matches = self.matches.iter();
        matches.clone().filter_map(unfinished).chain(matches.filter_map(imprecise)).collect()
    }
}
