//! Rules in plain words, for someone at the table.

mod document;
mod fine_print;
mod opening;
mod sentences;
mod sheet;
#[cfg(test)]
mod tests;

use trouble_engine::{Game, Rules};

pub use document::Rulebook;
pub(crate) use document::{rules_in_brief, rules_in_full};
pub(crate) use opening::pegs_in_words;
use sheet::Sheet;

/// Some rules that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSection {
    /// What they are about, as in `Coming out`.
    pub title: &'static str,
    /// The rules, each in a sentence or two of plain text.
    pub rules: Vec<String>,
}

/// The whole of a rule set in plain words, for any number of players that it allows. What these
/// rules do not have goes unsaid.
///
/// ```
/// use trouble_engine::Preset;
///
/// let sections = trouble_reports::describe_rules(&Preset::Classic.rules());
/// assert_eq!(sections[1].title, "Coming out");
/// assert!(sections[1].rules[0].starts_with("A 6 brings a peg out"));
/// ```
pub fn describe_rules(rules: &Rules) -> Vec<RuleSection> {
    describe_for(rules, &[2, 3, 4])
}

/// The same for the players of one game.
pub fn describe_game(game: &Game) -> Vec<RuleSection> {
    describe_for(game.rules(), &[game.players()])
}

/// The same for these numbers of players.
pub(crate) fn describe_for(rules: &Rules, players: &[usize]) -> Vec<RuleSection> {
    Sheet::new(rules, players).sections()
}

/// What to tell players who know `base` so that they can play `rules`: an item for each setting
/// that differs.
pub(crate) fn describe_changes(base: &Rules, rules: &Rules, players: &[usize]) -> Vec<String> {
    Sheet::new(rules, players).changes_from(&Sheet::new(base, players))
}
