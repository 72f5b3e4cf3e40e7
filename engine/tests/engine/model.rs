//! The rules again, peg by peg, as `docs/rules.md` states them. The engine is checked against
//! this, so it shares no logic with the engine and is as plain as it can be.

use std::fmt;
use std::ops::Range;

use trouble_engine::{Action, BackwardPastStart, Face, Finish, Place, Pop, Position, Seat};
use trouble_engine::{PopsAgainOn, Settings, Shield, SixPopsAgain, TwoPlayerSeats};

const START: Place = Place::Track(0);

/// A position. Players are counted from 0.
#[derive(Clone)]
pub(crate) struct Model<'a> {
    pub(crate) settings: &'a Settings,
    /// Each player's pegs, sorted.
    pub(crate) pegs: Vec<Vec<Place>>,
    pub(crate) turn: usize,
    pub(crate) shield: Option<usize>,
    pub(crate) extra: u8,
    pub(crate) tries: u8,
}

/// All that there is to know of an option.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Described {
    pub(crate) action: Action,
    pub(crate) adds_one: bool,
    pub(crate) victim: Option<usize>,
    pub(crate) result: String,
}

/// The place that an action's peg leaves, and the one that it lands on.
pub(crate) fn path(action: Action) -> Option<(Place, Place)> {
    match action {
        Action::Enter => Some((Place::Home, START)),
        Action::Forward { from, to } | Action::Backward { from, to } => Some((from, to)),
        _ => None,
    }
}

impl<'a> Model<'a> {
    pub(crate) fn of(position: &Position, settings: &'a Settings) -> Self {
        Self {
            settings,
            pegs: Seat::all(position.players()).map(|seat| position.pegs(seat).collect()).collect(),
            turn: position.turn().index(),
            shield: position.shield().map(Seat::index),
            extra: position.extra(),
            tries: position.tries(),
        }
    }

    /// The options of a pop, in the documented order.
    pub(crate) fn options(&self, pop: Pop) -> Vec<Described> {
        if self.winner().is_some() {
            return vec![];
        }
        let (number, face) = (pop.number(), pop.face());
        let mut options = self.options_for(number, face, false);
        if face == Face::PlusOne {
            let one_more = self.options_for(number + 1, face, true);
            if options[0].action == Action::Stay || one_more[0].action != Action::Stay {
                options.extend(one_more);
            }
        }
        if self.settings.must_clear_start && self.has(self.turn, Place::Home) {
            narrow(&mut options, |o| path(o.action).is_some_and(|(from, _)| from == START));
        }
        if self.settings.must_enter {
            narrow(&mut options, |option| option.action == Action::Enter);
        }
        if self.settings.must_capture {
            narrow(&mut options, |option| option.victim.is_some());
        }
        options
    }

    fn options_for(&self, number: u8, face: Face, adds_one: bool) -> Vec<Described> {
        let mut board = self.clone();
        if self.frees_opponents(number) {
            for opponent in (0..self.pegs.len()).filter(|&player| player != self.turn) {
                board.bring_out(opponent);
            }
        }
        let describe = |action| {
            let mut after = board.clone();
            let victim = after.take(action, number, face);
            Described { action, adds_one, victim, result: after.to_string() }
        };
        board.actions(number, face).into_iter().map(describe).collect()
    }

    fn frees_opponents(&self, number: u8) -> bool {
        number == 1 && self.settings.one_frees_opponents
    }

    fn actions(&self, number: u8, face: Face) -> Vec<Action> {
        if face == Face::Shield && self.settings.shield == Shield::Forced {
            return vec![Action::TakeShield];
        }
        let mut actions = vec![];
        if self.settings.entry_rolls.contains(&number) && self.has(self.turn, Place::Home) {
            actions.push(Action::Enter);
        }
        let pegs = &self.pegs[self.turn];
        if face == Face::Arrows || !self.frees_opponents(number) {
            for &from in pegs {
                actions.extend(self.forward(from, number).map(|to| Action::Forward { from, to }));
            }
        }
        if face == Face::Arrows {
            for &from in pegs {
                actions.extend(self.backward(from, number).map(|to| Action::Backward { from, to }));
            }
        }
        let is_last_pop = self.settings.max_extra_pops == Some(self.extra);
        if self.settings.last_six_lost && number == 6 && is_last_pop {
            actions.clear();
        }
        if face == Face::Shield {
            actions.push(Action::TakeShield);
        }
        actions.retain(|&action| self.landings(action).iter().all(|&place| self.may_land(place)));
        if actions.is_empty() { vec![Action::Stay] } else { actions }
    }

