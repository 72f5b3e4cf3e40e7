//! The rule sets that a search may propose, and that a comparison of each change tries.

use itertools::Itertools;
use trouble_engine::{Game, Key, Place, Position, Rules};

use crate::words::grouped;
use crate::{Error, RuleSet};

/// Screening so many takes a minute or two of one core.
const MOST_CANDIDATES: u64 = 100_000;

/// A setting with a new value.
pub(super) type Change = (Key, String);

/// Every way to make up to so many changes to some rules.
pub(super) struct Space {
    pub(super) start: RuleSet,
    /// For each setting that is free, the changes that can be made to it.
    dials: Vec<Vec<Change>>,
    max_changes: usize,
}

#[derive(Clone)]
pub(super) struct Proposal {
    pub(super) rules: RuleSet,
    pub(super) changes: Vec<Change>,
}

impl Proposal {
    pub(super) fn has_all(&self, changes: &[Change]) -> bool {
        changes.iter().all(|change| self.changes.contains(change))
    }
}

impl Space {
    /// Refuses a space that is too large to search.
    pub(super) fn new(
        start: RuleSet,
        players: usize,
        fixed: &[Key],
        beyond_box: bool,
        max_changes: usize,
    ) -> Result<Self, Error> {
        let settings = start.rules().settings();
        let may_show = |face| beyond_box || start.rules().has_face(face);
        let can_matter = |key: Key| {
            (key != Key::TwoPlayerSeats || players == 2) && key.needs_face().is_none_or(may_show)
        };
        let is_new = |(key, value): &Change| {
            let mut changed = settings.clone();
            changed.set(*key, value).is_ok() && changed != *settings
        };
        let dial = |&key: &Key| {
            let values = key.search_values(beyond_box).into_iter();
            values.map(|value| (key, value)).filter(is_new).collect_vec()
        };
        let free = Key::ALL.iter().filter(|&&key| !fixed.contains(&key) && can_matter(key));
        let dials = free.map(dial).filter(|changes| !changes.is_empty()).collect();

        let space = Self { start, dials, max_changes };
        if space.size() > MOST_CANDIDATES {
            return Err(Error::input(format!(
                "this search has {} rule sets, and the most that can be searched is {}; \
                 allow fewer changes, or hold more settings",
                grouped(space.size()),
                grouped(MOST_CANDIDATES)
            ))
            .with_fields(&["max_changes", "fixed"]));
        }
        Ok(space)
    }

    pub(super) fn size(&self) -> u64 {
        let mut with_changes = vec![0; self.max_changes + 1];
        with_changes[0] = 1;
        for dial in &self.dials {
            for changes in (1..=self.max_changes).rev() {
                with_changes[changes] += with_changes[changes - 1] * dial.len() as u64;
            }
        }
        with_changes.iter().sum()
    }

    /// Those that are valid rules, with the fewest changes first.
    pub(super) fn proposals(&self) -> impl Iterator<Item = Proposal> {
        let chosen = (0..=self.max_changes).flat_map(|count| self.dials.iter().combinations(count));
        let choices = chosen.flat_map(|dials| dials.into_iter().cloned().multi_cartesian_product());
        choices.filter_map(|changes| {
            Some(Proposal { rules: self.start.with(&changes).ok()?, changes })
        })
    }
}

/// Whether the game is stuck for good once every player needs a 1 for their last peg. With four
/// players that is too rare for a trial to be sure of meeting it.
pub(super) fn has_dead_end(rules: &Rules, players: usize) -> bool {
    let settings = rules.settings();
    let finished = (1..settings.pegs).map(|peg| Place::Finish(5 - peg));
    let pegs = finished.chain([Place::Track(settings.track - 1)]);
    let Ok(game) = Game::new(rules, players) else { return false };
    let placed =
        game.seats().fold(Position::builder(&game), |so_far, seat| so_far.pegs(seat, pegs.clone()));
    placed.build().is_ok_and(|position| game.is_deadlocked(position))
}

#[cfg(test)]
mod tests {
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn the_stated_size_is_the_number_of_different_proposals() {
        for (preset, beyond_box) in [(Preset::Classic, false), (Preset::Edition2024, true)] {
            let space = Space::new(preset.into(), 2, &[Key::WarpSpaces], beyond_box, 2).unwrap();
            let rules = space.proposals().map(|proposal| proposal.rules.rules().clone());
            assert_eq!(rules.unique().count() as u64, space.size());
        }
    }

    #[test]
    fn every_value_on_offer_is_one_that_its_setting_takes() {
        for &key in Key::ALL {
            for value in key.search_values(true) {
                RuleSet::from(Preset::Classic).with(&[(key, value)]).unwrap();
            }
        }
    }

    #[test]
    fn a_dead_end_is_a_last_slot_that_only_a_wasted_1_could_reach() {
        let jams = |changes: &str| {
            let rules = RuleSet::from_toml(&changes.replace(' ', "\n")).unwrap();
            has_dead_end(rules.rules(), 4)
        };
        assert!(jams("one_frees_opponents=true"));
        assert!(jams("one_frees_opponents=true finish=bounce"));
        assert!(jams("one_frees_opponents=true power_die=shield,house,plus_one"));
        assert!(!jams("one_frees_opponents=true pegs=3"));
        assert!(!jams("one_frees_opponents=true finish=any"));
        assert!(!jams("base=2024 finish=exact") && !jams("base=classic"));
    }
}
