//! Rules in plain words, for someone at the table.

mod document;
mod sentences;

use trouble_engine::{Finish, Key, Rules, Settings};

pub use document::Rulebook;
pub(crate) use document::{rules_in_brief, rules_in_full};
use sentences::{Rule, SECTIONS, sentence};

/// Some rules that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSection {
    /// What they are about, as in `Coming out`.
    pub title: &'static str,
    /// The rules, each in a sentence or two of plain text.
    pub rules: Vec<String>,
}

/// The whole of a rule set in plain words. What these rules do not have goes unsaid.
///
/// ```
/// use trouble_engine::Preset;
///
/// let sections = trouble_reports::describe_rules(&Preset::Classic.rules());
/// assert_eq!(sections[1].title, "Coming out");
/// assert_eq!(sections[1].rules, ["A 6 brings a peg out from home onto your start."]);
/// ```
pub fn describe_rules(rules: &Rules) -> Vec<RuleSection> {
    let settings = rules.settings();
    let say = |rule: &Rule| match *rule {
        Rule::Always(text) => vec![text.to_owned()],
        Rule::Set(key) if !is_in_play(key, rules) => Vec::new(),
        Rule::Set(Key::PowerDie) => {
            [vec![sentence(Key::PowerDie, settings)], sentences::faces(settings)].concat()
        }
        Rule::Set(key) => vec![sentence(key, settings)],
    };
    let sections = SECTIONS
        .iter()
        .map(|&(title, rules)| RuleSection { title, rules: rules.iter().flat_map(say).collect() });
    sections.filter(|section| !section.rules.is_empty()).collect()
}

/// What to tell someone who knows `base` so that they can play `rules`: a rule for each setting
/// that differs.
pub(crate) fn describe_changes(base: &Rules, rules: &Rules) -> Vec<String> {
    let changes = rules.settings().changes_from(base.settings());
    changes.iter().map(|change| sentence(change.key, rules.settings())).collect()
}

/// Whether a player needs to hear of a setting. Most go unsaid while they have their default.
fn is_in_play(key: Key, rules: &Rules) -> bool {
    let settings = rules.settings();
    let is_worth_saying = match key {
        Key::Track | Key::Pegs | Key::TwoPlayerSeats | Key::EntryRolls | Key::Finish => true,
        Key::Shield | Key::BackwardPastStart => true,
        Key::SixPopsAgain => settings.max_extra_pops != Some(0),
        Key::PowerDie => rules.has_power_die(),
        Key::HeadStart if rules.opening().is_some() => false,
        Key::LastSixLost if settings.max_extra_pops.is_none() => false,
        Key::JumpInFinish if settings.finish == Finish::Any => false,
        _ => settings.value(key) != Settings::default().value(key),
    };
    is_worth_saying && key.needs_face().is_none_or(|face| rules.has_face(face))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn every_value_of_every_setting_has_words_of_its_own() {
        let words = "true false opposite adjacent exact bounce any always if_used never unlimited \
                     forced optional finish wrap forbidden [] 0 1 2 3 0,2 28 40 house house,house \
                     capture capture,finish h,h,h,0/h,h,h,h h,h,h,h/h,h,h,0 h,h,1,f4/h,h,h,h";
        for &key in Key::ALL {
            let with = |value| {
                let mut settings = Preset::Edition2024.settings();
                settings.finish = Finish::Exact;
                settings.set(key, value).and_then(|()| Rules::new(settings)).ok()
            };
            let sets = words.split(' ').filter_map(with).unique().collect_vec();
            let said = sets.iter().map(|rules| sentence(key, rules.settings())).collect_vec();
            assert!(said.len() > 1 && said.iter().all_unique(), "{said:?}");
            assert!(said.iter().all(|sentence| !sentence.contains('`')), "{said:?}");
            assert!(sets.iter().map(|rules| rules_in_full(rules).to_text()).all_unique(), "{key}");
        }
    }
}
