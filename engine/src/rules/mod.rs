//! Rule sets: the settings, their names in text, and the check that makes them playable.

mod checks;
mod declaration;
mod error;
mod key;
mod preset;
mod scope;
mod settings;
mod slide;
mod takes;
mod value;
mod words;

pub use error::{PlayersError, RulesError};
pub use key::{Key, Setting};
pub use preset::Preset;
pub use scope::Scope;
pub use settings::Settings;
pub use slide::Slide;
pub use takes::Takes;
pub use value::Value;
pub use words::{BackwardPastStart, Finish, PopsAgainOn, Shield, SixPopsAgain, TwoPlayerSeats};

use crate::{Face, MAX_PLAYERS, Pop, Position, PositionError, Seat, SeatSet, SpaceKind};

/// A rule set that has been checked. Its lists are sorted, so equal rules compare equal.
///
/// ```
/// use trouble_engine::{Key, Preset, Rules};
///
/// let mut settings = Preset::Classic.settings();
/// settings.pegs = 3;
/// settings.set(Key::EntryRolls, "[6, 1]")?;
/// assert_eq!(Rules::new(settings.clone())?.settings().entry_rolls, [1, 6]);
///
/// settings.track = 30;
/// let error = Rules::new(settings).unwrap_err();
/// assert_eq!(error.to_string(), "`track` cannot be 30: it takes 8 to 56, a multiple of 4");
/// # Ok::<(), trouble_engine::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    settings: Settings,
    opening: Option<Position>,
}

impl Rules {
    /// Checks the settings.
    pub fn new(mut settings: Settings) -> Result<Self, RulesError> {
        settings.sort_lists();
        let opening = std::mem::take(&mut settings.opening);
        let rules = Self { settings, opening: None };
        checks::check(&rules)?;
        if opening.trim().is_empty() { Ok(rules) } else { rules.with_opening(&opening) }
    }

    fn with_opening(mut self, text: &str) -> Result<Self, RulesError> {
        let opening = match Position::parse(text, &self) {
            _ if text.contains('=') => return Err(RulesError::value(Key::Opening, text)),
            Err(PositionError::Finished(_)) => return Err(RulesError::value(Key::Opening, text)),
            Err(PositionError::NoMoreTurns(seat)) => {
                return Err(RulesError::FinishedInOpening(seat.into()));
            }
            parsed => parsed.map_err(RulesError::Opening)?,
        };
        let has_finished = |&seat: &Seat| opening.pegs_in_finish(seat) == self.settings.pegs.into();
        let finished: SeatSet = Seat::all(opening.players()).filter(has_finished).collect();
        if !finished.is_empty() {
            return Err(RulesError::FinishedInOpening(finished));
        }
        (self.settings.opening, self.opening) = (opening.to_string(), Some(opening));
        Ok(self)
    }

    /// These rules from the usual opening. Every position is worth the same under both.
    pub fn without_opening(&self) -> Self {
        Self {
            settings: Settings { opening: String::new(), ..self.settings.clone() },
            opening: None,
        }
    }

    /// The position that the `opening` setting gives, which also fixes the number of players.
    pub fn opening(&self) -> Option<Position> {
        self.opening
    }

    /// Checks that so many can play by these rules.
    pub fn check_players(&self, players: usize) -> Result<(), PlayersError> {
        let listed = self.opening.map_or(players, |opening| opening.players());
        let absent =
            |key: Key| Some((key, key.scope()?.seat().filter(|seat| seat.index() >= players)?));
        if !(2..=MAX_PLAYERS).contains(&players) {
            Err(PlayersError::Count(players))
        } else if listed != players {
            Err(PlayersError::Opening { listed, players })
        } else if self.settings.teams && players != MAX_PLAYERS {
            Err(PlayersError::Teams(players))
        } else if let Some((key, seat)) = self.settings.scoped_keys().find_map(absent) {
            Err(PlayersError::Seat { key, seat, players })
        } else {
            Ok(())
        }
    }

    /// Whether every seat has the same settings and begins with the same pegs. Who pops first, and
    /// who sits next to whom, may still favour one.
    pub fn treats_seats_alike(&self) -> bool {
        let begins_alike =
            |at: Position| at.boards[..at.players()].iter().all(|&pegs| pegs == at.boards[0]);
        self.settings.scoped_keys().all(|key| key.scope().and_then(Scope::seat).is_none())
            && self.opening.is_none_or(begins_alike)
    }

    /// The settings that hold for `seat` in the `position` before a pop, with every scope applied.
    pub fn settings_for(&self, position: &Position, seat: Seat) -> Settings {
        self.settings.within(|scope| scope.holds(position, seat))
    }

    /// The kinds of special space that a step of the track is. Every side is alike, so this holds
    /// in anyone's count, and for the [spaces](crate::Game::space) of the ring.
    pub fn kinds_at(&self, step: u8) -> impl Iterator<Item = SpaceKind> {
        let (settings, offset) = (&self.settings, step % (self.settings.track / 4));
        SpaceKind::ALL.iter().copied().filter(move |kind| match kind {
            SpaceKind::DoubleTrouble => settings.double_trouble.contains(&offset),
            SpaceKind::Safe => settings.safe_spaces.contains(&offset),
            SpaceKind::Warp => settings.warp_spaces.contains(&offset),
            SpaceKind::Slide => settings.slides.iter().any(|slide| slide.offset == offset),
        })
    }

    /// Where a slide carries a peg that aims at `step` of its owner's count. One that would carry
    /// it off either end of its owner's lap does nothing for that player.
    pub fn slide_from(&self, step: u8) -> Option<u8> {
        self.settings.slides.iter().find_map(|slide| slide.end_from(step, self.settings.track))
    }

    /// Where a peg goes on to that lands on `step`, if that is a warp. Every side is alike, so
    /// this holds in anyone's count, and for the [spaces](crate::Game::space) of the ring.
    #[inline]
    pub fn warp_from(&self, step: u8) -> Option<u8> {
        let Settings { track, ref warp_spaces, .. } = self.settings;
        let is_warp =
            step < track && warp_spaces.iter().any(|&offset| offset == step % (track / 4));
        is_warp.then(|| (step + track / 2) % track)
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The equally likely faces of a pop: a single blank where there is no Power Die.
    pub fn faces(&self) -> &[Face] {
        if self.settings.power_die.is_empty() { &[Face::Blank] } else { &self.settings.power_die }
    }

    /// Each equally likely way in which the dice can fall.
    fn sides(&self) -> impl Iterator<Item = Pop> {
        self.faces()
            .iter()
            .flat_map(|&face| self.settings.die.iter().map(move |&number| Pop { number, face }))
    }

    /// The largest number that a pop can give, counting the second numbers that faces offer.
    pub fn largest_number(&self) -> u8 {
        self.sides().flat_map(Pop::numbers).max().unwrap_or(0)
    }

    /// Whether a pop can show `face`.
    pub fn has_face(&self, face: Face) -> bool {
        self.faces().contains(&face)
    }

    /// Whether there is a Power Die. One with nothing but blanks counts as none.
    pub fn has_power_die(&self) -> bool {
        self.faces().iter().any(|&face| face != Face::Blank)
    }
}
