//! The options of a batch's decisions, told apart without working out what each does.

use crate::{Decisions, Move, Place, Pop, Position};

/// What a player says to choose an option. No two options of a pop have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Intent {
    /// Where the peg is that moves or comes out, if one does.
    pub peg: Option<Place>,
    /// Whether it takes up the face: uses a second number, goes backward, swaps or takes the
    /// shield.
    pub uses_face: bool,
}

impl Move {
    /// What a player says to choose it.
    pub fn intent(&self) -> Intent {
        Intent {
            peg: self.action.ends().map(|(from, _)| from),
            uses_face: self.face_used().is_some(),
        }
    }
}

/// With [`Frontier::fill_from`](crate::Frontier::fill_from) for the results, these tell nearly all
/// that [`get`](Self::get) does, in a fraction of the time.
impl Decisions<'_> {
    /// The position in one of the [`lanes`](Self::lanes).
    #[inline]
    pub fn position(&self, lane: usize) -> Position {
        self.batch.position(lane)
    }

    /// The pop in one of the [`lanes`](Self::lanes).
    #[inline]
    pub fn pop(&self, lane: usize) -> Pop {
        self.batch.popped(lane)
    }

    /// The options in one of the [`lanes`](Self::lanes), in their order.
    #[inline]
    pub fn intents(&self, lane: usize) -> impl Iterator<Item = Intent> + use<> {
        let (mut options, entries) = self.batch.columns.choices.options_and_entries(lane);
        let track = self.batch.game.masks.track as u8;
        std::iter::from_fn(move || {
            let bit = (options != 0).then(|| options.trailing_zeros())?;
            options &= options - 1;
            let (half, step) = (bit / u64::BITS, (bit % u64::BITS).checked_sub(1));
            let entry = (entries >> half & 1 == 1).then_some(Place::Home);
            let peg = step.map(|step| Place::at_step(step, track)).or(entry);
            Some(Intent { peg, uses_face: half == 1 })
        })
    }
}
