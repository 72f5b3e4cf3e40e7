//! The games of a comparison.

use itertools::Itertools;
use trouble_reports::lab::Trial;

use super::{Bench, Cast};
use crate::{Error, RuleSet};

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
        pairs.try_for_each(|(rules, bot)| self.matchup(rules, bot, bot).map(drop))
    }

    /// Plays `games` of every match-up under every rule set.
    pub(crate) fn compare(
        &self,
        rules: &[RuleSet],
        cast: &Cast,
        games: u64,
    ) -> Result<Vec<Trial>, Error> {
        let rules = rules.iter().collect_vec();
        let mut trials = Vec::new();
        for bot in &cast.styles {
            let tallies = self.self_play(&rules, bot, 0..games)?;
            let profiles = tallies.iter().map(|tally| self.of_events(tally));
            trials.push(Trial::new(self.players, bot, profiles.collect()));
        }
        if let Some(strong) = &cast.strong {
            let tallies = self.play(&rules, strong, &cast.random, 0..games)?;
            let profiles = tallies.iter().map(|tally| self.of_skill(tally));
            trials.push(Trial::new(self.players, strong, profiles.collect()));
        }
        Ok(trials)
    }
}
