//! The rule sets of a comparison: those given, or a grid of changes to them.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use trouble_engine::Key;

use super::findings::Variant;
use crate::experiment::fields::HasForm;
use crate::words::grouped;
use crate::{Error, RuleSet};

/// More would make a report that nobody can read.
const MOST_RULE_SETS: u64 = 500;

/// A setting and the values to try, written `pegs=2,3,4` or `entry_rolls=[6]|[1,6]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub key: Key,
    values: Vec<String>,
}

impl HasForm for Axis {}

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

/// The first of `bases` as it is, and then each of them with every choice of values.
pub(super) fn across(bases: &[RuleSet], axes: &[Axis]) -> Result<Vec<Variant>, Error> {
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
    let mut variants = Vec::new();
    for (place, base) in bases.iter().enumerate() {
        let base = named_apart(&variants, base, place);
        if place == 0 {
            add(&mut variants, &base, &base);
        }
        for changes in choices.clone().multi_cartesian_product() {
            add(&mut variants, &base.with(&changes)?, &base);
        }
    }
    Ok(variants)
}

/// Two files may have one name, and a rule set may be compared with itself.
fn named_apart(known: &[Variant], rules: &RuleSet, place: usize) -> RuleSet {
    let is_taken = known.iter().any(|known| known.rules.name() == rules.name());
    let mark = if is_taken { format!(" #{}", place + 1) } else { String::new() };
    RuleSet::new(format!("{}{mark}", rules.name()), rules.rules().clone())
}

fn add(variants: &mut Vec<Variant>, rules: &RuleSet, base: &RuleSet) {
    if variants.iter().all(|known| known.rules != *rules) {
        let rules = named_apart(variants, rules, variants.len());
        variants.push(Variant::new(rules, base.name()));
    }
}

#[cfg(test)]
mod tests;
