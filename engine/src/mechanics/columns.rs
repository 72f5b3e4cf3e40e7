//! Positions and options at rest. A field that the rules do not use is neither read nor written.

use super::{Board, Choices, Masks, OptionSet, Roll, State, Switch, on};
use crate::lanes::{BitsColumn, Column, Flag, Lanes, Places, WIDEST, each_player, shape};
use crate::position::Size;
use crate::{MAX_OPTIONS, MAX_PLAYERS, Pop, Position, Seat, SeatSet};

/// The fields of [`State`] for `N` games.
#[derive(Clone)]
pub(crate) struct StateColumns<const N: usize> {
    pegs: [BitsColumn<N>; MAX_PLAYERS],
    seat: Column<N>,
    shield: Column<N>,
    extra: Column<N>,
    tries: Column<N>,
}

impl<const N: usize> StateColumns<N> {
    pub(crate) const ZERO: Self = Self {
        pegs: [BitsColumn::ZERO; MAX_PLAYERS],
        seat: Column::ZERO,
        shield: Column::ZERO,
        extra: Column::ZERO,
        tries: Column::ZERO,
    };

    #[inline(always)]
    pub(crate) fn load<'a, L: Lanes>(
        &self,
        board: &'a Board<L>,
        at: impl Places<L>,
    ) -> State<'a, L> {
        let lanes = board.lanes;
        let mut state = State {
            board,
            pegs: [board.bits(0); MAX_PLAYERS],
            seat: self.seat.load(lanes, at),
            shield: self.shield.load_if(on!(board, PowerDie), lanes, at),
            extra: self.extra.load_if(on!(board, LimitedExtraPops), lanes, at),
            tries: self.tries.load_if(on!(board, Retries), lanes, at),
        };
        each_player!(player => {
            state.pegs[player] = self.pegs[player].load(lanes, at);
        });
        state
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, at: usize, state: &State<L>) {
        let board = state.board;
        each_player!(player => {
            self.pegs[player].store(at, state.pegs[player]);
        });
        self.seat.store(at, state.seat);
        self.shield.store_if(on!(board, PowerDie), at, state.shield);
        self.extra.store_if(on!(board, LimitedExtraPops), at, state.extra);
        self.tries.store_if(on!(board, Retries), at, state.tries);
    }

    /// Sets the position in which the seats have these `pegs`, and nothing else has happened.
    #[inline]
    pub(crate) fn reset(&mut self, masks: &Masks, at: usize, pegs: &[u64; MAX_PLAYERS]) {
        for (column, &pegs) in self.pegs.iter_mut().zip(pegs).take(masks.players) {
            column.set(at, pegs);
        }
        self.seat.0[at] = 0;
        if masks.shape != shape::CLASSIC {
            (self.shield.0[at], self.extra.0[at], self.tries.0[at]) = (0, 0, 0);
        }
    }

    /// Who has won. A winner stays the mover.
    #[inline(always)]
    pub(crate) fn winners(&self, masks: &Masks, at: usize) -> SeatSet {
        let mover = self.mover(at);
        let has_finished = |player: usize| masks.has_finished(mover, self.pegs[player].get(at));
        let (team, has_won) = match masks.players == MAX_PLAYERS && masks.on.has(Switch::Teams) {
            // Under `teams` every seat has the same goal.
            true => (SeatSet::partners(mover), has_finished(0) & has_finished(2)),
            false => (mover.into(), has_finished(0)),
        };
        if has_won { team } else { SeatSet::NOBODY }
    }

    /// Copies one position from `other`.
    #[inline]
    pub(crate) fn copy<const M: usize>(
        &mut self,
        to: usize,
        other: &StateColumns<M>,
        from: usize,
        masks: &Masks,
    ) {
        for (mine, theirs) in self.pegs.iter_mut().zip(&other.pegs).take(masks.players) {
            mine.copy(to, theirs, from);
        }
        self.seat.0[to] = other.seat.0[from];
        self.shield.0[to] = other.shield.0[from];
        self.extra.0[to] = other.extra.0[from];
        self.tries.0[to] = other.tries.0[from];
    }

    #[inline]
    pub(crate) fn mover(&self, at: usize) -> Seat {
        Seat(self.seat.0[at] as u8)
    }

    /// For two players: a number below 2⁵⁸ that no other position has.
    #[inline(always)]
    pub(crate) fn key(&self, at: usize) -> u64 {
        let turn = self.seat.0[at]
            | self.shield.0[at] << 1
            | (self.extra.0[at] * 10 + self.tries.0[at]) << 3;
        let mut key = u64::from(turn);
        for column in &self.pegs[..2] {
            let mut pegs = column.get(at);
            for _ in 0..4 {
                // No step is 63, so that stands for home.
                key = key << 6 | u64::from((pegs | 1 << 63).trailing_zeros());
                pegs &= pegs.wrapping_sub(1);
            }
        }
        key
    }

    /// Plain bots call this for every option, so it has no division and few branches.
    #[inline(always)]
    pub(crate) fn get(&self, masks: &Masks, at: usize) -> Position {
        let (players, turn) = (masks.players, self.mover(at));
        let board = |seat: usize| match seat < players {
            true => self.pegs[Seat(seat as u8).turns_after(turn, players)].get(at),
            false => 0,
        };
        // A finished game keeps only its pegs, so that equal endings compare equal.
        let winners = self.winners(masks, at);
        let field = |column: &Column<N>| column.0[at] * u32::from(winners.is_empty());
        let shield = field(&self.shield) << turn.0;
        Position {
            boards: [board(0), board(1), board(2), board(3)],
            turn: winners.first().unwrap_or(turn),
            shield: SeatSet(((shield | shield >> players) % (1 << players)) as u8),
            winners,
            extra: field(&self.extra) as u8,
            tries: field(&self.tries) as u8,
            size: Size { players: players as u8, track: masks.track as u8, pegs: masks.pegs as u8 },
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, at: usize, position: &Position) {
        let (players, mover) = (position.players(), position.turn);
        let from_mover = |seat: usize| Seat(seat as u8).turns_after(mover, players);
        for (seat, &pegs) in position.boards.iter().enumerate().take(players) {
            self.pegs[from_mover(seat)].set(at, pegs);
        }
        self.seat.0[at] = mover.index() as u32;
        self.shield.0[at] = position.shield().map_or(0, |holder| 1 << from_mover(holder.index()));
        self.extra.0[at] = position.extra.into();
        self.tries.0[at] = position.tries.into();
    }
}

