//! Who sits where in each game.
//!
//! An *entrant* is a place in the list of bots, and entrants with equal bots are of one *kind*.
//! A *seating* puts a kind in each seat. A *block* is one stream of dice played through every
//! seating, so that no bot is luckier than another in its seats, its neighbours or its pops.

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

/// A kind or an entrant for each seat.
pub(crate) type Seats = [u8; MAX_PLAYERS];

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The kind of each entrant, numbered as they first appear.
    kinds: Vec<u8>,
    seatings: Vec<Seats>,
    /// The entrants of each seating, in each phase. Entrants of one kind swap seats from block to
    /// block, since swapping them on the same dice would only count one game twice.
    phases: Vec<Vec<Seats>>,
    seed: u64,
    /// Whether the entrants keep their seats.
    pub(crate) is_fixed: bool,
}

/// A block of a [`Schedule`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) number: u64,
    phase: usize,
    /// The seating of its first game. It varies, so that a block cut short favours nobody.
    first_seating: usize,
}

impl Schedule {
    pub(crate) fn new<T: PartialEq>(bots: &[T], seed: u64) -> Self {
        let mut kinds: Vec<u8> = Vec::new();
        for bot in bots {
            let twin = bots.iter().zip(&kinds).find(|(earlier, _)| *earlier == bot);
            kinds.push(twin.map_or(kinds.iter().unique().count() as u8, |(_, &kind)| kind));
        }
        let orders = kinds.iter().copied().permutations(kinds.len()).unique();
        let seatings: Vec<Seats> = orders.map(padded).collect();
        // With up to four players, the largest kind's size is a multiple of every other's.
        let period = kinds.iter().counts().into_values().max().unwrap_or(1);
        let in_phase = |phase| seatings.iter().map(|s| seat_entrants(&kinds, s, phase)).collect();
        let phases = (0..period).map(in_phase).collect();
        Self { kinds, seatings, phases, seed, is_fixed: false }
    }

    /// With one seating, in the order of the entrants.
    pub(crate) fn fixed(self) -> Self {
        let seatings = vec![padded(self.kinds.clone())];
        let phases = vec![vec![padded((0..self.players() as u8).collect())]];
        Self { seatings, phases, is_fixed: true, ..self }
    }

    pub(crate) fn players(&self) -> usize {
        self.kinds.len()
    }

    /// The first entrant of each kind.
    pub(crate) fn distinct_entrants(&self) -> impl Iterator<Item = usize> {
        (0..self.players()).unique_by(|&entrant| self.kinds[entrant])
    }

    /// The games in a whole block.
    pub(crate) fn block_size(&self) -> usize {
        self.seatings.len()
    }

    /// Blocks that are this far apart seat everyone alike.
    pub(crate) fn period(&self) -> usize {
        self.phases.len() * self.block_size()
    }

    /// The kinds of a seating.
    pub(crate) fn kinds(&self, seating: usize) -> Seats {
        self.seatings[seating]
    }

    /// The entrants of the game at `index` within a block, by seat.
    pub(crate) fn entrants(&self, block: Block, index: usize) -> Seats {
        self.phases[block.phase][self.seating(block, index)]
    }

    /// The blocks from number `first` on.
    pub(crate) fn blocks_from(&self, first: u64) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(self.block(first)), |&block| Some(self.after(block)))
    }

    /// The block and the kinds of each game, from the block with number `first` on.
    pub(crate) fn games_from(&self, first: u64) -> impl Iterator<Item = (u64, Seats)> {
        let (mut block, mut index) = (self.block(first), 0);
        std::iter::from_fn(move || {
            let game = (block.number, self.kinds(self.seating(block, index)));
            index += 1;
            if index == self.block_size() {
                (block, index) = (self.after(block), 0);
            }
            Some(game)
        })
    }

    fn block(&self, number: u64) -> Block {
        let (period, size) = (self.phases.len() as u64, self.block_size() as u64);
        let first_seating = ((number + self.seed % size) % size) as usize;
        Block { number, phase: (number % period) as usize, first_seating }
    }

    /// Counting on is cheaper than dividing, and a game can be as quick as twenty divisions.
    #[inline]
    fn after(&self, block: Block) -> Block {
        Block {
            number: block.number + 1,
            phase: wrapped(block.phase + 1, self.phases.len()),
            first_seating: wrapped(block.first_seating + 1, self.block_size()),
        }
    }

    /// The seating of the game at `index` within a block.
    pub(crate) fn seating(&self, block: Block, index: usize) -> usize {
        wrapped(block.first_seating + index, self.block_size())
    }
}

/// `value % modulus`, for a value below twice the modulus.
fn wrapped(value: usize, modulus: usize) -> usize {
    if value < modulus { value } else { value - modulus }
}

fn padded(seats: Vec<u8>) -> Seats {
    std::array::from_fn(|seat| seats.get(seat).copied().unwrap_or_default())
}

/// Deals each kind's seats to its entrants, beginning with a later one in each phase.
fn seat_entrants(kinds: &[u8], seating: &Seats, phase: usize) -> Seats {
    let entrant_in = |seat: usize| {
        let twins = kinds.iter().positions(|&kind| kind == seating[seat]).collect_vec();
        let earlier = seating[..seat].iter().filter(|&&kind| kind == seating[seat]).count();
        twins[(earlier + phase) % twins.len()] as u8
    };
    padded((0..kinds.len()).map(entrant_in).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELDS: [(&str, usize); 8] = [
        ("aa", 1),
        ("ab", 2),
        ("aba", 3),
        ("abc", 6),
        ("aaaa", 1),
        ("abab", 6),
        ("abbb", 4),
        ("abcd", 24),
    ];

    #[test]
    fn a_block_has_each_distinct_seating_once() {
        for (bots, seatings) in FIELDS {
            let schedule = Schedule::new(bots.as_bytes(), 5);
            assert_eq!(schedule.block_size(), seatings);
            for block in schedule.blocks_from(3).take(30) {
                assert!(
                    (0..seatings).map(|i| schedule.kinds(schedule.seating(block, i))).all_unique()
                );
            }
        }
    }

    #[test]
    fn every_entrant_gets_every_seat_equally_often() {
        for (bots, _) in FIELDS {
            let schedule = Schedule::new(bots.as_bytes(), 0);
            let games = schedule.phases.iter().flatten();
            let sittings =
                games.flat_map(|entrants| entrants[..bots.len()].iter().enumerate()).counts();
            assert_eq!(sittings.len(), bots.len() * bots.len(), "{bots}");
            assert!(sittings.values().all_equal(), "{bots}");
        }
    }

    #[test]
    fn blocks_are_the_same_wherever_the_count_begins() {
        let schedule = Schedule::new(b"abac", u64::MAX);
        let far = (1 << 40) + 7;
        let counted = schedule.blocks_from(far).nth(29).unwrap();
        let direct = schedule.blocks_from(far + 29).next().unwrap();
        assert_eq!(format!("{counted:?}"), format!("{direct:?}"));
    }
}
