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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observations {
    /// By game, row and column.
    pub cells: Vec<u8>,
    /// By game and action, whether it is legal.
    pub masks: Vec<bool>,
    actions: usize,
    width: usize,
    track: u8,
}

impl Observations {
    /// Room for so many games, all zeros.
    pub fn new(game: &Game, count: usize) -> Self {
        let (actions, width) =
            (action_names(game).len(), game.players() * PEGS + LAST_COLUMNS.len());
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
    pub(super) fn show_decision(&mut self, players: usize, index: usize, decision: &DecisionBytes) {
        let DecisionBytes { position, pop: [number, face] } = *decision;
        write(self.row(players, index, 0), &position, decision.seat(), [number, face, 0]);
    }

    /// Shows what `action` leads to in that decision.
    #[inline(always)]
    pub(super) fn show_result(
        &mut self,
        players: usize,
        index: usize,
        decision: &DecisionBytes,
        (action, result): (usize, &PositionBytes),
    ) {
        let DecisionBytes { position, pop: [number, face] } = decision;
        let passed = (usize::from(result.turn[0]) + players - decision.seat()) % players;
        // A capture lowers the sum of a rival's bytes, even if the pop also frees one of its pegs.
        // The product adds all four bytes into the highest.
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

    /// Shows a decision and the results of its `options`, as game `index`.
    pub fn show(
        &mut self,
        index: usize,
        position: &Position,
        pop: Pop,
        options: &[Move],
    ) -> LegalActions {
        let legal = LegalActions::new(position, pop, self.track, options.iter().map(Move::intent));
        let players = position.players();
        let decision = DecisionBytes::new(players, position, pop);
        self.show_decision(players, index, &decision);
        for (option, result) in options.iter().map(Move::result).enumerate() {
            let result = (legal.action(option), &PositionBytes::of(players, &result));
            self.show_result(players, index, &decision, result);
        }
        legal
    }

    /// Shows a position with nothing to decide. Any action will do there, so that a policy that
    /// samples from the mask need not treat it apart.
    pub fn show_only(&mut self, index: usize, position: &Position, observer: Seat) {
        let players = position.players();
        write(
            self.row(players, index, 0),
            &PositionBytes::of(players, position),
            observer.index(),
            [0; 3],
        );
        self.masks[index * self.actions..][..self.actions].fill(true);
    }

    #[inline(always)]
    fn row(&mut self, players: usize, index: usize, row: usize) -> &mut [u8] {
        let width = players * PEGS + LAST_COLUMNS.len();
        &mut self.cells[(index * (1 + self.actions) + row) * width..][..width]
    }

    /// The numbers of games, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        [self.masks.len() / self.actions, 1 + self.actions, self.width]
    }
}

/// What an observation shows of a decision.
#[derive(Clone, Copy, Default)]
pub(super) struct DecisionBytes {
    position: PositionBytes,
    /// The number and the face.
    pop: [u8; 2],
}

impl DecisionBytes {
    #[inline(always)]
    pub(super) fn new(players: usize, position: &Position, pop: Pop) -> Self {
        let face = (1..).zip(FACES).map(|(code, face)| code * u8::from(face == pop.face())).sum();
        Self { position: PositionBytes::of(players, position), pop: [pop.number(), face] }
    }

    #[inline(always)]
    fn seat(&self) -> usize {
        self.position.turn[0].into()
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
