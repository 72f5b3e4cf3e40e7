//! A rule set for a number of players, and its options one position at a time.

use std::fmt;
use std::sync::Arc;

use crate::kernel::{Kernel, run_scalar};
use crate::lanes::Lanes;
use crate::mechanics::{Board, Choices, Masks, Roll, State, StateColumns, Step};
use crate::position::Size;
use crate::{Action, Backend, Face, MAX_PLAYERS, Move, Options, Place, Pop, PopError};
use crate::{Decision, Dice, Outcome, Position, Rules, Seat};

/// A rule set for a number of players, ready to play. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) masks: Masks,
    backend: Backend,
    rules: Arc<Rules>,
    pops: Arc<[(Pop, u32)]>,
}

/// A number of players that the board has no room for, or that the `opening` is not for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PlayersError {
    players: usize,
    pub(crate) in_opening: Option<usize>,
}

impl fmt::Display for PlayersError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = self.players;
        match self.in_opening {
            None => write!(f, "a game takes 2 to 4 players, not {players}"),
            Some(listed) => write!(
                f,
                "`opening` has the pegs of {listed} players, and this game has {players}; \
                 play with {listed}, or list every player's pegs in it"
            ),
        }
    }
}

impl Game {
    /// Sets up the game, on the best backend.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, PlayersError> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(PlayersError { players, in_opening: None });
        }
        let in_opening = rules.opening().map(|opening| opening.players());
        if in_opening.is_some_and(|listed| listed != players) {
            return Err(PlayersError { players, in_opening });
        }
        let pops = rules.faces().chunk_by(|a, b| a == b).flat_map(|sides| {
            (1..=6).map(|number| (Pop { number, face: sides[0] }, sides.len() as u32))
        });
        Ok(Self {
            masks: Masks::new(rules, players),
            backend: Backend::best(),
            rules: Arc::new(rules.clone()),
            pops: pops.collect(),
        })
    }

    /// This game, played on another backend.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// This game, begun [from the usual opening](Rules::without_opening).
    pub fn without_opening(&self) -> Self {
        Self { rules: Arc::new(self.rules.without_opening()), ..self.clone() }
    }

    /// The instruction set that it is played on.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.masks.on.players
    }

    /// The seats, in turn order.
    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players())
    }

    /// Every distinct pop, with the number of equally likely ways in which it comes up.
    pub fn pops(&self) -> &[(Pop, u32)] {
        &self.pops
    }

    /// Reads a pop, and checks that these dice can show it. A bare number has a blank face.
    pub fn parse_pop(&self, text: &str) -> Result<Pop, PopError> {
        let pop: Pop = text.parse()?;
        if self.rules.has_face(pop.face) { Ok(pop) } else { Err(PopError::NotOnDie(pop.face)) }
    }

    /// The space of the ring that is a player's `step`, counted clockwise from player 1's start.
    pub fn space(&self, seat: Seat, step: u8) -> usize {
        (seat.index() * self.masks.spacing as usize + usize::from(step)) % self.masks.track as usize
    }

    /// The position before the first pop.
    pub fn opening(&self) -> Position {
        let settings = self.rules.settings();
        let players = self.players();
        self.rules.opening().unwrap_or_else(|| Position {
            boards: std::array::from_fn(|seat| (settings.head_start && seat < players).into()),
            turn: Seat(0),
            shield: None,
            extra: 0,
            tries: 0,
            size: Size { players: players as u8, track: settings.track, pegs: settings.pegs },
        })
    }

    /// The turn, shield and counts of `position` with other pegs, if that is a possible position
    /// of an unfinished game. Each player's pegs are given as by [`Position::bitboard`].
    #[inline(always)]
    pub fn with_pegs(&self, position: &Position, bitboards: &[u64]) -> Option<Position> {
        let Masks { track, pegs, spacing, track_steps, .. } = self.masks;
        let (mut boards, mut taken) = ([0; MAX_PLAYERS], 0);
        for (seat, place) in boards.iter_mut().enumerate().take(self.players()) {
            let (board, start) = (*bitboards.get(seat)?, seat as u32 * spacing);
            let on_track = board & track_steps;
            let spaces = (on_track << start | on_track >> (track - start)) & track_steps;
            let out = board.count_ones();
            let is_unfinished = out < pegs || (out == pegs && on_track != 0);
            let may_have_tried = on_track == 0 || seat != position.turn.index();
            let fits = board >> track < 16 && spaces & taken == 0;
            if !(fits && is_unfinished && (position.tries == 0 || may_have_tried)) {
                return None;
            }
            (*place, taken) = (board, taken | spaces);
        }
        let fills_a_warp = taken & taken >> (track / 2) & self.masks.warp_steps != 0;
        (!fills_a_warp).then_some(Position { boards, ..*position })
    }

    /// An unfinished `position` with another `holder` of the shield, if these rules have one.
    pub fn with_shield(&self, position: &Position, holder: Option<Seat>) -> Option<Position> {
        let fits =
            position.winner().is_none() && holder.is_none_or(|it| it.index() < self.players());
        (fits && self.rules.has_face(Face::Shield))
            .then_some(Position { shield: holder, ..*position })
    }

    /// The options of a pop in a position of this game: at least one, unless the game is over.
    pub fn options(&self, position: &Position, pop: Pop) -> Options {
        if position.winner().is_some() {
            return Options::default();
        }
        run_scalar(&self.masks, ListOptions { position, pop })
    }

    /// Plays one game, of at most `max_pops`. `choose` gives the index of an option for every pop,
    /// also where there is only one, and stops the game if it fails. With the same dice and
    /// choices, a [`Batch`](crate::Batch) plays the same game.
    ///
    /// ```
    /// use trouble_engine::{Dice, Game, Preset};
    ///
    /// let game = Game::new(&Preset::Classic.rules(), 2)?;
    /// let outcome = game.play(Dice::new(7, 0), 20_000, |decision| {
    ///     Ok::<_, String>(decision.luck().pick(decision.options()))
    /// })?;
    /// assert!(outcome.winner.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `choose` gives an index that is no option.
    pub fn play<'a, E>(
        &'a self,
        mut dice: Dice,
        max_pops: u32,
        mut choose: impl FnMut(&Decision<'a>) -> Result<usize, E>,
    ) -> Result<Outcome, E> {
        let (mut position, mut pops) = (self.opening(), 0);
        while position.winner().is_none() && pops < max_pops {
            let (pop, luck) = dice.pop(self);
            let decision = Decision::new(self, position, pop, luck);
            (position, pops) = (decision.options()[choose(&decision)?].result(), pops + 1);
        }
        Ok(Outcome { winner: position.winner(), pops })
    }

    /// The steps, in the count of `seat`, that the other players have within their
    /// [reach](crate::lanes::State::reach). Bit `s` is step `s`.
    pub fn reach_of_opponents(&self, position: &Position, seat: Seat) -> u64 {
        run_scalar(&self.masks, ReachOfOpponents(&Position { turn: seat, ..*position }))
    }

    pub(crate) fn run<K: Kernel>(&self, kernel: K) -> K::Output {
        self.backend.run(&self.masks, kernel)
    }
}

