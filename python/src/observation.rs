//! Decisions as arrays of bytes, for environments and for bots of a batch alike.
//!
//! An observation has a row for the position, and then one for the result of each action, which is
//! all zeros where that is illegal. Players are counted from the observer, in turn order.

use numpy::ndarray::{Array2, Array3};
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;
use trouble_sim::engine::{Face, Game, Move, Pop, Position, Seat};

use crate::actions::{self, Menu};
use crate::glance::{Glance, PEGS};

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
    pub(crate) fn show_decision(&mut self, players: usize, index: usize, decision: &Question) {
        let Question { position, pop: [number, face] } = *decision;
        write(self.row(players, index, 0), &position, decision.seat(), [number, face, 0]);
    }

    /// Shows what `action` leads to in that decision.
    #[inline(always)]
    pub(crate) fn show_result(
        &mut self,
        players: usize,
        index: usize,
        decision: &Question,
        (action, result): (usize, &Glance),
    ) {
        let Question { position, pop: [number, face] } = decision;
        let passed = (usize::from(result.facts[0]) + players - decision.seat()) % players;
        // A peg that is freed gains less than one that is captured loses.
        let total = |pegs: u32| pegs.wrapping_mul(0x0101_0101) >> 24;
        let lost = |rival| {
            total(result.pegs[(rival + players - passed) % players]) < total(position.pegs[rival])
        };
        let captures = (1..players).fold(false, |any, rival| any | lost(rival));
        write(
            self.row(players, index, 1 + action),
            result,
            decision.seat(),
            [*number, *face, captures.into()],
        );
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
        let players = position.players();
        let decision = Question::new(players, position, pop);
        self.show_decision(players, index, &decision);
        for (option, result) in options.iter().map(Move::result).enumerate() {
            let result = (menu.action(option), &Glance::of(players, &result));
            self.show_result(players, index, &decision, result);
        }
        menu
    }

    /// Shows a position with nothing to decide. Any action will do there, so that a policy that
    /// samples from the mask need not treat it apart.
    pub(crate) fn show_only(&mut self, index: usize, position: &Position, observer: Seat) {
        let players = position.players();
        write(
            self.row(players, index, 0),
            &Glance::of(players, position),
            observer.index(),
            [0; 3],
        );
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

/// What an observation shows of a decision.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    position: Glance,
    /// The number and the face.
    pop: [u8; 2],
}

impl Question {
    #[inline(always)]
    pub(crate) fn new(players: usize, position: &Position, pop: Pop) -> Self {
        let faces = [Face::PlusOne, Face::House, Face::Shield, Face::Arrows];
        let face = (1..).zip(faces).map(|(code, face)| code * u8::from(face == pop.face())).sum();
        Self { position: Glance::of(players, position), pop: [pop.number(), face] }
    }

    #[inline(always)]
    fn seat(&self) -> usize {
        self.position.facts[0].into()
    }
}

/// Fills a row with a position as the seat `me` sees it, and then with the `last` three facts.
#[inline(always)]
fn write(row: &mut [u8], position: &Glance, me: usize, [number, face, captures]: [u8; 3]) {
    let (pegs, facts) = row.split_at_mut(row.len() - FACTS.len());
    let (pegs, _) = pegs.as_chunks_mut();
    let (players, [seat, holder, extra, tries]) = (pegs.len(), position.facts);
    let turn = (usize::from(seat) + players - me) % players;
    for player in 0..players {
        pegs[(turn + player) % players] = position.pegs[player].to_le_bytes();
    }
    let shield =
        u8::from(holder > 0) * ((turn + players + usize::from(holder) - 1) % players + 1) as u8;
    facts.copy_from_slice(&[turn as u8, shield, extra, tries, number, face, captures]);
}
