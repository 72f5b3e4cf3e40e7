//! Numbers the states of a two-player game.
//!
//! A *side* is one player's pegs. A *situation* is all else that matters: the seat, the shield and
//! the counts of the turn. A state is the mover's side, the rival's side and a situation. The
//! states of two sides, whichever is to pop, make a *cell*, and lie next to each other. The table
//! has a cell for every pair of sides, though some put two pegs on one space or warp.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use trouble_engine::lanes::{Lanes, Num, State};
use trouble_engine::{Face, Finish, Game, Key, Position, Scope, Seat, Settings, TwoPlayerSeats};

use crate::BotError;
use crate::features::{settings_of, under};

/// How large a two-player game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The unfinished positions, seen from the player to pop.
    pub states: u64,
    /// The size of its table, in memory and on disk.
    pub bytes: u64,
}

impl Size {
    /// The largest table, whose places can still be counted in 32 bits.
    pub const MAX_BYTES: u64 = 16_000_000_000;

    /// Works the size out by formula, so that it is quick however large the game is.
    pub fn of(game: &Game) -> Result<Self, BotError> {
        check_solvable(game)?;
        let settings = shared_settings(game);
        let (track, pegs) = (u64::from(settings.track), u64::from(settings.pegs));
        let fillings = |count| if settings.finish == Finish::Any { 1 } else { choose(4, count) };
        let finishes = |on_track| (0..=pegs - on_track).map(fillings).sum::<u64>();
        let goal = u64::from(goal(&settings));
        let unfinished =
            |on_track: u64| (0..goal.min(pegs - on_track + 1)).map(fillings).sum::<u64>();
        // A warp holds one peg, on either of its two ends.
        let warps = 2 * settings.warp_spaces.len() as u64;
        let spaces_for = |count: u64| -> u64 {
            let with = |warped| {
                (choose(warps, warped) << warped) * choose(track - 2 * warps, count - warped)
            };
            (0..=count).map(with).sum()
        };
        let situations = Situations::of(game);
        let states = iproduct!(0..=pegs, 0..=pegs).map(|(own, rival)| {
            let tries = if own == 0 { 1 } else { situations.tries };
            let placements = spaces_for(own + rival) * choose(own + rival, own);
            placements * unfinished(own) * unfinished(rival) * u64::from(situations.count() / tries)
        });
        let sides: u64 = (0..=pegs).map(|own| choose(track, own) * finishes(own)).sum();
        let places = sides * (sides + 1) * u64::from(situations.count());
        Ok(Self { states: states.sum(), bytes: places * size_of::<u32>() as u64 })
    }
}

/// A table sees a position from the player who pops, so both must play by the same settings.
fn check_solvable(game: &Game) -> Result<(), BotError> {
    if game.players() != 2 {
        return Err(BotError::new("only games of two players can be solved"));
    }
    let settings = game.rules().settings();
    for standing in [&[][..], &[Scope::Stuck], &[Scope::Behind]] {
        let [first, second] =
            [Scope::Seat1, Scope::Seat2].map(|seat| under(settings, &[&[seat], standing].concat()));
        let differs = |key: &Key| first.value(key.unscoped()) != second.value(key.unscoped());
        if let Some(key) = settings.scoped_keys().find(differs) {
            return Err(BotError::new(format!(
                "`{key}` gives the two players different rules, and only games with the same rules \
                 for both can be solved; leave it out, or use `opening` as a handicap"
            )));
        }
    }
    Ok(())
}

/// The settings of either player.
fn shared_settings(game: &Game) -> Settings {
    settings_of(game, Seat::default())
}

fn goal(settings: &Settings) -> u32 {
    settings.pegs_to_win.unwrap_or(settings.pegs).into()
}

