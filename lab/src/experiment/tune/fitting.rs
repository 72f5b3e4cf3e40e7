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
use super::objective::{Objective, Standing};
use super::search::{Contender, Search, Stage};
use crate::Error;
use crate::experiment::handicap::{AIDS, Aids, GOAL, Handicap, LEAD, burden};
use crate::experiment::party::Played;

/// For each round of probes, the games that a card plays for each game of a probe.
pub(super) const PROBES: [u64; 3] = [200, 100, 40];
/// A probe changes an aid by up to so many levels.
const REACH: u8 = 2;
/// A forecast makes up to so many changes, each to one of so many of the best forecasts before it.
const BEAM: (usize, usize) = (4, 9);
/// For each round of the race: the handicaps that are left, and the games that a card plays for
/// each game of one of them.
const RACE: [(usize, u64); 4] = [(24, 60), (12, 30), (6, 12), (3, 6)];
/// The points of penalty that are worth one point by which the target is missed. At first a near
/// miss beats any harm, since it may be chance. Once the judges have seen one, the target comes first.
const FOR_A_MISS: [f64; 2] = [5.0, 25.0];
/// The points against unequal help for equal players, so that only a need brings it about.
const FOR_UNEQUAL_HELP: f64 = 3.0;
/// The points against handicaps under which the weakest player's habits decide every game.
const FOR_HABITS: f64 = 5.0;

/// A handicap for each seat.
pub(super) type Handicaps = Vec<Handicap>;
/// A seat, an aid and its new level.
type Change = (usize, usize, u8);

pub(super) struct Fitting<'a> {
    search: &'a Search<'a>,
    /// The rules before any handicap.
    base: Contender,
    aids: Aids,
    best: Handicaps,
    /// What the judges made of each set of handicaps that they tried.
    pub(super) judged: Vec<Contender>,
    scouted: BTreeMap<Handicaps, Contender>,
}

impl<'a> Fitting<'a> {
    /// Fits handicaps to some rules.
    pub(super) fn new(search: &'a Search<'a>, mut base: Contender) -> Result<Self, Error> {
        let (players, held) = (search.goal.needs.len(), search.tune.held().collect_vec());
        let aids = Aids::new(&base.proposal.rules, players, &held)?;
        // Handicaps are not tried for skill and the like, so only those games still count.
        base.played[0] = Played::default();
        let (best, judged, scouted) = (vec![[0; AIDS]; players], Vec::new(), BTreeMap::new());
        let mut fitting = Self { search, base, aids, best, judged, scouted };
        fitting.improve(&PROBES).map(|()| fitting)
    }

    /// The rules with the best handicaps so far, and what the scouts found of them.
    pub(super) fn contender(&self) -> &Contender {
        &self.scouted[&self.best]
    }

    /// Whether the judges have yet to try those.
    pub(super) fn is_untried(&self) -> bool {
        self.judged.iter().all(|it| it.proposal.rules != self.contender().proposal.rules)
    }

    /// Looks for better handicaps, with these rounds of `probes` and then a race.
    pub(super) fn improve(&mut self, probes: &[u64]) -> Result<(), Error> {
        let card_games = self.search.games;
        let stage = format!("Fitting handicaps to {}", self.aids.rules.name());
        let raced = RACE.iter().map(|&(left, one_in)| left as u64 * card_games / one_in);
        let probed = probes.iter().map(|one_in| 12 * self.best.len() as u64 * card_games / one_in);
        self.search.playtest.run.begin_stage(&stage, raced.chain(probed).sum());

        let mut best = vec![self.best.clone()];
        for &one_in in probes {
            let (centre, games) = (best.swap_remove(0), card_games.div_ceil(one_in));
            // Every forecast rests on the centre, so it gets more games.
            self.play(std::slice::from_ref(&centre), 5 * games)?;
            let probes = self.changes(&centre).map(|change| self.probe(&centre, change));
            self.play(&probes.collect_vec(), games)?;
            best = self.most_promising(&centre);
        }
        for (round, (left, one_in)) in RACE.into_iter().enumerate() {
            best.truncate(left);
            self.play(&best, card_games.div_ceil(one_in))?;
            if round == 2 {
                self.try_habits(&best, card_games.div_ceil(RACE[0].1))?;
            }
            let leniency = if left > RACE[2].0 { Leniency::Margins(0.5) } else { Leniency::Strict };
            best.sort_by_cached_key(|it| self.misfit(it, &self.scouted[it].evidence, leniency));
        }
        self.best = best.swap_remove(0);
        Ok(())
    }

