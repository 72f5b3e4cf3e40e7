//! Numbers for options that keep their meaning from one decision to the next.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use trouble_engine::{Face, Game, Intent, Place, Pop, Position};

use crate::Error;

// The actions from 0 move a peg, counted from the front.
const ENTER: u8 = 4;
const STAY: u8 = 5;
/// The first six again, but taking up the face. A pop has only one, so faces can share these.
pub(super) const WITH_FACE: u8 = 6;
const BACK: u8 = 12;
const SHIELD: u8 = 16;

/// With no Power Die, a player only stays for want of any other option.
pub(super) fn action_count(game: &Game) -> usize {
    1 + usize::from(if game.rules().has_power_die() { SHIELD } else { ENTER })
}

/// A face as the column `face` has it: 0 for a blank, and the others from 1 as they are declared.
#[inline(always)]
pub(super) fn code_of(face: Face) -> u8 {
    u8::from(face != Face::Blank) * (face as u8 + 1)
}

/// The highest code on the die, if it has a face that the box's lacks.
pub(super) fn highest_new_face(game: &Game) -> Option<u8> {
    let codes = game.rules().faces().iter().map(|&face| code_of(face));
    codes.max().filter(|&code| code > code_of(Face::Arrows))
}

pub fn action_names(game: &Game) -> Vec<String> {
    let face = if highest_new_face(game).is_some() { "the face" } else { Face::PlusOne.words() };
    let moves = (1..=ENTER).map(|peg| format!("move peg {peg}"));
    let plain = moves.clone().chain(["enter", "stay"].map(String::from));
    let with_face = plain.clone().map(|name| format!("{name} with {face}"));
    let names = plain.chain(with_face).chain(moves.map(|name| name + " back"));
    names.chain(["take the shield".to_owned()]).take(action_count(game)).collect()
}

/// A peg's steps from its own start: home is -1, and the finish follows the `track`.
#[inline]
pub fn step_of(place: Place, track: u8) -> i16 {
    match place {
        Place::Home => -1,
        Place::Track(step) => step.into(),
        Place::Finish(slot) => (track + slot - 1).into(),
    }
}

/// The action of each option of a decision. It is one word, so that it is built in a register.
#[derive(Clone, Copy, Debug, Default)]
pub struct LegalActions {
    /// A byte for each option, the first lowest: one more than its action, or 0 past the last.
    bytes: u64,
}

impl LegalActions {
    #[inline(always)]
    pub(super) fn new(
        position: &Position,
        pop: Pop,
        track: u8,
        options: impl Iterator<Item = Intent>,
    ) -> Self {
        let pegs = position.bitboard(position.turn());
        let first_of_face = match pop.face() {
            Face::Arrows => BACK,
            Face::Shield => SHIELD - STAY,
            _ => WITH_FACE,
        };
        let mut bytes = 0;
        for (index, Intent { peg, uses_face, .. }) in options.enumerate() {
            let from = peg.map_or(-1, |peg| step_of(peg, track));
            let pegs_ahead = few_ones(pegs >> (from + 1));
            let off_the_board = if peg.is_some() { ENTER } else { STAY };
            let action = select_unpredictable(from < 0, off_the_board, pegs_ahead);
            bytes |= u64::from(1 + action + u8::from(uses_face) * first_of_face) << (8 * index);
        }
        Self { bytes }
    }

    /// The action of the option at `index`.
    #[inline]
    pub fn action(self, index: usize) -> usize {
        usize::from((self.bytes >> (8 * index)) as u8) - 1
    }

    /// The index of the option that `action` stands for, if it is legal.
    #[inline]
    pub fn option(self, action: i64) -> Option<usize> {
        let wanted = 1 + u8::try_from(action).ok().filter(|&action| action <= SHIELD)?;
        // An agent's choices cannot be predicted, so this looks at all eight with no branch.
        let matches = self.bytes.to_le_bytes().map(|byte| u8::from(byte == wanted));
        NonZeroU64::new(u64::from_le_bytes(matches)).map(|it| it.trailing_zeros() as usize / 8)
    }

    /// The error for an illegal `action`, which lists the legal ones.
    pub fn refusal(self, game: &Game, action: i64) -> Error {
        let names = action_names(game);
        let described =
            |action: i64| match usize::try_from(action).ok().and_then(|at| names.get(at)) {
                Some(name) => format!("{action} ({name})"),
                None => action.to_string(),
            };
        let legal = (0..=SHIELD.into()).filter(|&action| self.option(action).is_some());
        let legal: Vec<_> = legal.map(described).collect();
        let (action, legal) = (described(action), legal.join(", "));
        Error::input(format!("action {action} is illegal; the legal ones are {legal}"))
    }
}

/// Counts up to three set bits. `count_ones` is slower in a build that may not use its instruction.
#[inline(always)]
fn few_ones(mut bits: u64) -> u8 {
    let mut count = 0;
    for _ in 0..3 {
        count += u8::from(bits != 0);
        bits &= bits.wrapping_sub(1);
    }
    count
}
