//! Pools the match-ups of a division, and estimates from them.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_engine::{Game, MAX_PLAYERS};

use super::division::Division;
use super::fields::{Bot, Metric, NotableFor, Seed, Share};
use super::pooled::{Lineup, Pooled};
use super::rows::{
    Captures, Lengths, MatchRate, Measure, NotableGame, Pair, Rating, SeatRate, WinRate,
};
use super::sums::{MatchSums, Notable};
use crate::stats::{CONFIDENCE, Field, Jackknife, Ratings, Ratio, Sums, simultaneous, widest_gap};

/// The match-ups of one rule set with one number of players, pooled as they come.
#[derive(Clone, Debug)]
pub struct Standings {
    division: Division,
    field: Field,
    everyone: Jackknife<Pooled>,
    bots: Vec<Jackknife<Pooled>>,
    /// Of the games that either won, those that the first did, and those it would if they were equal.
    pairs: BTreeMap<(Bot, Bot), (Jackknife<Ratio>, Ratio)>,
    captures: Jackknife<Vec<Ratio>>,
    notable: [Option<(Notable, String)>; NotableFor::ALL.len()],
}

impl Standings {
    /// The standings of some `bots` before any has played.
    pub fn new(rules: &str, game: &Game, bots: usize) -> Self {
        Self {
            division: Division::new(rules, game.clone()),
            field: Field::new(bots, game.players()),
            everyone: Jackknife::default(),
            bots: vec![Jackknife::default(); bots],
            pairs: BTreeMap::new(),
            captures: Jackknife::default(),
            notable: Default::default(),
        }
    }

    /// Adds a match-up, whose `seed` no other here has. `entrants` has the place of each of its bots
    /// in the tournament's list, and `replay` gives the command that shows one of its games.
    pub fn add(
        &mut self,
        entrants: &[usize],
        seed: u64,
        sums: &MatchSums,
        replay: impl Fn(u64) -> String,
    ) {
        let (lineup, games) = (Lineup::new(entrants), sums.groups.jackknife());
        self.field.add(&lineup.seatings(), &games.map(|games| games.wins.clone()));
        self.everyone.merge(&games.map(|games| lineup.pool(games, |_| true)));
        self.captures.merge(&games.map(|games| {
            games.captures.iter().map(|&here| Ratio::new(here, games.pops.count)).collect()
        }));

        let present = entrants.iter().unique().map(|&bot| {
            (bot, games.map(|games| lineup.pool(games, |entrant| entrants[entrant] == bot)))
        });
        let present = present.collect_vec();
        for (bot, mine) in &present {
            self.bots[*bot].merge(mine);
            for (other, theirs) in present.iter().filter(|other| other.0 != *bot) {
                let (share, fair) = self.pairs.entry((Bot(*bot), Bot(*other))).or_default();
                share.merge(&mine.zip(theirs, |a, b| share_of(a.wins.amount, b.wins.amount)));
                fair.merge(&share_of(mine.value().sittings, theirs.value().sittings));
            }
        }

        let matchup = self.division.matchup_count() + 1;
        for (entrant, &bot) in entrants.iter().enumerate() {
            let wins = games.map(|games| lineup.wins(games, |sitter| sitter == entrant));
            let (Ratio { amount: wins, count: games }, rate) = (*wins.value(), share(&wins));
            let (entrant, bot, seed) = (entrant as u64 + 1, Bot(bot), seed.to_string());
            self.division.matchups.push(MatchRate {
                matchup,
                entrant,
                bot,
                games,
                wins,
                rate,
                seed,
            });
        }
        for (best, notable) in self.notable.iter_mut().zip(sums.notable) {
            if notable > best.as_ref().map(|best| best.0) {
                *best = notable.map(|notable| (notable, replay(notable.number.0)));
            }
        }
    }

    /// The rows, in a tournament that has so many `divisions`.
    pub(super) fn finish(mut self, divisions: usize) -> Division {
        let ratings = self.field.ratings();
        let bots = std::mem::take(&mut self.bots);
        let everyone = std::mem::take(&mut self.everyone);
        let each_bot = (0..).map(|bot| Some(Bot(bot))).zip(&bots);
        for (bot, pooled) in each_bot.chain([(None, &everyone)]) {
            self.add_seats(bot, pooled, ratings.as_ref());
            self.add_measures(bot, pooled);
        }
        for (bot, pooled) in bots.iter().enumerate() {
            self.add_bot(Bot(bot), pooled, ratings.as_ref());
        }
        let family = simultaneous(CONFIDENCE, divisions * self.pairs.len() / 2);
        for pair in (0..bots.len()).map(Bot).permutations(2) {
            self.add_pair(pair[0], pair[1], ratings.as_ref(), family);
        }

        let Self { mut division, captures, notable, .. } = self;
        for space in 0..division.game.rules().settings().track {
            let here = captures.map(|all| all.get(usize::from(space)).copied().unwrap_or_default());
            division.captures.push(Captures { space: space.into(), rate: here.mean(CONFIDENCE) });
        }
        division.notable.extend(NotableFor::ALL.into_iter().zip(notable).filter_map(
            |(reason, best)| {
                let (notable, command) = best?;
                Some(NotableGame { reason, count: notable.score.unsigned_abs(), command })
            },
        ));
        division
    }

