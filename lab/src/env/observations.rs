//! Decisions as arrays of bytes, for environments and for bots of a batch alike.
//!
//! An observation has a row for the position, and then one for the result of each action, which is
//! all zeros where that is illegal. Players are counted from the observer, in turn order.

use trouble_engine::{Face, Game, Move, Pop, Position, Seat};

use super::actions::{LegalActions, WITH_FACE, action_count, code_of, highest_new_face};
use super::bytes::{PEGS, PositionBytes};

/// The columns after those of the pegs.
const LAST_COLUMNS: [&str; 8] =
    ["turn", "shield", "extra", "tries", "number", "face", "seat", "captures"];

/// The name and the greatest value of each column.
pub fn columns(game: &Game) -> Vec<(String, u8)> {
    let (settings, players) = (game.rules().settings(), game.players() as u8);
    let pegs = (0..players).flat_map(|player| {
        (1..=PEGS).map(move |peg| (format!("player_{player}_peg_{peg}"), settings.track + 4))
    });
    // Gymnasium warns of a column that can have only one value.
    let extra = settings.max_extra_pops.unwrap_or(0).max(1);
    let number = settings.die.iter().fold(1, |most, &number| number.max(most));
    let tries = game.seats().map(|seat| game.rules().settings_for(&game.opening(), seat).tries);
    let face = highest_new_face(game).unwrap_or(code_of(Face::Arrows));
    let greatest =
        [players - 1, players, extra, tries.fold(1, u8::max), number, face, players - 1, 1];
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
        let actions = action_count(game);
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
        let (me, face) = (position.turn(), code_of(pop.face()));
        let position = PositionBytes::of(players, position, me);
        write(self.row(players, index, 0), &position, me.index(), [pop.number(), face, 0]);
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
        // frees one of its pegs. A swap may lower them too, but captures nothing.
        let lost = |rival: usize| {
            let after = result.pegs[(rival + players - passed) % players];
            after.swap_bytes() < position.pegs[rival].swap_bytes()
        };
        let swaps = (face == code_of(Face::Swap)) & (action >= WITH_FACE.into());
        let captures = (1..players).fold(false, |any, rival| any | lost(rival)) & !swaps;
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
            let result = PositionBytes::seen_by(position.turn(), &result);
            self.show_result(players, &shown, option, &result);
        }
        legal
    }

    /// Shows a position with nothing to decide. Any action will do there, so that a policy that
    /// samples from the mask need not treat it apart.
    pub fn show_only(&mut self, index: usize, position: &Position, observer: Seat) {
        let row = self.row(position.players(), index, 0);
        write(row, &PositionBytes::seen_by(observer, position), observer.index(), [0; 3]);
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

/// Fills a row with a position as the seat `me` sees it, and with its pop and its capture.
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
    rest.copy_from_slice(&[turn as u8, shield, extra, tries, number, face, me as u8, captures]);
}
