//! Who plays in a tuning.

use itertools::chain;
use trouble_bots::{BotSpec, Cost, roles};

use super::Tune;
use crate::experiment::compare::skill_bot;
use crate::experiment::party::Party;
use crate::experiment::setup::names;
use crate::metric::Metric;
use crate::{Error, Runner};

/// The parties of one number of players.
pub(super) struct Parties {
    /// They play every rule set, so none of them is a bot that has to learn. The first stands in
    /// for the first judge, and the others measure skill or a beginner's wins, or tell rules apart.
    pub(super) scouts: Vec<Party>,
    /// They play the finalists and the cards. The first is the one that the rules are tuned for.
    pub(super) judges: Vec<Party>,
}

impl Parties {
    pub(super) fn new(tune: &Tune, players: usize, runner: &Runner) -> Result<Self, Error> {
        let (adult, beginner) = (runner.bot(roles::ADULT)?, runner.bot(roles::BEGINNER)?);
        let strong = runner.bots(tune.strong_bot.as_slice())?.pop();
        let stand_in = |bot: &BotSpec| runner.bot(&roles::stand_in(bot));
        let (mut judges, mut scouts) = (Vec::new(), Vec::new());
        if tune.table.is_empty() {
            let bot = runner.bot(&tune.bot)?;
            scouts.push(Party::style(&stand_in(&bot)?, players));
            // With no good play, no style may take the time to learn.
            let first = if strong.is_some() { bot } else { stand_in(&bot)? };
            let styles = chain!([first], runner.bots(&names(roles::STYLES))?, strong.clone());
            judges.extend(styles.map(|bot| Party::style(&bot, players)));
        } else {
            // Handicaps take millions of games to fit, so only the quickest bots will do.
            let bots = runner.bots(&tune.table)?;
            let quick = bots.iter().map(|it| if it.cost() == Cost::Quick { it } else { &adult });
            scouts.push(Party::table(quick.cloned().collect()));
            judges.push(Party::table(bots));
        }

        let skill_of = |bot: &BotSpec| Party::one_among(Metric::Skill, [bot, &beginner], players);
        let among = |bot| Party::one_among(Metric::BeginnerWins, [&beginner, bot], players);
        let needs_skill = tune.asks_about(Metric::Skill);
        let can_learn = tune.table.is_empty() && strong.is_some();
        if let Some(bot) = skill_bot(&tune.skill_bot, can_learn || needs_skill) {
            let bot = runner.bot(bot)?;
            judges.push(skill_of(&bot));
            scouts.extend(needs_skill.then_some(skill_of(&stand_in(&bot)?)));
        }
        let needs_beginner = tune.asks_about(Metric::BeginnerWins);
        let is_wished = tune.wishes.iter().any(|wish| wish.metric == Metric::Skill);
        judges.extend(strong.iter().filter(|_| can_learn && is_wished).map(skill_of));
        judges.extend(strong.iter().filter(|_| can_learn || needs_beginner).map(among));
        scouts.extend(needs_beginner.then(|| among(&adult)));
        // A rule that the first scouts follow anyway can still grant a wish. Every rule changes the
        // games of beginners.
        scouts.extend((!tune.wishes.is_empty()).then(|| Party::style(&beginner, players)));
        let is_first = |&(at, party): &(usize, &Party)| !judges[..at].contains(party);
        let judges = judges.iter().enumerate().filter(is_first).map(|it| it.1.clone()).collect();
        Ok(Self { scouts, judges })
    }

    pub(super) fn panel(&self, of_judges: bool) -> &[Party] {
        if of_judges { &self.judges } else { &self.scouts }
    }

    pub(super) fn players(&self) -> usize {
        self.judges[0].players()
    }
}