    fn forward(&self, from: Place, number: u8) -> Option<Place> {
        match from {
            Place::Home => None,
            Place::Track(step) => self.aim_from_track(step + number),
            Place::Finish(_) if self.settings.finish == Finish::Any => None,
            Place::Finish(slot) if !self.may_pass(slot + 1..slot + number) => None,
            Place::Finish(slot) => (slot + number <= 4).then_some(Place::Finish(slot + number)),
        }
    }

    fn backward(&self, from: Place, number: u8) -> Option<Place> {
        let Place::Track(step) = from else { return None };
        if step >= number {
            return Some(self.after_warp(Place::Track(step - number)));
        }
        let (track, past_start) = (self.settings.track, number - step);
        match self.settings.backward_past_start {
            BackwardPastStart::Forbidden => None,
            BackwardPastStart::Wrap => Some(self.after_warp(Place::Track(track - past_start))),
            BackwardPastStart::Finish => self.aim_from_track(track - 2 + past_start),
            other => unimplemented!("the model lacks `{other}`"),
        }
    }

    fn aim_from_track(&self, step: u8) -> Option<Place> {
        if step < self.settings.track {
            return Some(self.after_warp(Place::Track(step)));
        }
        let slot = step - self.settings.track + 1;
        match self.settings.finish {
            Finish::Any => (1..=4).map(Place::Finish).rfind(|&slot| !self.has(self.turn, slot)),
            _ if !self.may_pass(1..slot) => None,
            _ if slot <= 4 => Some(Place::Finish(slot)),
            Finish::Exact => None,
            Finish::Bounce => Some(Place::Finish(4 - (slot - 4))),
            other => unimplemented!("the model lacks `{other}`"),
        }
    }

    fn may_pass(&self, mut slots: Range<u8>) -> bool {
        self.settings.jump_in_finish || !slots.any(|slot| self.has(self.turn, Place::Finish(slot)))
    }

    /// The other end if `place` is a warp, or else `place`.
    pub(crate) fn after_warp(&self, place: Place) -> Place {
        match place {
            Place::Track(step) if self.is_among(place, &self.settings.warp_spaces) => {
                Place::Track((step + self.settings.track / 2) % self.settings.track)
            }
            _ => place,
        }
    }

    /// The places that an action lands on: where it ends, and the other end if that is a warp.
    pub(crate) fn landings(&self, action: Action) -> Vec<Place> {
        path(action).map_or(vec![], |(_, to)| vec![to, self.after_warp(to)])
    }

    fn may_land(&self, place: Place) -> bool {
        self.occupant(self.turn, place).is_none_or(|(owner, _)| {
            let is_safe = self.is_among(place, &self.settings.safe_spaces);
            owner != self.turn && Some(owner) != self.shield && !is_safe
        })
    }

    /// Plays an option to the end of the pop, and gives the player whose peg it captured.
    fn take(&mut self, action: Action, number: u8, face: Face) -> Option<usize> {
        let was_on_track = self.is_on_track();
        let captured = self.landings(action).iter().find_map(|&to| self.occupant(self.turn, to));
        if let Some((victim, place)) = captured {
            self.move_peg(victim, place, Place::Home);
        }
        if let Some((from, to)) = path(action) {
            self.move_peg(self.turn, from, to);
        }
        if action == Action::TakeShield {
            self.shield = Some(self.turn);
        }
        if face == Face::House {
            self.bring_out(self.turn);
        }

        if self.gets_extra_pop(action, number, captured.is_some()) {
            self.extra += u8::from(self.settings.max_extra_pops.is_some());
            self.tries = 0;
        } else if !was_on_track && !self.is_on_track() && self.tries + 1 < self.settings.tries {
            self.tries += 1;
        } else {
            self.turn = (self.turn + 1) % self.pegs.len();
            (self.extra, self.tries) = (0, 0);
            if self.settings.shield_wears_off && self.shield == Some(self.turn) {
                self.shield = None;
            }
        }
        captured.map(|(victim, _)| victim)
    }

