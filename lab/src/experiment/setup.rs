//! What all experiments have, and the limits of their fields.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_bots::{BotSpec, roles};
use trouble_engine::{Key, MAX_PLAYERS, Preset};

use super::as_text;
use crate::matchup::{Division, players_for};
use crate::seed::fresh_seed;
use crate::words::grouped;
use crate::{Error, Matchup, RuleSet, Runner};

/// With the longest games, a larger run could overflow the count of pops.
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;
pub(super) const USUAL_GAMES: u64 = 100_000;

/// What every experiment has: its rules, its dice, and the programs that it may name as bots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The rule sets. If there are none, the experiment plays its usual ones.
    pub rules: Vec<RuleSet>,
    /// Settings to change in each of them.
    #[serde(with = "as_text")]
    pub changes: Vec<Change>,
    /// The seed of the dice. By default it is a fresh one, which a spreadsheet will not round.
    pub seed: u64,
    /// The pops after which a game is given up: 1 to 1,000,000.
    pub max_pops: u32,
    /// What a front end needs to start the bots that are programs, as `NAME=COMMAND`.
    pub externals: Vec<String>,
}

/// A new value for a setting, written `finish=any`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub key: Key,
    /// Its value, as for [`Settings::set`](trouble_engine::Settings::set).
    pub value: String,
}

impl FromStr for Change {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pair = text.split_once('=');
        let (key, value) = pair.ok_or_else(|| Error::input("write KEY=VALUE, as in finish=any"))?;
        if value.contains('=') {
            return Err(Error::input("change one setting at a time, and repeat this for each"));
        }
        Ok(Self { key: key.parse().map_err(Error::input)?, value: value.to_owned() })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            rules: Vec::new(),
            changes: Vec::new(),
            seed: 1 + fresh_seed() % 999_999_999,
            max_pops: Matchup::DEFAULT_MAX_POPS,
            externals: Vec::new(),
        }
    }
}

impl Setup {
    /// These rule sets, on the dice of this seed.
    pub fn new(rules: impl IntoIterator<Item: Into<RuleSet>>, seed: u64) -> Self {
        Self { rules: rules.into_iter().map(Into::into).collect(), seed, ..Self::default() }
    }

    /// Has these rule sets stand where none were given.
    pub fn default_to(&mut self, presets: &[Preset]) {
        if self.rules.is_empty() {
            self.rules.extend(presets.iter().copied().map(RuleSet::from));
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        Matchup::check_max_pops(self.max_pops)
    }

    /// The rule sets, with the changes made.
    pub fn changed_rules(&self) -> Result<Vec<RuleSet>, Error> {
        let changes = self.changes.iter().map(|made| (made.key, made.value.clone())).collect_vec();
        self.rules
            .iter()
            .map(|rules| rules.with(&changes).map_err(|e| e.with_fields(&["changes"])))
            .collect()
    }

    /// The changed rule sets, whose names must differ since results go by them.
    pub fn rule_sets(&self) -> Result<Vec<RuleSet>, Error> {
        let sets = self.changed_rules()?;
        if let Some(name) = sets.iter().map(RuleSet::name).duplicates().next() {
            let message = format!("two rule sets are called `{name}`; drop or rename one");
            return Err(Error::input(message).with_fields(&["rules"]));
        }
        Ok(sets)
    }

    /// The players of a game where none are asked for: the `usual` number if every rule set takes
    /// it, or else the fewest that they all take.
    pub fn usual_players(&self, usual: usize) -> Result<usize, Error> {
        let sets = self.changed_rules()?;
        let fits =
            |&players: &usize| sets.iter().all(|it| it.rules().check_players(players).is_ok());
        Ok([usual].into_iter().chain(2..=MAX_PLAYERS).find(fits).unwrap_or(usual))
    }

    /// Gives a field `players` its usual value if it is 0, which means that none was asked for.
    pub(super) fn fill_players(&self, players: &mut usize, usual: usize) -> Result<(), Error> {
        if *players == 0 {
            *players = self.usual_players(usual)?;
        }
        Ok(())
    }

    /// The changed rule set, of which there must be just one.
    pub fn rule_set(&self) -> Result<RuleSet, Error> {
        let only = self.changed_rules()?.into_iter().exactly_one();
        only.map_err(|_| Error::input("this takes one rule set; give one").with_fields(&["rules"]))
    }

    /// The match-up of a list of `bots` under each rule set. Unless their seats are to be `fixed` or
    /// to `rotate`, they keep them where the rules treat seats differently, so that a handicap stays
    /// with its player.
    pub(super) fn matchups(
        &self,
        bots: &[BotSpec],
        [fixed, rotate]: [bool; 2],
        judge: Option<&BotSpec>,
    ) -> Result<Vec<Matchup>, Error> {
        let matchup = |set: &RuleSet| {
            let mut division =
                Division::new(set, players_for(set.rules(), bots.len()), self.max_pops)?;
            let are_fixed = fixed || !(rotate || set.rules().treats_seats_alike());
            let matchup = division.matchup(bots.to_vec(), self.seed).with_fixed_seats(are_fixed);
            Ok(division.judged(matchup, judge))
        };
        self.rule_sets()?.iter().map(matchup).collect()
    }
}

pub(super) fn check_seats(fixed: bool, rotate: bool) -> Result<(), Error> {
    let refusal = Error::input("seats are either fixed or rotated; keep one");
    if fixed && rotate {
        Err(refusal.with_fields(&["fixed_seats", "rotate_seats"]))
    } else {
        Ok(())
    }
}

impl Runner {
    /// The bot of its registry that `name` stands for.
    pub fn bot(&self, name: &str) -> Result<BotSpec, Error> {
        self.registry.parse(name).map_err(Error::input)
    }

