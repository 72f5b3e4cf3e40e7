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
    /// It goes on along a slide, forward or back.
    Slid {
        /// The space that it aimed at.
        from: Place,
        /// The end of the slide, where it lands.
        to: Place,
    },
    /// A peg is captured, and goes home or is knocked back.
    Captured {
        /// Whose it is.
        victim: Seat,
        /// Where it stood.
        at: Place,
        /// Where it goes: to its owner's home, or back to a space of the track.
        to: Place,
    },
    /// The mover's peg and an opponent's trade spaces. Neither goes along the track.
    Swapped {
        /// Whose the other peg is.
        with: Seat,
        /// Where the mover's peg stood.
        from: Place,
        /// Where the other peg stood.
        to: Place,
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
        let freed = (1..players).filter(|rival| self.freed >> rival & 1 == 1);
        let mut freed: Vec<_> = freed.map(|rival| self.mover.after(rival, players)).collect();
        freed.sort();
        let mut effects: Vec<_> = freed.into_iter().map(Effect::Freed).collect();
        if let (Action::Swap { from, to }, Some(with)) = (self.action, self.swapped_with()) {
            effects.push(Effect::Swapped { with, from, to });
        } else if let Some((_, to)) = self.action.ends() {
            let captured_on = |place| {
                let hit = self.hit.filter(|hit| Place::Track(hit.at) == place)?;
                Some(Effect::Captured { victim: hit.owner, at: place, to: hit.to })
            };
            effects.push(Effect::Moved(self.way_to_landing()));
            effects.extend(self.warp().and_then(captured_on));
            effects.extend(self.warp().map(|from| Effect::Warped { from, to }));
            effects.extend(self.slide().map(|from| Effect::Slid { from, to }));
            effects.extend(captured_on(to));
        }
        effects.extend(self.house_peg.then_some(Effect::HousePeg));
        effects
    }

    /// The places that the moved peg goes through, both ends included; none if no peg moves.
    /// Within the finish it is the shortest way, so a bounce is not drawn. A warp, a slide or a
    /// swap is one last step.
    pub fn path(&self) -> Vec<Place> {
        let mut path = self.way_to_landing();
        path.extend(self.warp().or(self.slide()).and(self.action.ends()).map(|(_, to)| to));
        path
    }

    fn way_to_landing(&self) -> Vec<Place> {
        let Some((from, to)) = self.action.ends() else { return Vec::new() };
        let (to, track) = (self.warp().or(self.slide()).unwrap_or(to), self.result.size.track);
        let is_backward = matches!(self.action, Action::Backward { .. });
        let next = |&place: &Place| match place {
            _ if place == to => None,
            _ if matches!(self.action, Action::Enter | Action::Swap { .. }) => Some(to),
            Place::Home => None,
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
