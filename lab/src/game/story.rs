//! A game with everyone's chances at every pop.

use serde::{Deserialize, Serialize};
use trouble_engine::{MAX_PLAYERS, Move, Options, Pop, Position, Seat};

use super::Record;

/// Each seat's chance of winning, from 0 to 1. Partners both have their team's chance.
pub type Chances = [f64; MAX_PLAYERS];

/// A game as far as it has been played, with what a [judge](super::Judge) made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub record: Record,
    /// The chances at the start, unless the game was not judged.
    pub opening: Option<Chances>,
    /// For each pop that was judged, the chances after each of its options.
    pub chances: Vec<Vec<Chances>>,
}

/// The options of a pop in a position, and the chances that each would leave.
#[derive(Clone, Debug)]
pub struct Offer {
    pub position: Position,
    pub pop: Pop,
    pub options: Options,
    pub chances: Vec<Chances>,
}

/// One pop of a story.
#[derive(Clone, Debug)]
pub struct Play {
    /// Its place in the game, from 1.
    pub number: usize,
    pub before: Chances,
    pub offer: Offer,
    /// The index of the option that was taken.
    pub choice: usize,
}

impl Story {
    /// A game with no review, in which every chance reads as 0.
    pub fn unjudged(record: Record) -> Self {
        Self { record, opening: None, chances: Vec::new() }
    }

    /// Adds an offer for the last position, with the index of the option that was taken.
    pub fn push(&mut self, offer: Offer, choice: usize) {
        self.record.pops.push((offer.pop, offer.options[choice]));
        self.chances.push(offer.chances);
    }

    pub fn plays(&self) -> impl Iterator<Item = Play> {
        let mut before = self.opening.unwrap_or_default();
        self.record.pops.iter().enumerate().map(move |(index, &(pop, taken))| {
            let position = self.record.position_after(index);
            let options = self.record.game.options(&position, pop);
            let choice = options.iter().position(|&it| it == taken).expect("a record is legal");
            let mut chances = self.chances.get(index).cloned().unwrap_or_default();
            chances.resize(options.len(), Chances::default());
            let before = std::mem::replace(&mut before, chances[choice]);
            let offer = Offer { position, pop, options, chances };
            Play { number: index + 1, before, offer, choice }
        })
    }
}

impl Offer {
    pub fn mover(&self) -> Seat {
        self.position.turn()
    }

    /// The mover's chance after an option.
    pub fn worth(&self, option: usize) -> f64 {
        self.chances[option][self.mover().index()]
    }

    /// The indices of the options, best first. A win goes before any option that is worth as much.
    pub fn ranking(&self) -> Vec<usize> {
        let wins = |option: usize| self.options[option].result().winner().is_some();
        let mut ranking = Vec::from_iter(0..self.options.len());
        ranking
            .sort_by(|&a, &b| self.worth(b).total_cmp(&self.worth(a)).then(wins(b).cmp(&wins(a))));
        ranking
    }
}

impl Play {
    pub fn taken(&self) -> &Move {
        &self.offer.options[self.choice]
    }

    pub fn after(&self) -> Chances {
        self.offer.chances[self.choice]
    }
}
