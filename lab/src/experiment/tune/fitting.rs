//! Finds the handicaps that give each player of a table their share of the wins.
//!
//! Each *probe* changes one aid of one player, and shows by what factor that changes every figure.
//! Those factors foretell the figures of any combination, and the most promising one is where the
//! next, closer probes begin. The best that the last probes foretell then race each other.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use trouble_bots::roles;

use super::evidence::Evidence;
use super::goal::Leniency;
use super::objective::Objective;
use super::search::{Contender, Search, Stage};
use super::sketch::Sketch;
use crate::experiment::handicap::{AIDS, Aids, GOAL, Handicap, LEAD, burden};
use crate::stats::Sums;
use crate::tally::Glance;
use crate::{Error, RuleSet};

/// For each round of probes, the games that a card plays for each game of a probe.
pub(super) const PROBES: [u64; 3] = [200, 100, 40];
/// A probe changes an aid by up to so many levels.
const REACH: u8 = 2;
/// A forecast makes up to so many changes, each to one of so many of the best forecasts before it.
const BEAM: (usize, usize) = (4, 9);
/// For each round of the race: the handicaps that are left, and the games that a card plays for
/// each game of one of them.
const RACE: [(usize, u64); 4] = [(24, 60), (12, 30), (6, 12), (3, 6)];
/// One game in so many has a scorecard, since only the shares need many.
const SCORED_ONE_IN: u64 = 4;
/// The points of penalty that are worth one point by which the target is missed. At first a near
/// miss beats any harm, since it may be chance. Once the judges have seen one, the target comes first.
const FOR_A_MISS: [f64; 2] = [5.0, 25.0];
/// The points against unequal help for equal players, so that only a need brings it about.
const FOR_UNEQUAL_HELP: f64 = 3.0;
/// The points against handicaps under which the weakest player's habits decide every game.
const FOR_HABITS: f64 = 5.0;
/// The points against rules that a player of the table would have to learn anew.
const FOR_LEARNING_AGAIN: f64 = 1.0;

/// A handicap for each seat.
pub(super) type Handicaps = Vec<Handicap>;

pub(super) struct Fitting<'a> {
    search: &'a Search<'a>,
    /// The rules before any handicap.
    base: Contender,
    aids: Aids,
    pub(super) objective: Objective<'a>,
    pub(super) best: Handicaps,
    /// The handicaps that the judges last tried.
    pub(super) judged: Option<Handicaps>,
    played: BTreeMap<Handicaps, (Glance, Sketch)>,
    /// How much more often the weakest player wins by always moving their front peg than at random.
    swings: BTreeMap<Handicaps, f64>,
    /// The calls so far, each of which had dice of its own.
    steps: u64,
}

impl<'a> Fitting<'a> {
    pub(super) fn new(
        search: &'a Search<'a>,
        objective: &Objective<'a>,
        base: Contender,
    ) -> Result<Self, Error> {
        let (aids, objective) = (search.aids(&base.proposal.rules)?, objective.clone());
        let best = vec![[0; AIDS]; search.goal.needs.len()];
        let (played, swings) = Default::default();
        Ok(Self { search, base, aids, objective, best, judged: None, played, swings, steps: 0 })
    }

    /// The rules with the best handicaps so far, and what the scouts found of them.
    pub(super) fn contender(&self) -> Contender {
        let mut fitted = self.base.clone();
        if let Some(rules) = self.aids.rules_with(&self.best) {
            fitted.proposal.rules = rules;
        }
        fitted.handicaps = Some((self.aids.clone(), self.best.clone()));
        let evidence = self.evidence(self.played[&self.best].1.clone());
        Contender { burden: self.burden(&self.best), evidence, ..fitted }
    }