    /// Whether the option earns an extra pop, and the turn has room for it.
    pub(crate) fn gets_extra_pop(&self, action: Action, number: u8, captures: bool) -> bool {
        let six_counts = match self.settings.six_pops_again {
            SixPopsAgain::Always => true,
            SixPopsAgain::IfUsed => action != Action::Stay,
            SixPopsAgain::Never => false,
            other => unimplemented!("the model lacks `{other}`"),
        };
        let on_double_trouble =
            path(action).is_some_and(|(_, to)| self.is_among(to, &self.settings.double_trouble));
        let has_room = self.settings.max_extra_pops.is_none_or(|most| self.extra < most);
        let finishes = matches!(path(action), Some((Place::Track(_), Place::Finish(_))));
        let earns = |deed| self.settings.pops_again_on.contains(&deed);
        has_room
            && ((number == 6 && six_counts)
                || on_double_trouble
                || (captures && earns(PopsAgainOn::Capture))
                || (finishes && earns(PopsAgainOn::Finish)))
    }

    fn bring_out(&mut self, player: usize) {
        if self.has(player, Place::Home) && self.occupant(player, START).is_none() {
            self.move_peg(player, Place::Home, START);
        }
    }

    pub(crate) fn move_peg(&mut self, player: usize, from: Place, to: Place) {
        let pegs = &mut self.pegs[player];
        *pegs.iter_mut().find(|peg| **peg == from).expect("a peg to move") = to;
        pegs.sort();
    }

    /// The peg on what `player` calls `place`: its owner, and what the owner calls that place.
    pub(crate) fn occupant(&self, player: usize, place: Place) -> Option<(usize, Place)> {
        let Some(space) = self.space(player, place) else {
            return self.has(player, place).then_some((player, place));
        };
        self.pegs.iter().enumerate().find_map(|(owner, pegs)| {
            pegs.iter().find(|&&peg| self.space(owner, peg) == Some(space)).map(|&peg| (owner, peg))
        })
    }

    fn space(&self, player: usize, place: Place) -> Option<usize> {
        let Place::Track(step) = place else { return None };
        let sit_opposite =
            self.pegs.len() == 2 && self.settings.two_player_seats == TwoPlayerSeats::Opposite;
        let side = if sit_opposite { 2 * player } else { player };
        let track = usize::from(self.settings.track);
        Some((side * track / 4 + usize::from(step)) % track)
    }

    fn is_among(&self, place: Place, offsets: &[u8]) -> bool {
        matches!(place, Place::Track(step) if offsets.contains(&(step % (self.settings.track / 4))))
    }

    fn has(&self, player: usize, place: Place) -> bool {
        self.pegs[player].contains(&place)
    }

    /// Whether the player to pop has a peg on the track.
    pub(crate) fn is_on_track(&self) -> bool {
        self.pegs[self.turn].iter().any(|peg| matches!(peg, Place::Track(_)))
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        self.pegs.iter().position(|pegs| pegs.iter().all(|peg| matches!(peg, Place::Finish(_))))
    }
}

/// Applies a filter, unless it would leave nothing.
fn narrow(options: &mut Vec<Described>, keeps: impl Fn(&Described) -> bool) {
    if options.iter().any(&keeps) {
        options.retain(keeps);
    }
}

impl fmt::Display for Model<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |pegs: &Vec<Place>| pegs.iter().map(Place::to_string).collect::<Vec<_>>();
        let sides: Vec<_> = self.pegs.iter().map(|pegs| side(pegs).join(",")).collect();
        write!(f, "{}", sides.join("/"))?;
        if let Some(winner) = self.winner() {
            return write!(f, " winner={}", winner + 1);
        }
        let fields = [
            ("turn", self.turn + 1, 1),
            ("shield", self.shield.map_or(0, |holder| holder + 1), 0),
            ("extra", self.extra.into(), 0),
            ("tries", self.tries.into(), 0),
        ];
        for (name, value, default) in fields {
            if value != default {
                write!(f, " {name}={value}")?;
            }
        }
        Ok(())
    }
}
