//! From a move that a player tries to its option, or to the reason why there is none.
//!
//! The engine alone says what is legal. A reason is found by taking obstacles away, one after
//! another, until the engine allows the move.

use std::iter;

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Face, Finish, Game, Move, Place, Pop, Position, Rules, Seat, Settings,
    Shield,
};

use crate::words::listed;

const OWN_PEG: &str = "One of your own pegs is already there.";

/// Every place of a player, in the order in which a peg passes them.
pub fn journey(game: &Game) -> impl Iterator<Item = Place> {
    let track = (0..game.rules().settings().track).map(Place::Track);
    [Place::Home].into_iter().chain(track).chain((1..=4).map(Place::Finish))
}

/// Takes one obstacle out of the rules or off the board.
type Lift<'a> = &'a dyn Fn(&mut Settings, &mut Position);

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
        let options = self.game.options(&self.position, self.pop);
        let exact = options.iter().position(|it| it.action().ends() == Some((self.from, self.to)));
        exact.or_else(|| options.iter().position(|it| self.is_met_by(it))).ok_or_else(|| {
            if !self.has_peg_at(self.from) {
                let mover = name(self.position.turn());
                format!("It is {mover}’s turn, and they have no peg there to move.")
            } else if self.to == Place::Home {
                "A peg goes only to the track or to its own finish.".to_owned()
            } else if self.has_peg_at(self.to) && !self.aims_at_a_slide() {
                OWN_PEG.to_owned()
            } else {
                self.obstacle(name).unwrap_or_else(|| self.miscount())
            }
        })
    }

    /// Whether the dice would allow the move, but for a peg of the mover's own on its target.
    pub fn is_blocked_by_own_peg(&self) -> bool {
        self.obstacle(|_| String::new()).is_some_and(|reason| reason == OWN_PEG)
    }

    /// Either end of a warp or a slide will do.
    fn is_met_by(&self, option: &Move) -> bool {
        let lands_there = |to| to == self.to || option.warp().or(option.slide()) == Some(self.to);
        option.action().ends().is_some_and(|(from, to)| from == self.from && lands_there(to))
    }

    fn has_peg_at(&self, place: Place) -> bool {
        self.position.pegs(self.position.turn()).contains(&place)
    }

    fn aims_at_a_slide(&self) -> bool {
        matches!(self.to, Place::Track(step) if self.game.rules().slide_from(step).is_some())
    }

    /// The settings that hold for the mover at this pop.
    fn settings(&self) -> Settings {
        self.game.rules().without_opening().settings_for(&self.position, self.position.turn())
    }

    /// What stands in the way of a move that the dice allow.
    fn obstacle(&self, name: impl Fn(Seat) -> String) -> Option<String> {
        let (game, mover, own) = (self.game, self.position.turn(), self.settings());
        let pegs = iter::once(self.from).pad_using(own.pegs.into(), |_| Place::Home);
        let alone = Position::builder(game).pegs(mover, pegs).turn(mover).build().ok()?;
        let sixes = listed(&own.again_rolls, "or");
        let holder = self.position.shield().map(name).unwrap_or_default();
        let own_peg = match self.has_peg_at(self.to) {
            _ if self.aims_at_a_slide() => "One of your own pegs is at the end of that slide.",
            true => OWN_PEG,
            false => "One of your own pegs is at the other end of that warp.",
        };
        let backing = match own.backward_past_start {
            BackwardPastStart::Finish => "A peg that backs past its start turns into its finish.",
            BackwardPastStart::Wrap => "A peg that backs past its start goes on round the track.",
            _ => "A peg may not back past its start.",
        };
        let obstacles: &[(Lift, &str)] = &[
            (&|rules, _| rules.must_capture = false, "You must capture when you can."),
            (&|rules, _| rules.must_enter = false, "You must bring a peg out when you can."),
            (
                &|rules, _| rules.must_clear_start = false,
                "You must move the peg off your start while another waits at home.",
            ),
            (&|rules, _| rules.shield = Shield::Optional, "You must take the shield."),
            (
                &|rules, _| rules.last_six_lost = false,
                &format!("A {sixes} on the last extra pop of a turn is lost."),
            ),
            (&|rules, _| rules.jump_in_finish = true, "A peg may not pass another in the finish."),
            (
                &|_, at| *at = game.with_shield(at, None).unwrap_or(*at),
                &format!("The peg in the way is safe while {holder} holds the shield."),
            ),
            (
                &|rules, _| rules.safe_spaces.clear(),
                "The peg in the way cannot be captured or swapped with on a safe space.",
            ),
            // From here on everyone has the mover's settings, so moving pegs cannot change them.
            (
                &|rules, _| {
                    *rules = rules.within(|scope| scope.holds(&self.position, mover));
                    rules.protected = false;
                },
                "The peg in the way is protected: nobody may capture it or swap with it.",
            ),
            (&|rules, _| rules.teams = false, "The peg in the way is your partner’s."),
            (&|_, at| *at = alone, own_peg),
            (&|rules, _| rules.slides.clear(), "That slide would bring the peg back to its space."),
            (&|rules, _| rules.backward_past_start = BackwardPastStart::Finish, backing),
            (&|rules, _| rules.backward_past_start = BackwardPastStart::Wrap, backing),
        ];
        let mut settings = game.rules().without_opening().settings().clone();
        let mut position = self.position;
        obstacles.iter().find_map(|(lift, reason)| {
            lift(&mut settings, &mut position);
            let game = Game::new(&Rules::new(settings.clone()).ok()?, game.players()).ok()?;
            let is_legal = game.options(&position, self.pop).iter().any(|it| self.is_met_by(it));
            is_legal.then(|| (*reason).to_owned())
        })
    }

    /// Why the dice do not allow the move.
    fn miscount(&self) -> String {
        let (settings, pop) = (self.settings(), self.pop);
        let (number, numbers) = (pop.number(), listed(pop.numbers().dedup(), "or"));
        let popped = if pop.second_number().is_some() { "you have" } else { "you popped" };
        let takes_any_count = settings.finish == Finish::Any;
        let options = self.game.options(&self.position, pop);
        let mut ends = options.iter().filter_map(|option| option.action().ends());
        let rank = |place| journey(self.game).take_while(|&other| other < place).count() as isize;
        let can_finish = ends.any(|(from, to)| from == self.from && matches!(to, Place::Finish(_)))
            || pop.numbers().any(|it| rank(self.from) + isize::from(it) >= rank(Place::Finish(1)));
        match (self.from, self.to, rank(self.to) - rank(self.from)) {
            (Place::Home, Place::Track(0), _) => {
                let rolls = listed(&settings.entry_rolls, "or");
                format!("A peg comes out on {rolls}, and {popped} {numbers}.")
            }
            (Place::Home, ..) => "A peg comes out onto the start beside its home.".to_owned(),
            (Place::Finish(_), ..) if takes_any_count => "A peg in the finish stays.".to_owned(),
            (_, Place::Finish(_), _) if takes_any_count && can_finish => {
                "A peg takes the farthest free slot of the finish.".to_owned()
            }
            (.., 1) if pop.numbers().contains(&1) && settings.one_frees_opponents => {
                "A 1 frees your opponents, and moves your peg only with the arrows.".to_owned()
            }
            (Place::Track(_), ..) if pop.face() == Face::Arrows => {
                format!("That slot is not one that {number} forward or {number} back can reach.")
            }
            (Place::Track(_), ..) if pop.face() == Face::Swap => format!(
                "That slot is not {number} ahead, and a peg swaps only with the nearest opponent’s \
                 peg on the way to its finish."
            ),
            (.., ahead @ 1..) => format!("That slot is {ahead} ahead, and {popped} {numbers}."),
            _ => "A peg moves forward: clockwise, then into its own finish.".to_owned(),
        }
    }
}
