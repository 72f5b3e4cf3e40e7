//! Commands for users to paste, such as the one that repeats a run.

use std::fmt;

use itertools::Itertools;

use crate::Matchup;

/// A `sim` command, which shows itself quoted for a POSIX shell.
#[derive(Clone, Debug)]
pub(super) struct CommandLine(Vec<String>);

impl CommandLine {
    pub(super) fn new(subcommand: &str) -> Self {
        Self(vec!["sim".to_owned(), subcommand.to_owned()])
    }

    /// The main job, which has no subcommand.
    pub(super) fn main_job() -> Self {
        Self(vec!["sim".to_owned()])
    }

    /// The command that this process was started by.
    pub(super) fn as_typed() -> Self {
        Self(std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect())
    }

    /// The same command for a program of another name.
    pub(super) fn run_by(mut self, program: String) -> Self {
        self.0[0] = program;
        self
    }

    /// Adds an argument, or a flag that takes no value.
    pub(super) fn word(mut self, word: impl ToString) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub(super) fn flag(self, flag: &str, value: impl ToString) -> Self {
        match value.to_string() {
            // Apart, it would be taken for another flag.
            value if value.starts_with('-') => self.word(format!("{flag}={value}")),
            value => self.word(flag).word(value),
        }
    }

    /// Adds a flag whose values are joined by commas.
    pub(super) fn list(self, flag: &str, values: impl IntoIterator<Item: fmt::Display>) -> Self {
        self.flag(flag, values.into_iter().join(","))
    }

    /// Adds the flag once for each value.
    pub(super) fn each(self, flag: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(flag, value))
    }

    /// Adds `--seed`, and `--max-pops` unless it is the default.
    pub(super) fn dice(self, seed: u64, max_pops: u32) -> Self {
        let cap = (max_pops != Matchup::DEFAULT_MAX_POPS).then_some(max_pops);
        self.flag("--seed", seed).each("--max-pops", cap)
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().map(|word| quoted(word)).format(" ").fmt(f)
    }
}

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
