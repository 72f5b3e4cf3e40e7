//! The help that a player can be given: rules for their seat alone, and a head start.

use std::{array, iter};

use itertools::Itertools;
use trouble_engine::{Finish, Game, Key, MAX_PLAYERS, Place, Position, Scope, SixPopsAgain};

use super::space::Change;
use crate::{Error, RuleSet};

/// How much of each aid one player has. At 0 they have none, and each level gives more.
pub(super) type Handicap = [u8; AIDS];

/// The first aids are these settings of a seat. More tries would add idle pops, and protection
/// could lock the others out, so neither is among them.
const SETTINGS: [Key; 5] =
    [Key::EntryRolls, Key::AgainRolls, Key::Finish, Key::KnockBack, Key::PegsToWin];
/// Fewer pegs to win. This aid and those after it may be given to everyone, to shorten a game.
pub(super) const GOAL: usize = 4;
/// Pegs that begin in the finish. They leave less to do, so they only stand in for `pegs_to_win`.
const FINISHED: usize = 5;
/// A peg that begins on its start or, at each further level, a seventh of a lap farther on.
pub(super) const LEAD: usize = 6;
pub(super) const AIDS: usize = 7;

/// What counts against each aid, in the points of a rule set's penalty.
const BURDENS: [f64; AIDS] = [0.3, 0.45, 0.4, 0.5, 0.5, 0.6, 0.35];
/// Someone has to count the spaces to a peg that begins beyond its start.
const FOR_COUNTING: f64 = 0.7;
/// For each number to come out on after the first. What many pegs out are worth depends on habits.
const FOR_MORE_ENTRIES: f64 = 0.4;

/// The aids that are on offer under some rules.
#[derive(Clone)]
pub(super) struct Aids {
    pub(super) rules: RuleSet,
    game: Game,
    /// For each of the settings, its value at each level from 1.
    values: [Vec<String>; SETTINGS.len()],
    /// The step of the leading peg, at each level from 0.
    leads: Vec<Option<u8>>,
    /// The highest level of each.
    pub(super) most: Handicap,
}

/// The changes that take away all the handicaps of some rules, but for those that are `held`.
pub(super) fn taking_away(held: &[Key]) -> Vec<Change> {
    let keys = Key::every().filter(|key| SETTINGS.contains(&key.unscoped()) && !held.contains(key));
    let of_seats = keys.filter(|key| key.scope().and_then(Scope::seat).is_some());
    of_seats.map(|key| (key, "unset".to_owned())).chain([(Key::Opening, String::new())]).collect()
}

/// What it takes to say and to set up.
pub(super) fn burden(handicap: &Handicap) -> f64 {
    let aids = handicap.iter().zip(BURDENS).filter(|(level, _)| **level > 0);
    aids.map(|it| it.1).sum::<f64>()
        + FOR_MORE_ENTRIES * f64::from(handicap[0].saturating_sub(1))
        + if handicap[LEAD] > 1 { FOR_COUNTING } else { 0.0 }
}

impl Aids {
    /// A setting that is `held`, for the table or for any seat, is no aid.
    pub(super) fn new(rules: &RuleSet, players: usize, held: &[Key]) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), players).map_err(Error::input)?;
        let settings = rules.rules().settings();
        let numbers = settings.die.iter().copied().filter(|&it| it > 0).sorted().dedup();
        let beside = |usual: &[u8]| numbers.clone().filter(|it| !usual.contains(it)).collect_vec();
        let (to_enter, to_repeat) = (beside(&settings.entry_rolls), beside(&settings.again_rolls));
        let entries = (1..=to_enter.len()).filter(|&more| more <= 2 || more == to_enter.len());
        let entries = entries.map(|more| [&settings.entry_rolls, &to_enter[..more]].concat());
        let most_repeats = match (settings.six_pops_again, settings.max_extra_pops) {
            (SixPopsAgain::Never, _) | (_, Some(0)) => 0,
            // With no limit, more would leave the others watching.
            (_, None) => to_repeat.len() / 2,
            _ => to_repeat.len(),
        };
        let repeats = (1..=most_repeats)
            .map(|more| [&settings.again_rolls, &to_repeat[to_repeat.len() - more..]].concat());
        let goal = settings.pegs_to_win.unwrap_or(settings.pegs);
        let mut values = [
            entries.map(|rolls| format!("{rolls:?}")).collect(),
            repeats.map(|rolls| format!("{rolls:?}")).collect(),
            Vec::from_iter((settings.finish != Finish::Any).then(|| "any".to_owned())),
            Vec::from_iter(settings.knock_back.is_none().then(|| "3".to_owned())),
            (1..goal).rev().filter(|_| !settings.teams).map(|pegs| pegs.to_string()).collect(),
        ];
        for (key, values) in SETTINGS.iter().zip(&mut values) {
            values.retain(|_| held.iter().all(|it| it.unscoped() != *key));
        }
        let steps = (0..settings.track).step_by(settings.track.div_ceil(7).into()).map(Some);
        let leads = (!settings.head_start).then_some(None).into_iter().chain(steps).collect_vec();
        let most = array::from_fn(|aid| match aid {
            LEAD => leads.len() as u8 - 1,
            FINISHED if values[GOAL].is_empty() => goal - 1,
            FINISHED => 0,
            _ => values[aid].len() as u8,
        });
        Ok(Self { rules: rules.clone(), game, values, leads, most })
    }

    /// The rules in which each seat has its handicap, unless they are not valid, as when two pegs
    /// would share a space.
    pub(super) fn rules_with(&self, handicaps: &[Handicap]) -> Option<RuleSet> {
        let mut changes = Vec::new();
        for (&scope, handicap) in Scope::SEATS.iter().zip(handicaps) {
            for ((key, values), &level) in SETTINGS.iter().zip(&self.values).zip(handicap) {
                if level > 0 {
                    changes.push((key.in_scope(scope)?, values[usize::from(level) - 1].clone()));
                }
            }
        }
        let opening = Some(self.opening(handicaps)?).filter(|it| *it != self.game.opening());
        changes.extend(opening.map(|opening| (Key::Opening, opening.to_string())));
        self.rules.with(&changes).ok()
    }

    /// The openings in which the first player has a head start that needs no counting, from none.
    pub(super) fn easy_openings(&self) -> impl Iterator<Item = Position> {
        let own = self.game.rules().settings().within(|scope| scope == Scope::Seat1);
        let leads = (0..=1).filter(|&level| self.leads[usize::from(level)] <= Some(0));
        let all = (0..own.pegs_to_win.unwrap_or(own.pegs)).cartesian_product(leads.collect_vec());
        all.filter_map(|(finished, lead)| {
            let mut handicaps = [[0; AIDS]; MAX_PLAYERS];
            (handicaps[0][FINISHED], handicaps[0][LEAD]) = (finished, lead);
            self.opening(&handicaps)
        })
    }

    fn opening(&self, handicaps: &[Handicap]) -> Option<Position> {
        let seats = self.game.seats().zip(handicaps);
        let empty = Position::builder(&self.game);
        seats.fold(empty, |so_far, (seat, it)| so_far.pegs(seat, self.places(it))).build().ok()
    }

    fn places(&self, handicap: &Handicap) -> impl Iterator<Item = Place> + use<> {
        let finished = (0..handicap[FINISHED]).map(|peg| Place::Finish(4 - peg));
        let lead = self.leads[usize::from(handicap[LEAD])].map(Place::Track);
        let pegs = self.game.rules().settings().pegs;
        finished.chain(lead).chain(iter::repeat(Place::Home)).take(pegs.into())
    }
}

#[cfg(test)]
mod tests;
