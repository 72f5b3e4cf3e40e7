//! Some bots under one rule set, with their dice.

use itertools::Itertools;
use trouble_bots::{BotSpec, Factory};
use trouble_engine::{Game, Key};

use super::player;
use super::schedule::Schedule;
use crate::{Error, RuleSet};

/// All that decides how some games go: the rules, a bot for each player, the seed and the cap.
#[derive(Clone)]
pub struct Matchup {
    pub(crate) rules: String,
    pub(crate) game: Game,
    pub(crate) bots: Vec<BotSpec>,
    /// A name and a factory for each kind of the schedule.
    pub(crate) factories: Vec<(String, Factory)>,
    pub(crate) schedule: Schedule,
    pub(crate) seed: u64,
    pub(crate) max_pops: u32,
}

impl Matchup {
    /// The pops after which a game is given up, unless another cap is set.
    pub const DEFAULT_MAX_POPS: u32 = 20_000;

    /// Checks that these two to four bots can play these rules.
    pub fn new(rules: &RuleSet, bots: &[BotSpec], seed: u64) -> Result<Self, Error> {
        Self::sharing(rules, bots, seed, &mut Vec::new())
    }

    /// As [`new`](Self::new), but bots that are in `prepared`, for these rules and this many
    /// players, are not prepared again. The others are added to it.
    pub(crate) fn sharing(
        rules: &RuleSet,
        bots: &[BotSpec],
        seed: u64,
        prepared: &mut Vec<(BotSpec, Factory)>,
    ) -> Result<Self, Error> {
        Self::of_kinds(rules, bots, bots, seed, prepared)
    }

    /// As [`new`](Self::new), for a search of rule sets by the thousand: no player is made as a
    /// trial, since for a program that means a process.
    pub(crate) fn untried(rules: &RuleSet, bots: &[BotSpec], seed: u64) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), bots.len()).map_err(Error::input)?;
        let prepare = |bot: &BotSpec| Ok((bot.clone(), player::prepare_untried(bot, &game)?));
        let mut prepared = bots.iter().dedup().map(prepare).collect::<Result<_, Error>>()?;
        Self::sharing(rules, bots, seed, &mut prepared)
    }

    /// One `new` bot against `old` ones. They trade seats on the same dice even if they are equal,
    /// which then shows at once.
    pub(crate) fn challenge(
        rules: &RuleSet,
        new: &BotSpec,
        old: &BotSpec,
        players: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let is_new = (0..players).map(|entrant| entrant == 0).collect_vec();
        let bots = is_new.iter().map(|&is_new| if is_new { new } else { old }).cloned();
        Self::of_kinds(rules, &bots.collect_vec(), &is_new, seed, &mut Vec::new())
    }

    fn of_kinds(
        rules: &RuleSet,
        bots: &[BotSpec],
        kinds: &[impl PartialEq],
        seed: u64,
        prepared: &mut Vec<(BotSpec, Factory)>,
    ) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), bots.len()).map_err(Error::input)?;
        let schedule = Schedule::new(kinds, seed);
        let prepare = |entrant: usize| {
            let bot = &bots[entrant];
            if let Some((_, factory)) = prepared.iter().find(|known| known.0 == *bot) {
                return Ok((bot.to_string(), factory.clone()));
            }
            let factory = player::prepare(bot, &game)?;
            prepared.push((bot.clone(), factory.clone()));
            Ok((bot.to_string(), factory))
        };
        Ok(Self {
            rules: rules.name().to_owned(),
            factories: schedule.distinct_entrants().map(prepare).collect::<Result<_, Error>>()?,
            game,
            bots: bots.to_vec(),
            schedule,
            seed,
            max_pops: Self::DEFAULT_MAX_POPS,
        })
    }

    /// The same match-up with another cap on the pops of a game.
    pub fn with_max_pops(self, max_pops: u32) -> Self {
        Self { max_pops, ..self }
    }

    /// Text that two match-ups share only if they are asked to play the same games.
    pub(super) fn describe(&self) -> String {
        let settings = Key::ALL.iter().map(|&key| self.game.rules().settings().get(key));
        let (settings, bots) = (settings.format(" "), self.bots.iter().format(","));
        format!("{settings} {bots} {} {}", self.seed, self.max_pops)
    }

    /// A bot's error, after the games that bring it about.
    #[cold]
    pub(super) fn failed_with(&self, error: Error) -> Error {
        let players = self.game.players();
        error.about(format_args!("{}, {players} players, seed {}", self.rules, self.seed))
    }
}
