//! The dice: one PCG stream for each block of games, and one draw for each pop.
//!
//! A draw is read as a fraction, from which the number, the face and a random choice are taken
//! in turn, like digits. The number comes first, so it is the same under all rules with one die.
//! With 28 bits for at most 12 × 12 × 8 outcomes, no chance is off by more than 5 parts in a
//! million.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::lanes::{Lanes, Num, Operand, Scalar, shape};
use crate::mechanics::{Board, Roll, on};
use crate::{Game, Pop};

const FRACTION_BITS: u32 = 28;
const SEED_BITS: u32 = 48;

/// For the dice, neither the players nor the track matter.
const ONE_LANE: Scalar<2, { shape::SHORT }> = Scalar;

/// The constants of [`Pcg32`], whose stream the lanes reproduce.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INVERSE_OF_MULTIPLIER: u64 = 13_877_824_140_714_322_085;
const STREAM: u64 = 721_347_520_444_481_703;
const INCREMENT: u64 = STREAM << 1 | 1;

/// The pops of a game, such as [`Game::play`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

impl Dice {
    /// The stream of one block of the run with this seed.
    #[inline]
    pub fn new(seed: u64, block: u64) -> Self {
        Self(Pcg32::from_state(scramble(scramble(seed) ^ block), STREAM))
    }

    /// The next pop, and the randomness that comes with it.
    pub fn pop(&mut self, game: &Game) -> (Pop, Luck) {
        let board = Board::new(ONE_LANE, &game.tables);
        let roll = split(&board, board.num(self.0.next_u32()));
        let pop =
            Pop { number: roll.number.first() as u8, face: game.masks.face(roll.side.first()) };
        (pop, Luck::new(roll.luck.first(), self.0.state()))
    }
}

/// The randomness that a pop supplies to a bot. It follows from the seed, the block and the
/// number of the pop, and tells nothing of the pops to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck {
    pub(crate) fraction: u32,
    seed: u64,
}

impl Luck {
    #[inline]
    fn new(fraction: u32, dice_state: u64) -> Self {
        // Dropping bits hides the state of the dice, and lets JSON carry the seed.
        Self { fraction, seed: scramble(dice_state) >> (u64::BITS - SEED_BITS) }
    }

    /// The index of one of the options, each with the same chance.
    pub fn pick(self, options: &crate::Options) -> usize {
        pick(self.fraction, options.len() as u32)
    }

    /// Whether something with this `chance` happens, which has no bearing on the [pick](Self::pick).
    #[inline]
    pub fn happens(self, chance: f64) -> bool {
        self.seed < (chance * (1u64 << SEED_BITS) as f64) as u64
    }

    /// A generator for a bot that needs more than one pick.
    #[inline]
    pub fn rng(self) -> impl Rng + use<> {
        Pcg32::seed_from_u64(self.seed)
    }
}

#[inline]
pub(crate) fn pick(fraction: u32, options: u32) -> usize {
    take_digit(Num::splat(ONE_LANE, fraction), options).0.first() as usize
}

/// The finaliser of SplitMix64: a one-to-one hash.
#[inline]
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// A uniform digit below `base`, which is at most 16, and the fraction that is left.
#[inline(always)]
pub(crate) fn take_digit<L: Lanes>(fraction: Num<L>, base: impl Operand<L>) -> (Num<L>, Num<L>) {
    let scaled = fraction * base;
    (scaled >> FRACTION_BITS, scaled & ((1 << FRACTION_BITS) - 1))
}

#[inline(always)]
fn split<L: Lanes>(board: &Board<L>, draw: Num<L>) -> Roll<L> {
    let fraction = draw >> (u32::BITS - FRACTION_BITS);
    let (number, mut luck) = if on!(board, OtherDie) {
        let (side, luck) = take_digit(fraction, board.tables.die_sides);
        (board.look_up(&board.tables.die, side), luck)
    } else {
        let (side, luck) = take_digit(fraction, 6);
        (side + 1, luck)
    };
    let mut side = board.num(0);
    if on!(board, PowerDie) {
        (side, luck) = take_digit(luck, board.masks.faces);
    }
    Roll::new(board, number, board.num(1) << side, luck)
}

/// The dice of `N` games.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct DiceColumn<const N: usize>([u64; N]);

impl<const N: usize> DiceColumn<N> {
    pub(crate) const ZERO: Self = Self([0; N]);

    #[inline]
    pub(crate) fn set(&mut self, at: usize, dice: &Dice) {
        self.0[at] = dice.0.state();
    }

    /// The dice as they were before the last pop.
    #[inline]
    pub(crate) fn rewound(&self, at: usize) -> Dice {
        let state = self.0[at].wrapping_sub(INCREMENT).wrapping_mul(INVERSE_OF_MULTIPLIER);
        Dice(Pcg32::from_state(state, STREAM))
    }

    /// What came with the last pop, which left `fraction`.
    #[inline]
    pub(crate) fn luck(&self, at: usize, fraction: u32) -> Luck {
        Luck::new(fraction, self.0[at])
    }

    /// [`Dice::pop`] on lanes.
    #[inline(always)]
    pub(crate) fn pop<L: Lanes>(&mut self, board: &Board<L>, at: usize) -> Roll<L> {
        let [low, high] = board.lanes.step_long(&mut self.0[at..], MULTIPLIER, INCREMENT);
        let (low, high) = (board.num(0).with(low), board.num(0).with(high));
        let mixed = (high << 5 | low >> 27) ^ high >> 13;
        let turn = high >> 27;
        split(board, mixed >> turn | mixed << (board.num(0) - turn))
    }
}
