//! Who plays in a tuning.

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_reports::Metric;

use super::Tune;
use crate::experiment::lab::{Party, STYLES, learns};
use crate::experiment::setup::{check_players, check_table, names};
use crate::{Error, Runner};

/// The parties of one number of players.
pub(super) struct Parties {
    /// They play every rule set, so none of them is a bot that has to learn.
    pub(super) scouts: Party,
    /// The same, for a wish about skill.
    pub(super) skill_scouts: Option<Party>,
    /// They play the finalists and the cards. The first is the one that the rules are tuned for.
    pub(super) judges: Vec<Party>,
}

impl Tune {
    /// For each number of players.
    pub(super) fn parties(&self, runner: &Runner) -> Result<Vec<Parties>, Error> {
        if !self.table.is_empty() {
            check_table(&self.table).map_err(|error| error.of(&["table"]))?;
            return Ok(vec![self.parties_of(self.table.len(), runner)?]);
        }
        check_players(&self.players)?;
        self.players.iter().sorted().dedup().map(|&count| self.parties_of(count, runner)).collect()
    }

    fn parties_of(&self, players: usize, runner: &Runner) -> Result<Parties, Error> {
        let (greedy, random) = (runner.bot("greedy")?, runner.bot("random")?);
        let skill_of = |bot: &BotSpec| Party::one_among(Metric::Skill, [bot, &random], players);
        let skill = self.skill_bot.as_deref().map(|bot| runner.bot(bot)).transpose()?;
        let skill = skill.as_ref().map(skill_of);

        let mut judges = Vec::new();
        if self.table.is_empty() {
            let styles = [&*self.bot].into_iter().chain(STYLES).chain(self.strong_bot.as_deref());
            judges
                .extend(runner.bots(&names(styles))?.iter().map(|bot| Party::style(bot, players)));
        } else {
            judges.push(Party::table(runner.bots(&self.table)?));
        }
        judges.extend(skill.clone());
        if let Some(strong) = self.strong_bot.as_deref().filter(|_| self.table.is_empty()) {
            let strong = runner.bot(strong)?;
            let is_wished = self.wishes.iter().any(|wish| wish.metric() == Metric::Skill);
            judges.extend(is_wished.then(|| skill_of(&strong)));
            judges.push(Party::one_among(Metric::BeginnerWins, [&random, &strong], players));
        }

        let scouting = |party: &Party| party.played_by(|bot| stand_in(bot, &greedy));
        if !self.tries_finalists() {
            judges = judges.iter().map(scouting).collect();
        }
        // Once handicaps have evened them out, unequal players take about as long as equal ones.
        let is_evened = self.gives_handicaps() && !judges[0].bots.iter().all_equal();
        let scouts = if is_evened { Party::style(&greedy, players) } else { scouting(&judges[0]) };
        let is_first = |&(at, party): &(usize, &Party)| !judges[..at].contains(party);
        let judges = judges.iter().enumerate().filter(is_first).map(|it| it.1.clone()).collect();
        Ok(Parties { scouts, skill_scouts: skill.as_ref().map(scouting), judges })
    }
}

/// The bot itself, unless it takes seconds to learn each rule set: a search tries thousands.
fn stand_in(bot: &BotSpec, greedy: &BotSpec) -> BotSpec {
    match learns(bot) {
        true => bot.with("eval", "heuristic").unwrap_or_else(|_| greedy.clone()),
        false => bot.clone(),
    }
}