    /// Those that are within reach of the `centre`.
    fn changes(&self, centre: &Handicaps) -> impl Iterator<Item = Change> {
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

    fn probe(&self, centre: &Handicaps, (seat, aid, level): Change) -> Handicaps {
        let (mut probe, needs) = (centre.clone(), &self.search.goal.needs);
        let seats =
            (0..needs.len()).filter(|&it| it == seat || aid != LEAD && needs[it] == needs[seat]);
        seats.for_each(|seat| probe[seat][aid] = level);
        probe
    }

    /// The handicaps near the `centre` that are foretold to fit best, in order.
    fn most_promising(&self, centre: &Handicaps) -> Vec<Handicaps> {
        let (needs, changes) = (&self.search.goal.needs, self.changes(centre).collect_vec());
        let (mut all, mut seen, mut next) = (Vec::new(), BTreeSet::new(), vec![centre.clone()]);
        for _ in 0..=BEAM.0 {
            let new = next.drain(..).filter(|it| seen.insert(it.clone()));
            let new = new.filter_map(|it| Some((self.forecast(centre, &it)?, it)));
            let new = new.sorted().take(2 * RACE[0].0).collect_vec();
            for ((_, from), &change) in new.iter().take(BEAM.1).cartesian_product(&changes) {
                // Only a lead may make up for the seats of equal players.
                let ways = [true, false].into_iter().take(if change.1 == LEAD { 2 } else { 1 });
                next.extend(ways.map(|alike| changed(from, needs, change, alike)));
            }
            all.extend(new);
        }
        let in_order = all.into_iter().sorted().map(|it| it.1);
        let playable = in_order.filter(|it| self.search.sound_rules(&self.aids, it).is_some());
        playable.take(RACE[0].0 - 1).chain([centre.clone()]).unique().collect()
    }

    /// The [misfit](Self::misfit) that the probes around the `centre` foretell.
    fn forecast(&self, centre: &Handicaps, handicaps: &Handicaps) -> Option<[i64; 2]> {
        let before = &self.scouted[centre].evidence;
        let mut figures = before.clone();
        for (seat, aid) in (0..centre.len()).cartesian_product(0..AIDS) {
            let level = handicaps[seat][aid];
            if level != centre[seat][aid] && self.is_probed(seat, aid) {
                let after = self.scouted.get(&self.probe(centre, (seat, aid, level)))?;
                figures = figures.scaled(&after.evidence, before);
            }
        }
        Some(self.misfit(handicaps, &figures, Leniency::Margins(0.5)))
    }

    /// What sorts the best handicaps first.
    fn misfit(&self, handicaps: &Handicaps, figures: &Evidence, leniency: Leniency) -> [i64; 2] {
        let burden = self.scouted.get(handicaps).map_or(self.burden(handicaps), |it| it.burden);
        let lens = self.judged.last().unwrap_or(&self.search.start);
        let objective = Objective { lens, ..self.search.objective() };
        let Standing { miss, penalty } = objective.standing_of(figures, burden, leniency);
        let penalty = penalty + FOR_A_MISS[usize::from(!self.judged.is_empty())] * miss;
        Standing { miss: 0.0, penalty }.key()
    }

    fn burden(&self, handicaps: &Handicaps) -> f64 {
        let mut pairs = self.search.goal.needs.iter().zip(handicaps).tuple_combinations();
        let is_unequal = pairs.any(|(one, other)| one.0 == other.0 && one.1 != other.1);
        self.base.burden
            + handicaps.iter().map(burden).sum::<f64>()
            + if is_unequal { FOR_UNEQUAL_HELP } else { 0.0 }
    }

    /// Adds to each burden how far the weakest player's wins depend on whether they move at random,
    /// or always move their front peg.
    fn try_habits(&mut self, all: &[Handicaps], games: u64) -> Result<(), Error> {
        let (search, weakest) = (self.search, &self.search.goal.weakest);
        let rules = all.iter().map(|it| &self.scouted[it].proposal.rules).collect_vec();
        let [careless, running] = [roles::BEGINNER, roles::RUNNER].map(|bot| {
            let party = search.seated(&search.parties[0].scouts[0], weakest, bot)?;
            search.outcomes(&rules, &party, games)
        });
        for (handicaps, careless, running) in itertools::izip!(all, careless?, running?) {
            let swing = careless.seat_wins[weakest[0]].abs_diff(running.seat_wins[weakest[0]]);
            let burden = self.burden(handicaps) + FOR_HABITS * swing as f64 / games as f64;
            self.scouted.entry(handicaps.clone()).and_modify(|it| it.burden = burden);
        }
        Ok(())
    }

    /// Has the scouts play more games with each of those handicaps that make valid rules.
    fn play(&mut self, all: &[Handicaps], games: u64) -> Result<(), Error> {
        let contender = |handicaps: &Handicaps| {
            let new = || {
                let mut new = Contender { burden: self.burden(handicaps), ..self.base.clone() };
                new.proposal.rules = self.aids.rules_with(handicaps)?;
                Some(Contender { handicaps: Some((self.aids.clone(), handicaps.clone())), ..new })
            };
            Some((handicaps.clone(), self.scouted.get(handicaps).cloned().or_else(new)?))
        };
        let (all, mut field): (Vec<_>, Vec<_>) = all.iter().filter_map(contender).unzip();
        self.search.play(&mut field, Stage::Fitting, games)?;
        self.scouted.extend(all.into_iter().zip(field));
        Ok(())
    }
}

/// Gives a seat a level of an aid, and its equals too if they are to be `alike`. Then whoever has
/// more need of help gets at least that level, and whoever has less gets at most that.
pub(super) fn changed(
    from: &Handicaps,
    needs: &[f64],
    (seat, aid, level): Change,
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
