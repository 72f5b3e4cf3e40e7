//! A position for each lane, seen by the player who pops next.

use std::ops::Range;

use super::{Board, StateColumns};
use crate::lanes::{Bits, Flag, Lanes, Num};
use crate::{MAX_PLAYERS, Position};

/// A position for each lane. Players are counted from the *mover*, who is player 0; the *rivals*
/// follow in turn order. Each one's pegs are in their own count.
#[derive(Clone, Copy)]
pub struct State<'a, L: Lanes> {
    pub(crate) board: &'a Board<L>,
    pub(crate) pegs: [Bits<L>; MAX_PLAYERS],
    pub(crate) seat: Num<L>,
    /// Bit `p` is set if player `p` holds the shield.
    pub(crate) shield: Num<L>,
    pub(crate) extra: Num<L>,
    pub(crate) tries: Num<L>,
}

impl<'a, L: Lanes> State<'a, L> {
    /// One `position`, for a kernel with a single lane.
    #[inline(always)]
    pub(crate) fn of(board: &'a Board<L>, position: &Position) -> Self {
        let mut columns = StateColumns::<1>::ZERO;
        columns.set(0, position);
        columns.load(board, 0)
    }

    /// The number of players.
    pub const PLAYERS: usize = L::PLAYERS;

    /// Every player, the mover first.
    #[inline(always)]
    pub fn players(&self) -> Range<usize> {
        0..L::PLAYERS
    }

    /// Every player but the mover.
    #[inline(always)]
    pub fn rivals(&self) -> Range<usize> {
        1..L::PLAYERS
    }

    /// `value` in every lane.
    #[inline(always)]
    pub fn num(&self, value: u32) -> Num<L> {
        self.board.num(value)
    }

    /// `steps` in every lane.
    #[inline(always)]
    pub fn bits(&self, steps: u64) -> Bits<L> {
        self.board.bits(steps)
    }

    /// A player's start, in their own count.
    #[inline(always)]
    pub fn start(&self) -> Bits<L> {
        self.bits(1)
    }

    /// The steps of the track.
    #[inline(always)]
    pub fn track(&self) -> Bits<L> {
        self.board.track()
    }

    /// The finish slots.
    #[inline(always)]
    pub fn finish(&self) -> Bits<L> {
        self.board.finish()
    }

    /// The safe spaces, which are the same in everyone's count.
    #[inline(always)]
    pub fn safe_spaces(&self) -> Bits<L> {
        let masks = &self.board.masks;
        self.bits(if self.board.on().safe_spaces { masks.safe_steps } else { 0 })
    }

    /// The Double Trouble spaces, which are the same in everyone's count.
    #[inline(always)]
    pub fn double_trouble(&self) -> Bits<L> {
        let masks = &self.board.masks;
        self.bits(if self.board.on().double_trouble { masks.double_trouble_steps } else { 0 })
    }

    /// The warp spaces, which are the same in everyone's count.
    #[inline(always)]
    pub fn warp_spaces(&self) -> Bits<L> {
        self.bits(if self.board.on().warps { self.board.masks.warp_steps } else { 0 })
    }

    /// `steps`, and the other end of each warp among them.
    #[inline(always)]
    pub fn with_far_ends(&self, steps: Bits<L>) -> Bits<L> {
        if self.board.on().warps { steps | self.board.far_ends(steps) } else { steps }
    }

    /// The mover's seat, counted from 0.
    #[inline(always)]
    pub fn seat(&self) -> Num<L> {
        self.seat
    }

    /// A player's pegs on the track and in the finish, in their own count.
    #[inline(always)]
    pub fn pegs(&self, player: usize) -> Bits<L> {
        self.pegs[player]
    }

    /// Where a player has a peg at home.
    #[inline(always)]
    pub fn has_peg_at_home(&self, player: usize) -> Flag<L> {
        self.pegs[player].count().is_below(self.board.masks.pegs)
    }

    /// Where a player holds the shield.
    #[inline(always)]
    pub fn holds_shield(&self, player: usize) -> Flag<L> {
        !(self.shield & (1 << player)).equals(0)
    }

    /// 0 where nobody holds the shield, 1 where the mover does, 2 for the next player, and so on.
    #[inline(always)]
    pub fn shield_holder(&self) -> Num<L> {
        self.shield.bit_length()
    }

    /// The spaces on which a player could land by a number of the die alone, in the mover's count:
    /// those ahead of each peg, both ends of any warp among them, and their start while they have a
    /// peg at home. It takes no account of which pegs are safe there.
    #[inline(always)]
    pub fn reach(&self, player: usize) -> Bits<L> {
        let one = self.pegs[player] << 1;
        let two = one | one << 1;
        let six = two | two << 2 | two << 4;
        let entry = self.has_peg_at_home(player).then(self.start());
        self.with_far_ends(self.seen_by_mover(player, six | entry))
    }

