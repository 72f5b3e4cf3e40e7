//! From two clicks to an option, or to the reason why there is none.
//!
//! The engine alone says what is legal. A reason is found by asking it again with one obstacle
//! taken away.

use std::iter;

use itertools::Itertools;
use trouble_engine::{
    BackwardPastStart, Decision, Face, Finish, Game, Move, Place, Position, Rules, Seat, Settings,
};
use trouble_reports::listed;
use trouble_reports::story::{Slot, colour};

/// The first option that takes a peg between two slots, as the page names them. Where there is
/// none, the error says why in words for the player.
pub(super) fn option_between(decision: &Decision, from: &str, to: &str) -> Result<usize, String> {
    let (game, position) = (decision.game(), decision.position());
    let mover = position.turn();
    let is_own_peg = |place: &Place| position.pegs(mover).any(|peg| peg == *place);
    let from = place_named(game, mover, from).filter(is_own_peg).ok_or_else(|| {
        format!("It is {}’s turn, so pick one of their pegs first.", colour(mover))
    })?;
    let to = place_named(game, mover, to).filter(|&to| to != Place::Home);
    let to = to.ok_or("A peg goes only to the track or to its own finish.")?;

    let wish = Wish { game, decision, from, to };
    let ends_there = |option: &Move| option.action().ends() == Some((from, to));
    let options = || decision.options().iter();
    match options().position(ends_there).or_else(|| options().position(|o| wish.is_met_by(o))) {
        Some(index) => Ok(index),
        None if is_own_peg(&to) => Err("One of your own pegs is already there.".to_owned()),
        None => Err(wish.obstacle().unwrap_or_else(|| wish.miscount())),
    }
}

/// The slots between which the dice would take a peg, but for another of its colour. There a
/// second click is a try at that move, and elsewhere it picks the other peg up.
pub(super) fn blocked_by_own_pegs(decision: &Decision) -> Vec<[String; 2]> {
    let (game, position) = (decision.game(), decision.position());
    let mover = position.turn();
    let pegs = position.pegs(mover).dedup().collect_vec();
    let is_blocked = |&(from, to): &(Place, Place)| {
        let (wish, count) = (Wish { game, decision, from, to }, game.rules().settings().pegs);
        let alone = wish.with_only(iter::once(from).pad_using(count.into(), |_| Place::Home));
        from != to && alone.is_some_and(|alone| wish.is_legal(&alone, 0, |_| ()))
    };
    let blocked = pegs.iter().copied().cartesian_product(pegs.iter().copied()).filter(is_blocked);
    blocked
        .map(|ends| <[_; 2]>::from(ends).map(|end| Slot::of(game, mover, end).to_string()))
        .collect()
}

/// Every place of a player, in the order of their journey.
fn journey(game: &Game) -> impl Iterator<Item = Place> {
    let track = (0..game.rules().settings().track).map(Place::Track);
    [Place::Home].into_iter().chain(track).chain((1..=4).map(Place::Finish))
}

/// What `seat` calls the slot with this name, unless it is another player's or there is none.
pub(super) fn place_named(game: &Game, seat: Seat, name: &str) -> Option<Place> {
    journey(game).find(|&place| Slot::of(game, seat, place).to_string() == name)
}

/// Takes a rule out of a rule set.
type Lift = fn(&mut Settings);

/// A move that a player tried.
struct Wish<'a> {
    game: &'a Game,
    decision: &'a Decision<'a>,
    from: Place,
    to: Place,
}

