//! The rule sets of a comparison: those given, or a grid of changes to them.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use trouble_engine::Key;
use trouble_reports::grouped;
use trouble_reports::lab::Variant;

use crate::{Error, RuleSet};

/// More would make a report that nobody can read.
const MOST_RULE_SETS: u64 = 500;

/// A setting and the values to try, written `pegs=2,3,4` or `entry_rolls=[6]|[1,6]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub(super) key: Key,
    values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    /// `KEY=A|B|C`, or with no `|` in it, `KEY=A,B,C`. The commas of an opening are its own.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (key, values) = text
            .split_once('=')
            .ok_or_else(|| Error::input("write KEY=A,B,C, as in pegs=2,3,4"))?;
        let key = key.parse().map_err(Error::input)?;
        let separator = if values.contains('|') || key == Key::Opening { '|' } else { ',' };
        let mut in_list = false;
        let values = values.trim_end().trim_end_matches(',').split(|c| {
            in_list = c == '[' || (in_list && c != ']');
            c == separator && !in_list
        });
        Ok(Self { key, values: values.map(str::to_owned).collect() })
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.values.join("|"))
    }
}

/// Rule sets with names that differ, of which the first is the one to compare with.
pub(super) struct Grid {
    pub(super) rule_sets: Vec<RuleSet>,
    pub(super) variants: Vec<Variant>,
}

impl Grid {
    /// The first of `bases` as it is, and then each of them with every choice of values.
    pub(super) fn new(bases: &[RuleSet], axes: &[Axis]) -> Result<Self, Error> {
        if let Some(key) = axes.iter().map(|axis| axis.key).duplicates().next() {
            return Err(Error::input(format!("`{key}` is varied twice; list its values once")));
        }
        let sizes = axes.iter().map(|axis| axis.values.len() as u64);
        let size = sizes.fold(bases.len() as u64, u64::saturating_mul);
        if size > MOST_RULE_SETS {
            return Err(Error::input(format!(
                "that makes {} rule sets, and a comparison takes up to {MOST_RULE_SETS}; \
                 vary less, or let a tuning search",
                grouped(size)
            )));
        }

        let choices = axes.iter().map(|axis| axis.values.iter().map(|v| (axis.key, v.clone())));
        let mut grid = Self { rule_sets: Vec::new(), variants: Vec::new() };
        for (place, base) in bases.iter().enumerate() {
            let base = grid.named_apart(base, place);
            if place == 0 {
                grid.add(base.clone(), &base);
            }
            for changes in choices.clone().multi_cartesian_product() {
                grid.add(base.with(&changes)?, &base);
            }
        }
        Ok(grid)
    }

    /// `base`, and then those of its `variations` that differ from it.
    pub(super) fn of(base: &RuleSet, variations: impl Iterator<Item = RuleSet>) -> Self {
        let mut grid = Self { rule_sets: Vec::new(), variants: Vec::new() };
        let others = variations.filter(|rules| rules.rules() != base.rules());
        [base.clone()].into_iter().chain(others).for_each(|rules| grid.add(rules, base));
        grid
    }

    fn has(&self, rules: &RuleSet) -> bool {
        self.rule_sets.iter().any(|known| known.name() == rules.name())
    }

    /// Two files may have one name, and a rule set may be compared with itself.
    fn named_apart(&self, base: &RuleSet, place: usize) -> RuleSet {
        let mark = if self.has(base) { format!(" #{}", place + 1) } else { String::new() };
        RuleSet::new(format!("{}{mark}", base.name()), base.rules().clone())
    }

    fn add(&mut self, rules: RuleSet, base: &RuleSet) {
        if !self.rule_sets.contains(&rules) {
            let rules = self.named_apart(&rules, self.rule_sets.len());
            self.variants.push(Variant::new(rules.name(), base.name(), rules.rules()));
            self.rule_sets.push(rules);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_part_values_except_in_lists_and_beside_bars() {
        let values = |text: &str| text.parse::<Axis>().unwrap().values;
        assert_eq!(values("pegs=2,3"), ["2", "3"]);
        assert_eq!(values("pegs=2,3,"), ["2", "3"]);
        assert_eq!(values("entry-rolls=[6],[1,6]"), ["[6]", "[1,6]"]);
        assert_eq!(values("entry_rolls=6|1,6"), ["6", "1,6"]);
        assert_eq!(values("opening=h,0/h,h"), ["h,0/h,h"]);
    }
}
