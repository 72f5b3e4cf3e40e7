//! Numbers for options that keep their meaning from one decision to the next.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use numpy::{PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use trouble_sim::engine::{Face, Game, Intent, Pop, Position};

use crate::errors::refused;
use crate::values::step;

/// Pegs are counted from the front. Rules with no Power Die have only the first five.
const NAMES: [&str; 17] = [
    "move peg 1",
    "move peg 2",
    "move peg 3",
    "move peg 4",
    "enter",
    "stay",
    "move peg 1 with plus one",
    "move peg 2 with plus one",
    "move peg 3 with plus one",
    "move peg 4 with plus one",
    "enter with plus one",
    "stay with plus one",
    "move peg 1 back",
    "move peg 2 back",
    "move peg 3 back",
    "move peg 4 back",
    "take the shield",
];
const ENTER: u8 = 4;
const STAY: u8 = 5;
const PLUS_ONE: u8 = 6;
const BACK: u8 = 12;
const SHIELD: u8 = 16;

/// The name of each action of `game`.
pub(crate) fn names(game: &Game) -> &'static [&'static str] {
    if game.rules().has_power_die() { &NAMES } else { &NAMES[..=ENTER as usize] }
}

/// The action of each option of a decision. It is one word, so that it is built in a register.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Menu {
    /// A byte for each option, the first lowest: one more than its action, or 0 past the last.
    bytes: u64,
}

impl Menu {
    #[inline(always)]
    pub(crate) fn new(
        position: &Position,
        pop: Pop,
        track: u8,
        options: impl Iterator<Item = Intent>,
    ) -> Self {
        let pegs = position.bitboard(position.turn());
        let first_of_face = match pop.face() {
            Face::Arrows => BACK,
            Face::Shield => SHIELD - STAY,
            _ => PLUS_ONE,
        };
        let mut bytes = 0;
        for (index, Intent { peg, uses_face, .. }) in options.enumerate() {
            let from = peg.map_or(-1, |peg| step(peg, track));
            let pegs_ahead = few_ones(pegs >> (from + 1));
            let off_the_board = if peg.is_some() { ENTER } else { STAY };
            let action = select_unpredictable(from < 0, off_the_board, pegs_ahead);
            bytes |= u64::from(1 + action + u8::from(uses_face) * first_of_face) << (8 * index);
        }
        Self { bytes }
    }

    /// The action of the option at `index`.
    #[inline]
    pub(crate) fn action(self, index: usize) -> usize {
        usize::from((self.bytes >> (8 * index)) as u8) - 1
    }

    /// The index of the option that `action` stands for, if it is legal.
    #[inline]
    pub(crate) fn option(self, action: i64) -> Option<usize> {
        let wanted = 1 + u8::try_from(action).ok().filter(|&action| action <= SHIELD)?;
        // An agent's choices cannot be predicted, so this looks at all eight with no branch.
        let matches = self.bytes.to_le_bytes().map(|byte| u8::from(byte == wanted));
        NonZeroU64::new(u64::from_le_bytes(matches)).map(|it| it.trailing_zeros() as usize / 8)
    }

    /// Reads as "action 4 (enter) is illegal; the legal ones are …".
    pub(crate) fn refusal(self, action: i64) -> String {
        let legal = (0..=SHIELD.into()).filter(|&action| self.option(action).is_some());
        let legal: Vec<_> = legal.map(described).collect();
        format!("action {} is illegal; the legal ones are {}", described(action), legal.join(", "))
    }
}

/// Counts up to three bits, more quickly than `count_ones` does with no instruction for it.
#[inline(always)]
fn few_ones(mut bits: u64) -> u8 {
    let mut count = 0;
    for _ in 0..3 {
        count += u8::from(bits != 0);
        bits &= bits.wrapping_sub(1);
    }
    count
}

fn described(action: i64) -> String {
    match usize::try_from(action).ok().and_then(|action| NAMES.get(action)) {
        Some(name) => format!("{action} ({name})"),
        None => action.to_string(),
    }
}

/// Reads `count` actions from anything that NumPy can make an array of.
pub(crate) fn read(actions: &Bound<PyAny>, count: usize) -> PyResult<Vec<i64>> {
    if let Ok(array) = actions.extract::<PyReadonlyArray1<i64>>()
        && array.len() == count
    {
        return Ok(array.as_array().to_vec());
    }
    let array = actions.py().import("numpy")?.call_method1("asarray", (actions,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if array.shape() != [count] || !b"iu".contains(&array.dtype().kind()) {
        let (dtype, shape) = (array.dtype(), array.getattr("shape")?);
        return Err(refused(format!(
            "the actions must be integers of the shape ({count},), not {dtype} of the shape {shape}"
        )));
    }
    read(&array.call_method1("astype", ("int64",))?, count)
}
