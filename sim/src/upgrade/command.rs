//! The first release stored an experiment as its command, in one spelling.

use serde_json::{Map, Value, json};

/// The JSON of the experiment, where `rules` gives that of a rule set by its name in the command.
pub(super) fn experiment(
    command: &str,
    mut rules: impl FnMut(&str) -> Option<Value>,
) -> Option<Value> {
    let mut words = shlex::split(command)?.into_iter().skip(1).peekable();
    let kind = words.next_if(|word| !word.starts_with("--")).unwrap_or("match".to_owned());
    let (mut fields, mut setup) = (Map::new(), Map::new());
    if kind == "test" {
        fields.extend(["new", "old"].map(|bot| (bot.to_owned(), words.next().into())));
    }
    while let Some(word) = words.next() {
        let (flag, value) = match word.split_once('=') {
            Some((flag, value)) => (flag, value.to_owned()),
            None if word == "--no-skill" || word == "--beyond-box" => (&*word, String::new()),
            None => (&*word, words.next()?),
        };
        let name = flag.strip_prefix("--")?.replace('-', "_");
        let number = |text: &str| serde_json::from_str::<Value>(text).ok();
        let is_list = matches!(&*kind, "tournament" | "compare" | "match");
        let list = || if is_list { value.split(',').collect() } else { vec![&*value] };
        let (field, value) = match &*name {
            "rules" => ("rules", list().into_iter().map(&mut rules).collect::<Option<_>>()?),
            "bot" | "bots" if is_list => ("bots", list().into()),
            "players" if is_list || kind == "tune" => {
                ("players", list().into_iter().map(number).collect::<Option<_>>()?)
            }
            "bot" | "gauntlet" | "skill_bot" => (&*name, value.into()),
            "no_skill" => ("skill_bot", Value::Null),
            "beyond_box" => ("beyond_box", true.into()),
            "by" => ("by_seat", true.into()),
            "set" => ("changes", json!([value])),
            "external" => ("externals", json!([value])),
            "wish" => ("wishes", json!([value])),
            "fix" => ("fixed", json!([value])),
            "vary" => ("vary", json!([value])),
            _ => (&*name, number(&value)?),
        };
        let is_setup = matches!(field, "rules" | "changes" | "seed" | "max_pops" | "externals");
        let map = if is_setup { &mut setup } else { &mut fields };
        match (map.get_mut(field), value) {
            (Some(Value::Array(earlier)), Value::Array(more)) => earlier.extend(more),
            (_, value) => _ = map.insert(field.to_owned(), value),
        }
    }
    fields.insert("setup".to_owned(), setup.into());
    Some(json!({ kind: fields }))
}
