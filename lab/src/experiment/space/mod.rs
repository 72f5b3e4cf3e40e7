//! The rule sets that a search may propose, and that a comparison of each change tries.

use itertools::Itertools;
use trouble_engine::{Key, MAX_PLAYERS};

use crate::words::grouped;
use crate::{Error, RuleSet};

/// Screening so many takes a minute or two of one core.
const MOST_CANDIDATES: usize = 100_000;
/// The most changes of a proposal that has an [open](is_open) one. With three, a search beyond the
/// box would be five times as large.
const MOST_WITH_AN_OPEN_RULE: usize = 2;

/// A setting with a new value.
pub(super) type Change = (Key, String);

#[derive(Clone)]
pub(super) struct Proposal {
    pub(super) rules: RuleSet,
    pub(super) changes: Vec<Change>,
}

impl Proposal {
    /// Whether it has all the changes of the `other`.
    pub(super) fn adds_to(&self, other: &Self) -> bool {
        other.changes.iter().all(|change| self.changes.contains(change))
    }

    /// The changes that only one of the two has.
    pub(super) fn distance_to(&self, other: &Self) -> usize {
        let shared = self.changes.iter().filter(|it| other.changes.contains(it)).count();
        self.changes.len() + other.changes.len() - 2 * shared
    }
}

/// Every valid way to make up to so many changes to the `start`, for so many `players` or more.
/// Those with the fewest changes come first, so the very first is the `start` itself.
pub(super) fn proposals(
    start: &RuleSet,
    players: usize,
    fixed: &[Key],
    beyond_box: bool,
    max_changes: usize,
) -> Result<Vec<Proposal>, Error> {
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
    // A dial has the changes that can be made to one setting.
    let dial = |key: Key| {
        let values = key.search_values(beyond_box).into_iter();
        values.map(|value| (key, value)).filter(is_new).collect_vec()
    };
    let free = Key::every().filter(|&key| is_free(key) && can_matter(key));
    let dials = free.map(dial).filter(|changes| !changes.is_empty()).collect_vec();

    let chosen = (0..=max_changes).flat_map(|count| {
        let fits = move |dial: &&Vec<_>| count <= MOST_WITH_AN_OPEN_RULE || !is_open(&dial[0]);
        dials.iter().filter(fits).combinations(count)
    });
    let choices = chosen.flat_map(|dials| dials.into_iter().cloned().multi_cartesian_product());
    let choices = choices.take(MOST_CANDIDATES + 1).collect_vec();
    if choices.len() > MOST_CANDIDATES {
        let most = grouped(MOST_CANDIDATES as u64);
        let message = format!(
            "this search has too many rule sets: the most that can be searched is {most}; allow \
             fewer changes, or hold more settings"
        );
        return Err(Error::input(message).with_fields(&["max_changes", "fixed"]));
    }
    let valid =
        |changes: Vec<Change>| Some(Proposal { rules: start.with(&changes).ok()?, changes });
    Ok(choices.into_iter().filter_map(valid).collect())
}

/// Whether a change is to one of the settings that no edition has, or to a scope.
fn is_open(change: &Change) -> bool {
    change.0 > Key::Opening
}

#[cfg(test)]
mod tests;
