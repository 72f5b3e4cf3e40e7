//! The rules again, peg by peg, as `docs/rules.md` states them. The engine is checked against
//! this, so it shares no logic with the engine and is as plain as it can be.

use std::fmt;
use std::ops::Range;

use trouble_engine::{Action, BackwardPastStart, Face, Finish, Place, Pop, Position, Seat};
use trouble_engine::{
    Again, Key, PopsAgainOn, Settings, Shield, SixPopsAgain, TwoPlayerSeats, Value,
};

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
    pub(crate) uses_second_number: bool,
    pub(crate) victim: Option<usize>,
    pub(crate) again: Option<Again>,
    pub(crate) result: String,
}

/// The place that an action's peg leaves, and the one that it lands on.
pub(crate) fn path(action: Action) -> Option<(Place, Place)> {
    match action {
        Action::Enter => Some((Place::Home, START)),
        Action::Forward { from, to }
        | Action::Backward { from, to }
        | Action::Swap { from, to } => Some((from, to)),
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

    /// The settings of `player` as things stand: for each key, those of the first scope that holds
    /// and gives it.
    pub(crate) fn own(&self, player: usize) -> Settings {
        let mut own = self.settings.clone();
        let is_ahead = |other| other == player || self.in_finish(other) > self.in_finish(player);
        let scopes = [
            (format!("seat{}", player + 1), true),
            ("stuck".to_owned(), !self.has_peg_on_track(player)),
            ("behind".to_owned(), (0..self.pegs.len()).all(is_ahead)),
        ];
        for key in self.settings.scoped_keys().map(Key::unscoped) {
            let given = scopes.iter().filter(|(_, holds)| *holds).filter_map(|(scope, _)| {
                Some(self.settings.value(format!("{scope}.{key}").parse().ok()?))
            });
            if let Some(value) = given.into_iter().find(|value| *value != Value::UNSET) {
                own.set(key, &value.to_toml()).unwrap();
            }
        }
        own
    }

    /// The options of a pop, in the documented order.
    pub(crate) fn options(&self, pop: Pop) -> Vec<Described> {
        if self.winner().is_some() {
            return vec![];
        }
        let (number, face) = (pop.number(), pop.face());
        let own = self.own(self.turn);
        let mut options = self.options_for(&own, number, face, false);
        let second = match face {
            Face::PlusOne => Some(number + 1),
            Face::Double => Some(2 * number),
            _ => None,
        };
        if let Some(second) = second {
            let more = self.options_for(&own, second, face, true);
            if options[0].action == Action::Stay || more[0].action != Action::Stay {
                options.extend(more);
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

    /// `own` is the mover's settings before the pop, here and below.
    fn options_for(
        &self,
        own: &Settings,
        number: u8,
        face: Face,
        uses_second_number: bool,
    ) -> Vec<Described> {
        let mut board = self.clone();
        if self.frees_opponents(number) {
            for opponent in (0..self.pegs.len()).filter(|&player| player != self.turn) {
                board.bring_out(opponent);
            }
        }
        let describe = |action| {
            let mut after = board.clone();
            let (victim, again) = after.take(own, action, number, face);
            Described { action, uses_second_number, victim, again, result: after.to_string() }
        };
        board.actions(own, number, face).into_iter().map(describe).collect()
    }

    fn frees_opponents(&self, number: u8) -> bool {
        number == 1 && self.settings.one_frees_opponents
    }

    fn actions(&self, own: &Settings, number: u8, face: Face) -> Vec<Action> {
        if face == Face::Shield && self.settings.shield == Shield::Forced {
            return vec![Action::TakeShield];
        }
        let mut actions = vec![];
        if own.entry_rolls.contains(&number) && self.has(self.turn, Place::Home) {
            actions.push(Action::Enter);
        }
        let pegs = &self.pegs[self.turn];
        if number > 0 && (face == Face::Arrows || !self.frees_opponents(number)) {
            for &from in pegs {
                actions
                    .extend(self.forward(own, from, number).map(|to| Action::Forward { from, to }));
            }
        }
        if number > 0 && face == Face::Arrows {
            for &from in pegs {
                actions.extend(
                    self.backward(own, from, number).map(|to| Action::Backward { from, to }),
                );
            }
        }
        if face == Face::Swap {
            for &from in pegs {
                actions.extend(self.opponent_ahead(from).map(|to| Action::Swap { from, to }));
            }
        }
        let is_last_pop = self.settings.max_extra_pops == Some(self.extra);
        if self.settings.last_six_lost && own.again_rolls.contains(&number) && is_last_pop {
            actions.clear();
        }
        if face == Face::Shield {
            actions.push(Action::TakeShield);
        }
        actions.retain(|&action| self.landings(action).iter().all(|&place| self.may_land(place)));
        if actions.is_empty() { vec![Action::Stay] } else { actions }
    }

    fn opponent_ahead(&self, from: Place) -> Option<Place> {
        let Place::Track(step) = from else { return None };
        (step + 1..self.settings.track).map(Place::Track).find(|&place| {
            self.occupant(self.turn, place)
                .is_some_and(|(owner, _)| !self.are_allies(owner, self.turn))
        })
    }

    /// Whether they are one player, or partners.
    fn are_allies(&self, a: usize, b: usize) -> bool {
        a == b || (self.settings.teams && a % 2 == b % 2)
    }

    fn forward(&self, own: &Settings, from: Place, number: u8) -> Option<Place> {
        match from {
            Place::Home => None,
            Place::Track(step) => self.aim_from_track(own, step + number),
            Place::Finish(_) if own.finish == Finish::Any => None,
            Place::Finish(slot) if !self.may_pass(slot + 1..slot + number) => None,
            Place::Finish(slot) => (slot + number <= 4).then_some(Place::Finish(slot + number)),
        }
    }

    fn backward(&self, own: &Settings, from: Place, number: u8) -> Option<Place> {
        let Place::Track(step) = from else { return None };
        if step >= number {
            return self.aim_from_track(own, step - number);
        }
        let (track, past_start) = (self.settings.track, number - step);
        match self.settings.backward_past_start {
            BackwardPastStart::Forbidden => None,
            BackwardPastStart::Wrap => self.aim_from_track(own, track - past_start),
            BackwardPastStart::Finish => self.aim_from_track(own, track - 2 + past_start),
            other => unimplemented!("the model lacks `{other}`"),
        }
    }

    fn aim_from_track(&self, own: &Settings, step: u8) -> Option<Place> {
        if step < self.settings.track {
            return Some(self.after_warp(Place::Track(self.after_slide(step))));
        }
        let slot = step - self.settings.track + 1;
        match own.finish {
            Finish::Any => (1..=4).map(Place::Finish).rfind(|&slot| !self.has(self.turn, slot)),
            _ if !self.may_pass(1..slot) => None,
            _ if slot <= 4 => Some(Place::Finish(slot)),
            Finish::Exact => None,
            Finish::Bounce => (slot < 8).then(|| Place::Finish(4 - (slot - 4))),
            other => unimplemented!("the model lacks `{other}`"),
        }
    }

    fn may_pass(&self, mut slots: Range<u8>) -> bool {
        self.settings.jump_in_finish || !slots.any(|slot| self.has(self.turn, Place::Finish(slot)))
    }

    pub(crate) fn after_slide(&self, step: u8) -> u8 {
        let track = self.settings.track;
        let slide = self.settings.slides.iter().find(|slide| slide.offset == step % (track / 4));
        let end = i16::from(step) + slide.map_or(0, |slide| slide.steps.into());
        if (0..track.into()).contains(&end) { end as u8 } else { step }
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
        match (action, path(action)) {
            (Action::Swap { to, .. }, _) => vec![to],
            (_, Some((_, to))) => vec![to, self.after_warp(to)],
            (_, None) => vec![],
        }
    }

    fn may_land(&self, place: Place) -> bool {
        self.occupant(self.turn, place).is_none_or(|(owner, _)| {
            let is_safe = self.is_among(place, &self.settings.safe_spaces);
            let is_immune = Some(owner) == self.shield || self.own(owner).protected;
            !self.are_allies(owner, self.turn) && !is_immune && !is_safe
        })
    }

    /// Plays an option to the end of the pop. Gives the player whose peg it captured, and why the
    /// mover pops again.
    fn take(
        &mut self,
        own: &Settings,
        action: Action,
        number: u8,
        face: Face,
    ) -> (Option<usize>, Option<Again>) {
        let was_on_track = self.is_on_track();
        let victim = self.move_pegs(action);
        if action == Action::TakeShield {
            self.shield = Some(self.turn);
        }
        if face == Face::House {
            self.bring_out(self.turn);
        }
        if self.winner().is_some() {
            return (victim, None);
        }

        let earned = self.extra_pop(own, action, (number, face), victim.is_some());
        if earned.is_some() && !self.has_finished(self.turn) {
            self.extra += u8::from(self.settings.max_extra_pops.is_some());
            self.tries = 0;
            return (victim, earned);
        }
        if !was_on_track && !self.is_on_track() && self.tries + 1 < own.tries {
            self.tries += 1;
            return (victim, Some(Again::Retry));
        }
        self.turn = (self.turn + 1) % self.pegs.len();
        while self.has_finished(self.turn) {
            self.turn = (self.turn + 1) % self.pegs.len();
        }
        (self.extra, self.tries) = (0, 0);
        if self.settings.shield_wears_off && self.shield == Some(self.turn) {
            self.shield = None;
        }
        (victim, None)
    }

    /// Moves the action's peg and any that it meets, and gives the owner of a captured one.
    fn move_pegs(&mut self, action: Action) -> Option<usize> {
        let (from, to) = path(action)?;
        let met = self.landings(action).iter().find_map(|&at| self.occupant(self.turn, at));
        self.move_peg(self.turn, from, to);
        let (owner, Place::Track(step)) = met? else { unreachable!("only the track is shared") };
        self.move_peg(owner, Place::Track(step), Place::Home);
        if let Action::Swap { .. } = action {
            let is_left = |&place: &Place| self.space(owner, place) == self.space(self.turn, from);
            let left = (0..self.settings.track).map(Place::Track).find(is_left).unwrap();
            self.move_peg(owner, Place::Home, left);
            return None;
        }
        let back = self.own(owner).knock_back.and_then(|steps| step.checked_sub(steps));
        if let Some(back) = back.map(Place::Track)
            && self.occupant(owner, back).is_none()
            && !self.is_among(back, &self.settings.warp_spaces)
        {
            self.move_peg(owner, Place::Home, back);
        }
        Some(owner)
    }

    /// What earns the option an extra pop, if the turn has room for one.
    pub(crate) fn extra_pop(
        &self,
        own: &Settings,
        action: Action,
        (number, face): (u8, Face),
        captures: bool,
    ) -> Option<Again> {
        let six_counts = match self.settings.six_pops_again {
            SixPopsAgain::Always => true,
            SixPopsAgain::IfUsed => action != Action::Stay,
            SixPopsAgain::Never => false,
            other => unimplemented!("the model lacks `{other}`"),
        };
        let on_double_trouble = !matches!(action, Action::Swap { .. })
            && path(action).is_some_and(|(_, to)| self.is_among(to, &self.settings.double_trouble));
        let has_room = self.settings.max_extra_pops.is_none_or(|most| self.extra < most);
        let finishes = matches!(path(action), Some((Place::Track(_), Place::Finish(_))));
        let earns = |deed| self.settings.pops_again_on.contains(&deed);
        let reasons = [
            (Again::Face, face == Face::PopAgain),
            (Again::Six, own.again_rolls.contains(&number) && six_counts),
            (Again::DoubleTrouble, on_double_trouble),
            (Again::Capture, captures && earns(PopsAgainOn::Capture)),
            (Again::Finish, finishes && earns(PopsAgainOn::Finish)),
        ];
        reasons.into_iter().find_map(|(reason, holds)| (holds && has_room).then_some(reason))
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
        self.has_peg_on_track(self.turn)
    }

    fn has_peg_on_track(&self, player: usize) -> bool {
        self.pegs[player].iter().any(|peg| matches!(peg, Place::Track(_)))
    }

    fn in_finish(&self, player: usize) -> usize {
        self.pegs[player].iter().filter(|peg| matches!(peg, Place::Finish(_))).count()
    }

    pub(crate) fn has_finished(&self, player: usize) -> bool {
        let in_finish = self.in_finish(player);
        in_finish > 0
            && in_finish >= self.own(player).pegs_to_win.unwrap_or(self.settings.pegs).into()
    }

    /// The player who has won, or the lower seat of the team.
    pub(crate) fn winner(&self) -> Option<usize> {
        let players = 0..self.pegs.len();
        players.clone().find(|&player| {
            players
                .clone()
                .filter(|&other| self.are_allies(player, other))
                .all(|ally| self.has_finished(ally))
        })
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
