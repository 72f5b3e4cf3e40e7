//! The parameters of a strategy, and the values that a user gave them.

use std::ops::RangeInclusive;

/// Something that a user may set on a bot, as in `expectimax:depth=2`.
#[derive(Clone, Debug)]
pub struct Parameter {
    name: &'static str,
    meaning: &'static str,
    range: RangeInclusive<u64>,
    default: u64,
}

impl Parameter {
    /// A whole number within `range`.
    pub fn number(
        name: &'static str,
        meaning: &'static str,
        range: RangeInclusive<u64>,
        default: u64,
    ) -> Self {
        Self { name, meaning, range, default }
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
        format!("{} to {}", self.range.start(), self.range.end())
    }

    /// The value that it has unless it is given.
    pub fn default_value(&self) -> String {
        self.default.to_string()
    }

    /// The value in its one standard spelling, if the parameter takes it.
    pub(crate) fn read(&self, text: &str) -> Option<String> {
        let number: u64 = text.trim().replace('_', "").parse().ok()?;
        self.range.contains(&number).then(|| number.to_string())
    }
}

/// A checked value for each of a strategy's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arguments(pub(crate) Vec<(&'static str, String)>);

impl Arguments {
    /// The value of a [`Parameter::number`].
    ///
    /// # Panics
    ///
    /// If the strategy did not declare it.
    pub fn number(&self, name: &str) -> u64 {
        let value = self.0.iter().find(|(declared, _)| *declared == name);
        value
            .and_then(|(_, value)| value.parse().ok())
            .unwrap_or_else(|| panic!("the strategy declares no number called `{name}`"))
    }
}
