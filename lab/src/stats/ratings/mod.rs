//! Ratings on the Elo scale, fitted jointly with terms for the seats.

mod logit;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

use super::estimate::{ENOUGH_BLOCKS, Measured};
use super::{Jackknife, Sums};
use logit::{Evidence, Fit, dot};

/// A lead of 400 points is odds of ten to one.
const ELO: f64 = 400.0 / LN_10;

/// The games of some bots, to be rated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    bots: usize,
    players: usize,
    /// Each has the bot in each seat.
    seatings: Vec<[usize; MAX_PLAYERS]>,
    /// For each match-up, the finished games of each of its seatings.
    games: Vec<Jackknife<Vec<u64>>>,
    /// By bot, and then by seat.
    wins: Jackknife<Vec<u64>>,
    /// The wins of one imagined game for each match-up, which all its players share evenly. They
    /// keep a bot that wins every game finite.
    imagined_wins: Vec<f64>,
    /// The games of the match-up that has the most.
    most_games: u64,
}

impl Field {
    pub(crate) fn new(bots: usize, players: usize) -> Self {
        Self { bots, players, imagined_wins: vec![0.0; bots + players], ..Self::default() }
    }

    /// Adds a match-up of these bots. `games` has the finished ones of each order of its entrants,
    /// in dictionary order. `wins` has those of each entrant, and then those of each seat.
    pub(crate) fn add(
        &mut self,
        lineup: &[usize],
        games: Jackknife<Vec<u64>>,
        wins: &Jackknife<[[u64; MAX_PLAYERS]; 2]>,
    ) {
        let terms = || lineup.iter().enumerate().map(|(at, &bot)| (at, [bot, self.bots + at]));
        self.wins.merge(&wins.map(|wins| {
            let mut by_term = vec![0; self.bots + self.players];
            for (at, terms) in terms() {
                terms.iter().zip(wins).for_each(|(&term, wins)| by_term[term] += wins[at]);
            }
            by_term
        }));
        for term in terms().flat_map(|(_, terms)| terms) {
            self.imagined_wins[term] += 1.0 / self.players as f64;
        }
        let orders = lineup.iter().permutations(self.players);
        self.seatings
            .extend(orders.map(|order| std::array::from_fn(|at| *order[at % order.len()])));
        self.most_games = self.most_games.max(games.all.iter().sum());
        self.games.push(games);
    }

    /// The ratings, unless no game finished or some bot has yet to meet the others.
    pub(crate) fn ratings(&self) -> Option<Ratings> {
        let blocks = self.games.iter().map(|games| games.blocks).min()?.min(self.most_games).max(1);
        (self.most_games > 0 && self.is_linked()).then(|| {
            let whole = self.evidence(None).fit(vec![0.0; self.bots + self.players]);
            let refit = |group| self.evidence(group).fit(whole.terms.clone()).terms;
            Ratings {
                bots: self.bots,
                terms: self.wins.left_out().map(|&group| refit(group)),
                games_in_block: self.most_games as f64 / blocks as f64,
                has_enough_blocks: blocks >= ENOUGH_BLOCKS,
                whole,
            }
        })
    }

    /// Whether a chain of match-ups leads from the first bot to every other.
    fn is_linked(&self) -> bool {
        let mut linked = vec![0];
        let mut next = 0;
        while let Some(&bot) = linked.get(next) {
            let tables = self.seatings.iter().map(|seating| &seating[..self.players]);
            let met = tables.filter(|table| table.contains(&bot)).flatten().copied();
            linked = linked.into_iter().chain(met).unique().collect();
            next += 1;
        }
        linked.len() == self.bots
    }

    fn evidence(&self, left_out: Option<usize>) -> Evidence<'_> {
        let games = self.games.iter().flat_map(|games| {
            let games = games.without(left_out);
            games.iter().map(|&count| count as f64 + 1.0 / games.len() as f64)
        });
        let wins = self.wins.without(left_out).iter().zip(&self.imagined_wins);
        Evidence {
            bots: self.bots,
            players: self.players,
            seatings: &self.seatings,
            games: games.collect(),
            wins: wins.map(|(&real, imagined)| real as f64 + imagined).collect(),
        }
    }
}

/// The fitted ratings of a [`Field`].
pub(crate) struct Ratings {
    bots: usize,
    whole: Fit,
    terms: Jackknife<Vec<f64>>,
    games_in_block: f64,
    has_enough_blocks: bool,
}

impl Ratings {
    /// How far a bot is above the mean of the bots.
    pub(crate) fn bot(&self, bot: usize) -> Measured {
        self.contrast(bot, 0..self.bots)
    }

    /// How far a seat is above the mean of the seats.
    pub(crate) fn seat(&self, seat: usize) -> Measured {
        self.contrast(self.bots + seat, self.bots..self.whole.terms.len())
    }

    /// How far a bot is above another.
    pub(crate) fn lead(&self, bot: usize, other: usize) -> Measured {
        self.contrast(bot, other..other + 1)
    }

    fn contrast(&self, term: usize, mean_of: std::ops::Range<usize>) -> Measured {
        let mut weights = vec![0.0; self.whole.terms.len()];
        weights[mean_of.clone()].fill(-1.0 / mean_of.len() as f64);
        weights[term] += 1.0;
        let figure = self.terms.map(|terms| dot(&weights, terms));
        let seen = figure.standard_error().unwrap_or(0.0).powi(2);
        let rows = self.whole.covariance.iter().zip(&weights);
        let if_independent: f64 = rows.map(|(row, weight)| weight * dot(row, &weights)).sum();
        let (variance, samples) = if self.has_enough_blocks {
            // One more game, of a kind not seen, would move the figure by about `if_independent`.
            (seen + if_independent.powi(2), figure.groups())
        } else {
            // Each block counts as a single game, as it does for a rate.
            (seen.max(if_independent * self.games_in_block), u64::MAX)
        };
        Measured { value: ELO * figure.all, error: Some((ELO * variance.sqrt(), samples)) }
    }
}
