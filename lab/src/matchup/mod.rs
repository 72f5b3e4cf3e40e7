//! Some bots under one rule set, with their dice.

mod player;
mod schedule;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::Serialize;
use trouble_bots::BotSpec;
use trouble_engine::{Backend, Game, MAX_PLAYERS, Rules};

use crate::{Error, RuleSet};
pub use player::Player;
pub(crate) use player::PreparedBot;
pub(crate) use schedule::{Block, Schedule, Seats};

/// All that decides how some games go: the rules, a bot for each player, the seed and the cap.
#[derive(Clone)]
pub struct Matchup {
    pub rules: String,
    pub game: Game,
    pub bots: Vec<BotSpec>,
    pub(crate) schedule: Schedule,
    pub(crate) seed: u64,
    pub(crate) max_pops: u32,
    /// For each kind of the schedule.
    kinds: Vec<Arc<LazyBot>>,
    /// The bot that values positions for an observer, if one needs it.
    judge: Option<Arc<LazyBot>>,
    pub(crate) noted: Noted,
    /// Whether a review of its games keeps every mistake.
    pub(crate) lists_mistakes: bool,
}

/// The choices that an observer is to note, if it notes any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Noted {
    /// Those among two options or more.
    Decisions,
    /// Those of the first bot alone.
    OfFirstBot,
    /// Those with one option too.
    EveryPop,
}

/// Preparing a bot can mean reading a file or learning the rules, so it waits until there is a
/// game to play, and is shared by the match-ups that the bot is in.
struct LazyBot {
    spec: BotSpec,
    prepared: OnceLock<Result<PreparedBot, Error>>,
}

/// Makes the match-ups of one rule set and number of players.
#[derive(Clone)]
pub(crate) struct Division {
    pub(crate) rules: String,
    pub(crate) game: Game,
    max_pops: u32,
    bots: Vec<Arc<LazyBot>>,
}

impl Division {
    pub(crate) fn new(rules: &RuleSet, players: usize, max_pops: u32) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), players);
        let game = game.map_err(|error| Error::input(error).context(rules.name()))?;
        Ok(Self { rules: rules.name().to_owned(), game, max_pops, bots: Vec::new() })
    }

    /// These bots, one for each player or for each team.
    pub(crate) fn matchup(&mut self, bots: Vec<BotSpec>, seed: u64) -> Matchup {
        let bots = bots.into_iter().cycle().take(self.game.players()).collect_vec();
        self.seated(Schedule::new(&bots, self.teams(), seed), bots, seed)
    }

    /// One `new` bot, or a team of them, against `old` ones. They trade seats on the same dice even
    /// if they are equal, which then shows at once.
    pub(crate) fn challenge(&mut self, new: &BotSpec, old: &[BotSpec], seed: u64) -> Matchup {
        let teams = [new].into_iter().chain(old.iter().cycle()).take(self.teams()).enumerate();
        let seats =
            teams.map(|(at, bot)| (at == 0, bot)).cycle().take(self.game.players()).collect_vec();
        let bots = seats.iter().map(|seat| seat.1.clone()).collect();
        self.seated(Schedule::new(&seats, self.teams(), seed), bots, seed)
    }

    pub(crate) fn teams(&self) -> usize {
        self.game.teams().count()
    }

    fn seated(&mut self, schedule: Schedule, bots: Vec<BotSpec>, seed: u64) -> Matchup {
        let kinds =
            schedule.distinct_entrants().map(|entrant| self.share(&bots[entrant])).collect();
        let (rules, game, max_pops) = (self.rules.clone(), self.game.clone(), self.max_pops);
        let (judge, noted, lists_mistakes) = (None, Noted::Decisions, false);
        Matchup { rules, game, bots, schedule, seed, max_pops, kinds, judge, noted, lists_mistakes }
    }

    /// One of these match-ups with a `judge`, or with none.
    pub(crate) fn judged(&mut self, matchup: Matchup, judge: Option<&BotSpec>) -> Matchup {
        Matchup { judge: judge.map(|judge| self.share(judge)), ..matchup }
    }

    fn share(&mut self, spec: &BotSpec) -> Arc<LazyBot> {
        self.bots.iter().find(|known| known.spec == *spec).cloned().unwrap_or_else(|| {
            let bot = Arc::new(LazyBot { spec: spec.clone(), prepared: OnceLock::new() });
            self.bots.push(bot.clone());
            bot
        })
    }
}

