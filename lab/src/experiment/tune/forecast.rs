//! What the finalists so far suggest that the judges will make of another rule set.

use super::evidence::Lens;
use crate::experiment::space::Change;

/// How the judges' view of a finalist differed from the scouts'.
pub(super) struct Lesson {
    pub(super) changes: Vec<Change>,
    pub(super) lens: Lens,
    /// The judges' penalty less the scouts', beyond what the lens accounts for.
    pub(super) surprise: f64,
}

/// The first of the finalists whose changes are most like these.
pub(super) fn nearest<'a>(changes: &[Change], lessons: &[&'a Lesson]) -> Option<&'a Lesson> {
    let distance = |lesson: &&&Lesson| {
        let shared = lesson.changes.iter().filter(|it| changes.contains(it)).count();
        changes.len() + lesson.changes.len() - 2 * shared
    };
    lessons.iter().min_by_key(distance).copied()
}

/// The surprise to expect of rules with these changes. All rules are taken to have the least that
/// any finalist had. What a finalist had beyond that is split evenly among its changes, and each
/// change here adds the smallest part that it was given, since one good finalist clears it.
pub(super) fn surprise(changes: &[Change], lessons: &[&Lesson]) -> f64 {
    let least = lessons.iter().map(|it| it.surprise).reduce(f64::min).unwrap_or(0.0);
    let smallest_part = |change| {
        let with_it = lessons.iter().filter(|it| it.changes.contains(change));
        with_it.map(|it| (it.surprise - least) / it.changes.len() as f64).reduce(f64::min)
    };
    least + changes.iter().filter_map(smallest_part).sum::<f64>()
}