/// An [`OptionSet`] for `N` games.
#[derive(Clone)]
pub(crate) struct OptionColumns<const N: usize> {
    plain: BitsColumn<N>,
    bonus: BitsColumn<N>,
}

impl<const N: usize> OptionColumns<N> {
    pub(crate) const ZERO: Self = Self { plain: BitsColumn::ZERO, bonus: BitsColumn::ZERO };

    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, board: &Board<L>, at: impl Places<L>) -> OptionSet<L> {
        OptionSet {
            plain: self.plain.load(board.lanes, at),
            bonus: if on!(board, PowerDie) {
                self.bonus.load(board.lanes, at)
            } else {
                board.bits(0)
            },
        }
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, board: &Board<L>, at: usize, set: OptionSet<L>) {
        self.plain.store(at, set.plain);
        if on!(board, PowerDie) {
            self.bonus.store(at, set.bonus);
        }
    }

    /// A bit for each option, in their order.
    #[inline]
    pub(crate) fn get(&self, at: usize) -> u128 {
        u128::from(self.bonus.get(at)) << 64 | u128::from(self.plain.get(at))
    }

    /// Where `flag` is set, leaves only the options of `set`.
    #[inline(always)]
    pub(crate) fn narrow<L: Lanes>(
        &mut self,
        board: &Board<L>,
        at: usize,
        flag: Flag<L>,
        set: OptionSet<L>,
    ) {
        let old = self.load(board, at);
        // A blend becomes a masked store, which for narrow vectors is very slow on some processors.
        let new = if L::COUNT >= WIDEST { flag.select(set, old) } else { old & !flag.then(!set) };
        self.store(board, at, new);
    }
}

/// The fields of [`Choices`] for `N` games.
#[derive(Clone)]
pub(crate) struct ChoicesColumns<const N: usize> {
    pub(crate) states: StateColumns<N>,
    number: Column<N>,
    side: Column<N>,
    pub(crate) luck: Column<N>,
    freed: Column<N>,
    entries: Column<N>,
    pub(crate) legal: OptionColumns<N>,
}

impl<const N: usize> ChoicesColumns<N> {
    pub(crate) const ZERO: Self = Self {
        states: StateColumns::ZERO,
        number: Column::ZERO,
        side: Column::ZERO,
        luck: Column::ZERO,
        freed: Column::ZERO,
        entries: Column::ZERO,
        legal: OptionColumns::ZERO,
    };

    #[inline(always)]
    pub(crate) fn load<'a, L: Lanes>(
        &self,
        board: &'a Board<L>,
        at: impl Places<L>,
    ) -> Choices<'a, L> {
        let lanes = board.lanes;
        Choices {
            before: self.states.load(board, at),
            roll: Roll::new(
                board,
                // Knowing that it is small saves masking it for each shift.
                self.number.load(lanes, at) & 15,
                self.side.load_if(on!(board, PowerDie), lanes, at),
                self.luck.load(lanes, at),
            ),
            freed: self.freed.load_if(on!(board, OneFreesOpponents), lanes, at),
            entries: self.entries.load(lanes, at),
            legal: self.legal.load(board, at),
        }
    }

    /// Stores all but the position, which finding options does not change.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, at: usize, choices: &Choices<L>) {
        let board = choices.before.board;
        self.number.store(at, choices.roll.number);
        self.side.store_if(on!(board, PowerDie), at, choices.roll.side);
        self.luck.store(at, choices.roll.luck);
        self.freed.store_if(on!(board, OneFreesOpponents), at, choices.freed);
        self.entries.store(at, choices.entries);
        self.legal.store(board, at, choices.legal);
    }

    /// Drops the options before `index`, unless there is none at it.
    #[inline]
    pub(crate) fn answer(&mut self, at: usize, index: usize) -> bool {
        let mut rest = self.legal.get(at);
        // Nearly every answer is one of the first four, for which this takes no branch.
        for skipped in 0..index.clamp(3, MAX_OPTIONS) {
            rest &= rest.wrapping_sub(u128::from(skipped < index));
        }
        if rest != 0 {
            self.legal.plain.set(at, rest as u64);
            self.legal.bonus.set(at, (rest >> 64) as u64);
        }
        rest != 0
    }

    #[inline]
    pub(crate) fn pop(&self, masks: &Masks, at: usize) -> Pop {
        Pop { number: self.number.0[at] as u8, face: masks.face(self.side.0[at]) }
    }

    /// The plain options that are left with the bonus ones above them, and [`Choices::entries`].
    #[inline]
    pub(crate) fn options_and_entries(&self, at: usize) -> (u128, u32) {
        (self.legal.get(at), self.entries.0[at])
    }
}
