//! From the sums of a division to its rows of estimates.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_engine::Game;

use super::division::Division;
use super::fields::{Bot, Luckless, Seed, Share};
use super::rows::{
    Captures, Lengths, Loss, MatchRate, Measure, NotableGame, NotablePop, Pair, Rating, SeatRate,
    WinRate,
};
use super::{DivisionSums, MatchupSums, NotableFor, PlayerSums};
use crate::Metric;
use crate::explanation::Losses;
use crate::metric::Sample;
use crate::stats::{
    Adjusted, CONFIDENCE, Field, Grouped, Jackknife, Ratings, Ratio, Score, Sums, simultaneous,
};

/// The estimates of one rule set with one number of players, but for those that have to allow for
/// how many others the tournament has.
pub struct Standings {
    division: Division,
    ratings: Option<Ratings>,
    /// Of the games that either won, those that the first did, and those it would if they were equal.
    pairs: BTreeMap<(Bot, Bot), (Jackknife<Ratio>, Ratio)>,
    /// By bot, if the luck was taken out.
    scores: Option<Vec<Jackknife<Score>>>,
}

impl Standings {
    /// For each of the `matchups` there is the place of each of its bots among the tournament's
    /// `bots`, and its seed. `replay` gives the command that shows a game of one.
    pub fn new(
        rules: &str,
        game: &Game,
        bots: usize,
        matchups: &[(&[usize], u64)],
        sums: &DivisionSums,
        replay: impl Fn(usize, u64) -> String,
    ) -> Self {
        let division = Division::new(rules, game.clone());
        let scores = (!sums.scores.is_empty()).then(|| vec![Jackknife::default(); bots]);
        let mut standings = Self { division, ratings: None, pairs: BTreeMap::new(), scores };
        let mut field = Field::new(bots, game.players());
        for (&place, of_matchup) in &sums.matchups {
            let scores = sums.scores.get(&place).map(Grouped::jackknife);
            let ((lineup, seed), sums) = (matchups[place], of_matchup.jackknife());
            let wins = sums.map(|part| [part.entrant_wins, part.seat_wins]);
            field.add(lineup, sums.map(|part| part.finished.clone()), &wins);
            standings.add_matchup(lineup, seed, &sums, scores);
        }
        standings.ratings = field.ratings();

        let everyone = sums.everyone.jackknife();
        standings.add_players(None, &everyone);
        for bot in 0..bots {
            let sums = sums.bots.get(&bot).map(Grouped::jackknife).unwrap_or_default();
            standings.add_players(Some(Bot(bot)), &sums);
            standings.add_bot(Bot(bot), &sums);
        }

        let (division, captures) = (&mut standings.division, sums.captures.jackknife());
        for space in 0..game.rules().settings().track {
            let here = captures.zip(&everyone, |all, sums| {
                let here = all.get(usize::from(space)).copied().unwrap_or_default();
                Ratio::new(here, sums.scores.outcomes.finished)
            });
            division.captures.push(Captures { space: space.into(), rate: here.mean(CONFIDENCE) });
        }
        for (reason, game) in NotableFor::ALL.into_iter().zip(sums.notable) {
            division.notable.extend(game.map(|game| {
                let command = replay(game.matchup(), game.game());
                NotableGame { reason, count: game.score.unsigned_abs(), command }
            }));
        }
        standings
    }

    /// The same with the `losses` of each bot whose games were reviewed, by its place.
    pub fn with_losses(mut self, losses: &BTreeMap<usize, Grouped<Losses>>) -> Self {
        for (&bot, losses) in losses {
            let (bot, losses) = (Bot(bot), losses.jackknife());
            self.division.losses.extend(losses.kinds().map(|kind| {
                let (decisions, games) = (losses.value().decisions(kind), losses.value().games());
                Loss { bot, kind, decisions, points: losses.points_lost(kind), games }
            }));
        }
        self
    }

    /// The same with the `pops` of a notable game, so that the report can show it on a board. Each
    /// is the mover's bot, and the pop and the option in notation.
    pub fn with_pops(mut self, reason: NotableFor, pops: Vec<[String; 3]>) -> Self {
        let row = |(number, [bot, pop, option]): (u64, [String; 3])| NotablePop {
            reason,
            number,
            bot,
            pop,
            option,
        };
        self.division.notable_pops.extend((1..).zip(pops).map(row));
        self
    }

