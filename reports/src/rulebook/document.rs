//! The rules in plain words, as a document or as a part of one.

use trouble_engine::Rules;
use trouble_lab::RuleSet;

use super::{RuleSection, dead_ends_among, describe_rules, player_counts};
use crate::document::{Phrase, each, gap, inset, list, styled, subheading, title};
use crate::{Document, Report, Table};

/// A rule set in plain words, under its name, for these numbers of players. It ends with any
/// way to get stuck.
pub struct Rulebook<'a>(pub &'a RuleSet, pub &'a [usize]);

impl Rulebook<'_> {
    fn sections(&self) -> Vec<RuleSection> {
        let mut sections = describe_rules(self.0.rules(), self.1);
        let rules = dead_ends_among(self.0.rules(), &player_counts(self.0.rules(), self.1));
        sections
            .extend((!rules.is_empty()).then_some(RuleSection { title: "Getting stuck", rules }));
        sections
    }
}

impl Report for Rulebook<'_> {
    fn table(&self) -> Table {
        Table::of(self.sections().iter().flat_map(|s| s.rules.iter().map(|rule| (s.title, rule))))
            .text("section", |(section, _)| section)
            .text("rule", |(_, rule)| rule)
            .finish()
    }

    fn document(&self) -> Document {
        title(self.0.name()) + panels(self.sections())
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
