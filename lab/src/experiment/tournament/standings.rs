//! From the sums of a division to its rows of estimates.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::findings::{
    Captures, Division, Lengths, Loss, MatchRate, Measure, Pair, Rating, SeatRate, WinRate,
};
use super::sums::{DivisionSums, MatchupSums, PlayerSums};
use crate::metric::{Metric, Sample};
use crate::stats::{
    CONFIDENCE, Estimate, Field, Grouped, Jackknife, Ratings, Ratio, Score, Sums, holm,
    simultaneous, suspense,
};
use crate::tally::review::{Losses, Trial};

/// A division with all its rows but those of pairs, which allow for the other divisions.
pub(super) struct Draft {
    pub(super) division: Division,
    ratings: Option<Ratings>,
    /// For two bots: the first one's share of the games that either won, and its fair share of them.
    pairs: BTreeMap<(usize, usize), (Jackknife<Ratio>, Ratio)>,
    /// By bot. There are none unless the luck was taken out.
    scores: Vec<Jackknife<Score>>,
    /// By bot, that of its most lopsided match-up.
    suspense: Vec<f64>,
}

impl Draft {
    /// Fills an empty `division` of so many `bots`. Each of the `matchups` is a line-up and a seed.
    pub(super) fn new(
        division: Division,
        bots: usize,
        matchups: &[(&[usize], u64)],
        sums: &DivisionSums,
    ) -> Self {
        let mut field = Field::new(bots, division.teams());
        let scores = vec![Jackknife::default(); if sums.scores.is_empty() { 0 } else { bots }];
        let (pairs, suspense) = (BTreeMap::new(), vec![1.0; bots]);
        let mut draft = Self { division, ratings: None, pairs, scores, suspense };
        for (&place, of_matchup) in &sums.matchups {
            let scores = sums.scores.get(&place).map(Grouped::jackknife);
            let ((lineup, seed), sums) = (matchups[place], of_matchup.jackknife());
            let wins = sums.map(|part| [part.entrant_wins, part.seat_wins]);
            field.add(lineup, sums.map(|part| part.finished.clone()), &wins);
            draft.add_matchup(lineup, seed, &sums, scores);
        }
        draft.ratings = field.ratings();

        let (everyone, captures) = (sums.everyone.jackknife(), sums.captures.jackknife());
        draft.add_players(None, &everyone);
        for bot in 0..bots {
            let sums = sums.bots.get(&bot).map(Grouped::jackknife).unwrap_or_default();
            draft.add_players(Some(bot), &sums);
            draft.add_bot(bot, &sums);
        }
        for space in 0..draft.division.rules.rules().settings().track {
            let here = captures.zip(&everyone, |all, sums| {
                let here = all.get(usize::from(space)).copied().unwrap_or_default();
                Ratio::new(here, sums.scores.outcomes.finished)
            });
            let captures_per_game = kept(here.mean(CONFIDENCE));
            draft.division.rows.captures.push(Captures { space: space.into(), captures_per_game });
        }
        draft
    }

    pub(super) fn add_losses(&mut self, bot: usize, losses: &Jackknife<Losses>, trial: &Trial) {
        let scale = losses.scale(trial, false);
        self.division.rows.losses.extend(losses.kinds().sorted().map(|kind| {
            let (decisions, games) = (losses.value().decisions(kind), losses.value().games);
            let points_lost = kept(losses.points_lost(kind, &scale));
            let bot_rate = kept(kind.and_then(|kind| losses.rates(kind)[0]));
            Loss { bot, kind, decisions, points_lost, games, bot_rate }
        }));
    }

