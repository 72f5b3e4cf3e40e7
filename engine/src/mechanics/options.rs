//! Which options a pop gives.

use super::board::Targets;
use super::{Choices, OptionSet, Roll, State, on};
use crate::lanes::{Bits, Lanes, Num, each_rival};
use crate::{Face, Finish, MAX_PLAYERS};

/// The spaces of each rival's pegs, in the mover's count.
type RivalPegs<L> = [Bits<L>; MAX_PLAYERS];

impl<'a, L: Lanes> Choices<'a, L> {
    /// Finds the options. There is always at least one.
    #[inline(always)]
    pub(crate) fn find(before: State<'a, L>, roll: Roll<L>) -> Self {
        let (board, none, zero) = (before.board, before.bits(0), before.num(0));
        let legal = OptionSet { plain: none, bonus: none };
        let mut choices = Self { before, roll, freed: zero, entries: zero, legal };
        let mut rivals = rival_pegs(&choices.before);

        if on!(board, OneFreesOpponents) {
            choices.free_on_a_one(&mut rivals);
        }
        let open = open_to_land_on(&choices.before, &rivals);
        choices.entries = choices.numbers_that_enter(open);
        choices.legal = choices.moves_that_may_land(open) | choices.entering();
        if on!(board, Swaps) {
            choices.offer_swaps(open);
        }
        if on!(board, NoJumpsInFinish) {
            choices.forbid_jumps_in_finish();
        }
        if on!(board, LastSixLost) {
            choices.lose_the_last_six();
        }
        if on!(board, PowerDie) {
            choices.offer_the_shield();
        }
        choices.stay_if_need_be();
        choices.narrow_by_duties(&rivals);
        choices
    }

    /// A 1 brings out a peg of each rival who has one at home and an empty start. Those pegs stand
    /// there before the mover looks for options.
    #[inline(always)]
    fn free_on_a_one(&mut self, rivals: &mut RivalPegs<L>) {
        let state = &self.before;
        let (taken, mut freed) = (state.pegs[0] | union(state, rivals), state.num(0));
        each_rival!(rival => {
            let comes_out = state.has_peg_at_home(rival) & !taken.meets(state.start_of(rival));
            freed = freed | comes_out.then(state.num(1 << rival));
        });
        let mut has_a_one = self.number().equals(1);
        if on!(state.board, OtherDie) {
            has_a_one = has_a_one | self.has_second_number() & self.roll.second.equals(1);
        }
        self.freed = has_a_one.then(freed);
        each_rival!(rival => {
            let comes_out = !(self.freed_in_the_way() & (1 << rival)).equals(0);
            rivals[rival] = rivals[rival] | comes_out.then(state.start_of(rival));
        });
    }

    /// A peg at home comes out on an entry roll, if it may land on the start.
    #[inline(always)]
    fn numbers_that_enter(&self, open: Bits<L>) -> Num<L> {
        let state = &self.before;
        let rolls = state.setting_by_standing(&state.board.tables.entry_rolls);
        // The bit after the popped number's is already that of one more.
        let mut entering = rolls >> self.number();
        if on!(state.board, OtherFaces) {
            entering = (entering & 1) | (rolls >> self.roll.second) << 1;
        }
        let numbers_in_play = self.has_second_number().select(state.num(0b11), state.num(0b01));
        let may_enter = state.has_peg_at_home(0) & open.meets(state.start());
        may_enter.then(entering & numbers_in_play)
    }

    /// A peg goes forward by the number or by a second one, or backward on the arrows.
    #[inline(always)]
    fn moves_that_may_land(&self, open: Bits<L>) -> OptionSet<L> {
        let State { board, seat, .. } = self.before;
        let spaces = board.before_slides(open & board.track());
        let [plain, bonus] =
            self.sources(Targets { spaces, aims: Some(board.aims_at(seat, open)) });
        let mut own = self.before.pegs[0];
        if on!(board, OtherDie) {
            // A 0 moves no peg, not even one that stands on a slide.
            own = (!self.number().equals(0)).then(own);
        }
        let mut plain = plain & own & board.may_advance(seat, self.number());
        if on!(board, OneFreesOpponents) {
            let is_spent_on_freeing = self.number().equals(1) & !self.shows(Face::Arrows);
            plain = (!is_spent_on_freeing).then(plain);
        }
        if !on!(board, PowerDie) {
            return OptionSet { plain: plain << 1, bonus };
        }
        let mut by_second = self.before.pegs[0] & board.may_advance(seat, self.roll.second);
        if on!(board, OtherDie) {
            // A second number can be a 0 too, or a 1 that is spent on freeing.
            let least = if on!(board, OneFreesOpponents) { 2 } else { 1 };
            by_second = (!self.roll.second.is_below(least)).then(by_second);
        }
        let bonus = bonus & self.shows(Face::Arrows).select(own & board.track(), by_second);
        OptionSet { plain: plain << 1, bonus: bonus << 1 }
    }

    /// The moves whose count ends on `targets`, whether or not there is a peg to make them.
    #[inline(always)]
    pub(super) fn moves_onto(&self, targets: Targets<L>) -> OptionSet<L> {
        let [plain, bonus] = self.sources(targets);
        OptionSet { plain: plain << 1, bonus: bonus << 1 }
    }

    /// The steps from which the popped number counts to `targets`, and those from which the face
    /// does.
    #[inline(always)]
    fn sources(&self, targets: Targets<L>) -> [Bits<L>; 2] {
        let (board, number) = (self.before.board, self.number());
        let forward = board.forward_sources(targets, number);
        if !on!(board, PowerDie) {
            return [forward, board.bits(0)];
        }
        let by_second =
            self.has_second_number().then(board.forward_sources(targets, self.roll.second));
        [
            forward,
            self.shows(Face::Arrows).select(board.backward_sources(targets, number), by_second),
        ]
    }