fn choose(from: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

/// How many values each part of a situation can take.
#[derive(Clone, Copy)]
pub(super) struct Situations {
    seats: u32,
    holders: u32,
    extras: u32,
    tries: u32,
}

impl Situations {
    pub(super) fn of(game: &Game) -> Self {
        let settings = shared_settings(game);
        Self {
            // Opposite seats see the same board.
            seats: if settings.two_player_seats == TwoPlayerSeats::Opposite { 1 } else { 2 },
            holders: if game.rules().has_face(Face::Shield) { 3 } else { 1 },
            extras: settings.max_extra_pops.map_or(1, |most| u32::from(most) + 1),
            tries: settings.tries.into(),
        }
    }

    fn count(self) -> u32 {
        self.seats * self.holders * self.extras * self.tries
    }

    /// A position in each situation, in the order of [`index`](Self::index).
    fn examples(self, game: &Game) -> Vec<Position> {
        let seats: Vec<_> = game.seats().collect();
        let all = iproduct!(0..self.seats, 0..self.holders, 0..self.extras, 0..self.tries);
        let example = |(seat, holder, extra, tries): (u32, u32, u32, u32)| {
            let mut example = Position::builder(game).turn(seats[seat as usize]);
            if holder > 0 {
                example = example.shield(seats[(seat + holder - 1) as usize % 2]);
            }
            let example = example.extra(extra as u8).tries(tries as u8);
            example.build().expect("the rules allow each situation")
        };
        all.map(example).collect()
    }

    #[inline(always)]
    pub(super) fn index<L: Lanes>(self, state: &State<L>) -> Num<L> {
        let seat = state.seat() & (self.seats - 1);
        ((seat * self.holders + state.shield_holder()) * self.extras + state.extra()) * self.tries
            + state.tries()
    }
}

pub(super) struct Layout {
    pub(super) game: Game,
    /// The pegs that win.
    goal: u32,
    /// As bitboards, by their finish and then by how far their other pegs have come. Moving
    /// forward leads to a later side, unless a warp or a slide throws the peg back.
    pub(super) sides: Vec<u64>,
    /// A position in each situation.
    pub(super) situations: Vec<Position>,
    /// The place in `sides` of each set of steps, ranked by size and then by value.
    pub(super) side_of_rank: Vec<u32>,
    /// The first rank of the sets of each number of pegs.
    pub(super) first_ranks: [u32; 5],
}

impl Layout {
    pub(super) fn new(game: &Game) -> Self {
        let settings = shared_settings(game);
        let (track, steps) = (settings.track, u64::from(settings.track) + 4);
        let mut first_ranks = [0; 5];
        let mut by_rank: Vec<u64> = Vec::new();
        for (count, first_rank) in (0..=usize::from(settings.pegs)).zip(&mut first_ranks) {
            *first_rank = by_rank.len() as u32;
            let sets = (0..steps).map(|step| 1 << step).combinations(count);
            by_rank.extend(sets.map(|pegs| pegs.iter().sum::<u64>()).sorted());
        }
        if settings.finish == Finish::Any {
            // Only the number of pegs in the finish matters, so they stand in the farthest slots.
            for side in &mut by_rank {
                let slots = 0b1111_0000 >> (*side >> track).count_ones() & 0b1111;
                *side = *side & ((1 << track) - 1) | slots << track;
            }
        }
        let key = |side: &u64| (side >> track, progress(*side, track), *side);
        let sides = by_rank.iter().copied().sorted_by_cached_key(key).dedup().collect_vec();
        let place = |side| sides.partition_point(|earlier| key(earlier) < key(side)) as u32;
        Self {
            game: game.clone(),
            goal: goal(&settings),
            situations: Situations::of(game).examples(game),
            side_of_rank: by_rank.iter().map(place).collect(),
            sides,
            first_ranks,
        }
    }

    pub(super) fn places(&self) -> usize {
        self.run(self.sides.len(), 0..0).start
    }

    #[inline]
    pub(super) fn cell_size(&self) -> usize {
        2 * self.situations.len()
    }

    /// The places of the cells of a side and some that are no later.
    #[inline]
    pub(super) fn run(&self, side: usize, earlier: Range<usize>) -> Range<usize> {
        let first = self.place(side as u32, earlier.start as u32) as usize;
        first..first + earlier.len() * self.cell_size()
    }

    /// The place of the first situation with these sides. In a cell, the later side pops first.
    #[inline]
    pub(super) fn place(&self, own: u32, rival: u32) -> u32 {
        let (later, earlier) = (own.max(rival), own.min(rival));
        (later * (later + 1) + 2 * earlier + u32::from(own < rival)) * self.situations.len() as u32
    }

    pub(super) fn has_won(&self, side: usize) -> bool {
        (self.sides[side] >> self.game.rules().settings().track).count_ones() >= self.goal
    }

    /// The unfinished sides by their finish, and within that by their progress.
    pub(super) fn stages(&self) -> Vec<Vec<Range<usize>>> {
        let track = self.game.rules().settings().track;
        let mut stages: Vec<Vec<Range<usize>>> = Vec::new();
        let mut next = 0;
        for stage in self.sides.chunk_by(|a, b| a >> track == b >> track) {
            let runs = stage.chunk_by(|&a, &b| progress(a, track) == progress(b, track));
            let ranges = runs.map(|run| {
                next += run.len();
                next - run.len()..next
            });
            stages.push(ranges.collect());
        }
        stages.retain(|stage| !self.has_won(stage[0].start));
        stages
    }
}

/// The steps that a side's pegs on the track have made from home.
fn progress(side: u64, track: u8) -> u32 {
    let pegs =
        std::iter::successors(Some(side % (1 << track)), |&rest| Some(rest & (rest.max(1) - 1)));
    pegs.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() + 1).sum()
}
