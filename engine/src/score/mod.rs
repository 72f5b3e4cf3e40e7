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
use crate::{Batch, BySeat, Ended, Game, MAX_TRACK, Outcome, Seat};
use captures::{CaptureSpaces, Hit};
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
    pub seats: BySeat<SeatScore>,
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
    /// The most turns of theirs in a row in which every pop was stuck at home.
    pub longest_wait_turns: u32,
    /// The pops of any player that began with this one holding the shield.
    pub shielded_pops: u32,
    /// The pegs that they captured.
    pub captures_made: u32,
    /// Their pegs that were captured, whether those went home or were knocked back.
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
    tallies: Box<Tallies>,
}

struct Tallies {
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
        let tallies = Tallies {
            detail: Detail::Full,
            captures: CaptureSpaces::NONE,
            cards: vec![Scorecard::default(); LANES],
            counts: SeatCounts::new(),
            race: Race::new(),
            waits: Waits::ZERO,
        };
        Self { game: game.clone(), tallies: Box::new(tallies) }
    }

    /// This scorer, keeping so much detail.
    pub fn with_detail(mut self, detail: Detail) -> Self {
        self.tallies.detail = detail;
        self
    }

    /// Call this when a game starts in `lane`.
    #[inline]
    pub fn begin(&mut self, lane: usize) {
        let tallies = &mut *self.tallies;
        tallies.cards[lane] = Scorecard::default();
        tallies.counts.begin(lane);
        tallies.race.begin(lane);
        if tallies.detail == Detail::Full {
            tallies.waits.begin(lane);
        }
    }

    /// Call this in place of [`Batch::advance`]. It scores the round and plays it in one pass.
    pub fn advance(&mut self, batch: &mut Batch) -> Ended {
        let tallies = &mut *self.tallies;
        tallies.counts.begin_round(&mut tallies.cards);
        tallies.race.begin_round(batch);
        let won = self.game.run(AdvanceAndScore { batch, tallies });
        tallies.race.end_round();
        tallies.captures.move_to(&mut tallies.cards);
        batch.end_rounds(1, won)
    }

    /// The card of the game that has ended in `lane`.
    #[inline]
    pub fn end(&mut self, lane: usize, outcome: Outcome) -> Scorecard {
        let tallies = &mut *self.tallies;
        let card = &mut tallies.cards[lane];
        tallies.counts.move_to(card, lane);
        (card.outcome, card.lead_changes) = (outcome, tallies.race.lead_changes(lane));
        if tallies.detail == Detail::Full {
            tallies.waits.write_on(card, lane);
            card.last_at_half_time = tallies.race.last(lane, outcome.pops - outcome.pops / 2);
        }
        card.clone()
    }
}

struct AdvanceAndScore<'a> {
    batch: &'a mut Batch,
    tallies: &'a mut Tallies,
}

impl Kernel for AdvanceAndScore<'_> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> LaneSet {
        let (Self { batch, tallies }, mut won) = (self, LaneSet::default());
        let (all_live, is_full) = (batch.live, tallies.detail == Detail::Full);
        for at in vectors::<L, LANES>(all_live.end()) {
            let columns = &mut *batch.columns;
            let live = all_live.load(board.lanes, at);
            let answered = columns.choices.load(board, at);
            let offered = Choices { legal: columns.offered.load(board, at), ..answered };
            let (before, taken) = (&answered.before, answered.all().first());
            let step = answered.take_only(taken);
            columns.choices.states.store(at, &step.after);
            won.insert(at, step.wins);

            let (stuck, hit) = (is_stuck_at_home(before, &step), Hit::of(before, &step));
            tallies.counts.add(at, before, stuck, &hit);
            tallies.captures.add(at, live & hit.is_capture, before, &step);
            let progress = tallies.race.advance(at, before, &step, &hit);
            tallies.race.follow_leader(at, progress);
            if is_full {
                tallies.race.follow_last(at, progress, live);
                tallies.waits.add(at, before, stuck, step.after.seat);
                tallies.counts.add_details(at, &offered, taken, &step);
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
