//! From a rule set to the text of a rule file.

use toml_writer::{ToTomlValue, TomlStringBuilder};
use trouble_engine::Key;
use trouble_lab::RuleSet;
use trouble_lab::rule_text::VERSION;

/// A rule file for people to edit, with every setting, its meaning and its values.
pub fn rule_file(rules: &RuleSet) -> String {
    let players = rules.rules().opening().map_or(2, |opening| opening.players());
    let bots = "greedy".to_owned() + &",random".repeat(players - 1);
    rule_file_after(
        &format!("Rules for Trouble. Play them with: sim --bots {bots} --rules FILE"),
        rules,
    )
}

/// A rule file that opens with this `comment`.
pub(crate) fn rule_file_after(comment: &str, rules: &RuleSet) -> String {
    let intro: String =
        comment.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
    let name = TomlStringBuilder::new(rules.name()).as_basic().to_toml_value();
    Key::ALL.iter().fold(format!("{intro}version = {VERSION}\nname = {name}\n"), |text, &key| {
        let value = rules.rules().settings().get(key);
        format!("{text}\n# {}\n# Takes {}.\n{key} = {value}\n", key.meaning(), key.values())
    })
}