impl Wish<'_> {
    /// Either end of a warp will do.
    fn is_met_by(&self, option: &Move) -> bool {
        let lands_there = |to| to == self.to || option.warp() == Some(self.to);
        option.action().ends().is_some_and(|(from, to)| from == self.from && lands_there(to))
    }

    /// What stands in the way of a move that the dice allow.
    fn obstacle(&self) -> Option<String> {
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
        let position = self.decision.position();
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
        let target = Slot::of(self.game, position.turn(), self.to);
        let is_there =
            |&seat: &_| position.pegs(seat).any(|p| Slot::of(self.game, seat, p) == target);
        let is_taken = self.game.seats().any(|seat| is_there(&seat));
        Some(match position.shield().filter(is_there) {
            Some(holder) => format!("{} holds the shield, so that peg is safe.", colour(holder)),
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
            game.options(position, self.decision.pop()).iter().any(|option| self.is_met_by(option))
        })
    }

    /// These `pegs` of the mover's, with every opponent at home.
    fn with_only(&self, pegs: impl Iterator<Item = Place>) -> Option<Position> {
        let mover = self.decision.position().turn();
        Position::builder(self.game).pegs(mover, pegs).turn(mover).build().ok()
    }

    /// Why the dice do not allow the move.
    fn miscount(&self) -> String {
        let (settings, pop) = (self.settings(), self.decision.pop());
        let number = pop.number();
        let popped = match pop.face() {
            Face::PlusOne => format!("you have {number} or {}", number + 1),
            _ => format!("you popped {number}"),
        };
        let takes_any_count = settings.finish == Finish::Any;
        let lands_in_finish = |option: &Move| matches!(option.action().ends(), Some((from, Place::Finish(_))) if from == self.from);
        let can_finish = self.decision.options().iter().any(lands_in_finish);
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

#[cfg(test)]
mod tests {
    use super::*;
    use trouble_engine::{Dice, Preset};

    /// Rules, position, pop, the two clicks, and a part of the answer.
    const CASES: &str = "
        classic                  | h,h,h,8/h,h,h,0          | 6          | t8 t14   | option 1
        classic                  | h,h,h,8/h,h,h,3 turn=2   | 6          | h1 t14   | option 0
        2024                     | h,h,h,2/h,h,h,h          | 4:arrows   | t2 f0.4  | option 1
        classic                  | h,h,h,8/h,h,h,0          | 4          | t14 t18  | Red’s turn
        classic                  | h,h,h,8/h,h,h,0          | 4          | t8 f1.1  | its own finish
        classic                  | h,h,h,8/h,h,h,0          | 4          | t8 t11   | 3 ahead, and you popped 4
        2024                     | h,h,h,8/h,h,h,0          | 4:plus_one | t8 t11   | you have 4 or 5
        classic                  | h,h,h,8/h,h,h,0          | 4          | t8 t4    | clockwise
        2024                     | h,h,h,8/h,h,h,0          | 4:arrows   | t8 t5    | 4 back
        classic                  | h,h,8,12/h,h,h,0         | 4          | t8 t12   | your own pegs
        classic entry_rolls=1,6  | h,h,h,8/h,h,h,0          | 4          | h0 t0    | on 1 or 6
        classic                  | h,h,h,8/h,h,h,0          | 6          | h0 t6    | onto the start
        2024                     | h,h,3,10/h,h,h,0 shield=2| 4          | t10 t14  | Blue holds the shield
        classic safe_spaces=0    | h,h,3,10/h,h,h,0         | 4          | t10 t14  | cannot be captured
        maedn                    | h,h,0,10/h,h,h,h         | 4          | t10 t14  | off your start
        maedn                    | h,h,h,10/h,h,h,h         | 6          | t10 t16  | must bring a peg out
        classic must_capture=true| h,h,3,10/h,h,h,0         | 4          | t3 t7    | must capture
        2024                     | h,h,h,26/h,h,h,h         | 2          | t26 f0.1 | farthest free slot
        2024                     | h,h,3,f4/h,h,h,h         | 2          | f0.4 t5  | in the finish stays
        2024                     | h,h,h,3/h,h,h,h          | 1:plus_one | t3 t4    | frees your opponents
        warp                     | h,h,h,2/h,h,h,h          | 4          | t2 t6    | option 0
        warp                     | h,h,h,2/h,h,h,h          | 4          | t2 t20   | option 0
        warp                     | h,h,2,20/h,h,h,h         | 4          | t2 t6    | other end of that warp
        classic                  | h,h,0,8/h,h,h,0          | 6          | h0 t0    | your own pegs
        2024                     | h,h,h,2/h,h,h,h          | 4:arrows   | t2 t26   | turns into its finish
        2024 backward_past_start=wrap      | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | goes on round
        2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 t26   | may not back past
        2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | may not back past
        2024 last_six_lost=true  | h,h,h,2/h,h,h,h extra=1  | 6          | t2 t8    | is lost
        maedn jump_in_finish=false| h,h,39,f1/h,h,h,h       | 2          | t39 f0.2 | may not pass";

    #[test]
    fn two_clicks_give_an_option_or_the_reason_why_not() {
        for case in CASES.trim().lines() {
            let fields: Vec<&str> = case.split('|').map(str::trim).collect();
            let mut rules = fields[0].split([' ', '=']);
            let mut settings = rules.next().unwrap().parse::<Preset>().unwrap().settings();
            if let (Some(key), Some(value)) = (rules.next(), rules.next()) {
                settings.set(key.parse().unwrap(), value).unwrap();
            }
            let game = Game::new(&Rules::new(settings).unwrap(), 2).unwrap();
            let position = Position::parse(fields[1], game.rules()).unwrap();
            let pop = fields[2].parse().unwrap();
            let decision = Decision::new(&game, position, pop, Dice::new(0, 0).pop(&game).1);
            let (from, to) = fields[3].split_once(' ').unwrap();
            let answer = option_between(&decision, from, to).map(|i| format!("option {i}"));
            let (Ok(answer) | Err(answer)) = answer;
            assert!(answer.contains(fields[4]), "{case}\ngave: {answer}");
        }
    }
}
