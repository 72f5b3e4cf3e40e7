//! One decision as a player sees it: what each option does, and what speaks for one over another.

use itertools::{Itertools, chain};
use trouble_engine::{
    Action, BySeat, Face, Game, Move, Options, Place, Pop, Position, Seat, SpaceKind,
};

use super::Kind::{self, *};

/// The options of a pop in a position.
pub struct Fork<'a> {
    game: &'a Game,
    pub position: Position,
    pub pop: Pop,
    pub options: Options,
    /// The mover's pegs that are within reach before the pop.
    exposed: u64,
    /// Each seat's pegs that are within reach after each option.
    pub exposed_after: Vec<BySeat<u64>>,
}

/// Something that speaks for an option. Each has a figure, of which more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    /// 1 if it does the deed of this kind.
    Does(Kind),
    /// The number of the mover's pegs that it leaves within reach, as a negative figure.
    Safety,
    /// The share of pops, in per cent, with which the mover could then do the deed of this kind.
    Allows(Kind),
    /// The steps that the mover gains, with those that the opponents lose.
    Steps,
}

impl<'a> Fork<'a> {
    pub fn new(game: &'a Game, position: Position, pop: Pop) -> Self {
        let options = game.options(&position, pop);
        let after = |option: &Move| {
            let mut pegs = BySeat::default();
            game.seats().for_each(|seat| pegs[seat] = exposed(game, &option.result(), seat));
            pegs
        };
        let (exposed, exposed_after) =
            (exposed(game, &position, position.turn()), options.iter().map(after).collect());
        Self { game, position, pop, options, exposed, exposed_after }
    }

    /// The kind of a choice between two options: the first thing that only one of them does.
    pub(super) fn kind_between(&self, one: usize, other: usize) -> Kind {
        let differences = Kind::all().filter(|&it| self.does(it, one) != self.does(it, other));
        differences.min_by_key(|&kind| Some(kind).filter(|&it| it >= Slide)).unwrap_or(Advance)
    }

    /// Whether the player can say both yes and no to the question of this `kind`.
    pub(super) fn is_open(&self, kind: Kind) -> bool {
        let counts = |&at: &usize| kind != Advance || advanced(&self.options[at]).is_some();
        !(0..self.options.len()).filter(counts).map(|at| self.does(kind, at)).all_equal()
    }

    pub(super) fn does(&self, kind: Kind, index: usize) -> bool {
        let (option, mover) = (&self.options[index], self.position.turn());
        let (from, to) = option.action().ends().unzip();
        let is_in = |pegs: u64, it| matches!(it, Some(Place::Track(step)) if pegs >> step & 1 == 1);
        let danger = [is_in(self.exposed, from), is_in(self.exposed_after[index][mover], to)];
        let prey = |pegs: &BySeat<u64>| self.opponents().map(|it| pegs[it].count_ones()).sum();
        match kind {
            Uses(face) => option.face_used() == Some(face),
            Capture => option.victim().is_some(),
            Finish => matches!((from, to), (Some(Place::Track(_)), Some(Place::Finish(_)))),
            Enter => option.action() == Action::Enter,
            Warp => option.warp().is_some(),
            Slide => option.slide().is_some(),
            ExtraPop => option.pops_again(),
            Flee => danger == [true, false],
            Expose => danger == [false, true],
            Chase => {
                let chased: u32 = prey(&self.exposed_after[index]);
                self.exposed_after.iter().any(|other| prey(other) < chased)
            }
            ClearStart => {
                from == Some(Place::Track(0)) && self.position.pegs(mover).contains(&Place::Home)
            }
            Advance => advanced(option) == self.options.iter().filter_map(advanced).max(),
        }
    }

    /// What speaks for the option `better` over `worse`, with the figure of each.
    pub fn reasons(&self, better: usize, worse: usize) -> Vec<(Merit, [i32; 2])> {
        let deeds = [Uses(Face::Shield), Capture, Finish, Enter, ExtraPop].map(Merit::Does);
        let chances = [Capture, Finish, Enter].map(Merit::Allows);
        chain!(deeds, [Merit::Safety], chances, [Merit::Steps])
            .filter_map(|merit| {
                Some((merit, [self.figure(merit, better)?, self.figure(merit, worse)?]))
            })
            .filter(|(_, [one, other])| one > other)
            .collect()
    }

    /// There is none for the next pop of a player who has just finished.
    fn figure(&self, merit: Merit, index: usize) -> Option<i32> {
        let (game, mover, result) = (self.game, self.position.turn(), self.options[index].result());
        // The finish counts as one step past the track, whatever the slot.
        let track = i32::from(game.rules().settings().track);
        let steps = |pegs: u64| -> i32 {
            (0..64).filter(|at| pegs >> at & 1 == 1).map(|at| at.min(track) + 1).sum()
        };
        let gain = |seat| steps(result.bitboard(seat)) - steps(self.position.bitboard(seat));
        Some(match merit {
            Merit::Does(kind) => self.does(kind, index).into(),
            Merit::Safety => -self.exposed_after[index][mover].count_ones().cast_signed(),
            Merit::Steps => gain(mover) - self.opponents().map(gain).sum::<i32>(),
            Merit::Allows(kind) => {
                // It is the mover's pop again, as if the others had stood still.
                let pegs = game.seats().map(|seat| result.bitboard(seat)).collect_vec();
                let next = game.with_pegs(&self.position, &pegs)?;
                let allows = |(pop, _): &&(Pop, u32)| {
                    let fork = Fork::new(game, next, *pop);
                    (0..fork.options.len()).any(|index| fork.does(kind, index))
                };
                let ways: u32 = game.pops().iter().filter(allows).map(|(_, ways)| ways).sum();
                (100.0 * f64::from(ways) / f64::from(game.ways())).round() as i32
            }
        })
    }

    fn opponents(&self) -> impl Iterator<Item = Seat> {
        let team = self.game.team_of(self.position.turn());
        self.game.seats().filter(move |&seat| !team.contains(seat))
    }
}

/// The pegs of `seat` that a number of the die would let an opponent capture. Bit `s` is step `s`.
fn exposed(game: &Game, position: &Position, seat: Seat) -> u64 {
    let (rules, pegs) = (game.rules(), position.bitboard(seat));
    let pegs = pegs & game.reach_of_opponents(position, seat);
    if pegs == 0 || position.shield() == Some(seat) || rules.settings_for(position, seat).protected
    {
        return 0;
    }
    let is_open =
        |&step: &u8| pegs >> step & 1 == 1 && !rules.kinds_at(step).contains(&SpaceKind::Safe);
    (0..rules.settings().track).filter(is_open).map(|step| 1 << step).sum()
}

/// The peg that an option moves forward.
fn advanced(option: &Move) -> Option<Place> {
    match option.action() {
        Action::Forward { from, .. } => Some(from),
        _ => None,
    }
}