    fn add_bot(&mut self, bot: Bot, pooled: &Jackknife<Pooled>, ratings: Option<&Ratings>) {
        let (all, division) = (pooled.value(), &mut self.division);
        let seats = all.wins.count * division.game.players() as u64;
        division.win_rates.push(WinRate {
            bot,
            games: all.wins.count,
            wins: all.wins.amount,
            rate: share(&pooled.map(|part| part.wins)),
            fair_share: all.sittings as f64 / seats.max(1) as f64,
            unfinished: all.wins.count - all.pops.count,
            mean_pops: pooled.map(|part| part.pops).mean(CONFIDENCE),
            seed: Seed,
        });
        let elo = ratings.map(|ratings| ratings.bot(bot.0).estimate(CONFIDENCE));
        division.ratings.push(Rating { bot, elo });
        division.lengths.extend(all.lengths.bins().map(|(pops, games)| Lengths {
            bot,
            from: (*pops.start()).into(),
            to: (*pops.end()).into(),
            games,
        }));
    }

    fn add_pair(&mut self, bot: Bot, opponent: Bot, ratings: Option<&Ratings>, family: f64) {
        let (won, fair) = self.pairs.remove(&(bot, opponent)).unwrap_or_default();
        let fair_share = if fair.count > 0 { fair.quotient() } else { 0.5 };
        let lead = ratings.map(|ratings| ratings.lead(bot.0, opponent.0));
        self.division.pairs.push(Pair {
            bot,
            opponent,
            wins: won.value().amount,
            losses: won.value().count - won.value().amount,
            share: share(&won),
            fair_share,
            beats: won.rate(family).is_some_and(|r| r.value > fair_share && !r.allows(fair_share)),
            lead: lead.map(|lead| lead.estimate(CONFIDENCE)),
            p_value: lead.map_or(1.0, |lead| lead.p_value()),
        });
    }

    fn add_seats(
        &mut self,
        bot: Option<Bot>,
        pooled: &Jackknife<Pooled>,
        ratings: Option<&Ratings>,
    ) {
        let seats: [_; MAX_PLAYERS] = std::array::from_fn(|seat| pooled.map(|p| p.seats[seat]));
        let seats = &seats[..self.division.game.players()];
        for (seat, wins) in seats.iter().enumerate() {
            let term = ratings.filter(|_| bot.is_none()).map(|ratings| ratings.seat(seat));
            self.division.seats.push(SeatRate {
                bot,
                seat: seat as u64 + 1,
                games: wins.value().count,
                wins: wins.value().amount,
                rate: share(wins),
                elo: term.map(|term| term.estimate(CONFIDENCE)),
            });
        }
        let value = widest_gap(seats, CONFIDENCE);
        self.division.measures.push(Measure { bot, metric: Metric::SeatGap, value });
    }

    fn add_measures(&mut self, bot: Option<Bot>, pooled: &Jackknife<Pooled>) {
        let lengths = pooled.map(|part| part.lengths.clone());
        let percentile = |share| lengths.percentile(share).estimate(CONFIDENCE);
        let each_game = |amount: fn(&Pooled) -> u64| {
            pooled.map(|part| Ratio::new(amount(part), part.sittings)).mean(CONFIDENCE)
        };
        let shield = pooled.map(|part| Ratio::new(part.conduct.shielded_pops, part.pops_sat));
        let measures = [
            (Metric::MeanPops, pooled.map(|part| part.pops).mean(CONFIDENCE)),
            (Metric::MedianPops, percentile(0.5)),
            (Metric::LongPops, percentile(0.9)),
            (Metric::CapturesMade, each_game(|part| part.conduct.captures_made)),
            (Metric::CapturesSuffered, each_game(|part| part.conduct.captures_suffered)),
            (Metric::ShieldShare, shield.rate(CONFIDENCE).filter(|_| self.division.has_shield())),
            (Metric::StuckAtHome, each_game(|part| part.conduct.stuck_at_home)),
        ];
        let rows = measures.map(|(metric, value)| Measure { bot, metric, value });
        self.division.measures.extend(rows);
    }
}

fn share_of(mine: u64, theirs: u64) -> Ratio {
    Ratio::new(mine, mine + theirs)
}

fn share(rate: &Jackknife<Ratio>) -> Share {
    Share(rate.rate(CONFIDENCE))
}
