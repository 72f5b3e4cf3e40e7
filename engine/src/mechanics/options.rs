//! Which options a pop gives.

use super::board::Targets;
use super::{Choices, OptionSet, Roll, State};
use crate::lanes::{Bits, Lanes, Num};
use crate::{Face, Finish, MAX_PLAYERS, Shield};

/// The spaces of each rival's pegs, in the mover's count.
type RivalPegs<L> = [Bits<L>; MAX_PLAYERS];

impl<'a, L: Lanes> Choices<'a, L> {
    /// Finds the options. There is always at least one.
    #[inline(always)]
    pub(crate) fn find(before: State<'a, L>, roll: Roll<L>) -> Self {
        let (none, zero) = (before.bits(0), before.num(0));
        let rivals = rival_pegs(&before);
        let freed = roll.number.equals(1).then(freed_by_a_one(&before, &rivals));
        let legal = OptionSet { plain: none, bonus: none };
        let mut choices = Self { before, roll, freed, entries: zero, legal };
        let rivals = choices.with_freed_pegs(rivals);
        let open = open_to_land_on(&before, &rivals);
        choices.entries = choices.numbers_that_enter(open);
        choices.legal = choices.moves_that_may_land(open) | choices.entering();
        choices.legal = choices.without_jumps_in_finish();
        (choices.legal, choices.entries) = choices.without_a_lost_six();
        choices.legal = choices.with_taking_the_shield();
        choices.legal = choices.with_staying();
        choices.legal = choices.narrowed_by_duties(&rivals);
        choices
    }

    /// The pegs that a 1 frees stand on their starts before the mover looks for options.
    #[inline(always)]
    fn with_freed_pegs(&self, mut rivals: RivalPegs<L>) -> RivalPegs<L> {
        for rival in self.before.rivals() {
            let comes_out = !(self.freed_in_the_way() & (1 << rival)).equals(0);
            rivals[rival] = rivals[rival] | comes_out.then(self.before.start_of(rival));
        }
        rivals
    }

    /// The moves that would land on `targets`, whether or not there is a peg to make them.
    #[inline(always)]
    pub(super) fn moves_onto(&self, targets: Targets<L>) -> OptionSet<L> {
        let (board, number) = (self.before.board, self.number());
        self.moves(
            board.forward_sources(targets, number),
            board.forward_sources(targets, number + 1),
            board.backward_sources(targets, number),
        )
    }

    /// The moves from some steps, as far as the face offers them.
    #[inline(always)]
    fn moves(&self, forward: Bits<L>, adding_one: Bits<L>, backward: Bits<L>) -> OptionSet<L> {
        let adding_one = self.shows(Face::PlusOne).then(adding_one);
        let bonus = self.shows(Face::Arrows).select(backward, adding_one);
        OptionSet { plain: forward << 1, bonus: bonus << 1 }
    }

    /// A peg at home comes out on an entry roll, if it may land on the start.
    #[inline(always)]
    fn numbers_that_enter(&self, open: Bits<L>) -> Num<L> {
        let state = &self.before;
        let entering_numbers = state.num(state.board.masks.entry_rolls) >> self.number();
        let numbers_in_play = self.shows(Face::PlusOne).select(state.num(0b11), state.num(0b01));
        let may_enter = state.has_peg_at_home(0) & open.meets(state.start());
        may_enter.then(entering_numbers & numbers_in_play)
    }

    /// A peg goes forward by the number, or by one more on plus one, or backward on the arrows.
    #[inline(always)]
    fn moves_that_may_land(&self, open: Bits<L>) -> OptionSet<L> {
        let (board, own, number) = (self.before.board, self.before.pegs[0], self.number());
        let open = Targets { spaces: open & board.track(), aims: Some(board.aims_at(open)) };
        let mut forward = own & board.may_advance(number) & board.forward_sources(open, number);
        if board.on().one_frees_opponents {
            let is_spent_on_freeing = number.equals(1) & !self.shows(Face::Arrows);
            forward = (!is_spent_on_freeing).then(forward);
        }
        self.moves(
            forward,
            own & board.may_advance(number + 1) & board.forward_sources(open, number + 1),
            own & board.track() & board.backward_sources(open, number),
        )
    }

