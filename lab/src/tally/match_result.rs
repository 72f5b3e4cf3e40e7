//! What the wins of a match-up show.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::wins::SeatResult;
use super::{Adjusted, Tally, Wins};
use crate::Matchup;
use crate::stats::{self, BlockSums, CONFIDENCE, Estimate, Sprt, simultaneous, suspense};

/// What one set of bots did under one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    pub rules: String,
    /// One for each player, in the order in which the bots were given.
    pub entrants: Vec<Entrant>,
    /// The number who compete. Entrants that are this far apart are partners, and win together.
    pub teams: usize,
    /// The pops of the finished games.
    pub pops: BlockSums,
    /// The games that reached the cap on pops.
    pub unfinished: u64,
    /// Whether each entrant had the seat of its own number in every game.
    pub fixed_seats: bool,
    /// Whether the rules treat the seats differently, as a handicap does.
    pub seats_differ: bool,
}

/// What one of the bots did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub bot: String,
    pub wins: BlockSums,
    /// Its games from each seat, if they were told apart.
    pub seats: Vec<SeatResult>,
    /// If the luck was taken out: its win rate in all games, and then in those from each seat.
    pub adjusted_rates: Vec<Option<stats::Adjusted>>,
    /// If the luck was taken out: its win rate less its fair share.
    pub adjusted_lead: Option<stats::Adjusted>,
}

/// The games of an entrant, from one seat or from all. Entrants and seats count from 1.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub result: &'a MatchResult,
    pub entrant: usize,
    pub bot: &'a str,
    pub seat: Option<usize>,
    pub wins: BlockSums,
    pub pops: BlockSums,
    adjusted: Option<stats::Adjusted>,
}

impl Row<'_> {
    pub fn win_rate(self) -> Option<Estimate> {
        self.wins.rate(CONFIDENCE)
    }

    /// The win rate with the luck taken out, if that was asked for.
    pub fn adjusted_rate(self) -> Option<Estimate> {
        Some(self.adjusted?.share(CONFIDENCE))
    }

    fn best_rate(self, confidence: f64) -> Option<Estimate> {
        self.adjusted.map(|it| it.share(confidence)).or_else(|| self.wins.rate(confidence))
    }
}

impl MatchResult {
    pub fn games(&self) -> u64 {
        self.pops.count() + self.unfinished
    }

    /// The share of the games that each entrant would win if all were equal.
    pub fn fair_share(&self) -> f64 {
        self.pops.count() as f64 / self.games() as f64 / self.teams as f64
    }

    /// A row for each entrant, or for each of its seats.
    pub fn rows(&self, by_seat: bool) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (entrant, Entrant { bot, wins, seats, adjusted_rates, .. }) in (1..).zip(&self.entrants)
        {
            let row = |seat: Option<usize>, wins, pops| {
                let adjusted = adjusted_rates.get(seat.unwrap_or(0)).copied().flatten();
                Row { result: self, entrant, bot, seat, wins, pops, adjusted }
            };
            if by_seat && !self.fixed_seats {
                rows.extend((1..).zip(seats).map(|(seat, it)| row(Some(seat), it.wins, it.pops)));
            } else {
                rows.push(row(by_seat.then_some(entrant), *wins, self.pops));
            }
        }
        rows
    }

    /// Half the width of the widest interval of a win rate, which is 0.5 with no games.
    pub fn widest_margin(&self, by_seat: bool) -> f64 {
        // Cut off at 0 or 1, an adjusted interval would be narrowest when it is most wrong.
        let adjusted = |row: Row| Some(row.adjusted?.estimate(CONFIDENCE));
        let interval = |row: Row| adjusted(row).or_else(|| row.win_rate())?.interval;
        let margin = |row| interval(row).map_or(0.5, |(low, high)| (high - low) / 2.0);
        self.rows(by_seat).into_iter().map(margin).fold(0.0, f64::max)
    }

    /// The entrants that win more than the fair share and those that win less, allowing for having
    /// several to pick from, if any game finished. A team's first entrant stands for it.
    pub fn above_and_below(&self) -> Option<[Vec<Row<'_>>; 2]> {
        let fair_share = Some(self.fair_share()).filter(|&share| share > 0.0)?;
        // Between two, one's gain is the other's loss, so there is a single comparison.
        let comparisons = if self.teams == 2 { 1 } else { self.teams };
        let confidence = simultaneous(CONFIDENCE, comparisons);
        let mut lists = [Vec::new(), Vec::new()];
        for (row, entrant) in self.rows(false).into_iter().zip(&self.entrants[..self.teams]) {
            let lead = match entrant.adjusted_lead {
                Some(lead) => lead.estimate(confidence),
                None => entrant.wins.rate(confidence)?.map(|rate| rate - fair_share),
            };
            if !lead.allows(0.0) {
                lists[usize::from(lead.value < 0.0)].push(row);
            }
        }
        Some(lists)
    }

    /// The worst and the best seat of the first entrant whose rates there lie apart, when the
    /// intervals of all rows are made to hold together. The rows share dice, so they are not pooled.
    pub fn seat_gap(&self) -> Option<[(Row<'_>, Estimate); 2]> {
        let confidence = simultaneous(CONFIDENCE, self.entrants.len().pow(2));
        self.rows(true).chunk_by(|a, b| a.entrant == b.entrant).find_map(|seats| {
            let rates = seats.iter().filter_map(|&row| Some((row, row.best_rate(confidence)?)));
            let (worst, best) =
                rates.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option()?;
            (worst.1.interval?.1 < best.1.interval?.0).then_some([worst, best])
        })
    }
}

