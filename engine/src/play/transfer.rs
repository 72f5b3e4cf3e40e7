//! Moves games from some lanes of one vector to some lanes of another.

use super::{Choices, OptionSet};
use crate::lanes::{Bits, Flag, Lanes, Num};

/// Two sets of equally many lanes. Each method gives `target` with the lanes of `to` replaced by
/// those of `from` in `source`.
#[derive(Clone, Copy)]
pub(crate) struct Transfer<L: Lanes> {
    pub(crate) from: Flag<L>,
    pub(crate) to: Flag<L>,
}

impl<L: Lanes> Transfer<L> {
    #[inline(always)]
    fn num(self, source: Num<L>, target: Num<L>) -> Num<L> {
        let moved = source.lanes.relocate(source.word, self.from.mask, self.to.mask);
        self.to.select(source.with(moved), target)
    }

    #[inline(always)]
    fn bits(self, source: Bits<L>, target: Bits<L>) -> Bits<L> {
        let high = if L::WIDE { self.num(source.high, target.high) } else { target.high };
        Bits { low: self.num(source.low, target.low), high }
    }

    #[inline(always)]
    pub(crate) fn options(
        self,
        source: OptionSet<L>,
        mut target: OptionSet<L>,
        power_die: bool,
    ) -> OptionSet<L> {
        target.plain = self.bits(source.plain, target.plain);
        if power_die {
            target.bonus = self.bits(source.bonus, target.bonus);
        }
        target
    }

    /// A field that the rules do not use is left alone, so that it stays a constant.
    #[inline(always)]
    pub(crate) fn choices(self, source: &Choices<L>, target: &mut Choices<L>) {
        let (from, to, on) = (&source.before, &mut target.before, source.before.board.on());
        for player in from.players() {
            to.pegs[player] = self.bits(from.pegs[player], to.pegs[player]);
        }
        to.seat = self.num(from.seat, to.seat);
        if on.limits_extra_pops {
            to.extra = self.num(from.extra, to.extra);
        }
        if on.retries {
            to.tries = self.num(from.tries, to.tries);
        }
        if on.power_die {
            to.shield = self.num(from.shield, to.shield);
            target.roll.side = self.num(source.roll.side, target.roll.side);
        }
        if on.one_frees_opponents {
            target.freed = self.num(source.freed, target.freed);
        }
        target.roll.number = self.num(source.roll.number, target.roll.number);
        target.roll.luck = self.num(source.roll.luck, target.roll.luck);
        target.entries = self.num(source.entries, target.entries);
        target.legal = self.options(source.legal, target.legal, on.power_die);
    }
}
