//! What happens in games, beyond who wins.

mod race;
mod seat_counts;
mod waits;

use crate::batch::Columns;
use crate::kernel::Kernel;
use crate::lanes::{Choices, Flag, LANES, Lanes, WIDEST, vectors};
use crate::mechanics::{Board, Step};
use crate::{Batch, Game, MAX_PLAYERS, MAX_TRACK, Outcome, Seat};
use race::Race;
use seat_counts::SeatCounts;
use waits::Waits;

/// What happened in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scorecard {
    /// Who won, and after how many pops.
    pub outcome: Outcome,
    /// What each seat did.
    pub seats: [SeatScore; MAX_PLAYERS],
    /// The most pops in a row that any one player was [stuck at home](SeatScore::stuck_at_home).
    pub longest_wait: u32,
    /// The most turns in a row of any one player in which every pop was stuck at home.
    pub longest_wait_turns: u32,
    /// How often the lead passed from one player to another. A player's progress is the steps
    /// that their pegs have come, with coming out as one step and the finish as one more than the
    /// track. A leader who is only equalled keeps the lead.
    pub lead_changes: u32,
    /// Who had the least progress after half of the pops, unless that was a tie.
    pub last_at_half_time: Option<Seat>,
    /// The captures on each [space](Game::space) of the ring.
    pub captures_at: [u16; MAX_TRACK],
}

/// What one player did in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatScore {
    /// Their pops.
    pub pops: u32,
    /// Their pops whose options did not all lead to the same position.
    pub real_choices: u32,
    /// Their pops on which *stay* was all that they could do.
    pub no_moves: u32,
    /// Their pops that left their pegs, and who holds the shield, as they were.
    pub idle_pops: u32,
    /// Their pops that began and ended with a peg at home and none on the track.
    pub stuck_at_home: u32,
    /// The pops of any player that began with this one holding the shield.
    pub shielded_pops: u32,
    /// The pegs that they captured.
    pub captures_made: u32,
    /// The pegs that they lost.
    pub captures_suffered: u32,
}

impl Default for Scorecard {
    fn default() -> Self {
        Self {
            outcome: Outcome::default(),
            seats: Default::default(),
            longest_wait: 0,
            longest_wait_turns: 0,
            lead_changes: 0,
            last_at_half_time: None,
            captures_at: [0; MAX_TRACK],
        }
    }
}

/// Keeps a [`Scorecard`] for each game of a [`Batch`], in a pass of its own on vectors.
pub struct Scorer {
    game: Game,
    sheet: Box<Sheet>,
}

struct Sheet {
    cards: Vec<Scorecard>,
    counts: SeatCounts,
    race: Race,
    pops_waited: Waits,
    turns_waited: Waits,
}

impl Scorer {
    /// A scorer for batches of this game.
    pub fn new(game: &Game) -> Self {
        let sheet = Sheet {
            cards: vec![Scorecard::default(); LANES],
            counts: SeatCounts::new(),
            race: Race::new(),
            pops_waited: Waits::ZERO,
            turns_waited: Waits::ZERO,
        };
        Self { game: game.clone(), sheet: Box::new(sheet) }
    }

    /// Call this when a game starts in `lane`.
    pub fn begin(&mut self, lane: usize) {
        let sheet = &mut *self.sheet;
        sheet.cards[lane] = Scorecard::default();
        sheet.counts.begin(lane);
        sheet.race.begin(lane);
        sheet.pops_waited.begin(lane);
        sheet.turns_waited.begin(lane);
    }

    /// Call this in every round, just before [`Batch::advance`].
    pub fn watch(&mut self, batch: &Batch) {
        let sheet = &mut *self.sheet;
        sheet.counts.next_round(&mut sheet.cards);
        sheet.race.next_round();
        self.game.run(Watch { game: &self.game, batch, sheet });
    }

    /// The card of the game that has ended in `lane`.
    pub fn end(&mut self, lane: usize, outcome: Outcome) -> Scorecard {
        let sheet = &mut *self.sheet;
        let card = &mut sheet.cards[lane];
        sheet.counts.move_to(card, lane);
        Scorecard {
            outcome,
            longest_wait: sheet.pops_waited.longest(lane),
            longest_wait_turns: sheet.turns_waited.longest(lane),
            lead_changes: sheet.race.lead_changes(lane),
            last_at_half_time: sheet.race.last(lane, outcome.pops - outcome.pops / 2),
            ..card.clone()
        }
    }
}

struct Watch<'a> {
    game: &'a Game,
    batch: &'a Batch,
    sheet: &'a mut Sheet,
}

impl Kernel for Watch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) {
        let Self { game, batch, sheet } = self;
        let columns: &Columns = &batch.columns;
        for at in vectors::<L, LANES>(batch.live.end()) {
            let live = batch.live.load(board.lanes, at);
            let answered = columns.choices.load(board, at);
            let step = answered.take(answered.all());
            // Answers narrow the options, so all of them have to be found again.
            let choices = Choices::find(answered.before, answered.roll);
            let stuck = is_stuck_at_home(&choices, &step);
            let turn_ends = !step.after.seat.equals(choices.before.seat);
            sheet.counts.add(at, &choices, &step, stuck);
            sheet.pops_waited.add(at, &choices.before, stuck, board.flag(true));
            sheet.turns_waited.add(at, &choices.before, stuck, turn_ends);
            sheet.count_captures(game, at, &choices, &step, live);
            sheet.race.follow(at, &step.after, live);
        }
    }
}

#[inline(always)]
fn is_stuck_at_home<L: Lanes>(choices: &Choices<L>, step: &Step<L>) -> Flag<L> {
    let (before, after) = (&choices.before, &step.after);
    let pegs_after =
        after.seat.equals(before.seat).select(after.pegs[0], after.pegs[L::PLAYERS - 1]);
    // A player who has not won and has no peg on the track has one at home.
    !(before.pegs[0] | pegs_after).meets(before.track())
}

impl Sheet {
    /// Captures are rare enough to count one by one.
    #[inline(always)]
    fn count_captures<L: Lanes>(
        &mut self,
        game: &Game,
        at: usize,
        choices: &Choices<L>,
        step: &Step<L>,
        live: Flag<L>,
    ) {
        let state = &choices.before;
        let mut victim = state.num(0);
        for rival in state.rivals() {
            victim = victim | (!step.captured[rival].is_empty()).then(state.num(rival as u32));
        }
        let capturing = live & !victim.equals(0);
        if !capturing.any() {
            return;
        }
        let mut lanes = [[0; WIDEST]; 3];
        state.seat.store(&mut lanes[0]);
        victim.store(&mut lanes[1]);
        step.captured_at.step().store(&mut lanes[2]);
        for lane in capturing.set_lanes() {
            let (mover, card) = (Seat(lanes[0][lane] as u8), &mut self.cards[at + lane]);
            card.seats[mover.index()].captures_made += 1;
            card.seats[mover.after(lanes[1][lane] as usize, L::PLAYERS).index()]
                .captures_suffered += 1;
            let here = &mut card.captures_at[game.space(mover, lanes[2][lane] as u8)];
            *here = here.saturating_add(1);
        }
    }
}
