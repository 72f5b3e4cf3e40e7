//! Rules in plain words, for someone at the table.

mod sentences;

use trouble_engine::{Face, Key, Rules, Settings};

use crate::text::{bold, bullets};
use sentences::sentence;

/// Some rules that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSection {
    /// What they are about, as in `Coming out`.
    pub title: &'static str,
    /// The rules, each in a sentence or two of plain text.
    pub rules: Vec<String>,
}

/// A rule that every game has, or one that a setting decides.
enum Rule {
    Always(&'static str),
    Set(Key),
}

const SECTIONS: [(&str, &[Rule]); 6] = {
    use Key::*;
    use Rule::{Always, Set};
    const WINNING: &str = "Race your pegs once round the track, clockwise. The first player \
                           with every peg in their finish wins.";
    const MOVING: &str = "Pop the die and move one peg by that number, over any pegs in the way. \
                          You must move if you can, and may never land on your own peg.";
    const CAPTURING: &str = "Landing on an opponent's peg sends it home.";
    [
        ("Setting up", &[Set(Track), Set(Pegs), Set(HeadStart), Set(TwoPlayerSeats)]),
        (
            "Coming out",
            &[
                Set(EntryRolls),
                Set(Tries),
                Set(MustEnter),
                Set(MustClearStart),
                Set(OneFreesOpponents),
            ],
        ),
        ("Moving", &[Always(MOVING), Always(CAPTURING), Set(MustCapture), Set(SafeSpaces)]),
        ("Popping again", &[Set(SixPopsAgain), Set(DoubleTrouble), Set(MaxExtraPops)]),
        ("The Power Die", &[Set(PowerDie), Set(Shield), Set(BackwardPastStart)]),
        ("Winning", &[Always(WINNING), Set(Finish)]),
    ]
};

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
        Rule::Set(key) if !is_in_play(key, settings) => Vec::new(),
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
    let (before, after) = (base.settings(), rules.settings());
    let changed = Key::ALL.iter().filter(|&&key| before.get(key) != after.get(key));
    changed.map(|&key| sentence(key, after)).collect()
}

/// [`describe_rules`] under the name of the rules, for a terminal.
pub fn rules_text(name: &str, rules: &Rules) -> String {
    describe_rules(rules).into_iter().fold(bold(name) + "\n", |text, section| {
        format!("{text}\n{}\n{}", section.title, bullets(section.rules))
    })
}

/// A setting as it is typed after `--set`: `entry_rolls=[1,6]`.
pub fn as_change(key: Key, settings: &Settings) -> String {
    format!("{key}={}", plain_value(key, settings))
}

/// The part of that after the `=`.
pub(crate) fn plain_value(key: Key, settings: &Settings) -> String {
    settings.get(key).replace(['"', ' '], "")
}

/// Whether a player needs to hear of a setting.
fn is_in_play(key: Key, settings: &Settings) -> bool {
    match key {
        Key::HeadStart => settings.head_start,
        Key::Tries => settings.tries > 1,
        Key::MustClearStart => settings.must_clear_start,
        Key::MustEnter => settings.must_enter,
        Key::MustCapture => settings.must_capture,
        Key::SafeSpaces => !settings.safe_spaces.is_empty(),
        Key::DoubleTrouble => !settings.double_trouble.is_empty(),
        Key::SixPopsAgain if settings.max_extra_pops == Some(0) => false,
        Key::MaxExtraPops => settings.max_extra_pops.is_some(),
        Key::OneFreesOpponents => settings.one_frees_opponents,
        Key::PowerDie => !settings.power_die.is_empty(),
        Key::Shield => settings.power_die.contains(&Face::Shield),
        Key::BackwardPastStart => settings.power_die.contains(&Face::Arrows),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn every_value_of_every_setting_has_words_of_its_own() {
        let words = "true false opposite adjacent exact bounce any always if_used never unlimited \
                     forced optional finish wrap forbidden [] 0 1 2 3 0,2 28 40 house house,house";
        for &key in Key::ALL {
            let with = |value| {
                let mut settings = Preset::Edition2024.settings();
                settings.set(key, value).and_then(|()| Rules::new(settings)).ok()
            };
            let sets = words.split(' ').filter_map(with).unique().collect_vec();
            let said = sets.iter().map(|rules| sentence(key, rules.settings())).collect_vec();
            assert!(said.len() > 1 && said.iter().all_unique(), "{said:?}");
            assert!(said.iter().all(|sentence| !sentence.contains('`')), "{said:?}");
            assert!(sets.iter().map(|rules| rules_text("", rules)).all_unique(), "{key}");
        }
    }
}
