//! Finds the handicaps that give each player of a table their share of the wins.
//!
//! Each *probe* changes one player's handicap, and shows by what factor that multiplies their odds.
//! Those factors foretell the shares under every combination, and the most promising one is where
//! the next, closer probes begin. The best that the last probes foretell then race each other.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_engine::{Game, Key, Seat};

use super::goal::TOLERANCE;
use super::objective::{off_share, off_target};
use super::search::{Contender, Search, Stage};
use crate::experiment::handicap::{Handicap, opening};
use crate::metric::Outcomes;
use crate::stats::Sums;
use crate::{Error, RuleSet};

/// For each round: how far its probes reach, in laps of one peg, and the games that a card plays
/// for each game of a probe.
const PROBES: [(f64, u64); 5] = [(3.0, 150), (1.0, 60), (0.6, 30), (0.35, 20), (0.2, 15)];
/// For each round of the race: the openings that are left, and the games that a card plays for
/// each game of one of them.
const RACE: [(usize, u64); 4] = [(24, 30), (12, 15), (6, 8), (3, 4)];
/// A length is kept this far within its tolerance, so that it still is on fresh dice.
const SAFE_TOLERANCE: f64 = 0.8 * TOLERANCE;
/// The points against a length that is out by a factor of e.
const FOR_A_WHOLE_MISS: f64 = 50.0;

/// A handicap for each seat.
type Handicaps = Vec<Handicap>;

/// What an opening gives, or is foretold to.
#[derive(Clone)]
struct Figures {
    /// In proportion to each player's share of the wins, or under `teams` each team's.
    odds: Vec<f64>,
    pops: f64,
}

struct Fitting<'a> {
    search: &'a Search<'a>,
    rules: &'a RuleSet,
    game: Game,
    played: BTreeMap<Handicaps, Outcomes>,
    /// The calls so far, each of which had dice of its own.
    steps: u64,
}

impl Search<'_> {
    /// Gives each contender its best handicaps.
    pub(super) fn with_handicaps(
        &self,
        contenders: &[Contender],
        card_games: u64,
    ) -> Result<Vec<Contender>, Error> {
        let (table, games) = (&self.parties[0].judges[0], card_games.div_ceil(PROBES[0].1));
        let rules = contenders.iter().map(|contender| &contender.proposal.rules).collect_vec();
        // One call for all, so that their bots learn side by side.
        let in_all = games * rules.len() as u64;
        self.playtest.run.begin_stage("Trying the table with no handicaps", in_all);
        let plain = self.playtest.outcomes(&rules, table, Stage::Fitting(0).dice(games))?;

        let fit = |(contender, plain): (&Contender, Outcomes)| {
            let rules = &contender.proposal.rules;
            let game = Game::new(rules.rules(), table.players()).map_err(Error::input)?;
            let usual = vec![Handicap::usual(rules.rules()); table.players()];
            let played = [(usual.clone(), plain)].into();
            let mut fitting = Fitting { search: self, rules, game, played, steps: 0 };
            let best = fitting.best_from(usual, card_games)?;
            let mut fitted = contender.clone();
            fitted.burden += fitting.burden(&best);
            if let Some(change) = fitting.change(&best) {
                fitted.proposal.rules = rules.with(std::slice::from_ref(&change))?;
                fitted.proposal.changes.push(change);
            }
            Ok(fitted)
        };
        contenders.iter().zip(plain.iter().map(|plain| plain.total())).map(fit).collect()
    }
}

