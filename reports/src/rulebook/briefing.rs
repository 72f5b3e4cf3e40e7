//! Which sentences the players of a rule set need to hear.

use std::ops::Deref;

use trouble_engine::{Face, Finish, Key, Rules, Settings, SixPopsAgain};

use super::RuleSection;
use super::outline::{Line, outline};
use super::sentences::sentence;

/// What players are to be told: some settings, for these numbers of players.
#[derive(Clone)]
pub(super) struct Briefing {
    pub(super) settings: Settings,
    pub(super) players: Vec<usize>,
}

impl Deref for Briefing {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl Briefing {
    pub(super) fn new(rules: &Rules, players: &[usize]) -> Self {
        // An opening fixes the number of players.
        let players = rules.opening().map_or(players.to_vec(), |opening| vec![opening.players()]);
        Self { settings: rules.settings().clone(), players }
    }

    pub(super) fn sections(&self) -> Vec<RuleSection> {
        let told = |line| match line {
            Line::Rule(text) | Line::Note(true, text) => Some(text.to_owned()),
            Line::Tell(key) if self.is_told(key) => Some(sentence(key, self)),
            _ => None,
        };
        let sections = outline(self).map(|(title, lines)| RuleSection {
            title,
            rules: lines.into_iter().filter_map(told).collect(),
        });
        sections.into_iter().filter(|section| !section.rules.is_empty()).collect()
    }

    /// For each setting that differs, its sentence and the fine print that comes with it.
    pub(super) fn changes_from(&self, base: &Self) -> Vec<String> {
        let changes = self.settings.changes_from(&base.settings);
        let sentences: Vec<String> =
            changes.iter().map(|change| self.change_in_words(change.key)).collect();
        let (known, mut untold) = (base.lines(), self.lines());
        untold.retain(|line| !known.contains(line) && !sentences.contains(line));

        let mut so_far = base.clone();
        let told = changes.iter().zip(sentences).map(|(change, sentence)| {
            let value = change.value.to_toml();
            so_far.settings.set(change.key, &value).expect("a setting reads its own values");
            let lines = so_far.lines();
            let added = untold.extract_if(.., |line| lines.contains(line));
            added.fold(sentence, |text, line| format!("{text} {line}"))
        });
        told.collect()
    }

    fn change_in_words(&self, key: Key) -> String {
        match self.matters(key) {
            true => sentence(key, &self.settings),
            false => format!("The setting {key} makes no difference here."),
        }
    }

    fn lines(&self) -> Vec<String> {
        self.sections().into_iter().flat_map(|section| section.rules).collect()
    }

    /// Whether the other settings leave this one anything to decide.
    pub(super) fn matters(&self, key: Key) -> bool {
        match key {
            Key::TwoPlayerSeats => self.players.contains(&2),
            Key::HeadStart => self.opening.is_empty(),
            Key::MustClearStart => self.pegs > 1,
            Key::JumpInFinish => self.pegs > 1 && self.finish != Finish::Any,
            Key::SixPopsAgain | Key::DoubleTrouble | Key::PopsAgainOn => {
                self.max_extra_pops != Some(0)
            }
            Key::MaxExtraPops => self.max_extra_pops == Some(0) || self.ways_to_earn() > 0,
            Key::LastSixLost => self.max_extra_pops.is_some() && self.ways_to_earn() > 0,
            _ => key.needs_face().is_none_or(|face| self.has(face)),
        }
    }

    /// A setting at its default is not told, unless players often argue about it.
    fn is_told(&self, key: Key) -> bool {
        use Key::*;
        let is_worth_saying = match key {
            Track | Pegs | HeadStart | TwoPlayerSeats | EntryRolls | SixPopsAgain => true,
            MaxExtraPops | Shield | ShieldWearsOff | BackwardPastStart => true,
            Finish | JumpInFinish => true,
            MustEnter if self.pegs > 1 => true,
            PowerDie => self.has_power_die(),
            _ => self.value(key) != Settings::default().value(key),
        };
        is_worth_saying && self.matters(key)
    }

    pub(super) fn has(&self, face: Face) -> bool {
        self.power_die.contains(&face)
    }

    pub(super) fn has_power_die(&self) -> bool {
        self.power_die.iter().any(|&face| face != Face::Blank)
    }

    pub(super) fn a_six_earns(&self) -> bool {
        self.matters(Key::SixPopsAgain) && self.six_pops_again != SixPopsAgain::Never
    }

    pub(super) fn loses_sixes(&self) -> bool {
        self.last_six_lost && self.matters(Key::LastSixLost)
    }

    /// How many things earn an extra pop.
    pub(super) fn ways_to_earn(&self) -> usize {
        let Settings { double_trouble, pops_again_on, max_extra_pops, .. } = &self.settings;
        let others = usize::from(!double_trouble.is_empty()) + pops_again_on.len();
        if *max_extra_pops == Some(0) { 0 } else { usize::from(self.a_six_earns()) + others }
    }
}
