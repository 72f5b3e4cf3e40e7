//! The games of a comparison.

use itertools::Itertools;
use trouble_reports::lab::{Profile, Trial};

use super::{Bench, Cast};
use crate::{Error, Matchup, RuleSet};

impl Cast {
    /// The match-ups that each rule set plays.
    pub(crate) fn matchups(&self) -> usize {
        self.styles.len() + usize::from(self.strong.is_some())
    }
}

impl Bench<'_> {
    /// Finds any bot that cannot play one of the rule sets, before the others have played.
    pub(crate) fn check(&self, rules: &[RuleSet], cast: &Cast) -> Result<(), Error> {
        let bots = cast.styles.iter().chain(&cast.strong);
        let mut pairs = rules.iter().cartesian_product(bots);
        pairs.try_for_each(|(rules, bot)| {
            let matchup = Matchup::new(rules, &vec![bot.clone(); self.players], self.seed);
            matchup.map(drop).map_err(|error| error.about(rules.name()))
        })
    }

    /// Plays `games` of every match-up under every rule set. A shard, or a run that is stopped,
    /// leaves out the trials of which it has no game.
    pub(crate) fn compare(
        &self,
        rules: &[RuleSet],
        cast: &Cast,
        games: u64,
    ) -> Result<Vec<Trial>, Error> {
        let rules = rules.iter().collect_vec();
        let mut trials = Vec::new();
        let mut add = |bot, profiles: Vec<Profile>| {
            if !profiles.iter().all(Profile::is_empty) {
                trials.push(Trial::new(self.players, bot, profiles));
            }
        };
        for bot in &cast.styles {
            let tallies = self.play_until_stopped(&rules, bot, bot, 0..games)?;
            add(bot, tallies.iter().map(|tally| self.of_events(tally)).collect());
        }
        if let Some(strong) = &cast.strong {
            let tallies = self.play_until_stopped(&rules, strong, &cast.random, 0..games)?;
            add(strong, tallies.iter().map(|tally| self.of_skill(tally)).collect());
        }
        Ok(trials)
    }
}
