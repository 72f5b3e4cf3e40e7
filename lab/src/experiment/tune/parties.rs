//! Who plays in a tuning.

use itertools::Itertools;
use trouble_bots::{BotSpec, roles};

use super::{Tune, Wish};
use crate::experiment::compare::skill_bot;
use crate::experiment::party::Party;
use crate::experiment::setup::names;
use crate::metric::Metric;
use crate::{Error, Runner};

/// The parties of one number of players.
pub(super) struct Parties {
    /// They play every rule set, so none of them is a bot that has to learn.
    pub(super) scouts: Party,
    /// They measure skill in every rule set, if a wish is about that.
    pub(super) skill_scouts: Option<Party>,
    /// They play the finalists and the cards. The first is the one that the rules are tuned for.
    pub(super) judges: Vec<Party>,
}

impl Parties {
    pub(super) fn new(tune: &Tune, players: usize, runner: &Runner) -> Result<Self, Error> {
        let (eager, beginner) = (runner.bot(roles::EAGER)?, runner.bot(roles::BEGINNER)?);
        let bot = |name: &Option<String>| name.as_deref().map(|it| runner.bot(it)).transpose();
        let skill_of = |bot: &BotSpec| Party::one_among(Metric::Skill, [bot, &beginner], players);
        let can_learn = tune.table.is_empty() && tune.strong_bot.is_some();
        let skill =
            skill_bot(&tune.skill_bot, can_learn || tune.wishes.iter().any(Wish::is_of_skill));
        let skill = skill.map(|it| runner.bot(it)).transpose()?.as_ref().map(skill_of);

        let mut judges = if tune.table.is_empty() {
            let styles = [&*tune.bot].into_iter().chain(roles::STYLES);
            let styles = runner.bots(&names(styles.chain(tune.strong_bot.as_deref())))?;
            styles.iter().map(|bot| Party::style(bot, players)).collect()
        } else {
            vec![Party::table(runner.bots(&tune.table)?)]
        };
        judges.extend(skill.clone());
        if let Some(strong) = bot(&tune.strong_bot)?.filter(|_| tune.table.is_empty()) {
            let is_wished = tune.wishes.iter().any(Wish::is_of_skill);
            judges.extend(is_wished.then(|| skill_of(&strong)));
            judges.push(Party::one_among(Metric::BeginnerWins, [&beginner, &strong], players));
        }

        let stand_ins = |party: &Party| {
            let bots = party.bots.iter().map(roles::stand_in).collect_vec();
            runner.bots(&bots).map(|bots| Party { bots, kind: party.kind })
        };
        if !tune.tries_finalists() {
            judges = judges.iter().map(stand_ins).try_collect()?;
        }
        // Once handicaps have evened them out, unequal players take about as long as equal ones.
        let is_evened = tune.gives_handicaps() && !judges[0].bots.iter().all_equal();
        let scouts = if is_evened { Party::style(&eager, players) } else { stand_ins(&judges[0])? };
        let is_first = |&(at, party): &(usize, &Party)| !judges[..at].contains(party);
        let judges = judges.iter().enumerate().filter(is_first).map(|it| it.1.clone()).collect();
        Ok(Self { scouts, skill_scouts: skill.as_ref().map(stand_ins).transpose()?, judges })
    }
}
