//! Which sentences the players of a rule set need to hear.

use trouble_engine::{Face, Finish, Key, Rules, Settings, SixPopsAgain};

use super::RuleSection;
use super::fine_print::FINE_PRINT;
use super::sentences::{SECTIONS, sentence};

/// What players are to be told: some settings, for these numbers of players.
#[derive(Clone)]
pub(super) struct Briefing {
    pub(super) settings: Settings,
    pub(super) players: Vec<usize>,
}

impl Briefing {
    pub(super) fn new(rules: &Rules, players: &[usize]) -> Self {
        // An opening fixes the number of players.
        let players = rules.opening().map_or(players.to_vec(), |opening| vec![opening.players()]);
        Self { settings: rules.settings().clone(), players }
    }

    pub(super) fn sections(&self) -> Vec<RuleSection> {
        let sections = SECTIONS.iter().map(|&(title, for_every_game, keys)| {
            let for_every_game = for_every_game.iter().map(|&rule| rule.to_owned());
            let rules = for_every_game.chain(keys.iter().flat_map(|&key| self.lines_of(key)));
            RuleSection { title, rules: rules.collect() }
        });
        sections.filter(|section| !section.rules.is_empty()).collect()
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

    fn lines_of(&self, key: Key) -> impl Iterator<Item = String> {
        let is_told = self.matters(key) && !self.goes_without_saying(key);
        let notes = FINE_PRINT.iter().filter(move |note| note.0 == key && note.1(self));
        let notes = notes.map(|note| note.2.to_owned());
        is_told.then(|| sentence(key, &self.settings)).into_iter().chain(notes)
    }

    /// Whether the other settings leave this one anything to decide.
    pub(super) fn matters(&self, key: Key) -> bool {
        let settings = &self.settings;
        match key {
            Key::TwoPlayerSeats => self.players.contains(&2),
            Key::HeadStart => settings.opening.is_empty(),
            Key::MustClearStart => settings.pegs > 1,
            Key::JumpInFinish => settings.pegs > 1 && settings.finish != Finish::Any,
            Key::SixPopsAgain | Key::DoubleTrouble | Key::PopsAgainOn => {
                settings.max_extra_pops != Some(0)
            }
            Key::MaxExtraPops => settings.max_extra_pops == Some(0) || self.ways_to_earn() > 0,
            Key::LastSixLost => settings.max_extra_pops.is_some() && self.ways_to_earn() > 0,
            _ => key.needs_face().is_none_or(|face| self.has(face)),
        }
    }

    /// A setting at its default is not told, unless players often argue about it.
    fn goes_without_saying(&self, key: Key) -> bool {
        use Key::*;
        match key {
            Track | Pegs | HeadStart | TwoPlayerSeats | EntryRolls | SixPopsAgain => false,
            MaxExtraPops | Shield | ShieldWearsOff | BackwardPastStart => false,
            Finish | JumpInFinish => false,
            MustEnter if self.settings.pegs > 1 => false,
            PowerDie => !self.has_power_die(),
            _ => self.settings.value(key) == Settings::default().value(key),
        }
    }

    pub(super) fn has(&self, face: Face) -> bool {
        self.settings.power_die.contains(&face)
    }

    pub(super) fn has_power_die(&self) -> bool {
        self.settings.power_die.iter().any(|&face| face != Face::Blank)
    }

    pub(super) fn has_compulsory_moves(&self) -> bool {
        self.settings.must_clear_start || self.settings.must_enter || self.settings.must_capture
    }

    pub(super) fn a_six_earns(&self) -> bool {
        self.matters(Key::SixPopsAgain) && self.settings.six_pops_again != SixPopsAgain::Never
    }

    pub(super) fn loses_sixes(&self) -> bool {
        self.settings.last_six_lost && self.matters(Key::LastSixLost)
    }

    /// How many things earn an extra pop.
    pub(super) fn ways_to_earn(&self) -> usize {
        let Settings { double_trouble, pops_again_on, max_extra_pops, .. } = &self.settings;
        let others = usize::from(!double_trouble.is_empty()) + pops_again_on.len();
        if *max_extra_pops == Some(0) { 0 } else { usize::from(self.a_six_earns()) + others }
    }
}