    /// The extra pops of this turn so far; always 0 where they are unlimited.
    #[inline(always)]
    pub fn extra(&self) -> Num<L> {
        self.extra
    }

    /// The failed tries in a row of this turn so far.
    #[inline(always)]
    pub fn tries(&self) -> Num<L> {
        self.tries
    }

    /// Where the turn still has room for an extra pop.
    #[inline(always)]
    pub fn may_pop_again(&self) -> Flag<L> {
        self.extra.is_below(self.board.masks.max_extra_pops)
    }

    /// Where the mover has every peg in the finish. A winner stays the mover.
    #[inline(always)]
    pub fn is_won(&self) -> Flag<L> {
        (self.num(self.board.masks.winning_finishes) << self.board.slots(self.pegs[0])).is_below(0)
    }

    /// The track spaces among `steps` of a player's count, in the mover's count.
    #[inline(always)]
    pub fn seen_by_mover(&self, player: usize, steps: Bits<L>) -> Bits<L> {
        match player {
            0 => steps & self.track(),
            rival => self.rotated(steps, self.distance_to(rival), rival == L::PLAYERS - 1),
        }
    }

    /// The track spaces among `steps` of the mover's count, in a player's count.
    #[inline(always)]
    pub fn seen_by(&self, player: usize, steps: Bits<L>) -> Bits<L> {
        match player {
            0 => steps & self.track(),
            rival => self.rotated(steps, self.distance_from(rival), rival == 1),
        }
    }

    /// One rotation moves fewer than 32 steps. The player before may sit three sides on, which on a
    /// long track is further, and then takes two rotations.
    #[inline(always)]
    fn rotated(&self, steps: Bits<L>, distance: Num<L>, to_player_before: bool) -> Bits<L> {
        let board = self.board;
        if L::WIDE && to_player_before && (L::PLAYERS > 2 || board.on().lopsided) {
            let side = self.num(board.masks.spacing);
            return board.rotated(board.rotated(steps, side), distance - side);
        }
        board.rotated(steps, distance)
    }

    /// The spaces on which a rival stands, in the mover's count.
    #[inline(always)]
    pub fn rival_pegs(&self) -> Bits<L> {
        let mut spaces = self.bits(0);
        for rival in self.rivals() {
            spaces = spaces | self.seen_by_mover(rival, self.pegs[rival]);
        }
        spaces
    }

    /// A rival's start, in the mover's count.
    #[inline(always)]
    pub fn start_of(&self, rival: usize) -> Bits<L> {
        Bits::only(self.distance_to(rival))
    }

    /// Where no peg stands on the mover's start.
    #[inline(always)]
    pub(crate) fn start_is_empty(&self) -> Flag<L> {
        let mut there = self.pegs[0] & self.start();
        for rival in self.rivals() {
            there = there | (self.pegs[rival] & Bits::only(self.distance_from(rival)));
        }
        there.is_empty()
    }

    /// The seat of a player.
    #[inline(always)]
    pub(crate) fn seat_of(&self, player: Num<L>) -> Num<L> {
        let (seat, players) = (self.seat + player, L::PLAYERS as u32);
        match players.is_power_of_two() {
            true => seat & (players - 1),
            false => seat - seat.is_above(players - 1).then(self.num(players)),
        }
    }

    /// The step of a rival's start in the mover's count.
    #[inline(always)]
    fn distance_to(&self, rival: usize) -> Num<L> {
        let masks = &self.board.masks;
        let evenly = self.num(rival as u32 * masks.spacing);
        if !self.board.on().lopsided {
            return evenly;
        }
        let passes_gap = self.seat.is_above((L::PLAYERS - 1 - rival) as u32);
        evenly + passes_gap.then(self.num(masks.gap))
    }

    /// The step of the mover's start in a rival's count.
    #[inline(always)]
    fn distance_from(&self, rival: usize) -> Num<L> {
        self.num(self.board.masks.track) - self.distance_to(rival)
    }

    /// The position after each rival `r` with bit `r` in `rivals` has put a peg on their start.
    #[inline(always)]
    pub(crate) fn with_freed(mut self, rivals: Num<L>) -> Self {
        for rival in self.rivals() {
            self.pegs[rival] = self.pegs[rival] | Bits::from_low((rivals >> rival as u32) & 1);
        }
        self
    }

    /// The position with the next player as the mover, except where `keeps_turn`.
    #[inline(always)]
    pub(crate) fn passed_unless(self, keeps_turn: Flag<L>) -> Self {
        let last = L::PLAYERS - 1;
        let mut passed = self;
        for player in self.players() {
            let next = self.pegs[(player + 1) % L::PLAYERS];
            passed.pegs[player] = keeps_turn.select(self.pegs[player], next);
        }
        passed.seat = self.seat_of((!keeps_turn).count());
        let next_shield = self.shield >> 1 | (self.shield & 1) << last as u32;
        passed.shield = keeps_turn.select(self.shield, next_shield);
        passed
    }
}