    fn add_matchup(
        &mut self,
        lineup: &[usize],
        seed: u64,
        sums: &Jackknife<MatchupSums>,
        scores: Option<Jackknife<Vec<Score>>>,
    ) {
        let entrants_of = |bot: usize| lineup.iter().positions(move |&sitter| sitter == bot);
        let score_of = |is_chosen: &dyn Fn(usize) -> bool| {
            Some(scores.as_ref()?.map(|all| {
                let chosen = (0..lineup.len()).zip(all).filter(|&(entrant, _)| is_chosen(entrant));
                chosen.map(|(_, &score)| score).reduce(Score::with_copy).unwrap_or_default()
            }))
        };
        for &bot in lineup.iter().unique() {
            score_of(&|at| lineup[at] == bot).inspect(|new| self.scores[bot].merge(new));
        }
        let finished: u64 = sums.value().finished.iter().sum();
        let share_of = |[mine, theirs]: [u64; 2]| Ratio::new(mine, mine + theirs);
        for pair in lineup.iter().copied().unique().permutations(2) {
            let pair = [pair[0], pair[1]];
            let (share, fair) = self.pairs.entry(pair.into()).or_default();
            share.merge(&sums.map(|part| {
                share_of(pair.map(|bot| entrants_of(bot).map(|at| part.entrant_wins[at]).sum()))
            }));
            fair.merge(&share_of(pair.map(|bot| finished * entrants_of(bot).count() as u64)));
        }

        let (matchup, all) = (self.division.matchup_count() + 1, sums.value());
        let seat_rates =
            all.seat_wins[..lineup.len()].iter().map(|&it| it as f64 / all.games as f64);
        let of_seats = suspense(seat_rates);
        let teams = lineup.iter().enumerate().cycle().take(self.division.players);
        for (entrant, (team, &bot)) in (1..).zip(teams) {
            let wins = sums.map(|part| Ratio::new(part.entrant_wins[team], part.games));
            let suspense = suspense([wins.value().quotient()]).min(of_seats);
            self.suspense[bot] = self.suspense[bot].min(suspense);
            self.division.rows.matchups.push(MatchRate {
                matchup,
                entrant,
                bot,
                games: wins.value().count,
                wins: wins.value().amount,
                win_rate: kept(wins.rate(CONFIDENCE)),
                seed,
                adjusted_rate: score_of(&|at| at == team)
                    .and_then(|it| adjusted_rate(&it, suspense)),
            });
        }
    }

    /// Adds the seats and the metrics of a bot, or of all.
    fn add_players(&mut self, bot: Option<usize>, sums: &Jackknife<PlayerSums>) {
        let seats = (0..self.division.teams()).map(|seat| sums.map(|part| part.seats[seat]));
        let (scores, seats) = (sums.map(|part| part.scores.clone()), seats.collect_vec());
        let teams = seats.iter().enumerate().cycle().take(self.division.players);
        for (seat, (team, wins)) in (1..).zip(teams) {
            let term = self.ratings.as_ref().filter(|_| bot.is_none()).map(|all| all.seat(team));
            self.division.rows.seats.push(SeatRate {
                bot,
                seat,
                games: wins.value().count,
                wins: wins.value().amount,
                win_rate: kept(wins.rate(CONFIDENCE)),
                seat_elo: kept(term.map(|term| term.estimate(CONFIDENCE))),
            });
        }
        let outcomes = scores.map(|part| part.outcomes);
        let (players, scores) = (self.division.players, Some(&scores));
        let (seconds_per_pop, is_by_seat) = (f64::NAN, false);
        let sample = Sample { outcomes, players, seats, scores, seconds_per_pop, is_by_seat };
        for &metric in Metric::OF_BOTS {
            let applies = metric != Metric::ShieldShare || self.division.has_shield();
            let value = kept(sample.read(metric).filter(|_| applies).and_then(|it| it.estimate));
            self.division.rows.measures.push(Measure { bot, metric, value });
        }
    }

