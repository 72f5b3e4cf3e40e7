//! The rules in plain words, as a document or as a part of one.

use trouble_engine::Rules;

use super::describe_rules;
use crate::document::{Phrase, each, gap, list, paragraph, styled, subheading, title};
use crate::{Document, Report, Table};

/// A rule set in plain words, under its name.
#[derive(Clone, Debug)]
pub struct Rulebook {
    name: String,
    rules: Rules,
}

impl Rulebook {
    /// That of the rules with this name.
    pub fn new(name: &str, rules: &Rules) -> Self {
        Self { name: name.to_owned(), rules: rules.clone() }
    }
}

impl Report for Rulebook {
    fn table(&self) -> Table {
        let sections = describe_rules(&self.rules);
        Table::of(sections.iter().flat_map(|s| s.rules.iter().map(|rule| (s.title, rule))))
            .text("section", |(section, _)| section)
            .text("rule", |(_, rule)| rule)
            .finish()
    }

    fn document(&self) -> Document {
        title(&self.name) + rules_in_full(&self.rules)
    }
}

/// A list for each section.
pub(crate) fn rules_in_full(rules: &Rules) -> Document {
    let sections = each(describe_rules(rules), |section| {
        styled("panel", gap() + subheading(section.title) + list(section.rules))
    });
    styled("panels narrow", sections)
}

/// A paragraph for each section.
pub(crate) fn rules_in_brief(rules: &Rules) -> Document {
    each(describe_rules(rules), |section| {
        paragraph(Phrase::strong(format!("{}.", section.title)) + " " + section.rules.join(" "))
    })
}