    fn add_matchup(
        &mut self,
        lineup: &[usize],
        seed: u64,
        sums: &Jackknife<MatchupSums>,
        scores: Option<Jackknife<Vec<Score>>>,
    ) {
        let entrants_of = |bot: usize| lineup.iter().positions(move |&sitter| sitter == bot);
        let score_of = |entrants: &[usize]| {
            let together = |all: &Vec<Score>| {
                entrants.iter().filter_map(|&at| all.get(at).copied()).reduce(Score::with_partner)
            };
            Some(scores.as_ref()?.map(|all| together(all).unwrap_or_default()))
        };
        for &bot in lineup.iter().unique() {
            if let Some((all, new)) =
                self.scores.as_mut().zip(score_of(&entrants_of(bot).collect_vec()))
            {
                all[bot].merge(&new);
            }
        }
        let finished: u64 = sums.value().finished.iter().sum();
        for pair in lineup.iter().copied().unique().permutations(2) {
            let pair = [pair[0], pair[1]];
            let (share, fair) = self.pairs.entry((Bot(pair[0]), Bot(pair[1]))).or_default();
            share.merge(&sums.map(|part| {
                share_of(pair.map(|bot| entrants_of(bot).map(|at| part.entrant_wins[at]).sum()))
            }));
            fair.merge(&share_of(pair.map(|bot| finished * entrants_of(bot).count() as u64)));
        }

        let matchup = self.division.matchup_count() + 1;
        for (entrant, &bot) in lineup.iter().enumerate() {
            let wins = sums.map(|part| Ratio::new(part.entrant_wins[entrant], part.games));
            let (Ratio { amount: wins, count: games }, rate) = (*wins.value(), share(&wins));
            let adjusted = Luckless(score_of(&[entrant]).map(|it| Share(it.rate(CONFIDENCE))));
            let (entrant, bot, seed) = (entrant as u64 + 1, Bot(bot), seed.to_string());
            let row = MatchRate { matchup, entrant, bot, games, wins, rate, seed, adjusted };
            self.division.matchups.push(row);
        }
    }

    /// The seats and the metrics of a bot, or of all.
    fn add_players(&mut self, bot: Option<Bot>, sums: &Jackknife<PlayerSums>) {
        let seats = self.division.game.seats().map(|seat| sums.map(|p| p.seats[seat.index()]));
        let (scores, seats) = (sums.map(|part| part.scores.clone()), seats.collect_vec());
        for (seat, wins) in seats.iter().enumerate() {
            let term = self.ratings.as_ref().filter(|_| bot.is_none()).map(|all| all.seat(seat));
            self.division.seats.push(SeatRate {
                bot,
                seat: seat as u64 + 1,
                games: wins.value().count,
                wins: wins.value().amount,
                rate: share(wins),
                elo: term.map(|term| term.estimate(CONFIDENCE)),
            });
        }
        let outcomes = scores.map(|part| part.outcomes);
        let sample = Sample { outcomes, seats, scores: Some(&scores), seconds_per_pop: f64::NAN };
        for &metric in Metric::OF_BOTS {
            let applies = metric != Metric::ShieldShare || self.division.has_shield();
            let value =
                sample.read(metric).and_then(|reading| reading.estimate).filter(|_| applies);
            self.division.measures.push(Measure { bot, metric, value });
        }
    }

    fn add_bot(&mut self, bot: Bot, sums: &Jackknife<PlayerSums>) {
        let (all, division) = (sums.value(), &mut self.division);
        let (games, finished) = (all.scores.outcomes.games, all.scores.outcomes.finished);
        let wins = sums.map(|part| {
            Ratio::new(part.seats.iter().map(|seat| seat.amount).sum(), part.scores.outcomes.games)
        });
        division.win_rates.push(WinRate {
            bot,
            games,
            wins: wins.value().amount,
            rate: share(&wins),
            fair_share: all.sittings as f64
                / (games * division.game.players() as u64).max(1) as f64,
            unfinished: games - finished,
            mean_pops: division.measure(Some(bot), Metric::MeanPops),
            seed: Seed,
            adjusted: Luckless(self.scores.as_ref().map(|all| Share(all[bot.0].rate(CONFIDENCE)))),
        });
        let elo = self.ratings.as_ref().map(|ratings| ratings.bot(bot.0).estimate(CONFIDENCE));
        division.ratings.push(Rating { bot, elo });
        division.lengths.extend(all.scores.lengths.bins().map(|(pops, games)| Lengths {
            bot,
            from: (*pops.start()).into(),
            to: (*pops.end()).into(),
            games,
        }));
    }

    /// All the rows, in a tournament that has so many `divisions`.
    pub(super) fn finish(mut self, divisions: usize) -> Division {
        let family = simultaneous(CONFIDENCE, divisions * self.pairs.len() / 2);
        for pair in (0..self.division.win_rates.len()).map(Bot).permutations(2) {
            let (bot, opponent) = (pair[0], pair[1]);
            let (won, fair) = self.pairs.remove(&(bot, opponent)).unwrap_or_default();
            let fair_share = if fair.count > 0 { fair.quotient() } else { 0.5 };
            let lead = self.ratings.as_ref().map(|ratings| ratings.lead(bot.0, opponent.0));
            let adjusted =
                self.scores.as_ref().map(|all| all[bot.0].lead_over(Some(&all[opponent.0])));
            self.division.pairs.push(Pair {
                adjusted_lead: Luckless(adjusted.map(|lead| lead.estimate(CONFIDENCE))),
                adjusted_p_value: Luckless(adjusted.map(Adjusted::p_value)),
                bot,
                opponent,
                wins: won.value().amount,
                losses: won.value().count - won.value().amount,
                share: share(&won),
                fair_share,
                beats: won
                    .rate(family)
                    .is_some_and(|r| r.value > fair_share && !r.allows(fair_share)),
                lead: lead.map(|lead| lead.estimate(CONFIDENCE)),
                p_value: lead.map_or(1.0, |lead| lead.p_value()),
            });
        }
        self.division
    }
}

fn share_of([mine, theirs]: [u64; 2]) -> Ratio {
    Ratio::new(mine, mine + theirs)
}

fn share(rate: &Jackknife<Ratio>) -> Share {
    Share(rate.rate(CONFIDENCE))
}
