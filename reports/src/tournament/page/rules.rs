//! The exact rules.

use itertools::Itertools;
use maud::{Markup, html};
use trouble_engine::Key;

use crate::describe_rules;
use crate::html::data_table;
use crate::tournament::division::Division;

/// Every setting of each rule set, side by side, and then each in plain words.
pub(super) fn rules(divisions: &[Division]) -> Markup {
    let sets = divisions.iter().map(|d| (d.rules.as_str(), d.game.rules())).dedup().collect_vec();
    let header = std::iter::once("setting").chain(sets.iter().map(|set| set.0)).collect_vec();
    let row = |&key: &Key| {
        let values = sets.iter().map(|set| set.1.settings().value(key).to_string()).collect_vec();
        let differs = !values.iter().all_equal();
        let values =
            values.iter().map(|value| html! { @if differs { b { (value) } } @else { (value) } });
        let name = html! { code title=(key.meaning()) { (key.name()) } };
        std::iter::once(name).chain(values).collect()
    };
    html! {
        p.note {
            "Where a rule sheet leaves a question open, such as the faces of the Power Die, these \
             settings are the simulator's reading of it."
            @if sets.len() > 1 { " Those that differ are in bold." }
        }
        (data_table(&header, header.len(), &Key::ALL.iter().map(row).collect_vec()))
        @for (name, rules) in &sets {
            details {
                summary { (name) " in plain words" }
                @for section in describe_rules(rules) {
                    p { b { (section.title) ". " } (section.rules.join(" ")) }
                }
            }
        }
    }
}