    /// Without `jump_in_finish`, a peg passes none of its owner's pegs in the finish.
    #[inline(always)]
    fn without_jumps_in_finish(&self) -> OptionSet<L> {
        let (board, own, number) = (self.before.board, self.before.pegs[0], self.number());
        if board.on().jump_in_finish || board.on().finish == Finish::Any {
            return self.legal;
        }
        let none = board.bits(0);
        let past_a_peg = Targets { spaces: none, aims: Some(board.aims_past(own)) };
        let from_track = self.leaving(board.track()) & self.moves_onto(past_a_peg);
        let from_slots =
            self.moves(board.slots_behind(own, number), board.slots_behind(own, number + 1), none);
        self.legal & !(from_track | from_slots)
    }

    /// With `last_six_lost`, a six neither moves nor enters once the turn has no room for another
    /// pop. Gives the options and the entries that are left.
    #[inline(always)]
    fn without_a_lost_six(&self) -> (OptionSet<L>, Num<L>) {
        if !self.before.board.on().last_six_lost {
            return (self.legal, self.entries);
        }
        let left = self.legal & !(!self.before.may_pop_again()).then(self.sixes());
        (left, self.entries & ((left.plain.low & 1) | (left.bonus.low & 1) << 1))
    }

    /// The shield face offers the shield, and nothing else where it is forced.
    #[inline(always)]
    fn with_taking_the_shield(&self) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let offered = self.shows(Face::Shield);
        let plain = match self.before.board.on().shield {
            Shield::Forced => (!offered).then(plain),
            Shield::Optional => plain,
        };
        OptionSet { plain, bonus: bonus | Bits::from_low(offered.count()) }
    }

    /// A number with nothing to do stays, but adding one is never a way to pass.
    #[inline(always)]
    fn with_staying(&self) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let two_numbers = self.shows(Face::PlusOne);
        let plain_stays = two_numbers.select(plain, plain | bonus).is_empty();
        let bonus_stays = two_numbers & self.legal.is_empty();
        OptionSet {
            plain: Bits { low: plain_stays.select(self.before.num(1), plain.low), ..plain },
            bonus: Bits { low: bonus_stays.select(self.before.num(1), bonus.low), ..bonus },
        }
    }

    /// Each duty in turn keeps the options that do it, if there are any.
    #[inline(always)]
    fn narrowed_by_duties(&self, rivals: &RivalPegs<L>) -> OptionSet<L> {
        let state = &self.before;
        let on = state.board.on();
        let mut options = self.legal;
        if on.must_clear_start {
            options = options.prefer(state.has_peg_at_home(0).then(self.leaving(state.start())));
        }
        if on.must_enter {
            options = options.prefer(self.entries());
        }
        if on.must_capture {
            options = options.prefer(self.landing_on(union(state, rivals)));
        }
        options
    }
}

#[inline(always)]
fn rival_pegs<L: Lanes>(state: &State<L>) -> RivalPegs<L> {
    let mut rivals = [state.bits(0); MAX_PLAYERS];
    for rival in state.rivals() {
        rivals[rival] = state.seen_by_mover(rival, state.pegs[rival]);
    }
    rivals
}

/// Bit `r` for each rival `r` who has a peg at home and an empty start, if a 1 frees them.
#[inline(always)]
fn freed_by_a_one<L: Lanes>(state: &State<L>, rivals: &RivalPegs<L>) -> Num<L> {
    let mut freed = state.num(0);
    if state.board.on().one_frees_opponents {
        let taken = state.pegs[0] | union(state, rivals);
        for rival in state.rivals() {
            let comes_out = state.has_peg_at_home(rival) & !taken.meets(state.start_of(rival));
            freed = freed | comes_out.then(state.num(1 << rival));
        }
    }
    freed
}

/// The mover may land anywhere but on their own peg, a peg on a safe space or a shielded peg.
/// Such a peg on one end of a warp closes the other too.
#[inline(always)]
fn open_to_land_on<L: Lanes>(state: &State<L>, rivals: &RivalPegs<L>) -> Bits<L> {
    let mut closed = state.pegs[0] | (union(state, rivals) & state.safe_spaces());
    for rival in state.rivals() {
        closed = closed | state.holds_shield(rival).then(rivals[rival]);
    }
    (state.track() | state.finish()) & !state.with_far_ends(closed)
}

#[inline(always)]
fn union<L: Lanes>(state: &State<L>, rivals: &RivalPegs<L>) -> Bits<L> {
    let mut spaces = state.bits(0);
    for rival in state.rivals() {
        spaces = spaces | rivals[rival];
    }
    spaces
}
