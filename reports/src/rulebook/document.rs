//! The rules in plain words, as a document or as a part of one.

use trouble_engine::Rules;
use trouble_lab::RuleSet;

use super::{RuleSection, describe_rules};
use crate::document::{Phrase, each, gap, inset, list, styled, subheading, title};
use crate::{Document, Report, Table};

/// A rule set in plain words, under its name, for these numbers of players.
pub struct Rulebook<'a>(pub &'a RuleSet, pub &'a [usize]);

impl Report for Rulebook<'_> {
    fn table(&self) -> Table {
        let sections = describe_rules(self.0.rules(), self.1);
        Table::of(sections.iter().flat_map(|s| s.rules.iter().map(|rule| (s.title, rule))))
            .text("section", |(section, _)| section)
            .text("rule", |(_, rule)| rule)
            .finish()
    }

    fn document(&self) -> Document {
        title(self.0.name()) + rules_in_full(self.0.rules(), self.1)
    }
}

/// A list for each section, for these numbers of players.
pub(crate) fn rules_in_full(rules: &Rules, players: &[usize]) -> Document {
    let sections = each(describe_rules(rules, players), |section| {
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