    /// Looks for better handicaps, with these rounds of `probes` and then a race.
    pub(super) fn improve(&mut self, probes: &[u64], card_games: u64) -> Result<(), Error> {
        let stage = format!("Fitting handicaps to {}", self.aids.rules.name());
        let raced = RACE.iter().map(|&(left, one_in)| left as u64 * card_games / one_in);
        let probed = probes.iter().map(|one_in| 12 * self.best.len() as u64 * card_games / one_in);
        self.search.playtest.run.begin_stage(&stage, raced.chain(probed).sum());

        let mut best = vec![self.best.clone()];
        for &one_in in probes {
            let (centre, games) = (best.swap_remove(0), card_games.div_ceil(one_in));
            // Every forecast rests on the centre, so it gets more games.
            self.play(std::slice::from_ref(&centre), 5 * games)?;
            let probes = self
                .changes(&centre)
                .map(|(seat, aid, level)| self.probe(&centre, seat, aid, level));
            self.play(&probes.collect_vec(), games)?;
            best = self.most_promising(&centre, one_in == PROBES[2]);
        }
        for (round, (left, one_in)) in RACE.into_iter().enumerate() {
            best.truncate(left);
            self.play(&best, card_games.div_ceil(one_in))?;
            if round == 2 {
                self.try_habits(&best, card_games.div_ceil(RACE[0].1))?;
            }
            let leniency = if left > RACE[2].0 { Leniency::Margins(0.5) } else { Leniency::Strict };
            let misfits = best
                .into_iter()
                .map(|it| (self.misfit(&it, self.played[&it].1.clone(), leniency), it));
            best = misfits.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).collect();
        }
        self.best = best.swap_remove(0);
        Ok(())
    }

    /// Each seat, aid and level that is within reach of the `centre`.
    fn changes(&self, centre: &Handicaps) -> impl Iterator<Item = (usize, usize, u8)> {
        let needs = &self.search.goal.needs;
        // A rule that even the strongest player had would be a change for the table in disguise.
        let is_open = |&(seat, aid): &(usize, usize)| {
            self.is_probed(seat, aid) && (aid >= GOAL || needs.iter().any(|&it| it < needs[seat]))
        };
        (0..centre.len()).cartesian_product(0..AIDS).filter(is_open).flat_map(move |(seat, aid)| {
            let here = centre[seat][aid];
            let levels = here.saturating_sub(REACH)..=self.aids.most[aid].min(here + REACH);
            levels.filter(move |&level| level != here).map(move |level| (seat, aid, level))
        })
    }

    /// Equal players have their rules in common, so those are probed at the first of their seats.
    fn is_probed(&self, seat: usize, aid: usize) -> bool {
        let needs = &self.search.goal.needs;
        aid == LEAD || !needs[..seat].contains(&needs[seat])
    }

    fn probe(&self, centre: &Handicaps, seat: usize, aid: usize, level: u8) -> Handicaps {
        let (mut probe, needs) = (centre.clone(), &self.search.goal.needs);
        let seats =
            (0..needs.len()).filter(|&it| it == seat || aid != LEAD && needs[it] == needs[seat]);
        seats.for_each(|seat| probe[seat][aid] = level);
        probe
    }

    /// The handicaps near the `centre` that are foretold to fit best, in order.
    fn most_promising(&self, centre: &Handicaps, is_last: bool) -> Vec<Handicaps> {
        let (needs, changes) = (&self.search.goal.needs, self.changes(centre).collect_vec());
        let mut all = Vec::new();
        // One aid can seldom be traded for others by steps that each fit well, so the last search also
        // sets out from the centre with less of each.
        let fewer =
            changes.iter().filter(|&&(seat, aid, level)| is_last && level + 1 == centre[seat][aid]);
        let fewer = fewer.map(|&change| (changed(centre, needs, change, true), BEAM.1 / 3));
        for (start, width) in fewer.unique().chain([(centre.clone(), BEAM.1)]) {
            let mut seen = BTreeSet::from_iter((start != *centre).then(|| centre.clone()));
            let mut next = vec![start];
            for _ in 0..=BEAM.0 {
                let new = next.drain(..).filter(|it| seen.insert(it.clone())).filter_map(|it| {
                    Some((
                        self.misfit(&it, self.forecast(centre, &it)?, Leniency::Margins(0.5)),
                        it,
                    ))
                });
                let new =
                    new.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(2 * RACE[0].0).collect_vec();
                for ((_, from), &change) in new.iter().take(width).cartesian_product(&changes) {
                    // Only a lead may make up for the seats of equal players.
                    let ways = [true, false].into_iter().take(if change.1 == LEAD { 2 } else { 1 });
                    next.extend(ways.map(|alike| changed(from, needs, change, alike)));
                }
                all.extend(new);
            }
        }
        let in_order =
            all.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).unique();
        let playable = in_order.filter(|it| self.search.sound_rules(&self.aids, it).is_some());
        playable.take(RACE[0].0 - 1).chain([centre.clone()]).unique().collect()
    }

    fn forecast(&self, centre: &Handicaps, handicaps: &Handicaps) -> Option<Sketch> {
        let before = &self.played[centre].1;
        let mut figures = before.clone();
        for (seat, aid) in (0..centre.len()).cartesian_product(0..AIDS) {
            let level = handicaps[seat][aid];
            if level != centre[seat][aid] && self.is_probed(seat, aid) {
                figures.scale(&self.played.get(&self.probe(centre, seat, aid, level))?.1, before);
            }
        }
        Some(figures)
    }

    fn misfit(&self, handicaps: &Handicaps, figures: Sketch, leniency: Leniency) -> f64 {
        let evidence = self.evidence(figures);
        let standing = self.objective.standing_of(&evidence, self.burden(handicaps), leniency);
        let has_other_rules =
            |old: &Handicaps| old.iter().zip(handicaps).any(|(a, b)| a[..LEAD] != b[..LEAD]);
        let must_learn = self.judged.as_ref().is_some_and(has_other_rules);
        FOR_A_MISS[usize::from(self.judged.is_some())] * standing.miss
            + standing.penalty
            + if must_learn { FOR_LEARNING_AGAIN } else { 0.0 }
    }

    /// Handicaps are not tried for skill and the like, so those are taken to stay as they were.
    fn evidence(&self, figures: Sketch) -> Evidence {
        Evidence::of(self.base.evidence.mains().fold(figures, Sketch::or))
    }

    fn burden(&self, handicaps: &Handicaps) -> f64 {
        let mut pairs = self.search.goal.needs.iter().zip(handicaps).tuple_combinations();
        let is_unequal = pairs.any(|(one, other)| one.0 == other.0 && one.1 != other.1);
        self.base.burden
            + handicaps.iter().map(burden).sum::<f64>()
            + if is_unequal { FOR_UNEQUAL_HELP } else { 0.0 }
            + self.swings.get(handicaps).map_or(0.0, |swing| FOR_HABITS * swing.abs())
    }

    fn try_habits(&mut self, all: &[Handicaps], games: u64) -> Result<(), Error> {
        let (search, (all, rules)) = (self.search, self.valid(all));
        let (table, weakest) = (&search.parties[0].scouts[0], &search.goal.weakest);
        self.steps += 1;
        let [careless, running] = [roles::BEGINNER, roles::RUNNER].map(|bot| {
            let party = search.seated(table, weakest, bot)?;
            search.playtest.outcomes(
                &rules.iter().collect_vec(),
                &party,
                Stage::Fitting(self.steps).dice(games),
            )
        });
        for (handicaps, careless, running) in itertools::izip!(all, careless?, running?) {
            let [careless, running] =
                [careless, running].map(|it| it.total().seat_wins[weakest[0]] as f64);
            self.swings.insert(handicaps, (running - careless) / games as f64);
        }
        Ok(())
    }

    fn valid(&self, all: &[Handicaps]) -> (Vec<Handicaps>, Vec<RuleSet>) {
        all.iter().filter_map(|it| Some((it.clone(), self.aids.rules_with(it)?))).unzip()
    }

    fn play(&mut self, all: &[Handicaps], games: u64) -> Result<(), Error> {
        let (search, (all, rules)) = (self.search, self.valid(all));
        self.steps += 1;
        let (table, dice) = (&search.parties[0].scouts[0], Stage::Fitting(self.steps).dice(games));
        let played = search.glance(
            &rules.iter().collect_vec(),
            table,
            dice,
            games.div_ceil(SCORED_ONE_IN),
        )?;
        for (handicaps, rules, new) in itertools::izip!(all, &rules, played) {
            let (total, sketch) = self.played.entry(handicaps).or_default();
            total.merge(&new);
            *sketch = search.sketch(total, rules, table);
        }
        Ok(())
    }
}

/// Gives a seat a level of an aid, and its equals too if they are to be `alike`. Then whoever has
/// more need of help gets at least that level, and whoever has less gets at most that.
pub(super) fn changed(
    from: &Handicaps,
    needs: &[f64],
    (seat, aid, level): (usize, usize, u8),
    alike: bool,
) -> Handicaps {
    let mut handicaps = from.clone();
    for (other, handicap) in handicaps.iter_mut().enumerate() {
        handicap[aid] = match needs[other] - needs[seat] {
            0.0 if alike || other == seat => level,
            0.0 => handicap[aid],
            ..0.0 => handicap[aid].min(level),
            _ => handicap[aid].max(level),
        };
    }
    handicaps
}
