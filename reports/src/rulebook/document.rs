//! The rules in plain words, as a document or as a part of one.

use trouble_engine::Rules;

use super::{RuleSection, describe_rules};
use crate::document::{Phrase, each, gap, inset, list, styled, subheading, title};
use crate::{Document, Report, Table};

/// A rule set in plain words, under its name.
#[derive(Clone, Debug)]
pub struct Rulebook {
    name: String,
    sections: Vec<RuleSection>,
}

impl Rulebook {
    /// Tells these rules, for these numbers of players.
    pub fn new(name: &str, rules: &Rules, players: &[usize]) -> Self {
        Self { name: name.to_owned(), sections: describe_rules(rules, players) }
    }
}

impl Report for Rulebook {
    fn table(&self) -> Table {
        Table::of(self.sections.iter().flat_map(|s| s.rules.iter().map(|rule| (s.title, rule))))
            .text("section", |(section, _)| section)
            .text("rule", |(_, rule)| rule)
            .finish()
    }

    fn document(&self) -> Document {
        title(&self.name) + panels(self.sections.clone())
    }
}

/// A list for each section, for these numbers of players.
pub(crate) fn rules_in_full(rules: &Rules, players: &[usize]) -> Document {
    panels(describe_rules(rules, players))
}

fn panels(sections: Vec<RuleSection>) -> Document {
    let sections = each(sections, |section| {
        styled("panel", gap() + subheading(section.title) + list(section.rules))
    });
    styled("panels narrow", sections)
}

/// A paragraph for each section.
pub(crate) fn rules_in_brief(sections: Vec<RuleSection>) -> Document {
    each(sections, |section| {
        inset(Phrase::strong(format!("{}.", section.title)) + " " + section.rules.join(" "))
    })
}