impl Fitting<'_> {
    fn best_from(&mut self, usual: Handicaps, card_games: u64) -> Result<Handicaps, Error> {
        let mut best = vec![usual];
        for (reach, one_in) in PROBES {
            let (centre, games) = (best.swap_remove(0), card_games.div_ceil(one_in));
            let probes = self.probes(&centre, reach);
            // Every forecast rests on the centre, so it gets more games.
            self.play(std::slice::from_ref(&centre), 2 * games)?;
            self.play(&probes.iter().flatten().unique().cloned().collect_vec(), games)?;
            best = self.most_promising(&centre, &probes);
        }
        for (left, one_in) in RACE {
            best.truncate(left);
            self.play(&best, card_games.div_ceil(one_in))?;
            let misfit = |it: &Handicaps| self.misfit(it, &self.figures(it));
            best.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        }
        Ok(best.swap_remove(0))
    }

    /// For each seat, `centre` with that seat's handicap up to so many laps better or worse.
    fn probes(&self, centre: &Handicaps, laps: f64) -> Vec<Vec<Handicaps>> {
        let reach = laps * f64::from(self.game.rules().settings().track + 1);
        let of_seat = |seat: Seat| {
            let (ladder, seat) = (Handicap::ladder(self.game.rules(), seat), seat.index());
            let here = ladder.partition_point(|&rung| rung < centre[seat]) as f64;
            let spread = (-3..=3).map(|third| (here + reach * f64::from(third) / 3.0).round());
            let spread = spread.map(|rung| ladder[(rung as usize).min(ladder.len() - 1)]);
            let is_near = |rung: usize| (rung as f64 - here).abs() <= 1.5 * reach;
            let easy =
                ladder.iter().enumerate().filter(|(at, it)| is_near(*at) && !it.needs_counting());
            let rungs = spread.chain(easy.map(|(_, &rung)| rung)).sorted().dedup();
            let probes = rungs.map(|rung| [&centre[..seat], &[rung], &centre[seat + 1..]].concat());
            probes.filter(|probe| opening(&self.game, probe).is_some()).collect()
        };
        self.game.seats().map(of_seat).collect()
    }

    /// The combinations of the `probes` that are foretold to fit best, in order.
    fn most_promising(&self, centre: &Handicaps, probes: &[Vec<Handicaps>]) -> Vec<Handicaps> {
        let base = self.figures(centre);
        let effect = |seat: usize, probe: &Handicaps| {
            let found = self.figures(probe);
            (probe[seat], found.odds_of(seat) / base.odds_of(seat), found.pops / base.pops)
        };
        let effects = probes.iter().enumerate();
        let effects =
            effects.map(|(seat, all)| all.iter().map(|it| effect(seat, it)).collect_vec());
        let foretold = effects.multi_cartesian_product().map(|effects| {
            let mut odds = base.odds.clone();
            (0..).zip(&effects).for_each(|(seat, it)| odds[seat % base.odds.len()] *= it.1);
            let pops = effects.iter().fold(base.pops, |pops, it| pops * it.2);
            let handicaps = effects.iter().map(|it| it.0).collect_vec();
            (self.misfit(&handicaps, &Figures { odds, pops }), handicaps)
        });
        let in_order = foretold.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
        in_order.filter(|it| opening(&self.game, it).is_some()).take(RACE[0].0).collect()
    }

    fn misfit(&self, handicaps: &[Handicap], figures: &Figures) -> f64 {
        let (goal, all) = (&self.search.goal, figures.odds.iter().sum::<f64>());
        let errors = figures.odds.iter().zip(&goal.shares).map(|(odds, it)| odds / all - it);
        let minutes = figures.pops * self.search.playtest.seconds_per_pop / 60.0;
        let miss = ((minutes / goal.minutes).ln().abs() - SAFE_TOLERANCE).max(0.0);
        errors.map(off_share).fold(0.0, f64::max)
            + off_target(goal, minutes)
            + FOR_A_WHOLE_MISS * miss
            + self.burden(handicaps)
    }

    fn burden(&self, handicaps: &[Handicap]) -> f64 {
        handicaps.iter().map(|handicap| handicap.burden(self.game.rules())).sum()
    }

    fn figures(&self, handicaps: &Handicaps) -> Figures {
        let Outcomes { seat_wins, pops, finished, .. } = self.played[handicaps];
        // Half a win keeps the odds of a hopeless player above 0.
        let teams = &seat_wins[..self.game.teams().count()];
        let odds = teams.iter().map(|&wins| wins as f64 + 0.5).collect();
        Figures { odds, pops: pops.max(1) as f64 / finished.max(1) as f64 }
    }

    /// The setting that gives these handicaps, unless they are the usual ones.
    fn change(&self, handicaps: &[Handicap]) -> Option<(Key, String)> {
        let opening = opening(&self.game, handicaps).filter(|it| *it != self.game.opening())?;
        Some((Key::Opening, opening.to_string()))
    }

    fn play(&mut self, openings: &[Handicaps], games: u64) -> Result<(), Error> {
        let Search { playtest, parties, .. } = self.search;
        self.steps += 1;
        let (name, all) = (self.rules.name(), 2 * PROBES.len() + RACE.len());
        let stage = format!("Fitting handicaps to {name}, step {} of {all}", self.steps);
        playtest.run.begin_stage(&stage, games * openings.len() as u64);
        let with = |it: &Handicaps| self.rules.with(self.change(it).as_slice());
        let rules: Vec<_> = openings.iter().map(with).try_collect()?;
        let dice = Stage::Fitting(self.steps).dice(games);
        let outcomes =
            playtest.outcomes(&rules.iter().collect_vec(), &parties[0].judges[0], dice)?;
        for (handicaps, new) in openings.iter().zip(outcomes) {
            self.played.entry(handicaps.clone()).or_default().merge(&new.total());
        }
        Ok(())
    }
}

impl Figures {
    /// The odds of a seat's team against all the others.
    fn odds_of(&self, seat: usize) -> f64 {
        let own = self.odds[seat % self.odds.len()];
        own / (self.odds.iter().sum::<f64>() - own)
    }
}
