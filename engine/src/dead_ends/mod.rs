//! Positions in which a game is stuck for good.

mod needs;
mod search;

use crate::mechanics::Switch;
use crate::{BySeat, Face, Game, MAX_PLAYERS, Position, Seat};
use needs::Needs;
use search::Search;

/// The ways in which a game can get stuck, each with an example. The examples are positions that
/// the notation allows, though play may seldom or never come to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnds {
    /// A position that [is deadlocked](Game::is_deadlocked).
    pub jam: Option<Position>,
    /// A position in which the player to pop has a peg on the track, and no move on any pop wherever
    /// the others stand. Only being captured or swapped with can free them.
    pub frozen: Option<Position>,
}

impl Game {
    /// Finds whether the game can jam, and whether one player can be frozen. A game in which pegs
    /// move for ever and nobody can win is neither.
    ///
    /// ```
    /// use trouble_engine::{DeadEnds, Game, Preset, Rules};
    ///
    /// let mut settings = Preset::Classic.settings();
    /// assert_eq!(Game::new(&Rules::new(settings.clone())?, 2)?.dead_ends(), DeadEnds::default());
    ///
    /// settings.one_frees_opponents = true;
    /// let found = Game::new(&Rules::new(settings)?, 2)?.dead_ends();
    /// assert_eq!(found.jam.unwrap().to_string(), "27,f2,f3,f4/27,f2,f3,f4");
    /// assert_eq!(found.frozen.unwrap().to_string(), "27,f2,f3,f4/h,h,h,h");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dead_ends(&self) -> DeadEnds {
        let closed = self.steps_closed_by_others();
        let unlike = if self.masks.on.has(Switch::Scoped) { self.players() } else { 1 };
        let of_seat =
            |seat| Needs::of(self, seat, closed[seat].iter().fold(0, |all, steps| all | steps));
        let needs: Vec<Needs> = Seat::all(unlike).map(of_seat).collect();
        let needs = |seat: Seat| &needs[seat.index() % unlike];

        let frozen = Seat::all(unlike).find_map(|seat| {
            let search = Search::new(self, &[(seat, needs(seat))], &Default::default());
            search.find(|position| position.is_on_track(seat) && !self.could_swap(position))
        });
        let everyone: Vec<_> = self.seats().map(|seat| (seat, needs(seat))).collect();
        let jam =
            Search::new(self, &everyone, &closed).find(|&position| self.is_deadlocked(position));
        DeadEnds { jam, frozen }
    }

    /// For each seat and each other seat, the steps on which a peg of the other is in the way for
    /// good. A shielded peg is not, since anyone who pops that face may take the shield.
    fn steps_closed_by_others(&self) -> BySeat<BySeat<u64>> {
        let mut closed = [[0; MAX_PLAYERS]; MAX_PLAYERS];
        for (seat, other) in
            self.seats().flat_map(|seat| self.seats().map(move |other| (seat, other)))
        {
            let is_immune =
                self.team_of(seat).contains(other) || self.tables.protected.0[other.index()] == 1;
            if other != seat {
                closed[seat][other] =
                    if is_immune { self.masks.track_steps } else { self.masks.safe_steps };
            }
        }
        closed
    }

    /// Whether the player to pop could swap with one peg of another, wherever that is put.
    fn could_swap(&self, position: &Position) -> bool {
        let Some(&(pop, _)) = self.pops().iter().find(|(pop, _)| pop.face == Face::Swap) else {
            return false;
        };
        self.seats().filter(|&other| other != position.turn).any(|other| {
            (0..self.masks.track).any(|step| {
                let mut boards = position.boards;
                boards[other] = 1 << step;
                let options = self.with_pegs(position, &boards).map(|it| self.options(&it, pop));
                options.iter().flatten().any(|option| option.swapped_with().is_some())
            })
        })
    }

    /// Whether nobody has won and no peg can ever move again, whatever is popped and chosen.
    ///
    /// ```
    /// use trouble_engine::{Game, Position, Preset, Rules};
    ///
    /// let mut settings = Preset::Classic.settings();
    /// settings.one_frees_opponents = true;
    /// let game = Game::new(&Rules::new(settings)?, 2)?;
    /// let is_deadlocked = |pegs| Position::parse(pegs, game.rules()).map(|at| game.is_deadlocked(at));
    ///
    /// // Each player needs a 1, which moves no peg of theirs.
    /// assert!(is_deadlocked("27,f2,f3,f4/27,f2,f3,f4")?);
    /// assert!(!is_deadlocked("27,f2,f3,f4/26,f2,f3,f4")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_deadlocked(&self, position: Position) -> bool {
        // Only the turn, the shield and the counts can differ, so these are few.
        let (mut reached, mut done) = (vec![position], 0);
        while let Some(&from) = reached.get(done) {
            for &(pop, _) in self.pops() {
                for result in self.options(&from, pop).iter().map(|option| option.result()) {
                    if result.boards != position.boards {
                        return false;
                    }
                    if !reached.contains(&result) {
                        reached.push(result);
                    }
                }
            }
            done += 1;
        }
        position.winner().is_none()
    }
}
