//! Settings as the page's form has them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;
use trouble_engine::{Face, Key, MAX_NUMBER, Rules, SpaceKind, Takes, Value};
use trouble_lab::Error;

/// The values of settings, by key. A scoped setting that is not given is empty.
pub(crate) type Values = BTreeMap<String, String>;

/// A setting, and the control that gives it a value with no typing.
pub(crate) fn field(key: Key) -> serde_json::Value {
    let numbers = |first| (first..=MAX_NUMBER).map(|it| it.to_string()).collect_vec();
    let (control, choices) = match key.takes() {
        Takes::Words(all) => ("some", all.iter().map(|&it| it.to_owned()).collect()),
        Takes::Rolls { .. } => ("some", numbers(1)),
        Takes::Die => ("sides", numbers(0)),
        Takes::Faces => ("sides", Face::ALL.iter().map(Face::to_string).collect()),
        Takes::Offsets { .. } => ("spaces", Vec::new()),
        Takes::Slides => ("slides", Vec::new()),
        Takes::Pegs => ("pegs", Vec::new()),
        _ => ("one", key.choices().iter().map(ToString::to_string).collect()),
    };
    json!({
        "key": key.name(),
        "scope": key.scope().map(|scope| format!("Only for {}", scope.words())),
        "meaning": key.meaning(),
        "control": control,
        "choices": choices,
        // The setting that places a kind of space is named after it.
        "sign": SpaceKind::ALL.iter().map(|it| it.name()).find(|kind| key.name().starts_with(kind)),
    })
}

pub(crate) fn values(rules: &Rules, keys: impl Iterator<Item = Key>) -> Values {
    let text = |key| match rules.settings().value(key) {
        Value::UNSET => String::new(),
        value => value.to_string(),
    };
    keys.map(|key| (key.to_string(), text(key))).collect()
}

pub(crate) fn read(values: &Values) -> Result<Vec<(Key, String)>, Error> {
    let change = |(key, value): (&String, &String)| {
        let key: Key = key.parse().map_err(Error::input)?;
        let is_unset = key.scope().is_some() && value.trim().is_empty();
        Ok((key, if is_unset { Value::UNSET.to_string() } else { value.clone() }))
    };
    values.iter().map(change).collect()
}
