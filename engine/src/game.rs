//! A rule set for a number of players, and its options one position at a time.

use std::sync::Arc;

use crate::kernel::{Kernel, run_scalar};
use crate::lanes::Lanes;
use crate::listing::ListOptions;
use crate::mechanics::{Board, Masks, State, Switch, Tables};
use crate::position::Size;
use crate::{
    Backend, Decision, Dice, Face, MAX_PLAYERS, Options, Outcome, PlayersError, Pop, PopError,
};
use crate::{Position, Rules, Seat, SeatSet};

/// A rule set for a number of players, ready to play. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    /// A copy of those in `tables`, which saves following a pointer for each game of a batch.
    pub(crate) masks: Masks,
    pub(crate) tables: Arc<Tables>,
    backend: Backend,
    rules: Arc<Rules>,
    pops: Arc<[(Pop, u32)]>,
}

impl Game {
    /// Sets up the game, on the best backend.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, PlayersError> {
        rules.check_players(players)?;
        let pops = rules.faces().chunk_by(Face::eq).flat_map(|faces| {
            rules.settings().die.chunk_by(u8::eq).map(|numbers| {
                (Pop { number: numbers[0], face: faces[0] }, (faces.len() * numbers.len()) as u32)
            })
        });
        let tables = Arc::new(Tables::new(rules, players));
        Ok(Self {
            masks: tables.masks,
            tables,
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
        self.masks.players
    }

    /// The seats, in turn order.
    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players())
    }

    /// A player together with their partner, if they have one. These seats win or lose as one.
    #[inline]
    pub fn team_of(&self, seat: Seat) -> SeatSet {
        if self.masks.on.has(Switch::Teams) { SeatSet::partners(seat) } else { seat.into() }
    }

    /// Those who compete: the two teams, or without `teams` each player alone.
    pub fn teams(&self) -> impl Iterator<Item = SeatSet> + Clone {
        self.seats()
            .filter_map(|seat| Some(self.team_of(seat)).filter(|team| team.first() == Some(seat)))
    }

    /// Whether a player has as many pegs in the finish as they need. Unless their partner has yet
    /// to finish, they have won.
    #[inline]
    pub fn has_finished(&self, position: &Position, seat: Seat) -> bool {
        self.masks.has_finished(seat, position.bitboard(seat))
    }

    /// The equally likely ways in which the dice can fall: the sum of those of the
    /// [`pops`](Self::pops).
    pub fn ways(&self) -> u32 {
        self.tables.die_sides * self.masks.faces
    }

    /// Every distinct pop, with the number of equally likely ways in which it comes up. They are in
    /// the order of their faces, and within each face by rising number.
    pub fn pops(&self) -> &[(Pop, u32)] {
        &self.pops
    }

    /// Reads a pop, and checks that these dice can show it. A bare number has a blank face.
    pub fn parse_pop(&self, text: &str) -> Result<Pop, PopError> {
        let mut die = self.rules.settings().die.clone();
        die.dedup();
        match text.parse::<Pop>() {
            Err(PopError::Number { text, .. }) => Err(PopError::Number { text, die }),
            Ok(pop) if !die.contains(&pop.number) => {
                Err(PopError::Number { text: pop.number.to_string(), die })
            }
            Ok(pop) if !self.rules.has_face(pop.face) => Err(PopError::NotOnDie(pop.face)),
            parsed => parsed,
        }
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
            shield: SeatSet::NOBODY,
            winners: SeatSet::NOBODY,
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
        let has_teams = self.masks.on.has(Switch::Teams);
        let (mut boards, mut taken) = ([0; MAX_PLAYERS], 0);
        for (seat, place) in boards.iter_mut().enumerate().take(self.players()) {
            let (board, start) = (*bitboards.get(seat)?, seat as u32 * spacing);
            let on_track = board & track_steps;
            let spaces = (on_track << start | on_track >> (track - start)) & track_steps;
            // Of a team, one partner may have finished, unless it is their turn.
            let may_sit_out = has_teams
                && seat != position.turn.index()
                && !self.masks.has_finished(Seat(seat as u8), *bitboards.get(seat ^ 2)?);
            let is_unfinished = board.count_ones() <= pegs
                && (may_sit_out || !self.masks.has_finished(Seat(seat as u8), board));
            let may_have_tried = on_track == 0 || seat != position.turn.index();
            let fits = board >> track < 16 && spaces & taken == 0;
            if !(fits && is_unfinished && (position.tries == 0 || may_have_tried)) {
                return None;
            }
            (*place, taken) = (board, taken | spaces);
        }
        let fills_a_warp = taken & taken >> (track / 2) & self.masks.warp_steps != 0;
        (!fills_a_warp).then_some(Position { boards, winners: SeatSet::NOBODY, ..*position })
    }

    /// An unfinished `position` with another `holder` of the shield, if these rules have one.
    pub fn with_shield(&self, position: &Position, holder: Option<Seat>) -> Option<Position> {
        let fits =
            position.winner().is_none() && holder.is_none_or(|it| it.index() < self.players());
        (fits && self.rules.has_face(Face::Shield))
            .then_some(Position { shield: holder.into_iter().collect(), ..*position })
    }

    /// The options of a pop in a position of this game: at least one, unless the game is over or
    /// the die has no such number.
    pub fn options(&self, position: &Position, pop: Pop) -> Options {
        if position.winner().is_some() || self.masks.numbers >> pop.number & 1 == 0 {
            return Options::default();
        }
        run_scalar(&self.tables, ListOptions { position, pop })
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
    /// assert!(outcome.winner().is_some());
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
        Ok(Outcome { winners: position.winners(), pops })
    }

    /// The steps, in the count of `seat`, that their opponents have within
    /// [reach](crate::lanes::State::reach). Bit `s` is step `s`.
    pub fn reach_of_opponents(&self, position: &Position, seat: Seat) -> u64 {
        run_scalar(&self.tables, ReachOfOpponents(&Position { turn: seat, ..*position }))
    }

    pub(crate) fn run<K: Kernel>(&self, kernel: K) -> K::Output {
        self.backend.run(&self.tables, kernel)
    }
}

struct ReachOfOpponents<'a>(&'a Position);

impl Kernel for ReachOfOpponents<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, board: &Board<L>) -> u64 {
        State::of(board, self.0).opponents_reach().first()
    }
}