impl Matchup {
    /// The pops after which a game is given up, unless another cap is set.
    pub const DEFAULT_MAX_POPS: u32 = 20_000;

    pub(crate) fn check_max_pops(max_pops: u32) -> Result<(), Error> {
        let refusal = || Error::input("it takes 1 to 1,000,000").with_fields(&["max_pops"]);
        (1..=1_000_000).contains(&max_pops).then_some(()).ok_or_else(refusal)
    }

    /// Checks that these two to four bots can play these rules. They take every seating in turn,
    /// unless the rules treat seats differently. Under `teams`, the first and the third are
    /// partners, and two bots stand for two teams.
    pub fn new(rules: &RuleSet, bots: &[BotSpec], seed: u64) -> Result<Self, Error> {
        let players = players_for(rules.rules(), bots.len());
        let mut division = Division::new(rules, players, Self::DEFAULT_MAX_POPS)?;
        let are_fixed = !rules.rules().treats_seats_alike();
        let matchup = division.matchup(bots.to_vec(), seed).with_fixed_seats(are_fixed);
        matchup.prepare()?.iter().try_for_each(PreparedBot::try_out)?;
        Ok(matchup)
    }

    /// Gives a game up after so many pops.
    pub fn with_max_pops(self, max_pops: u32) -> Self {
        Self { max_pops, ..self }
    }

    /// Keeps the bots in their given order if the seats `are_fixed`, or else rotates them.
    pub fn with_fixed_seats(self, are_fixed: bool) -> Self {
        let schedule = Schedule::new(&self.bots, self.teams(), self.seed);
        Self { schedule: if are_fixed { schedule.fixed() } else { schedule }, ..self }
    }

    /// The number who compete: the two teams, or else the players.
    pub fn teams(&self) -> usize {
        self.schedule.teams
    }

    /// Gets every bot ready to make players, the judge too.
    pub(crate) fn prepare(&self) -> Result<Vec<PreparedBot>, Error> {
        self.kinds.iter().chain(&self.judge).map(|bot| self.prepared(bot)).collect()
    }

    /// A player for each kind of the schedule.
    pub(crate) fn players(&self, backend: Backend) -> Result<Vec<Player>, Error> {
        self.kinds.iter().map(|bot| self.prepared(bot)?.player(backend)).collect()
    }

    pub(crate) fn judge(&self, backend: Backend) -> Result<Option<Player>, Error> {
        self.judge.as_ref().map(|bot| self.prepared(bot)?.player(backend)).transpose()
    }

    pub(crate) fn judge_name(&self) -> Option<String> {
        self.judge.as_ref().map(|judge| judge.spec.to_string())
    }

    fn prepared(&self, bot: &LazyBot) -> Result<PreparedBot, Error> {
        let prepared = bot.prepared.get_or_init(|| PreparedBot::new(&bot.spec, &self.game));
        prepared.clone().map_err(|error| error.context(&self.rules))
    }

    /// A bot's error, after the games that bring it about.
    #[cold]
    pub(crate) fn failed_with(&self, error: Error) -> Error {
        let players = self.game.players();
        error.context(format_args!("{}, {players} players, seed {}", self.rules, self.seed))
    }
}

/// The players that so many `listed` bots stand for. Under `teams`, two bots are two teams.
pub fn players_for(rules: &Rules, listed: usize) -> usize {
    if rules.settings().teams && listed == 2 { MAX_PLAYERS } else { listed }
}
