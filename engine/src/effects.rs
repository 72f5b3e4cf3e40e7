//! All that an option does to the pegs, for those who show or tell it.

use crate::{Action, Move, Place, Seat};

/// Something that an option does to a peg. Places are in the mover's count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// A 1 brings this opponent's peg out onto their start.
    Freed(Seat),
    /// The mover's peg goes through these places, both ends included.
    Moved(Vec<Place>),
    /// It goes on from one end of a warp to the other.
    Warped {
        /// The end that it landed on.
        from: Place,
        /// The end where it stays.
        to: Place,
    },
    /// A peg goes home.
    Captured {
        /// Whose it is.
        victim: Seat,
        /// Where it stood.
        at: Place,
    },
    /// The house face brings the mover's peg out onto their start.
    HousePeg,
}

impl Move {
    /// What happens to the pegs, in the order in which it does.
    ///
    /// ```
    /// use trouble_engine::{Effect, Game, Place::Track, Position, Preset};
    ///
    /// let game = Game::new(&Preset::Edition2024.rules(), 2)?;
    /// let position = Position::parse("h,h,h,8/h,h,h,h", game.rules())?;
    /// assert_eq!(
    ///     game.options(&position, "2:house".parse()?)[0].effects(),
    ///     [Effect::Moved(vec![Track(8), Track(9), Track(10)]), Effect::HousePeg]
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn effects(&self) -> Vec<Effect> {
        let players = self.result.players();
        let freed = (1..players).filter(|rival| self.has(Self::FREES << rival));
        let mut freed: Vec<_> = freed.map(|rival| self.mover.after(rival, players)).collect();
        freed.sort();
        let mut effects: Vec<_> = freed.into_iter().map(Effect::Freed).collect();
        if let Some((_, to)) = self.action.ends() {
            let capture = |at| self.victim().map(|victim| Effect::Captured { victim, at });
            effects.push(Effect::Moved(self.way_to_landing()));
            match self.warp() {
                None => effects.extend(capture(to)),
                Some(from) if self.has(Self::CAPTURES_BEFORE_WARP) => {
                    effects.extend(capture(from).into_iter().chain([Effect::Warped { from, to }]));
                }
                Some(from) => {
                    effects.extend([Effect::Warped { from, to }].into_iter().chain(capture(to)));
                }
            }
        }
        effects.extend(self.has(Self::HOUSE_PEG).then_some(Effect::HousePeg));
        effects
    }

    /// The places that the moved peg goes through, both ends included; none if no peg moves.
    /// Within the finish it is the shortest way, so a bounce is not drawn. A [warp](Self::warp) is
    /// the last step.
    pub fn path(&self) -> Vec<Place> {
        let mut path = self.way_to_landing();
        path.extend(self.warp().and(self.action.ends()).map(|(_, to)| to));
        path
    }

    fn way_to_landing(&self) -> Vec<Place> {
        let Some((from, to)) = self.action.ends() else { return Vec::new() };
        let (to, track) = (self.warp().unwrap_or(to), self.result.size.track);
        let is_backward = matches!(self.action, Action::Backward { .. });
        let next = |&place: &Place| match place {
            _ if place == to => None,
            Place::Home => Some(Place::Track(0)),
            Place::Track(step) if step == track - 1 && matches!(to, Place::Finish(_)) => {
                Some(Place::Finish(1))
            }
            Place::Track(step) if is_backward => Some(Place::Track((step + track - 1) % track)),
            Place::Track(step) => Some(Place::Track(step + 1)),
            Place::Finish(slot) => Some(Place::Finish(slot + 1)),
        };
        std::iter::successors(Some(from), next).collect()
    }
}
