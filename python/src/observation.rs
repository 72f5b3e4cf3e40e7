//! Decisions as arrays of bytes, for environments and for bots of a batch alike.
//!
//! An observation has a row for the position, and then one for the result of each action, which is
//! all zeros where that is illegal. Players are counted from the observer, in turn order.

use numpy::ndarray::{Array2, Array3};
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;
use trouble_sim::engine::{Face, Game, Move, Pop, Position, Seat};

use crate::actions::{self, Menu};

/// The columns of each player, however many pegs the rules give them.
const PEGS: usize = 4;
/// The columns after those of the pegs.
const FACTS: [&str; 7] = ["turn", "shield", "extra", "tries", "number", "face", "captures"];

/// The name and the greatest value of each column.
pub(crate) fn columns(game: &Game) -> Vec<(String, u8)> {
    let (settings, players) = (game.rules().settings(), game.players() as u8);
    let pegs = (0..players).flat_map(|player| {
        (1..=PEGS).map(move |peg| (format!("player_{player}_peg_{peg}"), settings.track + 4))
    });
    // Gymnasium wants no range of a single value.
    let extra = settings.max_extra_pops.unwrap_or(0).max(1);
    let greatest = [players - 1, players, extra, settings.tries, 6, Face::ALL.len() as u8 - 1, 1];
    pegs.chain(FACTS.map(str::to_owned).into_iter().zip(greatest)).collect()
}

/// The observations and the masks of some games, as NumPy has them.
pub(crate) type Arrays<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray2<bool>>);

/// The observations and the masks of some games, while they are written.
pub(crate) struct Observations {
    cells: Vec<u8>,
    masks: Vec<bool>,
    actions: usize,
    width: usize,
    track: u8,
}

impl Observations {
    pub(crate) fn new(game: &Game, count: usize) -> Self {
        let (actions, width) = (actions::names(game).len(), game.players() * PEGS + FACTS.len());
        Self {
            cells: vec![0; count * (1 + actions) * width],
            masks: vec![false; count * actions],
            actions,
            width,
            track: game.rules().settings().track,
        }
    }

    /// Shows a decision to its mover, as game `index`. Its results are still to come. `players` is
    /// the game's own number: where a caller has that as a constant, the loops here unroll.
    #[inline(always)]
    pub(crate) fn show_decision(
        &mut self,
        players: usize,
        index: usize,
        position: &Position,
        pop: Pop,
    ) {
        write(self.row(players, index, 0), position, position.turn(), [pop.number(), face(pop), 0]);
    }

    /// Shows what `action` leads to in that decision.
    #[inline(always)]
    pub(crate) fn show_result(
        &mut self,
        players: usize,
        index: usize,
        (position, pop): (&Position, Pop),
        (action, result): (usize, &Position),
    ) {
        let mover = position.turn();
        let lost_a_peg = |seat| position.bitboard(seat) & !result.bitboard(seat) != 0;
        let captures =
            Seat::all(players).fold(false, |any, it| any | ((it != mover) & lost_a_peg(it)));
        let last = [pop.number(), face(pop), captures.into()];
        write(self.row(players, index, 1 + action), result, mover, last);
        self.masks[index * self.actions + action] = true;
    }

    /// Shows a decision and the results of its `options`.
    pub(crate) fn show(
        &mut self,
        index: usize,
        position: &Position,
        pop: Pop,
        options: &[Move],
    ) -> Menu {
        let menu = Menu::new(position, pop, self.track, options.iter().map(Move::intent));
        self.show_decision(position.players(), index, position, pop);
        for (option, result) in options.iter().map(Move::result).enumerate() {
            self.show_result(
                result.players(),
                index,
                (position, pop),
                (menu.action(option), &result),
            );
        }
        menu
    }

    /// Shows a position with nothing to decide. Any action will do there, so that a policy that
    /// samples from the mask need not treat it apart.
    pub(crate) fn show_only(&mut self, index: usize, position: &Position, observer: Seat) {
        write(self.row(position.players(), index, 0), position, observer, [0; 3]);
        self.masks[index * self.actions..][..self.actions].fill(true);
    }

    #[inline(always)]
    fn row(&mut self, players: usize, index: usize, row: usize) -> &mut [u8] {
        let width = players * PEGS + FACTS.len();
        &mut self.cells[(index * (1 + self.actions) + row) * width..][..width]
    }

    /// NumPy takes the memory over, with no copy.
    pub(crate) fn into_arrays(self, py: Python) -> Arrays {
        let Self { cells, masks, actions, width, .. } = self;
        let count = masks.len() / actions;
        let cells = Array3::from_shape_vec((count, 1 + actions, width), cells);
        let masks = Array2::from_shape_vec((count, actions), masks);
        let (cells, masks) = cells.ok().zip(masks.ok()).expect("they were made in these shapes");
        (cells.into_pyarray(py), masks.into_pyarray(py))
    }
}

/// Fills a row with a position as `me` sees it, and then with the `last` three facts.
#[inline(always)]
fn write(row: &mut [u8], position: &Position, me: Seat, [number, face, captures]: [u8; 3]) {
    let (pegs, facts) = row.split_at_mut(row.len() - FACTS.len());
    let (pegs, _) = pegs.as_chunks_mut();
    let players = pegs.len();
    let player = |seat: Seat| (seat.index() + players - me.index()) % players;
    for seat in Seat::all(players) {
        pegs[player(seat)] = progress(position.bitboard(seat));
    }
    let (turn, shield) =
        (player(position.turn()), position.shield().map_or(0, |it| player(it) + 1));
    let (turn, shield, extra, tries) =
        (turn as u8, shield as u8, position.extra(), position.tries());
    facts.copy_from_slice(&[turn, shield, extra, tries, number, face, captures]);
}

#[inline]
fn face(pop: Pop) -> u8 {
    match pop.face() {
        Face::PlusOne => 1,
        Face::House => 2,
        Face::Shield => 3,
        Face::Arrows => 4,
        _ => 0,
    }
}

/// One more than each peg's step, from the front, and 0 for those at home.
#[inline]
fn progress(mut bitboard: u64) -> [u8; PEGS] {
    // A bit above every step stands for home. x86 also counts faster in a word that cannot be 0.
    const HOME: u64 = 1 << 63;
    let mut steps = 0;
    for _ in 0..PEGS {
        steps = steps << 8 | (bitboard | HOME).trailing_zeros();
        bitboard &= bitboard.wrapping_sub(1);
    }
    // One more in each byte turns home into 0. Those pegs came last, and so are shifted out.
    let bytes = (steps + 0x0101_0101) & 0x3F3F_3F3F;
    (bytes >> ((bytes | 1 << 31).trailing_zeros() / 8 * 8)).to_le_bytes()
}
