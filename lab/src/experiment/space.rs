//! The rule sets that a search may propose, and that a comparison of each change tries.

use itertools::Itertools;
use trouble_engine::{Key, MAX_PLAYERS};

use crate::words::grouped;
use crate::{Error, RuleSet};

/// Screening so many takes a minute or two of one core.
const MOST_CANDIDATES: u64 = 100_000;
/// The most changes of a proposal that has an [open](is_open) one. With three, a search beyond the
/// box would be five times as large.
const MOST_WITH_AN_OPEN_RULE: usize = 2;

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
    /// The space for so many `players` or more, unless it is too large to search.
    pub(super) fn new(
        start: RuleSet,
        players: usize,
        fixed: &[Key],
        beyond_box: bool,
        max_changes: usize,
    ) -> Result<Self, Error> {
        let settings = start.rules().settings();
        let may_show = |face| beyond_box || start.rules().has_face(face);
        let can_matter = |key: Key| match key {
            Key::TwoPlayerSeats => players == 2,
            Key::Teams => players == MAX_PLAYERS,
            _ => key.needs_face().is_none_or(may_show),
        };
        // To hold a setting holds its scopes, and a scope that repeats the table's value is idle.
        let is_free = |key: Key| !fixed.contains(&key) && !fixed.contains(&key.unscoped());
        let is_new = |(key, value): &Change| {
            let (mut changed, olds) = (settings.clone(), [*key, key.unscoped()]);
            changed.set(*key, value).is_ok()
                && olds.iter().all(|&old| changed.value(*key) != settings.value(old))
        };
        let dial = |key: Key| {
            let values = key.search_values(beyond_box).into_iter();
            values.map(|value| (key, value)).filter(is_new).collect_vec()
        };
        let free = Key::every().filter(|&key| is_free(key) && can_matter(key));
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

    /// The dials from which a proposal of so many changes is made.
    fn dials_for(&self, changes: usize) -> impl Iterator<Item = &Vec<Change>> {
        self.dials
            .iter()
            .filter(move |dial| changes <= MOST_WITH_AN_OPEN_RULE || !is_open(&dial[0]))
    }

    /// It counts the combinations that are not valid rules too.
    pub(super) fn size(&self) -> u64 {
        let with_exactly = |count: usize| {
            let mut ways = [vec![1], vec![0; count]].concat();
            for dial in self.dials_for(count) {
                (1..=count).rev().for_each(|at| ways[at] += ways[at - 1] * dial.len() as u64);
            }
            ways[count]
        };
        (0..=self.max_changes).map(with_exactly).sum()
    }

    /// Those that are valid rules, with the fewest changes first.
    pub(super) fn proposals(&self) -> impl Iterator<Item = Proposal> {
        let chosen =
            (0..=self.max_changes).flat_map(|count| self.dials_for(count).combinations(count));
        let choices = chosen.flat_map(|dials| dials.into_iter().cloned().multi_cartesian_product());
        choices.filter_map(|changes| {
            Some(Proposal { rules: self.start.with(&changes).ok()?, changes })
        })
    }
}

/// Whether a change is to one of the settings that no edition has, or to a scope.
fn is_open(change: &Change) -> bool {
    change.0 > Key::Opening
}

#[cfg(test)]
mod tests {
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn the_stated_size_is_the_number_of_different_proposals() {
        for (preset, beyond_box) in [(Preset::Classic, false), (Preset::Edition2024, true)] {
            // Some values of these do not go with some of others.
            let fixed = [Key::WarpSpaces, Key::Slides, Key::Die, Key::PegsToWin];
            let space = Space::new(preset.into(), 2, &fixed, beyond_box, 3).unwrap();
            let rules = space.proposals().map(|proposal| proposal.rules.rules().clone());
            assert_eq!(rules.unique().count() as u64, space.size());
        }
    }

    #[test]
    fn every_value_on_offer_is_one_that_its_setting_takes() {
        for key in Key::every() {
            for value in key.search_values(true) {
                RuleSet::from(Preset::Classic).with(&[(key, value)]).unwrap();
            }
        }
    }

    #[test]
    fn open_rules_come_beyond_the_box_with_one_other_change_and_teams_with_four_players() {
        let names = |players, fixed: &[Key], beyond_box| {
            let space = Space::new(Preset::Classic.into(), players, fixed, beyond_box, 3).unwrap();
            let open = space.proposals().filter(|it| it.changes.iter().any(is_open));
            open.inspect(|it| assert!(it.changes.len() <= 2))
                .map(|it| it.rules.name().to_owned())
                .join("\n")
        };
        assert_eq!(names(4, &[], false), "");
        let (all, held) = (names(4, &[], true), names(3, &[Key::EntryRolls], true));
        assert!(all.contains("teams=true") && all.contains("stuck.entry_rolls=[1,6]"));
        assert!(!all.contains("stuck.entry_rolls=[6]") && !all.contains("seat1"));
        assert!(held.contains("slides=") && !held.contains("teams") && !held.contains("entry"));
    }
}
