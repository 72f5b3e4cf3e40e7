//! Commands for users to paste, such as the one that repeats a run.

use std::fmt;

use itertools::Itertools;

use crate::{Matchup, RuleSet, Setup};

/// A `sim` command, which shows itself quoted for a POSIX shell.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub(crate) fn new(subcommand: &str) -> Self {
        Self(vec!["sim".to_owned(), subcommand.to_owned()])
    }

    /// The main job, which has no subcommand.
    pub(crate) fn main_job() -> Self {
        Self(vec!["sim".to_owned()])
    }

    /// The same command for a program of another name.
    pub(crate) fn run_by(mut self, program: &str) -> Self {
        program.clone_into(&mut self.0[0]);
        self
    }

    pub(crate) fn subcommand(&self) -> &str {
        self.0.get(1).filter(|word| !word.starts_with('-')).map_or("match", String::as_str)
    }

    /// Adds an argument, or a flag that takes no value.
    pub(crate) fn word(mut self, word: impl ToString) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub(crate) fn flag(self, flag: &str, value: impl ToString) -> Self {
        match value.to_string() {
            // Apart, it would be taken for another flag.
            value if value.starts_with('-') => self.word(format!("{flag}={value}")),
            value => self.word(flag).word(value),
        }
    }

    /// Adds a flag whose values are joined by commas.
    pub(crate) fn list(self, flag: &str, values: impl IntoIterator<Item: fmt::Display>) -> Self {
        self.flag(flag, values.into_iter().join(","))
    }

    /// Adds the flag once for each value.
    pub(crate) fn each(self, flag: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(flag, value))
    }

    /// Adds a flag that takes no value, if it `is_set`.
    pub(crate) fn switch(self, flag: &str, is_set: bool) -> Self {
        if is_set { self.word(flag) } else { self }
    }

    /// Adds `--rules` and `--set`.
    pub(crate) fn rules(self, setup: &Setup) -> Self {
        let sources = setup.rules.iter().map(RuleSet::source).join(",");
        self.each("--rules", Some(sources).filter(|all| !all.is_empty()))
            .each("--set", &setup.changes)
    }

    /// Adds `--seed`, and `--max-pops` unless it is the default.
    pub(crate) fn dice(self, seed: u64, max_pops: u32) -> Self {
        let cap = (max_pops != Matchup::DEFAULT_MAX_POPS).then_some(max_pops);
        self.flag("--seed", seed).each("--max-pops", cap)
    }
}

impl<W: ToString> FromIterator<W> for CommandLine {
    fn from_iter<I: IntoIterator<Item = W>>(words: I) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect())
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().map(|word| quoted(word)).format(" ").fmt(f)
    }
}

/// `shlex` would quote every `,` and `=`, and so nearly every value.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c);
    // zsh expands a word that begins with `=`.
    if word.chars().all(is_plain) && !word.is_empty() && !word.starts_with('=') {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_words_need_no_quotes() {
        let line = CommandLine::new("replay").list("--bots", ["greedy", "expectimax:depth=2"]);
        assert_eq!(
            line.flag("--rules", "-odd.toml").dice(7, 50).to_string(),
            "sim replay --bots greedy,expectimax:depth=2 --rules=-odd.toml --seed 7 --max-pops 50"
        );
    }

    #[test]
    fn a_shell_reads_back_the_words_that_went_in() {
        let words = ["", "it's", "a b", "$HOME", "entry_rolls=[1,6]", "\"<b>\"", "=1+1", "é\\"];
        let line = words.iter().fold(CommandLine::new("x"), CommandLine::word);
        assert_eq!(shlex::split(&line.to_string()).unwrap()[2..], words);
    }
}
