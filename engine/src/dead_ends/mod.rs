//! Positions in which a game is stuck for good.

mod needs;
mod search;

use crate::mechanics::Switch;
use crate::{BySeat, Face, Game, MAX_PLAYERS, Pop, Position, Seat};
use needs::Needs;
use search::Search;

/// The ways in which a game can get stuck, each with an example. The examples are positions that
/// the notation allows, though play may seldom or never come to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnds {
    /// A position that [is deadlocked](Game::is_deadlocked).
    pub jam: Option<Position>,
    /// A position in which the player to pop has a peg on the track, and no move on any pop
    /// wherever the others stand. Only being captured or swapped with can free them.
    pub frozen: Option<Position>,
}

impl Game {
    /// Finds whether the game can jam, and whether one player can be frozen. A game in which pegs
    /// move for ever and nobody can win is neither.
    ///
    /// It takes some tens of microseconds. Where most pegs can block each other, as under `protected`
    /// with slides, it gives up on a jam after some milliseconds, and may miss one that needs a
    /// dozen pegs placed just so.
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
        // Seats that have the same settings have the same needs.
        let unlike = if self.masks.on.has(Switch::Scoped) { self.players() } else { 1 };
        let of_seat =
            |seat| Needs::of(self, seat, closed[seat].iter().fold(0, |all, steps| all | steps));
        let needs: Vec<Needs> = Seat::all(unlike).map(of_seat).collect();
        let needs = |seat: Seat| &needs[seat.index() % unlike];

        let frozen = Seat::all(unlike).find_map(|seat| self.frozen(seat, needs(seat)));

        let everyone: Vec<_> = self.seats().map(|seat| (seat, needs(seat))).collect();
        let mut jam = self.jam(&everyone, &closed, None);
        if jam.is_none() && self.may_always_pop_again() {
            // A player who never gives up the turn jams the game alone, whatever moves others have.
            let nothing = Needs::nothing(self);
            jam = self.seats().find_map(|turn| {
                let mut alone: Vec<_> = self.seats().map(|seat| (seat, &nothing)).collect();
                alone[turn.index()].1 = needs(turn);
                self.jam(&alone, &closed, Some(turn))
            });
        }
        DeadEnds { jam, frozen }
    }

    fn frozen(&self, seat: Seat, needs: &Needs) -> Option<Position> {
        Search::new(self, &[(seat, needs)], &Default::default()).find(&|position| {
            (position.is_on_track(seat) && !self.could_swap(&position)).then_some(position)
        })
    }

    /// A deadlock in which these needs are met, with any player to pop unless `turn` names one.
    fn jam(
        &self,
        needs: &[(Seat, &Needs)],
        closed: &BySeat<BySeat<u64>>,
        turn: Option<Seat>,
    ) -> Option<Position> {
        Search::new(self, needs, closed).find(&|found| {
            let position = Position { turn: turn.unwrap_or(found.turn), ..found };
            self.with_pegs(&position, &found.boards).filter(|&it| self.is_deadlocked(it))
        })
    }

    /// Whether every pop might earn some player another, with no limit.
    fn may_always_pop_again(&self) -> bool {
        let sixes = self.tables.sixes();
        let earns = |pop: Pop| pop.face == Face::PopAgain || sixes >> pop.number & 1 == 1;
        self.rules().settings().max_extra_pops.is_none()
            && self.pops().iter().all(|&(pop, _)| earns(pop))
    }

    /// For each seat and each other seat, the steps on which a peg of the other is in the way for
    /// good. A shielded peg is not, since anyone who pops that face may take the shield.
    fn steps_closed_by_others(&self) -> BySeat<BySeat<u64>> {
        let mut closed = [[0; MAX_PLAYERS]; MAX_PLAYERS];
        for seat in self.seats() {
            for other in self.seats().filter(|&other| other != seat) {
                let is_protected = self.tables.protected.0[other.index()] == 1;
                closed[seat][other] = match is_protected || self.team_of(seat).contains(other) {
                    true => self.masks.track_steps,
                    false => self.masks.safe_steps,
                };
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