    fn add_bot(&mut self, bot: usize, sums: &Jackknife<PlayerSums>) {
        let (all, teams) = (sums.value(), self.division.teams() as u64);
        let (games, finished) = (all.scores.outcomes.games, all.scores.outcomes.finished);
        let wins = sums.map(|part| {
            Ratio::new(part.seats.iter().map(|seat| seat.amount).sum(), part.scores.outcomes.games)
        });
        let mean_pops = self.division.measure(Some(bot), Metric::MeanPops);
        let rows = &mut self.division.rows;
        rows.win_rates.push(WinRate {
            bot,
            games,
            wins: wins.value().amount,
            win_rate: kept(wins.rate(CONFIDENCE)),
            fair_share: rounded(all.sittings as f64 / (games * teams).max(1) as f64),
            unfinished: games - finished,
            mean_pops,
            adjusted_rate: self
                .scores
                .get(bot)
                .and_then(|it| adjusted_rate(it, self.suspense[bot])),
        });
        let elo = kept(self.ratings.as_ref().map(|all| all.bot(bot).estimate(CONFIDENCE)));
        rows.ratings.push(Rating { bot, elo });
        rows.lengths.extend(all.scores.lengths.bins().map(|(pops, games)| {
            let (pops_from, pops_to) = pops.into_inner();
            Lengths { bot, pops_from, pops_to, games }
        }));
    }

    /// Adds the pairs, in a tournament that has so many `divisions`.
    fn with_pairs(mut self, divisions: usize) -> Division {
        let family = simultaneous(CONFIDENCE, divisions * self.pairs.len() / 2);
        for pair in (0..self.division.win_rates.len()).permutations(2) {
            let (bot, opponent) = (pair[0], pair[1]);
            let (won, fair) = self.pairs.remove(&(bot, opponent)).unwrap_or_default();
            let fair_share = if fair.count > 0 { fair.quotient() } else { 0.5 };
            let lead = self.ratings.as_ref().map(|ratings| ratings.lead(bot, opponent));
            let suspense = self.suspense[bot].min(self.suspense[opponent]);
            let adjusted = (self.scores.get(bot)).map(|mine| {
                Some(mine.lead_over(self.scores.get(opponent))?.with_suspense(suspense))
            });
            self.division.rows.pairs.push(Pair {
                bot,
                opponent,
                wins: won.value().amount,
                losses: won.value().count - won.value().amount,
                share: kept(won.rate(CONFIDENCE)),
                fair_share: rounded(fair_share),
                beats: won.rate(family).is_some_and(|it| it.extent()[0] > fair_share),
                elo_lead: kept(lead.map(|lead| lead.estimate(CONFIDENCE))),
                p_value: lead.map_or(1.0, |lead| lead.p_value()),
                adjusted_lead: kept(adjusted.flatten().map(|lead| lead.estimate(CONFIDENCE))),
                adjusted_p_value: adjusted
                    .map(|lead| lead.map_or(1.0, |it| it.measured().p_value())),
            });
        }
        self.division
    }
}

/// Every pair of bots in every division is one family, so that all the findings hold together.
pub(super) fn finish(drafts: Vec<Draft>) -> Vec<Division> {
    let count = drafts.len();
    let mut divisions = drafts.into_iter().map(|draft| draft.with_pairs(count)).collect_vec();
    let correct = |p_values: Vec<&mut f64>| {
        let corrected = holm(&p_values.iter().map(|p_value| **p_value).collect_vec());
        p_values.into_iter().zip(corrected).for_each(|(old, new)| *old = rounded(new));
    };
    // Each pair is there both ways round, but is one comparison.
    let pairs = divisions.iter_mut().flat_map(|division| &mut division.rows.pairs);
    for mut one_way in pairs.into_group_map_by(|pair| pair.bot < pair.opponent).into_values() {
        correct(one_way.iter_mut().map(|pair| &mut pair.p_value).collect());
        correct(one_way.iter_mut().filter_map(|pair| pair.adjusted_p_value.as_mut()).collect());
    }
    divisions
}

fn adjusted_rate(scores: &Jackknife<Score>, suspense: f64) -> Option<Estimate> {
    kept(scores.rate().map(|rate| rate.with_suspense(suspense).share(CONFIDENCE)))
}

/// Keeps eight decimals, so that rounding errors in a fit cannot decide the order of equal bots.
fn rounded(figure: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    format!("{figure:.8}").parse().unwrap_or(figure) + 0.0
}

fn kept(estimate: Option<Estimate>) -> Option<Estimate> {
    estimate.map(|estimate| estimate.map(rounded))
}
