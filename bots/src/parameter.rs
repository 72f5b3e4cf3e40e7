//! The parameters of a strategy, and the values that a user gave them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use trouble_engine::{UnknownName, typed};

/// Something that a user may set on a bot, as in `expectimax:depth=2`.
#[derive(Clone, Debug)]
pub struct Parameter {
    name: &'static str,
    meaning: &'static str,
    takes: Takes,
    default: String,
}

#[derive(Clone, Debug)]
enum Takes {
    Number(RangeInclusive<u64>),
    Fraction,
    Text { values: &'static str },
    File { values: &'static str, words: &'static [&'static str] },
}

impl Parameter {
    /// A whole number within `range`.
    pub fn number(
        name: &'static str,
        meaning: &'static str,
        range: RangeInclusive<u64>,
        default: u64,
    ) -> Self {
        Self { name, meaning, takes: Takes::Number(range), default: default.to_string() }
    }

    /// A share from 0 to 1, which may be typed as a percentage.
    pub fn fraction(name: &'static str, meaning: &'static str, default: f64) -> Self {
        Self { name, meaning, takes: Takes::Fraction, default: default.to_string() }
    }

    /// Any text that is not empty, such as a path. `values` says in words what it may be.
    pub fn text(
        name: &'static str,
        meaning: &'static str,
        values: &'static str,
        default: &str,
    ) -> Self {
        Self { name, meaning, takes: Takes::Text { values }, default: default.to_owned() }
    }

    /// The path of a file that the bot reads, or one of `words`, which name no file. Results are
    /// never saved over such a file.
    pub fn file(
        name: &'static str,
        meaning: &'static str,
        values: &'static str,
        default: &str,
        words: &'static [&'static str],
    ) -> Self {
        Self { name, meaning, takes: Takes::File { values, words }, default: default.to_owned() }
    }

    /// The name before the `=`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// The values that it takes, in words.
    pub fn values(&self) -> String {
        match &self.takes {
            Takes::Number(range) => format!("{} to {}", range.start(), range.end()),
            Takes::Fraction => "0 to 1, or 0% to 100%".to_owned(),
            Takes::Text { values } | Takes::File { values, .. } => (*values).to_owned(),
        }
    }

    /// The value that it has unless it is given.
    pub fn default_value(&self) -> String {
        self.default.clone()
    }

    /// The value in its one standard spelling, if the parameter takes it.
    pub(crate) fn read(&self, text: &str) -> Option<String> {
        let text = text.trim();
        match &self.takes {
            Takes::Number(range) => {
                typed::whole(text).filter(|number| range.contains(number)).map(|n| n.to_string())
            }
            Takes::Fraction => {
                let share = typed::share(text).filter(|share| (0.0..=1.0).contains(share));
                share.map(|share| share.abs().to_string())
            }
            Takes::Text { .. } | Takes::File { .. } => (!text.is_empty()).then(|| text.to_owned()),
        }
    }

    /// The file that `value` names, if any.
    pub(crate) fn file_of(&self, value: &str) -> Option<PathBuf> {
        let Takes::File { words, .. } = self.takes else { return None };
        let word = UnknownName::look_up("word", value, words.iter().map(|&word| (word, ())));
        (word.is_err() && !value.is_empty()).then(|| value.into())
    }
}

/// A checked value for each of a strategy's parameters. Asking for one that the strategy did not
/// declare, or as another kind of value, panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arguments {
    pub(crate) declared: Vec<(&'static str, String)>,
    pub(crate) undeclared: BTreeMap<String, String>,
}

impl Arguments {
    /// The other names and values, for a strategy that [takes any](crate::Strategy::taking_any).
    pub fn undeclared(&self) -> &BTreeMap<String, String> {
        &self.undeclared
    }

    /// The value of a [`Parameter::number`].
    pub fn number(&self, name: &str) -> u64 {
        self.parsed(name)
    }

    /// The value of a [`Parameter::fraction`].
    pub fn fraction(&self, name: &str) -> f64 {
        self.parsed(name)
    }

    /// The value of a [`Parameter::text`] or a [`Parameter::file`].
    pub fn text(&self, name: &str) -> &str {
        let found = self.declared.iter().find(|(declared, _)| *declared == name);
        &found.unwrap_or_else(|| panic!("the strategy declares no parameter called `{name}`")).1
    }

    fn parsed<T: FromStr>(&self, name: &str) -> T {
        let value = self.text(name).parse();
        value.unwrap_or_else(|_| panic!("the parameter `{name}` takes another kind of value"))
    }
}
