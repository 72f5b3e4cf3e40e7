//! Who sits where in each game.
//!
//! An *entrant* is a place in the list of bots, and entrants with equal bots are of one *kind*.
//! A *seating* puts a kind in each seat. A *block* is one stream of dice played through every
//! seating, so that no bot is luckier than another in its seats, its neighbours or its pops.
//! Under `teams`, the entrants that are two apart in the list are partners in every seating.

#[cfg(test)]
mod tests;

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

/// A kind or an entrant for each seat.
pub(crate) type Seats = [u8; MAX_PLAYERS];

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The kind of each entrant, numbered as they first appear.
    kinds: Vec<u8>,
    /// The number who compete. An entrant or a seat, modulo this, is its team.
    pub(crate) teams: usize,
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
    pub(crate) fn new<T: PartialEq>(bots: &[T], teams: usize, seed: u64) -> Self {
        let (players, mut kinds) = (bots.len(), Vec::<u8>::new());
        for bot in bots {
            let twin = bots.iter().zip(&kinds).find(|(earlier, _)| *earlier == bot);
            kinds.push(twin.map_or(kinds.iter().unique().count() as u8, |(_, &kind)| kind));
        }
        // Without teams, this is the entrant or the seat itself.
        let partner = |one: usize| (one + teams) % players;
        let keeps_partners =
            |order: &Vec<usize>| (0..players).all(|at| order[partner(at)] == partner(order[at]));
        let kinds_in = |order: &Vec<usize>| padded(order.iter().map(|&at| kinds[at].into()));
        let orders = (0..players).permutations(players).filter(keeps_partners);
        let orders = orders.unique_by(kinds_in).collect_vec();

        // An entrant trades seats only with those whose bot and partner's bot equal its own.
        let role = |entrant: usize| [kinds[entrant], kinds[partner(entrant)]];
        let twins = |entrant| (entrant..entrant + players).map(move |at| at % players);
        let twins = |entrant| twins(entrant).filter(move |&other| role(other) == role(entrant));
        let stand_in = |entrant, phase| twins(entrant).cycle().nth(phase).unwrap_or(entrant);
        // With up to four players, the largest number of twins is a multiple of every other.
        let period = (0..players).map(|entrant| twins(entrant).count()).max().unwrap_or(1);
        let seated = |order: &[usize], phase| padded(order.iter().map(|&at| stand_in(at, phase)));
        let in_phase = |phase| orders.iter().map(|order| seated(order, phase)).collect();
        let phases = (0..period).map(in_phase).collect();
        let seatings = orders.iter().map(kinds_in).collect();
        Self { kinds, teams, seatings, phases, seed, is_fixed: false }
    }

    /// With one seating, in the order of the entrants.
    pub(crate) fn fixed(self) -> Self {
        let seatings = vec![padded(self.kinds.iter().map(|&kind| kind.into()))];
        let phases = vec![vec![padded(0..self.players())]];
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

fn padded(mut seats: impl Iterator<Item = usize>) -> Seats {
    std::array::from_fn(|_| seats.next().unwrap_or_default() as u8)
}
