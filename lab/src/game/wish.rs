//! From a move that a player tries to its option, or to the reason why there is none.
//!
//! The engine alone says what is legal. A reason is found by asking it again with one obstacle
//! taken away.

use std::iter;

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Face, Finish, Game, Move, Place, Pop, Position, Rules, Seat, Settings,
};

use crate::words::listed;

/// Every place of a player, in the order in which a peg passes them.
pub fn journey(game: &Game) -> impl Iterator<Item = Place> {
    let track = (0..game.rules().settings().track).map(Place::Track);
    [Place::Home].into_iter().chain(track).chain((1..=4).map(Place::Finish))
}

/// Takes a rule out of a rule set.
type Lift = fn(&mut Settings);

/// A move that a player tries, between two places in their own count.
pub struct Wish<'a> {
    pub game: &'a Game,
    pub position: Position,
    pub pop: Pop,
    pub from: Place,
    pub to: Place,
}

impl Wish<'_> {
    /// The index of the first option that makes the move. Where there is none, the error is a
    /// sentence that says why, with players called by `name`.
    pub fn option(&self, name: impl Fn(Seat) -> String) -> Result<usize, String> {
        let (mover, options) = (self.position.turn(), self.game.options(&self.position, self.pop));
        let has_peg_at = |place| self.position.pegs(mover).contains(&place);
        let exact = options.iter().position(|it| it.action().ends() == Some((self.from, self.to)));
        exact.or_else(|| options.iter().position(|it| self.is_met_by(it))).ok_or_else(|| {
            if !has_peg_at(self.from) {
                format!("It is {}’s turn, and they have no peg there to move.", name(mover))
            } else if self.to == Place::Home {
                "A peg goes only to the track or to its own finish.".to_owned()
            } else if has_peg_at(self.to) {
                "One of your own pegs is already there.".to_owned()
            } else {
                self.obstacle(name).unwrap_or_else(|| self.miscount())
            }
        })
    }

    /// Whether the dice would allow the move if its peg were alone on the board.
    pub fn fits_the_dice(&self) -> bool {
        let pegs = iter::once(self.from).pad_using(self.settings().pegs.into(), |_| Place::Home);
        self.with_only(pegs).is_some_and(|alone| self.is_legal(&alone, 0, |_| ()))
    }

    /// Either end of a warp will do.
    fn is_met_by(&self, option: &Move) -> bool {
        let lands_there = |to| to == self.to || option.warp() == Some(self.to);
        option.action().ends().is_some_and(|(from, to)| from == self.from && lands_there(to))
    }

    /// What stands in the way of a move that the dice allow.
    fn obstacle(&self, name: impl Fn(Seat) -> String) -> Option<String> {
        const DUTIES: [&str; 3] = [
            "You must move the peg off your start while another waits at home.",
            "You must bring a peg out when you can.",
            "You must capture when you can.",
        ];
        const BANS: [(Lift, &str); 3] = [
            (|rules| rules.last_six_lost = false, "A 6 on the last extra pop of a turn is lost."),
            (|rules| rules.jump_in_finish = true, "A peg may not pass another in the finish."),
            (|rules| rules.warp_spaces.clear(), "You may not land on the other end of that warp."),
        ];
        const BACKING: [Lift; 2] = [
            |rules| rules.backward_past_start = BackwardPastStart::Finish,
            |rules| rules.backward_past_start = BackwardPastStart::Wrap,
        ];
        let position = &self.position;
        let is_legal = |position, duties| self.is_legal(position, duties, |_| ());
        if is_legal(position, 0) {
            let duty = (0..DUTIES.len()).find(|duty| !is_legal(position, duty + 1))?;
            return Some(DUTIES[duty].to_owned());
        }
        if let Some((_, ban)) = BANS.iter().find(|ban| self.is_legal(position, 0, ban.0)) {
            return Some((*ban).to_owned());
        }
        if BACKING.iter().any(|&lift| self.is_legal(position, 0, lift)) {
            let what = match self.settings().backward_past_start {
                BackwardPastStart::Finish => "that backs past its start turns into its finish",
                BackwardPastStart::Wrap => "that backs past its start goes on round the track",
                _ => "may not back past its start",
            };
            return Some(format!("A peg {what}."));
        }
        if !self.is_legal(&self.with_only(position.pegs(position.turn()))?, 0, |_| ()) {
            return None;
        }
        let space = |seat, place| match place {
            Place::Track(step) => Some(self.game.space(seat, step)),
            _ => None,
        };
        let target = space(position.turn(), self.to);
        let is_there = |&seat: &Seat| {
            target.is_some() && position.pegs(seat).any(|peg| space(seat, peg) == target)
        };
        let is_taken = self.game.seats().any(|seat| is_there(&seat));
        Some(match position.shield().filter(is_there) {
            Some(holder) => format!("That peg is safe while {} holds the shield.", name(holder)),
            None if is_taken => "The peg there cannot be captured on that space.".to_owned(),
            None => "A peg that cannot be captured is in the way.".to_owned(),
        })
    }

    /// Whether the move would be legal with only the first so many kinds of compulsory move, and
    /// with a ban lifted.
    fn is_legal(&self, position: &Position, duties: usize, lift: Lift) -> bool {
        let mut settings = self.settings().clone();
        lift(&mut settings);
        settings.must_clear_start &= duties >= 1;
        settings.must_enter &= duties >= 2;
        settings.must_capture &= duties >= 3;
        let game = Rules::new(settings).ok().and_then(|r| Game::new(&r, position.players()).ok());
        game.is_some_and(|game| {
            game.options(position, self.pop).iter().any(|option| self.is_met_by(option))
        })
    }

    /// These `pegs` of the mover's, with every opponent at home.
    fn with_only(&self, pegs: impl Iterator<Item = Place>) -> Option<Position> {
        let mover = self.position.turn();
        Position::builder(self.game).pegs(mover, pegs).turn(mover).build().ok()
    }

    /// Why the dice do not allow the move.
    fn miscount(&self) -> String {
        let (settings, pop) = (self.settings(), self.pop);
        let number = pop.number();
        let popped = match pop.face() {
            Face::PlusOne => format!("you have {number} or {}", number + 1),
            _ => format!("you popped {number}"),
        };
        let takes_any_count = settings.finish == Finish::Any;
        let options = self.game.options(&self.position, pop);
        let mut ends = options.iter().filter_map(|option| option.action().ends());
        let can_finish = ends.any(|(from, to)| from == self.from && matches!(to, Place::Finish(_)));
        let rank = |place| journey(self.game).take_while(|&other| other < place).count() as isize;
        match (self.from, self.to, rank(self.to) - rank(self.from)) {
            (Place::Home, Place::Track(0), _) => {
                format!("A peg comes out on {}, and {popped}.", listed(&settings.entry_rolls, "or"))
            }
            (Place::Home, ..) => "A peg comes out onto the start beside its home.".to_owned(),
            (Place::Finish(_), ..) if takes_any_count => "A peg in the finish stays.".to_owned(),
            (_, Place::Finish(_), _) if takes_any_count && can_finish => {
                "A peg takes the farthest free slot of the finish.".to_owned()
            }
            (.., 1) if number == 1 && settings.one_frees_opponents => {
                "A 1 frees your opponents, and moves your peg only with the arrows.".to_owned()
            }
            (Place::Track(_), ..) if pop.face() == Face::Arrows => {
                format!("That slot is not one that {number} forward or {number} back can reach.")
            }
            (.., ahead @ 1..) => format!("That slot is {ahead} ahead, and {popped}."),
            _ => "A peg moves forward: clockwise, then into its own finish.".to_owned(),
        }
    }

    fn settings(&self) -> &Settings {
        self.game.rules().settings()
    }
}
