//! Which sentences the players of a rule set need to hear.

use std::ops::Deref;

use itertools::Itertools;
use trouble_engine::{
    Face, Finish, Game, Key, MAX_PLAYERS, Pop, Rules, Scope, Seat, Settings, SixPopsAgain,
};

use super::RuleSection;
use super::outline::{Line, outline};
use super::sentences::{filled, sentence};
use crate::story::colour;

/// Those of the `wanted` numbers of players that the rules allow, or else all that they allow.
pub(crate) fn player_counts(rules: &Rules, wanted: &[usize]) -> Vec<usize> {
    let allowed = (2..=4).filter(|&players| rules.check_players(players).is_ok());
    let chosen = allowed.clone().filter(|players| wanted.contains(players)).collect_vec();
    if chosen.is_empty() { allowed.collect() } else { chosen }
}

/// What players are to be told: some settings, for these numbers of players.
#[derive(Clone)]
pub(super) struct Briefing {
    pub(super) settings: Settings,
    pub(super) players: Vec<usize>,
    /// What the player of each seat is called, as in `player 1 (Red)`.
    pub(super) names: Vec<String>,
}

impl Deref for Briefing {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl Briefing {
    pub(super) fn new(rules: &Rules, players: &[usize]) -> Self {
        Self::naming(rules, players, &[])
    }

    /// Calls the first players by these `names`, and any others by their numbers.
    pub(super) fn naming(rules: &Rules, players: &[usize], names: &[String]) -> Self {
        let players = player_counts(rules, players);
        let games = players.iter().filter_map(|&count| Game::new(rules, count).ok()).collect_vec();
        let name = |seat: Seat| {
            let name = names.get(seat.index()).cloned().unwrap_or(format!("player {seat}"));
            let seated = games.iter().filter(|game| seat.index() < game.players());
            // The second player's colour may depend on how many play, and then goes unsaid.
            match seated.map(|game| colour(game, seat)).all_equal_value() {
                Ok(colour) => format!("{name} ({colour})"),
                Err(_) => name,
            }
        };
        let names = Seat::all(MAX_PLAYERS).map(name).collect();
        Self { settings: rules.settings().clone(), players, names }
    }

    pub(super) fn sections(&self) -> Vec<RuleSection> {
        let told = |line| match line {
            Line::Rule(text) | Line::Note(true, text) => vec![filled(text, self)],
            Line::Note(false, _) => Vec::new(),
            Line::Meaning(text) => vec![text],
            Line::Tell(key) => {
                let scoped = self.scoped_keys().filter(|it| it.unscoped() == key);
                let keys = [key].into_iter().chain(scoped).filter(|&key| self.is_told(key));
                keys.map(|key| sentence(key, self)).collect()
            }
        };
        let sections = outline(self).map(|(title, lines)| RuleSection {
            title,
            rules: lines.into_iter().flat_map(told).collect(),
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
            true => sentence(key, self),
            false => format!("The setting {key} makes no difference here."),
        }
    }

    fn lines(&self) -> Vec<String> {
        self.sections().into_iter().flat_map(|section| section.rules).collect()
    }

    /// Whether the other settings leave this one anything to decide.
    pub(super) fn matters(&self, key: Key) -> bool {
        match key.unscoped() {
            Key::TwoPlayerSeats => self.players.contains(&2),
            Key::HeadStart => self.opening.is_empty(),
            Key::MustClearStart => self.pegs > 1,
            Key::JumpInFinish => self.pegs > 1 && self.for_anyone(|it| it.finish != Finish::Any),
            Key::SixPopsAgain | Key::DoubleTrouble | Key::PopsAgainOn => {
                self.max_extra_pops != Some(0)
            }
            Key::AgainRolls => self.sixes_may_earn() || self.loses_sixes(),
            Key::MaxExtraPops => self.max_extra_pops == Some(0) || self.ways_to_earn() > 0,
            Key::LastSixLost => {
                self.max_extra_pops.is_some() && self.ways_to_earn() > 0 && self.has_sixes()
            }
            Key::OneFreesOpponents => self.can_give(1),
            Key::MustCapture | Key::SafeSpaces | Key::KnockBack => self.has_captures(),
            Key::PegsToWin => !self.teams,
            _ => key.needs_face().is_none_or(|face| self.has(face)),
        }
    }

    /// A setting at its default is not told, unless players often argue about it.
    pub(super) fn is_told(&self, key: Key) -> bool {
        use Key as K;
        let is_worth_saying = match key {
            K::Track | K::Pegs | K::HeadStart | K::TwoPlayerSeats | K::EntryRolls => true,
            K::SixPopsAgain | K::MaxExtraPops | K::Shield | K::ShieldWearsOff => true,
            K::BackwardPastStart | K::Finish | K::JumpInFinish | K::PegsToWin => true,
            K::MustEnter if self.pegs > 1 => true,
            K::PowerDie => self.has_power_die(),
            // The sentence of `six_pops_again` names these numbers.
            K::AgainRolls => false,
            _ => self.value(key) != Settings::default().value(key),
        };
        is_worth_saying && self.matters(key)
    }

    /// Whether `test` holds for the settings of some player at some time.
    pub(super) fn for_anyone(&self, test: impl Fn(&Settings) -> bool) -> bool {
        let seats = Scope::SEATS.iter().copied().take(self.players.last().copied().unwrap_or(2));
        let mut scopes = seats.chain(self.scoped_keys().filter_map(Key::scope));
        scopes.any(|scope| test(&self.within(|it| it == scope)))
    }

    /// Whether a pop can give this number, with the help of a face or without.
    pub(super) fn can_give(&self, number: u8) -> bool {
        let pops = self.die.iter().cartesian_product(&self.power_die);
        let pops = pops.filter_map(|(&number, &face)| Pop::new(number, face).ok());
        self.die.contains(&number) || pops.flat_map(Pop::numbers).contains(&number)
    }

    /// Those of `rolls` that a pop can give.
    pub(super) fn possible(&self, rolls: &[u8]) -> Vec<u8> {
        rolls.iter().copied().filter(|&number| self.can_give(number)).collect()
    }

    pub(super) fn has(&self, face: Face) -> bool {
        self.power_die.contains(&face)
    }

    pub(super) fn has_power_die(&self) -> bool {
        self.power_die.iter().any(|&face| face != Face::Blank)
    }

    pub(super) fn has_captures(&self) -> bool {
        self.for_anyone(|it| !it.protected)
    }

    /// Whether anyone can pop one of their `again_rolls`, which the settings call a six.
    pub(super) fn has_sixes(&self) -> bool {
        self.for_anyone(|it| !self.possible(&it.again_rolls).is_empty())
    }

    fn sixes_may_earn(&self) -> bool {
        self.max_extra_pops != Some(0) && self.six_pops_again != SixPopsAgain::Never
    }

    pub(super) fn a_six_earns(&self) -> bool {
        self.sixes_may_earn() && self.has_sixes()
    }

    pub(super) fn loses_sixes(&self) -> bool {
        self.last_six_lost && self.matters(Key::LastSixLost)
    }

    /// How many things earn an extra pop.
    pub(super) fn ways_to_earn(&self) -> usize {
        let ways = [self.a_six_earns(), !self.double_trouble.is_empty(), self.has(Face::PopAgain)];
        let count = ways.into_iter().filter(|&way| way).count() + self.pops_again_on.len();
        if self.max_extra_pops == Some(0) { 0 } else { count }
    }
}