    /// On the swap face, a peg may trade spaces with the nearest opponent's peg ahead of it, if the
    /// mover may land on that one.
    #[inline(always)]
    fn offer_swaps(&mut self, open: Bits<L>) {
        let opponents = self.state().opponent_pegs();
        let (mut rest, mut swapping) = (self.before.pegs[0], self.before.bits(0));
        for _ in 0..self.before.board.masks.pegs {
            let peg = rest.lowest();
            swapping = swapping | nearest_ahead(peg, opponents).meets(open).then(peg);
            rest = rest ^ peg;
        }
        self.legal.bonus = self.legal.bonus | self.shows(Face::Swap).then(swapping << 1);
    }

    /// Without `jump_in_finish`, a peg passes none of its owner's pegs in the finish.
    #[inline(always)]
    fn forbid_jumps_in_finish(&mut self) {
        let (board, own) = (self.before.board, self.before.pegs[0]);
        let past_a_peg = Targets { spaces: board.bits(0), aims: Some(board.aims_past(own)) };
        let from_track = self.leaving(board.track()) & self.moves_onto(past_a_peg);
        let from_slots = OptionSet {
            plain: board.slots_behind(own, self.number()) << 1,
            bonus: board.slots_behind(own, self.roll.second) << 1,
        };
        let mut jumps = from_track | from_slots;
        if on!(board, ScopedFinish) {
            jumps = (!board.finishes_by(Finish::Any, self.before.seat)).then(jumps);
        }
        self.legal = self.legal & !jumps;
    }

    /// With `last_six_lost`, a six moves, swaps and brings out no peg once the turn has no room for
    /// another pop.
    #[inline(always)]
    fn lose_the_last_six(&mut self) {
        let left = self.legal & !(!self.before.may_pop_again()).then(self.sixes());
        self.entries = self.entries & ((left.plain.low & 1) | (left.bonus.low & 1) << 1);
        self.legal = left;
    }

    /// The shield face offers the shield, and nothing else where it is forced.
    #[inline(always)]
    fn offer_the_shield(&mut self) {
        let offered = self.shows(Face::Shield);
        if !on!(self.before.board, OptionalShield) {
            self.legal.plain = (!offered).then(self.legal.plain);
        }
        self.legal.bonus = self.legal.bonus | Bits::from_low(self.before.board.count(offered));
    }

    /// A number with nothing to do stays, but a second number is never a way to pass.
    #[inline(always)]
    fn stay_if_need_be(&mut self) {
        let (OptionSet { plain, bonus }, stay) = (self.legal, self.before.num(1));
        if !on!(self.before.board, PowerDie) {
            self.legal.plain.low = plain.is_empty().select(stay, plain.low);
            return;
        }
        let two_numbers = self.has_second_number();
        let plain_stays = two_numbers.select(plain, plain | bonus).is_empty();
        let bonus_stays = two_numbers & self.legal.is_empty();
        self.legal.plain.low = plain_stays.select(stay, plain.low);
        self.legal.bonus.low = bonus_stays.select(stay, bonus.low);
    }

    /// Each duty in turn keeps the options that do it, if there are any.
    #[inline(always)]
    fn narrow_by_duties(&mut self, rivals: &RivalPegs<L>) {
        let state = &self.before;
        if on!(state.board, MustClearStart) {
            self.legal =
                self.legal.prefer(state.has_peg_at_home(0).then(self.leaving(state.start())));
        }
        if on!(state.board, MustEnter) {
            self.legal = self.legal.prefer(self.entering());
        }
        if on!(state.board, MustCapture) {
            self.legal = self.legal.prefer(self.landing_on(union(state, rivals)));
        }
    }
}

/// The one of `others` that `peg` would come to first on its way to the finish, if there is one.
#[inline(always)]
pub(super) fn nearest_ahead<L: Lanes>(peg: Bits<L>, others: Bits<L>) -> Bits<L> {
    (others & peg.above()).lowest()
}

#[inline(always)]
fn rival_pegs<L: Lanes>(state: &State<L>) -> RivalPegs<L> {
    let mut rivals = [state.bits(0); MAX_PLAYERS];
    each_rival!(rival => {
        rivals[rival] = state.seen_by_mover(rival, state.pegs[rival]);
    });
    rivals
}

/// The mover may land anywhere but on their own peg, a partner's, one on a safe space, or one that
/// is shielded or protected. Such a peg on one end of a warp closes the other too.
#[inline(always)]
fn open_to_land_on<L: Lanes>(state: &State<L>, rivals: &RivalPegs<L>) -> Bits<L> {
    let mut closed = state.pegs[0];
    if on!(state.board, SafeSpaces) {
        closed = closed | union(state, rivals) & state.safe_spaces();
    }
    if on!(state.board, PowerDie) || on!(state.board, Protected) {
        each_rival!(rival => {
            closed = closed | state.is_immune(rival).then(rivals[rival]);
        });
    }
    if state.has_teams() {
        closed = closed | rivals[2];
    }
    (state.track() | state.finish()) & !state.with_far_ends(closed)
}

#[inline(always)]
fn union<L: Lanes>(state: &State<L>, rivals: &RivalPegs<L>) -> Bits<L> {
    let mut spaces = state.bits(0);
    each_rival!(rival => {
        spaces = spaces | rivals[rival];
    });
    spaces
}
