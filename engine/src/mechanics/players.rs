//! What holds for one player: their settings, their partner, and whether they have finished.

use super::tables::{BEHIND, STUCK};
use super::{State, Table, on};
use crate::lanes::{Bits, Flag, Lanes, Num, each_rival};

impl<L: Lanes> State<'_, L> {
    /// A player's value of a setting that may be given for a seat.
    #[inline(always)]
    pub(super) fn setting_by_seat(&self, player: usize, table: &Table) -> Num<L> {
        if !on!(self.board, Scoped) {
            return self.num(table.0[0]);
        }
        self.board.look_up(table, self.seat_of(self.num(player as u32)))
    }

    /// The mover's value of a setting that may be given in any scope.
    #[inline(always)]
    pub(super) fn setting_by_standing(&self, table: &Table) -> Num<L> {
        if !on!(self.board, ScopedByStanding) {
            return self.setting_by_seat(0, table);
        }
        let standing =
            self.is_stuck(0).then(self.num(STUCK)) | self.is_behind(0).then(self.num(BEHIND));
        self.board.look_up(table, self.seat | standing)
    }

    /// Where a player has no peg on the track, so that the scope `stuck` holds.
    #[inline(always)]
    pub fn is_stuck(&self, player: usize) -> Flag<L> {
        !self.pegs[player].meets(self.track())
    }

    /// Where a player has fewer pegs in the finish than every other, so that `behind` holds.
    #[inline(always)]
    pub fn is_behind(&self, player: usize) -> Flag<L> {
        let mut fewest = self.num(u8::MAX.into());
        each_rival!(rival => {
            fewest = fewest.min(self.pegs_in_finish((player + rival) % L::PLAYERS));
        });
        self.pegs_in_finish(player).is_below(fewest)
    }

    /// How many pegs a player has in the finish.
    #[inline(always)]
    pub fn pegs_in_finish(&self, player: usize) -> Num<L> {
        self.board.slots(self.pegs[player]).count_ones()
    }

    /// How many pegs a player needs in the finish.
    #[inline(always)]
    pub fn pegs_to_win(&self, player: usize) -> Num<L> {
        self.setting_by_seat(player, &self.board.tables.pegs_to_win)
    }

    /// Where a player has as many pegs in the finish as they need.
    #[inline(always)]
    pub fn has_finished(&self, player: usize) -> Flag<L> {
        let goal = self.setting_by_seat(player, &self.board.tables.goal);
        (goal << self.board.slots(self.pegs[player])).is_below(0)
    }

    /// Where the mover has won, together with any partner. A winner stays the mover.
    #[inline(always)]
    pub fn is_won(&self) -> Flag<L> {
        if self.has_teams() {
            self.has_finished(0) & self.has_finished(2)
        } else {
            self.has_finished(0)
        }
    }

    /// Whether the players who sit opposite each other are partners.
    #[inline(always)]
    pub fn has_teams(&self) -> bool {
        L::PLAYERS == 4 && on!(self.board, Teams)
    }

    /// Whether two different players are partners. It is the same in every lane.
    #[inline(always)]
    pub fn are_partners(&self, player: usize, other: usize) -> bool {
        player ^ other == 2 && self.has_teams()
    }

    /// Where a player is `protected`.
    #[inline(always)]
    pub fn is_protected(&self, player: usize) -> Flag<L> {
        if !on!(self.board, Protected) {
            return self.board.flag(false);
        }
        self.setting_by_seat(player, &self.board.tables.protected).equals(1)
    }

    /// Where nobody may land on a player's pegs, since they hold the shield or are `protected`.
    #[inline(always)]
    pub fn is_immune(&self, player: usize) -> Flag<L> {
        if on!(self.board, Protected) {
            self.holds_shield(player) | self.is_protected(player)
        } else {
            self.holds_shield(player)
        }
    }

    /// Whether a capture may knock anyone's peg back, rather than send it home.
    #[inline(always)]
    pub fn has_knock_back(&self) -> bool {
        on!(self.board, KnockBack)
    }

    /// The steps that a player's peg loses when it is captured, or 0 where it always goes home.
    #[inline(always)]
    pub fn knock_back(&self, player: usize) -> Num<L> {
        self.setting_by_seat(player, &self.board.tables.knock_back)
    }

    /// The spaces on which the mover's opponents stand, in the mover's count.
    #[inline(always)]
    pub fn opponent_pegs(&self) -> Bits<L> {
        let mut spaces = self.bits(0);
        each_rival!(rival => {
            if !self.are_partners(0, rival) {
                spaces = spaces | self.seen_by_mover(rival, self.pegs[rival]);
            }
        });
        spaces
    }
}