    pub(crate) fn bots(&self, names: &[String]) -> Result<Vec<BotSpec>, Error> {
        names.iter().map(|name| self.bot(name)).collect()
    }

    /// The judge of luck, if the results are to be `luck_adjusted`.
    pub(super) fn luck_judge(
        &self,
        luck_adjusted: bool,
        judge: Option<&str>,
    ) -> Result<Option<BotSpec>, Error> {
        if judge.is_some() && !luck_adjusted {
            return Err(Error::input("a judge is for taking the luck out; ask for that too")
                .with_fields(&["judge", "luck_adjusted"]));
        }
        luck_adjusted.then(|| self.bot(judge.unwrap_or(roles::QUICK_JUDGE))).transpose()
    }
}

pub(super) fn names(bots: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
    bots.into_iter().map(Into::into).collect()
}

pub(super) fn count_within(count: u64, most: u64) -> Result<(), Error> {
    let refusal = || Error::input(format!("it takes 1 to {}", grouped(most)));
    (1..=most).contains(&count).then_some(()).ok_or_else(refusal)
}

pub(super) fn check_games(games: u64, most: u64) -> Result<(), Error> {
    count_within(games, most).map_err(|error| error.with_fields(&["games"]))
}

pub(super) fn within(
    value: f64,
    range: RangeInclusive<f64>,
    field: &'static [&'static str; 1],
) -> Result<(), Error> {
    let share = if *range.end() < 1.0 { ", where 0.01 is 1%" } else { "" };
    let refusal = || format!("it takes {} to {}{share}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(|| Error::input(refusal()).with_fields(field))
}

pub(super) fn check_players(players: &[usize]) -> Result<(), Error> {
    let fits = !players.is_empty() && players.iter().all(|n| (2..=MAX_PLAYERS).contains(n));
    fits.then_some(())
        .ok_or_else(|| Error::input("a game has 2, 3 or 4 players").with_fields(&["players"]))
}

/// Checks that there is a bot for each player of a game.
pub(super) fn check_table(bots: &[String]) -> Result<(), Error> {
    if (2..=MAX_PLAYERS).contains(&bots.len()) {
        return Ok(());
    }
    Err(Error::input(format!(
        "a game takes 2 to 4 bots, one for each player, not {}; a name may repeat, as in \
         greedy,random,random",
        bots.len()
    ))
    .with_fields(&["bots"]))
}
