//! What happens in games, beyond who wins.

mod captures;
mod events;
mod race;
mod seat_bytes;
mod seat_counts;
mod waits;

use crate::kernel::Kernel;
use crate::lanes::{Choices, Flag, LANES, LaneSet, Lanes, State, vectors};
use crate::mechanics::{Board, Step};
use crate::{Batch, Ended, Game, MAX_PLAYERS, MAX_TRACK, Outcome, Seat};
use captures::{Capture, CaptureSpaces};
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
    /// This and the next count only the first 65,535 pops of a wait.
    pub longest_wait: u32,
    /// The most turns in a row of any one player in which every pop was stuck at home.
    pub longest_wait_turns: u32,
    /// How often the lead passed from one player to another. A player's progress is the steps
    /// that their pegs have come, with coming out as one step and the finish as one more than the
    /// track. A leader who is only equalled keeps the lead.
    pub lead_changes: u32,
    /// Who had the least progress after half of the pops, unless that was a tie or there was only
    /// one pop.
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
    #[inline]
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

/// How much of a [`Scorecard`] is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// All of it.
    Full,
    /// All but the real choices, the pops with no move, the idle pops, the longest waits and who
    /// was last at half-time. Those take a third of the time, and are left at nothing.
    Brief,
}

/// Keeps a [`Scorecard`] for each game of a [`Batch`], in a pass of its own on vectors.
pub struct Scorer {
    game: Game,
    sheet: Box<Sheet>,
}

struct Sheet {
    detail: Detail,
    captures: CaptureSpaces,
    cards: Vec<Scorecard>,
    counts: SeatCounts,
    race: Race,
    waits: Waits,
}

impl Scorer {
    /// A scorer for batches of this game.
    pub fn new(game: &Game) -> Self {
        let sheet = Sheet {
            detail: Detail::Full,
            captures: CaptureSpaces::NONE,
            cards: vec![Scorecard::default(); LANES],
            counts: SeatCounts::new(),
            race: Race::new(),
            waits: Waits::ZERO,
        };
        Self { game: game.clone(), sheet: Box::new(sheet) }
    }

    /// The same, keeping this much.
    pub fn with_detail(mut self, detail: Detail) -> Self {
        self.sheet.detail = detail;
        self
    }

    /// Call this when a game starts in `lane`.
    #[inline]
    pub fn begin(&mut self, lane: usize) {
        let sheet = &mut *self.sheet;
        sheet.cards[lane] = Scorecard::default();
        sheet.counts.begin(lane);
        sheet.race.begin(lane);
        if sheet.detail == Detail::Full {
            sheet.waits.begin(lane);
        }
    }

    /// Call this in every round, just before [`Batch::advance`].
    pub fn watch(&mut self, batch: &Batch) {
        self.follow(Games::Watched(batch));
    }

    /// Does that and then advances the batch, in one pass.
    pub fn advance(&mut self, batch: &mut Batch) -> Ended {
        let won = self.follow(Games::Advanced(batch));
        batch.end_rounds(1, won)
    }

    fn follow(&mut self, games: Games) -> LaneSet {
        let sheet = &mut *self.sheet;
        sheet.counts.begin_round(&mut sheet.cards);
        sheet.race.begin_round(games.batch());
        let won = self.game.run(Watch { games, sheet });
        sheet.race.end_round();
        sheet.captures.move_to(&mut sheet.cards);
        won
    }

    /// The card of the game that has ended in `lane`.
    #[inline]
    pub fn end(&mut self, lane: usize, outcome: Outcome) -> Scorecard {
        let sheet = &mut *self.sheet;
        let card = &mut sheet.cards[lane];
        sheet.counts.move_to(card, lane);
        (card.outcome, card.lead_changes) = (outcome, sheet.race.lead_changes(lane));
        if sheet.detail == Detail::Full {
            (card.longest_wait, card.longest_wait_turns) = sheet.waits.longest(lane);
            card.last_at_half_time = sheet.race.last(lane, outcome.pops - outcome.pops / 2);
        }
        card.clone()
    }
}

enum Games<'a> {
    Watched(&'a Batch),
    Advanced(&'a mut Batch),
}

impl Games<'_> {
    #[inline(always)]
    fn batch(&self) -> &Batch {
        match self {
            Self::Watched(batch) => batch,
            Self::Advanced(batch) => batch,
        }
    }
}

struct Watch<'a> {
    games: Games<'a>,
    sheet: &'a mut Sheet,
}

impl Kernel for Watch<'_> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let (Self { mut games, sheet }, mut won) = (self, LaneSet::default());
        let (all_live, is_full) = (games.batch().live, sheet.detail == Detail::Full);
        for at in vectors::<L, LANES>(all_live.end()) {
            let columns = &games.batch().columns;
            let live = all_live.load(board.lanes, at);
            let answered = columns.choices.load(board, at);
            let offered = Choices { legal: columns.offered.load(board, at), ..answered };
            let (before, taken) = (&answered.before, answered.all().first());
            let step = answered.take_only(taken);
            if let Games::Advanced(batch) = &mut games {
                batch.columns.choices.states.store(at, &step.after);
            }
            won.insert(at, step.wins);

            let (stuck, capture) = (is_stuck_at_home(before, &step), Capture::of(before, &step));
            sheet.counts.add(at, before, stuck, &capture);
            sheet.captures.add(at, live & capture.happens, before, &step);
            let progress = sheet.race.advance(at, before, &step, &capture);
            sheet.race.follow_leader(at, progress);
            if is_full {
                sheet.race.follow_last(at, progress, live);
                sheet.waits.add(at, before, stuck, !step.after.seat.equals(before.seat));
                sheet.counts.add_details(at, &offered, taken, &step);
            }
        }
        won
    }
}

#[inline(always)]
fn is_stuck_at_home<L: Lanes>(before: &State<L>, step: &Step<L>) -> Flag<L> {
    // A player who has not won and has no peg on the track has one at home.
    !(before.pegs[0] | step.to).meets(before.track()) & !step.house_peg
}
