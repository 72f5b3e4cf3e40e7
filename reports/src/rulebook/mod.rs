//! Rules in plain words, for someone at the table.

mod briefing;
mod card;
mod dead_ends;
mod document;
mod gist;
mod opening;
mod outline;
mod scoped;
mod sentences;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use trouble_engine::{Key, Rules};

use briefing::Briefing;
pub(crate) use briefing::player_counts;
pub(crate) use card::CardRules;
pub use dead_ends::dead_end_notes;
pub(crate) use dead_ends::dead_ends_among;
pub use document::Rulebook;
pub(crate) use document::{rules_in_brief, rules_in_full};
pub(crate) use opening::pegs_in_words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSection {
    /// What its rules are about, as in `Coming out`.
    pub title: &'static str,
    /// The rules, each in a sentence or two of plain text.
    pub rules: Vec<String>,
}

/// The whole of a rule set in plain words, for these numbers of `players`. What these rules do not
/// have goes unsaid.
pub fn describe_rules(rules: &Rules, players: &[usize]) -> Vec<RuleSection> {
    Briefing::new(rules, players).sections()
}

/// What to tell players who know `base` so that they can play `rules`: an item for each setting
/// that differs.
pub(crate) fn describe_changes(base: &Rules, rules: &Rules, players: &[usize]) -> Vec<String> {
    Briefing::new(rules, players).changes_from(&Briefing::new(base, players))
}

/// These settings of `rules` in a few words, as in `Come out on a 1 or 6`.
pub(crate) fn gist_of(keys: &[Key], rules: &Rules, players: usize) -> String {
    let briefing = Briefing::new(rules, &[players]);
    keys.iter().map(|&key| gist::gist(key, &briefing)).join(". ")
}
