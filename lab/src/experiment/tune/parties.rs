//! Who plays in a tuning.

use itertools::Itertools;
use trouble_bots::{BotSpec, Cost, roles};

use super::{Tune, Wish};
use crate::experiment::compare::skill_bot;
use crate::experiment::party::Party;
use crate::experiment::setup::names;
use crate::metric::Metric;
use crate::{Error, Runner};

/// The parties of one number of players.
pub(super) struct Parties {
    /// They play every rule set, so none of them is a bot that has to learn. The first stands in
    /// for the first judge, and any others measure skill or a beginner's wins.
    pub(super) scouts: Vec<Party>,
    /// They play the finalists and the cards. The first is the one that the rules are tuned for.
    pub(super) judges: Vec<Party>,
}

impl Parties {
    pub(super) fn new(tune: &Tune, players: usize, runner: &Runner) -> Result<Self, Error> {
        let (adult, beginner) = (runner.bot(roles::ADULT)?, runner.bot(roles::BEGINNER)?);
        let bot = |name: &Option<String>| name.as_deref().map(|it| runner.bot(it)).transpose();
        let skill_of = |bot: &BotSpec| Party::one_among(Metric::Skill, [bot, &beginner], players);
        let can_learn = tune.table.is_empty() && tune.strong_bot.is_some();
        let skill = skill_bot(&tune.skill_bot, can_learn || tune.asks_about(Metric::Skill));
        let skill = skill.map(|it| runner.bot(it)).transpose()?.as_ref().map(skill_of);

        let mut judges = if tune.table.is_empty() {
            let styles = [&*tune.bot].into_iter().chain(roles::STYLES);
            let styles = runner.bots(&names(styles.chain(tune.strong_bot.as_deref())))?;
            styles.iter().map(|bot| Party::style(bot, players)).collect()
        } else {
            vec![Party::table(runner.bots(&tune.table)?)]
        };
        judges.extend(skill.clone());
        let beginner_among =
            |bot: &BotSpec| Party::one_among(Metric::BeginnerWins, [&beginner, bot], players);
        let needs_beginner = tune.asks_about(Metric::BeginnerWins);
        if let Some(strong) = bot(&tune.strong_bot)? {
            let is_wished = tune.wishes.iter().any(Wish::is_of_skill);
            judges.extend((is_wished && tune.table.is_empty()).then(|| skill_of(&strong)));
            judges
                .extend((needs_beginner || tune.table.is_empty()).then(|| beginner_among(&strong)));
        }

        let stand_ins = |party: &Party| {
            let bots = party.bots.iter().map(roles::stand_in).collect_vec();
            runner.bots(&bots).map(|bots| Party { bots, kind: party.kind })
        };
        if !tune.tries_finalists() {
            // Only the cards are left to judge, and their skill must not be that of a stand-in.
            for judge in judges.iter_mut().filter(|it| Some(&**it) != skill.as_ref()) {
                *judge = stand_ins(judge)?;
            }
        }
        let mut scouts = vec![stand_ins(&judges[0])?];
        if !tune.table.is_empty() {
            // Handicaps take millions of games to fit, so only the quickest bots will do.
            let quick =
                |bot: &BotSpec| if bot.cost() == Cost::Quick { bot } else { &adult }.clone();
            scouts[0].bots = judges[0].bots.iter().map(quick).collect();
        }
        let skill = skill.filter(|_| tune.asks_about(Metric::Skill));
        scouts.extend(skill.as_ref().map(stand_ins).transpose()?);
        scouts.extend(needs_beginner.then(|| beginner_among(&adult)));
        let is_first = |&(at, party): &(usize, &Party)| !judges[..at].contains(party);
        let judges = judges.iter().enumerate().filter(is_first).map(|it| it.1.clone()).collect();
        Ok(Self { scouts, judges })
    }

    pub(super) fn players(&self) -> usize {
        self.judges[0].players()
    }
}