struct ReachOfOpponents<'a>(&'a Position);

impl Kernel for ReachOfOpponents<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> u64 {
        let (state, mut steps) = (State::of(board, self.0), 0);
        for rival in state.rivals() {
            steps |= state.reach(rival).first();
        }
        steps
    }
}

struct ListOptions<'a> {
    position: &'a Position,
    pop: Pop,
}

impl Kernel for ListOptions<'_> {
    type Output = Options;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> Options {
        let choices = Choices::find(State::of(board, self.position), Roll::of(board, self.pop));
        let mut options = Options::default();
        let mut rest = choices.all();
        while !rest.is_empty().first() {
            options.0.push(describe(self.position.turn, &choices.take(rest)));
            rest = rest.without_first();
        }
        options
    }
}

#[inline(always)]
fn describe<L: Lanes>(mover: Seat, step: &Step<L>) -> Move {
    let state = &step.after;
    let mut result = StateColumns::<1>::ZERO;
    result.store(0, state);
    let track = state.board.masks.track as u8;
    let place = |step: u64| (step != 0).then(|| Place::at_step(step.trailing_zeros(), track));
    let action = match (place(step.from.first()), place(step.to.first())) {
        (Some(from), Some(to)) if step.backward.first() => Action::Backward { from, to },
        (Some(from), Some(to)) => Action::Forward { from, to },
        (None, Some(_)) => Action::Enter,
        (_, None) if step.takes_shield.first() => Action::TakeShield,
        (_, None) => Action::Stay,
    };
    let mut facts = (step.freed.first() as u16 * Move::FREES)
        | (u16::from(step.adds_one.first()) * Move::ADDS_ONE)
        | (u16::from(step.house_peg.first()) * Move::HOUSE_PEG);
    if step.to.meets(state.warp_spaces()).first() {
        let on_the_way = !step.captured_at.meets(step.to);
        facts |= Move::WARPS | (u16::from(on_the_way.first()) * Move::CAPTURES_BEFORE_WARP);
    }
    for rival in state.rivals() {
        facts |= u16::from(step.captured[rival].first() != 0) * (Move::CAPTURES << rival);
    }
    Move { action, mover, facts, result: result.get(&state.board.masks, 0) }
}
