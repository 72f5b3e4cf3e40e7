//! From a rule set to the text of a rule file.

use itertools::Itertools;
use toml_writer::{ToTomlValue, TomlStringBuilder};
use trouble_lab::rule_text::VERSION;
use trouble_lab::{RuleSet, keys_of};

use crate::rulebook::{dead_ends_among, player_counts};
use crate::text::wrapped;

const SCOPES: &str = "
# Some settings can be given for some players only: as in seat1.finish = \"any\", or under a line
# such as [seat1] at the end of the file. The scopes are seat1 to seat4, stuck (a player with no peg
# on the track) and behind (one with fewer pegs in the finish than every other).
";

/// A rule file for people to edit, with every setting, its meaning and its values.
pub fn rule_file(rules: &RuleSet) -> String {
    let counts = player_counts(rules.rules(), &[]);
    let bots = "greedy".to_owned() + &",random".repeat(counts.first().unwrap_or(&2) - 1);
    let notes =
        dead_ends_among(rules.rules(), &counts).into_iter().map(|it| wrapped([[it]])).join("");
    let comment =
        format!("Rules for Trouble. Play them with: sim --bots {bots} --rules FILE\n{notes}");
    rule_file_after(&comment, rules)
}

/// A rule file that opens with this `comment`.
pub(crate) fn rule_file_after(comment: &str, rules: &RuleSet) -> String {
    let intro: String =
        comment.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
    let name = TomlStringBuilder::new(rules.name()).as_basic().to_toml_value();
    let settings = rules.rules().settings();
    let entries = keys_of(settings).map(|key| {
        let about = match key.scope() {
            Some(scope) => format!("Only for {}.", scope.words()),
            None => key.meaning().to_owned(),
        };
        let scopes = match (key.scope(), key.scopes()) {
            (None, scopes @ [_, ..]) => format!(" Scopes: {}.", scopes.iter().join(", ")),
            _ => String::new(),
        };
        format!("\n# {about}\n# Takes {}.{scopes}\n{key} = {}\n", key.values(), settings.get(key))
    });
    format!("{intro}version = {VERSION}\nname = {name}\n{}{SCOPES}", entries.format(""))
}
