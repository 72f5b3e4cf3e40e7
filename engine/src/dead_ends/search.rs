//! Places pegs one at a time, until each has all that it [needs](Needs) to have no move.

use std::collections::HashSet;

use super::needs::{HOME, Needs};
use crate::{BySeat, Game, Position, Seat};

/// A search gives up after so many placings, so that no rules can make it hang.
const MOST_PLACINGS: usize = 10_000;

/// Some steps of each seat, in its own count. [`HOME`] stands for one or more pegs there.
type Pegs = BySeat<u64>;

/// A place where a peg might have no move.
struct Candidate {
    seat: Seat,
    step: usize,
    /// For each of its moves, the pegs of which any one stops it.
    needs: Vec<Pegs>,
    /// The spaces that must be taken if it has no move, its own included. The low half is the ring,
    /// and the high half has four slots for each seat.
    forces: u128,
}

pub(super) struct Search<'a> {
    game: &'a Game,
    seats: Vec<Seat>,
    /// For each seat the farthest first, since the likeliest dead ends are near the finish.
    candidates: Vec<Candidate>,
    tried: HashSet<Pegs>,
}

impl<'a> Search<'a> {
    /// A search for the pegs of some `seats`, with all others at home. `closed` has, for each seat
    /// and each other, the steps on which the other's pegs are in the way.
    pub(super) fn new(game: &'a Game, seats: &[(Seat, &Needs)], closed: &BySeat<Pegs>) -> Self {
        let track = game.masks.track as usize;
        let mut candidates = Vec::new();
        for &(seat, Needs(steps)) in seats {
            let in_the_way = |&need: &u64| {
                let mut pegs = Pegs::default();
                for other in game.seats() {
                    let in_their_count = |step| {
                        (game.space(seat, step as u8) + track - game.space(other, 0)) % track
                    };
                    pegs[other] = steps_of(need & closed[seat][other])
                        .map(|step| 1 << in_their_count(step))
                        .sum();
                }
                pegs[seat] = need;
                pegs
            };
            for &(step, ref needs) in steps.iter().rev() {
                let forces = match step {
                    HOME => 0,
                    _ if step < track => 1 << game.space(seat, step as u8),
                    _ => 1 << (64 + 4 * seat.index() + step - track),
                };
                candidates.push(Candidate {
                    seat,
                    step,
                    needs: needs.iter().map(in_the_way).collect(),
                    forces,
                });
            }
        }

        let seats = seats.iter().map(|&(seat, _)| seat).collect();
        Self { game, seats, candidates, tried: HashSet::new() }
    }

    /// Offers `wanted` the positions in which every need is met, until it gives one back.
    pub(super) fn find(
        mut self,
        wanted: &dyn Fn(Position) -> Option<Position>,
    ) -> Option<Position> {
        while self.narrow() {}

        self.extend(Pegs::default(), wanted)
    }

    /// Drops the candidates that need what no other can give, or more pegs than there are. Without
    /// this, a ring of pegs that each wait for the next would be tried with every mix of owners.
    /// Gives whether anything changed.
    fn narrow(&mut self) -> bool {
        let most = self.game.masks.pegs * self.seats.len() as u32;
        let mut forces = [[None; HOME + 1]; 4];
        self.candidates.iter().for_each(|it| forces[it.seat][it.step] = Some(it.forces));
        let mut has_changed = false;
        self.candidates.retain_mut(|candidate| {
            let forced = candidate.needs.iter().try_fold(candidate.forces, |forced, need| {
                let givers = need
                    .iter()
                    .zip(&forces)
                    .flat_map(|(&steps, forces)| steps_of(steps).filter_map(|step| forces[step]));
                Some(forced | givers.reduce(|all, next| all & next)?)
            });
            let forced = forced.filter(|forced: &u128| forced.count_ones() <= most);
            has_changed |= forced != Some(candidate.forces);
            (forces[candidate.seat][candidate.step], candidate.forces) =
                (forced, forced.unwrap_or(0));
            forced.is_some()
        });
        has_changed
    }

    fn extend(
        &mut self,
        placed: Pegs,
        wanted: &dyn Fn(Position) -> Option<Position>,
    ) -> Option<Position> {
        if self.tried.len() >= MOST_PLACINGS || !self.tried.insert(placed) {
            return None;
        }
        let (position, open) = (self.position(placed)?, self.open_places(placed));
        let is_placed = |it: &&Candidate| placed[it.seat] >> it.step & 1 == 1;
        let needs = self.candidates.iter().filter(is_placed).flat_map(|it| &it.needs);
        let unmet = needs.filter(|need| count(both(**need, placed)) == 0);
        // The need with the fewest ways to meet it is the quickest to rule a placing out.
        let mut next = unmet.map(|&need| both(need, open)).min_by_key(|&pegs| count(pegs));
        if next.is_none() {
            let has_more = |&&seat: &&Seat| {
                placed[seat] >> HOME == 0 && placed[seat].count_ones() < self.game.masks.pegs
            };
            // A seat that cannot be stopped should be found out before the others are placed every
            // way.
            let Some(&seat) =
                self.seats.iter().filter(has_more).min_by_key(|&&seat| open[seat].count_ones())
            else {
                return wanted(position);
            };
            next.insert(Pegs::default())[seat] = open[seat];
        }
        let next = next?;
        (0..self.candidates.len()).find_map(|index| {
            let (Candidate { seat, step, .. }, mut more) = (&self.candidates[index], placed);
            more[*seat] |= next[*seat] & 1 << step;
            if more == placed { None } else { self.extend(more, wanted) }
        })
    }

    /// The unfinished position with these pegs and all others at home, if there is one.
    fn position(&self, placed: Pegs) -> Option<Position> {
        let (boards, opening) = (placed.map(|pegs| pegs & !(1 << HOME)), self.game.opening());
        let turn = self
            .seats
            .iter()
            .copied()
            .filter(|&seat| !self.game.masks.has_finished(seat, boards[seat]))
            .min()?;
        self.game.with_pegs(&Position { turn, ..opening }, &boards)
    }

    /// The candidates for which their seat has a peg left, and the table has pegs enough.
    fn open_places(&self, placed: Pegs) -> Pegs {
        let (pegs, mut open) = (self.game.masks.pegs, Pegs::default());
        let is_placed = |it: &&Candidate| placed[it.seat] >> it.step & 1 == 1;
        let forced = self.candidates.iter().filter(is_placed).fold(0, |all, it| all | it.forces);
        for it in self.candidates.iter().filter(|it| placed[it.seat].count_ones() < pegs) {
            let fits = (forced | it.forces).count_ones() <= pegs * self.seats.len() as u32;
            open[it.seat] |= u64::from(fits) << it.step & !placed[it.seat];
        }
        open
    }
}

fn steps_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(step)
    })
}

fn both(a: Pegs, b: Pegs) -> Pegs {
    std::array::from_fn(|seat| a[seat] & b[seat])
}

fn count(pegs: Pegs) -> u32 {
    pegs.iter().map(|steps| steps.count_ones()).sum()
}
