//! Positions in the bytes that an observation shows, one at a time or a frontier at once.

use std::array::from_fn;

use trouble_engine::lanes::{Lanes, State, Visitor};
use trouble_engine::{Frontier, MAX_PLAYERS, Position, Seat};

/// The bytes of each player, however many pegs the rules give them.
pub(super) const PEGS: usize = 4;

/// A position, with its players counted from the one who pops next, or has won.
#[derive(Clone, Copy, Default)]
pub(super) struct PositionBytes {
    /// A byte for each peg, from the front: one more than its step, or 0 at home.
    pub(super) pegs: [u32; MAX_PLAYERS],
    /// The seat that pops next, one more than the holder of the shield or 0, extra pops and tries.
    pub(super) turn: [u8; 4],
}

impl PositionBytes {
    /// Of a team that has won, the turn is that of the partner who is nearer to the `observer`.
    pub(super) fn seen_by(observer: Seat, position: &Position) -> Self {
        let players = position.players();
        let distance = |seat: &Seat| (seat.index() + players - observer.index()) % players;
        let winner = position.winners().iter().min_by_key(distance);
        Self::of(players, position, winner.unwrap_or(position.turn()))
    }

    #[inline(always)]
    pub(super) fn of(players: usize, position: &Position, turn: Seat) -> Self {
        let player = |seat: Seat| (seat.index() + players - turn.index()) % players;
        let mut pegs = [0; MAX_PLAYERS];
        for seat in Seat::all(players) {
            pegs[player(seat)] = bytes_of(position.bitboard(seat));
        }
        let holder = position.shield().map_or(0, |holder| player(holder) as u8 + 1);
        let turn = [turn.index() as u8, holder, position.extra(), position.tries()];
        Self { pegs, turn }
    }
}

#[inline(always)]
fn bytes_of(mut bitboard: u64) -> u32 {
    // A bit above every step stands for home. x86 also counts faster in a word that cannot be 0.
    const HOME: u64 = 1 << 63;
    let mut steps = 0;
    for _ in 0..PEGS {
        steps = steps << 8 | (bitboard | HOME).trailing_zeros();
        bitboard &= bitboard.wrapping_sub(1);
    }
    // One more in each byte turns home into 0. Those pegs came last, and so are shifted out.
    let bytes = (steps + 0x0101_0101) & 0x3F3F_3F3F;
    bytes >> ((bytes | 1 << 31).trailing_zeros() / 8 * 8)
}

/// The [`PositionBytes`] of a whole frontier: an array for each player's pegs, and one for the turn.
pub(super) struct FrontierBytes(Box<[[u32; Frontier::CAPACITY]; MAX_PLAYERS + 1]>);

impl FrontierBytes {
    pub(super) fn new() -> Self {
        Self(Box::new([[0; _]; _]))
    }

    #[inline(always)]
    pub(super) fn get(&self, players: usize, index: usize) -> PositionBytes {
        let pegs = from_fn(|player| if player < players { self.0[player][index] } else { 0 });
        PositionBytes { pegs, turn: self.0[MAX_PLAYERS][index].to_le_bytes() }
    }
}

impl Visitor for FrontierBytes {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        let mut holder = state.num(0);
        for player in state.players() {
            let (mut rest, mut bytes) = (state.pegs(player), state.num(0));
            for _ in 0..PEGS {
                let peg = rest.lowest();
                bytes = peg.is_empty().select(bytes, bytes << 8 | (peg.step() + 1));
                rest = rest ^ peg;
            }
            bytes.store(&mut self.0[player][first..]);
            holder = holder | state.holds_shield(player).then(state.num(player as u32 + 1));
        }
        // A finished game has no shield, extra pops or tries to show.
        let of_the_turn = holder << 8 | state.extra() << 16 | state.tries() << 24;
        (state.seat() | (!state.is_won()).then(of_the_turn))
            .store(&mut self.0[MAX_PLAYERS][first..]);
    }
}
