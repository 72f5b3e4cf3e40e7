//! A *situation* is all that matters in a state besides the pegs: the seat, the shield and the
//! counts of the turn.
//!
//! Under most rules, neither the mover's own shield nor the extra pops so far have any bearing on
//! what the pegs can do. Situations that differ only in those are a *family*, whose options need
//! to be found only once. The six situations of the 2024 edition are two families.

use itertools::{Itertools, iproduct};
use trouble_engine::lanes::{Lanes, Num, State};
use trouble_engine::{Face, Game, Position};

use super::size::{shared_settings, sit_opposite};
use super::{Play, WIN};

/// Who holds the shield, if anyone does.
const MOVER: u32 = 1;
const RIVAL: u32 = 2;

/// How many values each part of a situation can take.
#[derive(Clone, Copy)]
pub(super) struct Situations {
    seats: u32,
    holders: u32,
    extras: u32,
    pub(super) tries: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Situation {
    seat: u32,
    holder: u32,
    extra: u32,
    tries: u32,
}

/// The view and the situation that an option leads to, and whether the turn passes.
type Outcome = (u32, Situation, bool);

/// Situations in which the options are those of the `head`.
pub(super) struct Family {
    /// A position in that situation.
    pub(super) head: Position,
    pub(super) members: Vec<Member>,
}

pub(super) struct Member {
    /// The number of its situation.
    pub(super) situation: usize,
    /// For each [`result`] that an option may have for the head, the offset that it leads to
    /// here. With that comes [`WIN`] if the turn passes and 0 if not, so that the distance of the
    /// value there from this number is the value for the mover.
    pub(super) results: Vec<(u32, u32)>,
}

/// Where an option leads within the cell of its pegs, and whether the turn passes.
#[inline(always)]
pub(super) fn result(offset: u32, passes: bool) -> u32 {
    2 * offset + u32::from(passes)
}

impl Situations {
    pub(super) fn of(game: &Game, play: Play) -> Self {
        let settings = shared_settings(game);
        Self {
            // Opposite seats see the same board.
            seats: if sit_opposite(game) && play == Play::Perfect { 1 } else { 2 },
            holders: if game.rules().has_face(Face::Shield) { 3 } else { 1 },
            extras: settings.max_extra_pops.map_or(1, |most| u32::from(most) + 1),
            tries: settings.tries.into(),
        }
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.seats * self.holders * self.extras * self.tries
    }

    #[inline(always)]
    pub(super) fn index_of<L: Lanes>(self, state: &State<L>) -> Num<L> {
        let seat = state.seat() & (self.seats - 1);
        ((seat * self.holders + state.shield_holder()) * self.extras + state.extra()) * self.tries
            + state.tries()
    }

    /// In the order of their [indices](Self::index_of).
    fn all(self) -> impl Iterator<Item = Situation> + Clone {
        iproduct!(0..self.seats, 0..self.holders, 0..self.extras, 0..self.tries)
            .map(|(seat, holder, extra, tries)| Situation { seat, holder, extra, tries })
    }

    /// All situations, by family. Those of a `lone_seat` are each a family of their own, since a
    /// bot may choose differently in each.
    pub(super) fn families(self, game: &Game, lone_seat: Option<usize>) -> Vec<Family> {
        let settings = shared_settings(game);
        let have_kin = self.tries == 1 && !settings.last_six_lost && !settings.shield_wears_off;
        let head_of = |it: Situation| match have_kin && lone_seat != Some(it.seat as usize) {
            true => Situation { holder: it.holder & RIVAL, extra: 0, ..it },
            false => it,
        };
        let family = |head| {
            let members = self.all().enumerate().filter(|&(_, it)| head_of(it) == head);
            let member = |(situation, it)| {
                let results = iproduct!(0..2, self.all(), [false, true]);
                let results = results.map(|of_head| match it == head {
                    true => of_head,
                    false => self.result_for(it, of_head),
                });
                let stored = |(view, next, passes): Outcome| {
                    let index = self.all().take_while(|&it| it != next).count() as u32;
                    (view * self.count() + index, if passes { WIN } else { 0 })
                };
                let results = results.map(stored).collect();
                Member { situation, results }
            };
            Family { head: head.example(game), members: members.map(member).collect() }
        };
        self.all().filter(|&it| head_of(it) == it).map(family).collect()
    }

    /// What an option comes to for a `member`, given what it comes to for its head. The member keeps
    /// its shield, and passes if it has no room for an extra pop.
    fn result_for(self, member: Situation, (view, mut next, passes): Outcome) -> Outcome {
        if member.holder == MOVER {
            next.holder = if passes { RIVAL } else { MOVER };
        }
        if next.extra > 0 {
            next.extra = member.extra + 1;
        }
        if next.extra < self.extras {
            return (view, next, passes);
        }
        let (seat, holder) = ((next.seat + 1) % self.seats, (3 - next.holder) % 3);
        (1 - view, Situation { seat, holder, extra: 0, ..next }, true)
    }
}

impl Situation {
    fn example(self, game: &Game) -> Position {
        let seats = game.seats().collect_vec();
        let mut example = Position::builder(game).turn(seats[self.seat as usize]);
        if self.holder > 0 {
            example = example.shield(seats[(self.seat + self.holder - 1) as usize % 2]);
        }
        let example = example.extra(self.extra as u8).tries(self.tries as u8);
        example.build().expect("the rules allow each situation")
    }
}
