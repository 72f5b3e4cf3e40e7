//! Decisions as arrays of bytes, for environments and for bots of a batch alike.
//!
//! An observation has a row for the position, and then one for the result of each action, which is
//! all zeros where that is illegal. Players are counted from the observer, in turn order.

use trouble_engine::{Face, Game, Move, Pop, Position, Seat};

use super::actions::{LegalActions, action_names};
use super::bytes::{PEGS, PositionBytes};

/// The columns after those of the pegs.
const LAST_COLUMNS: [&str; 7] = ["turn", "shield", "extra", "tries", "number", "face", "captures"];

/// The column `face` numbers these from 1, and has 0 for a blank.
const FACES: [Face; 4] = [Face::PlusOne, Face::House, Face::Shield, Face::Arrows];

/// The name and the greatest value of each column.
pub fn columns(game: &Game) -> Vec<(String, u8)> {
    let (settings, players) = (game.rules().settings(), game.players() as u8);
    let pegs = (0..players).flat_map(|player| {
        (1..=PEGS).map(move |peg| (format!("player_{player}_peg_{peg}"), settings.track + 4))
    });
    // Gymnasium warns of a column that can have only one value.
    let extra = settings.max_extra_pops.unwrap_or(0).max(1);
    let greatest = [players - 1, players, extra, settings.tries, 6, FACES.len() as u8, 1];
    pegs.chain(LAST_COLUMNS.map(str::to_owned).into_iter().zip(greatest)).collect()
}

/// The observations of some games, with their masks.
#[derive(Debug, PartialEq, Eq)]
pub struct Observations {
    /// By game, row and column.
    pub cells: Vec<u8>,
    /// By game and action, whether it is legal.
    pub masks: Vec<bool>,
    /// The numbers of games, rows and columns.
    pub shape: [usize; 3],
    pub(super) track: u8,
}

/// A decision whose own row has been written, and whose results are still to come.
#[derive(Clone, Copy, Default)]
pub(super) struct Shown {
    index: usize,
    position: PositionBytes,
    number: u8,
    face: u8,
    legal: LegalActions,
}

impl Observations {
    /// Room for so many games, all zeros.
    pub fn new(game: &Game, count: usize) -> Self {
        let actions = action_names(game).len();
        let shape = [count, 1 + actions, game.players() * PEGS + LAST_COLUMNS.len()];
        let (cells, masks) = (vec![0; shape.iter().product()], vec![false; count * actions]);
        Self { cells, masks, shape, track: game.rules().settings().track }
    }

    /// Shows a decision to its mover, as game `index`. `players` is the game's own number: where a
    /// caller has that as a constant, the loops here unroll.
    #[inline(always)]
    pub(super) fn show_decision(
        &mut self,
        players: usize,
        index: usize,
        position: &Position,
        pop: Pop,
        legal: LegalActions,
    ) -> Shown {
        let face = (1..).zip(FACES).map(|(code, face)| code * u8::from(face == pop.face())).sum();
        let (me, position) = (position.turn().index(), PositionBytes::of(players, position));
        write(self.row(players, index, 0), &position, me, [pop.number(), face, 0]);
        Shown { index, position, number: pop.number(), face, legal }
    }

    #[inline(always)]
    pub(super) fn show_result(
        &mut self,
        players: usize,
        &Shown { index, ref position, number, face, legal }: &Shown,
        option: usize,
        result: &PositionBytes,
    ) {
        let (me, action) = (usize::from(position.turn[0]), legal.action(option));
        let passed = (usize::from(result.turn[0]) + players - me) % players;
        // Read from the front peg, a rival's bytes are less after a capture, even if the pop also
        // frees one of its pegs.
        let lost = |rival: usize| {
            let after = result.pegs[(rival + players - passed) % players];
            after.swap_bytes() < position.pegs[rival].swap_bytes()
        };
        let captures = (1..players).fold(false, |any, rival| any | lost(rival));
        write(self.row(players, index, 1 + action), result, me, [number, face, captures.into()]);
        self.mask(index)[action] = true;
    }

    /// Shows a decision and the results of its options, as game `index`.
    pub fn show(
        &mut self,
        index: usize,
        game: &Game,
        position: &Position,
        pop: Pop,
    ) -> LegalActions {
        let (players, options) = (game.players(), game.options(position, pop));
        let legal = LegalActions::new(position, pop, self.track, options.iter().map(Move::intent));
        let shown = self.show_decision(players, index, position, pop, legal);
        for (option, result) in options.iter().map(Move::result).enumerate() {
            self.show_result(players, &shown, option, &PositionBytes::of(players, &result));
        }
        legal
    }

    /// Shows a position with nothing to decide. Any action will do there, so that a policy that
    /// samples from the mask need not treat it apart.
    pub fn show_only(&mut self, index: usize, position: &Position, observer: Seat) {
        let (players, me) = (position.players(), observer.index());
        write(self.row(players, index, 0), &PositionBytes::of(players, position), me, [0; 3]);
        self.mask(index).fill(true);
    }

    #[inline(always)]
    fn row(&mut self, players: usize, index: usize, row: usize) -> &mut [u8] {
        let width = players * PEGS + LAST_COLUMNS.len();
        &mut self.cells[(index * self.shape[1] + row) * width..][..width]
    }

    #[inline(always)]
    fn mask(&mut self, index: usize) -> &mut [bool] {
        let actions = self.shape[1] - 1;
        &mut self.masks[index * actions..][..actions]
    }
}

/// Fills a row with a position as the seat `me` sees it, followed by the last three columns.
#[inline(always)]
fn write(row: &mut [u8], position: &PositionBytes, me: usize, [number, face, captures]: [u8; 3]) {
    let (pegs, rest) = row.split_at_mut(row.len() - LAST_COLUMNS.len());
    let (pegs, _) = pegs.as_chunks_mut();
    let (players, [seat, holder, extra, tries]) = (pegs.len(), position.turn);
    let turn = (usize::from(seat) + players - me) % players;
    for player in 0..players {
        pegs[(turn + player) % players] = position.pegs[player].to_le_bytes();
    }
    let shield =
        u8::from(holder > 0) * ((turn + players + usize::from(holder) - 1) % players + 1) as u8;
    rest.copy_from_slice(&[turn as u8, shield, extra, tries, number, face, captures]);
}
