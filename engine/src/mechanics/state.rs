//! A position for each lane, seen by the player who pops next.

use std::ops::Range;

use super::{Board, StateColumns, Switch, on};
use crate::lanes::{Bits, Flag, Lanes, Num, each_player, each_rival};
use crate::{MAX_PLAYERS, Position};

/// A position for each lane. Players are counted from the *mover*, who is player 0; the *rivals*
/// are all the others, a partner included, in turn order. Each one's pegs are in their own count.
#[derive(Clone, Copy)]
pub struct State<'a, L: Lanes> {
    pub(crate) board: &'a Board<'a, L>,
    pub(crate) pegs: [Bits<L>; MAX_PLAYERS],
    pub(crate) seat: Num<L>,
    /// Bit `p` is set if player `p` holds the shield.
    pub(crate) shield: Num<L>,
    pub(crate) extra: Num<L>,
    pub(crate) tries: Num<L>,
}

impl<'a, L: Lanes> State<'a, L> {
    /// The number of players.
    pub const PLAYERS: usize = L::PLAYERS;

    /// One `position`, for a kernel with a single lane.
    #[inline(always)]
    pub(crate) fn of(board: &'a Board<L>, position: &Position) -> Self {
        let mut columns = StateColumns::<1>::ZERO;
        columns.set(0, position);
        columns.load(board, 0)
    }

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
        self.bits(if on!(self.board, SafeSpaces) { self.board.masks.safe_steps } else { 0 })
    }

    /// The Double Trouble spaces, which are the same in everyone's count.
    #[inline(always)]
    pub fn double_trouble(&self) -> Bits<L> {
        self.bits(if on!(self.board, DoubleTrouble) {
            self.board.masks.double_trouble_steps
        } else {
            0
        })
    }

    /// The warp spaces, which are the same in everyone's count.
    #[inline(always)]
    pub fn warp_spaces(&self) -> Bits<L> {
        self.bits(if on!(self.board, Warps) { self.board.masks.warp_steps } else { 0 })
    }

    /// `steps`, and the other end of each warp among them.
    #[inline(always)]
    pub fn with_far_ends(&self, steps: Bits<L>) -> Bits<L> {
        if on!(self.board, Warps) { steps | self.board.far_ends(steps) } else { steps }
    }

    /// The steps on which a slide carries a peg on, in its owner's count.
    #[inline(always)]
    pub fn slides_on(&self) -> Bits<L> {
        self.bits(if on!(self.board, Slides) {
            self.board.tables.slide_starts & !self.board.tables.slides_back
        } else {
            0
        })
    }

    /// The steps on which a slide carries a peg back, in its owner's count.
    #[inline(always)]
    pub fn slides_back(&self) -> Bits<L> {
        self.bits(if on!(self.board, Slides) { self.board.tables.slides_back } else { 0 })
    }

    /// Where pegs land that aim at `steps` of their owner's count, once any slide has carried them.
    #[inline(always)]
    pub fn after_slides(&self, steps: Bits<L>) -> Bits<L> {
        self.board.after_slides(steps)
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
    /// those ahead of each peg or at the end of a slide from there, both ends of any warp among
    /// them, and their start while they have a peg at home. It ignores which pegs are safe there.
    #[inline(always)]
    pub fn reach(&self, player: usize) -> Bits<L> {
        let pegs = self.pegs[player];
        let ahead = if on!(self.board, OtherDie) {
            let (mut ahead, mut numbers) = (self.bits(0), self.board.masks.numbers & !1);
            while numbers != 0 {
                ahead = ahead | pegs << numbers.trailing_zeros();
                numbers &= numbers - 1;
            }
            ahead
        } else {
            let up_to_two = pegs << 1 | pegs << 2;
            up_to_two | up_to_two << 2 | up_to_two << 4
        };
        let entry = self.has_peg_at_home(player).then(self.start());
        self.with_far_ends(self.seen_by_mover(player, self.after_slides(ahead) | entry))
    }

    /// The spaces that any opponent of the mover has within [reach](Self::reach).
    #[inline(always)]
    pub fn opponents_reach(&self) -> Bits<L> {
        let mut spaces = self.bits(0);
        each_rival!(rival => {
            if !self.are_partners(0, rival) {
                spaces = spaces | self.reach(rival);
            }
        });
        spaces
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
        if L::WIDE && to_player_before && (L::PLAYERS > 2 || board.is_lopsided()) {
            let side = self.num(board.masks.spacing);
            return board.rotated(board.rotated(steps, side), distance - side);
        }
        board.rotated(steps, distance)
    }

    /// The spaces on which any rival stands, a partner included, in the mover's count.
    #[inline(always)]
    pub fn rival_pegs(&self) -> Bits<L> {
        let mut spaces = self.bits(0);
        each_rival!(rival => {
            spaces = spaces | self.seen_by_mover(rival, self.pegs[rival]);
        });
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
        each_rival!(rival => {
            there = there | (self.pegs[rival] & Bits::only(self.distance_from(rival)));
        });
        there.is_empty()
    }

    /// The seat of a player.
    #[inline(always)]
    pub(super) fn seat_of(&self, player: Num<L>) -> Num<L> {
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
        if !self.board.is_lopsided() {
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
        each_rival!(rival => {
            self.pegs[rival] = self.pegs[rival] | Bits::from_low((rivals >> rival as u32) & 1);
        });
        self
    }

    /// Makes the next player the mover, except where `keeps_turn`.
    #[inline(always)]
    pub(super) fn pass_unless(&mut self, keeps_turn: Flag<L>) {
        let (pegs, last) = (self.pegs, L::PLAYERS as u32 - 1);
        each_player!(player => {
            self.pegs[player] = keeps_turn.select(pegs[player], pegs[(player + 1) % L::PLAYERS]);
        });
        self.seat = self.seat_of(self.board.count(!keeps_turn));
        if const { Switch::PowerDie.may_be_on(L::SHAPE) } {
            let next_shield = self.shield >> 1 | (self.shield & 1) << last;
            self.shield = keeps_turn.select(self.shield, next_shield);
        }
    }
}