/// A tally that a match or a test can be made of.
pub(crate) trait MatchTally: Tally {
    fn result(&self, matchup: &Matchup) -> MatchResult;

    /// The log-likelihood ratio that the first entrant is stronger.
    fn evidence(&self, test: &Sprt) -> f64;
}

impl<const BY_SEAT: bool> MatchTally for Wins<BY_SEAT> {
    fn result(&self, matchup: &Matchup) -> MatchResult {
        let seats = if BY_SEAT { matchup.bots.len() } else { 0 };
        let entrants = matchup.bots.iter().enumerate().map(|(entrant, bot)| Entrant {
            bot: bot.to_string(),
            wins: self.wins[entrant],
            seats: self.seats[entrant][..seats].to_vec(),
            adjusted_rates: Vec::new(),
            adjusted_lead: None,
        });
        MatchResult {
            rules: matchup.rules.clone(),
            entrants: entrants.collect(),
            teams: matchup.teams(),
            pops: self.pops,
            unfinished: self.wins[0].count() - self.pops.count(),
            fixed_seats: matchup.schedule.is_fixed,
            seats_differ: !matchup.game.rules().treats_seats_alike(),
        }
    }

    fn evidence(&self, test: &Sprt) -> f64 {
        test.log_likelihood_ratio(&self.blocks_by_points)
    }
}

impl MatchTally for Adjusted<Wins<true>> {
    fn result(&self, matchup: &Matchup) -> MatchResult {
        let mut result = self.plain.result(matchup);
        for (entrant, scores) in result.entrants.iter_mut().zip(&self.scores) {
            let of_seats = scores[1..].iter().zip(entrant.seats.chunks(1));
            let parts = [(&scores[0], &entrant.seats[..])].into_iter().chain(of_seats);
            let rates = parts.map(|(scores, seats)| in_seats(scores.rate(), seats));
            entrant.adjusted_rates = rates.collect();
            entrant.adjusted_lead = in_seats(scores[0].lead(), &entrant.seats);
        }
        result
    }

    fn evidence(&self, test: &Sprt) -> f64 {
        let lead = self.scores.first().and_then(|first| first[0].lead());
        in_seats(lead, &self.plain.seats[0])
            .map_or(0.0, |it| test.adjusted_log_likelihood_ratio(it))
    }
}

/// Has a `figure` allow for how lopsided the games from these `seats` were.
fn in_seats(figure: Option<stats::Adjusted>, seats: &[SeatResult]) -> Option<stats::Adjusted> {
    let rates = seats.iter().map(|seat| seat.wins.amount() as f64 / seat.wins.count() as f64);
    Some(figure?.with_suspense(suspense(rates)))
}
