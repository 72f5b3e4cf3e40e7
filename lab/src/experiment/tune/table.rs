//! The search for a table of unequal players.
//!
//! A bot that learns would need seconds for each handicap. So quick scouts stand in while handicaps
//! are fitted, and the table itself only tries the best, which corrects what the scouts foretell.

use itertools::Itertools;
use trouble_bots::roles;

use super::findings::Tuning;
use super::fitting::{Fitting, PROBES};
use super::goal::Leniency::Strict;
use super::objective::Objective;
use super::search::{Contender, Search, Stage};
use crate::experiment::handicap::{Aids, Handicap};
use crate::experiment::party::Party;
use crate::experiment::space::Proposal;
use crate::metric::Metric;
use crate::{Error, RuleSet};

/// The rule sets that go on from screening.
const FIELD: usize = 48;
/// The rule sets that get handicaps.
const FITTED: usize = 6;
/// How often the table may try a rule set, each time with handicaps that allow for the last.
const TRIES: u64 = 3;

impl Search<'_> {
    /// How much help each seat needs, and the seats of the weakest player. A player's strength is
    /// their odds among eager players, from every seat.
    pub(super) fn size_up(&self, games: u64) -> Result<(Vec<f64>, Vec<usize>), Error> {
        let (bots, eager) =
            (&self.parties[0].judges[0].bots, self.playtest.run.runner.bot(roles::EAGER)?);
        self.playtest.run.begin_stage("Sizing up the players", games * bots.len() as u64);
        let mut odds: Vec<f64> = Vec::new();
        for (seat, bot) in bots.iter().enumerate() {
            let party = Party::one_among(Metric::Skill, [bot, &eager], bots.len());
            odds.push(if let Some(same) = bots[..seat].iter().position(|it| it == bot) {
                odds[same]
            } else {
                let all = self.outcomes(&[&self.start.proposal.rules], &party, games)?[0];
                (all.first_bot_wins + 1) as f64 / (all.finished - all.first_bot_wins + 1) as f64
            });
        }
        let least = odds.iter().copied().fold(f64::INFINITY, f64::min);
        let needs =
            odds.iter().zip(self.goal.shares.iter().cycle()).map(|(odds, share)| share / odds);
        Ok((needs.collect(), odds.iter().positions(|&it| it == least).collect()))
    }

    /// The best rules with their handicaps, in order.
    pub(super) fn even_out(&self, space: Vec<Proposal>) -> Result<Vec<Contender>, Error> {
        let (objective, plain) = (self.objective(), [Contender::new(space[0].clone(), self.tune)]);
        let foreseeing = Objective { awaits_handicaps: true, weighs_seats: false, ..objective };
        let field = self.screen(foreseeing, space, FIELD)?;
        let mut waiting = self.halve(foreseeing, field, self.games.div_ceil(4))?;
        // The rules that a family knows are always worth a try.
        waiting.retain(|it| !it.proposal.changes.is_empty());
        let mut bases = self.try_afresh(&plain, Stage::Yardstick, self.games.div_ceil(25))?;
        bases.retain(|it| self.dead_end(&it.proposal.rules).is_none() && !it.evidence.jams());
        bases.extend(foreseeing.call(FITTED - bases.len(), &mut waiting, &[]));

        let mut fittings: Vec<_> =
            bases.into_iter().map(|it| Fitting::new(self, it)).try_collect()?;
        fittings.sort_by_cached_key(|it| objective.standing(it.contender(), Strict).key());
        let spare = fittings.split_off(Tuning::CARDS.min(fittings.len()));
        let spare = spare.iter().map(|it| it.contender().clone());
        Ok(self.settle(fittings)?.into_iter().chain(spare).chain(waiting).collect())
    }

    /// Has the table try each of the `fittings`, and fits again those that it finds wanting.
    fn settle(&self, mut fittings: Vec<Fitting>) -> Result<Vec<Contender>, Error> {
        let objective = self.objective();
        for attempt in 1..=TRIES {
            let open = fittings.iter_mut().filter(|it| it.is_untried()).collect_vec();
            // One call for all, so that their bots learn side by side.
            let scouted = open.iter().map(|it| it.contender().clone()).collect_vec();
            let judged = self.try_afresh(&scouted, Stage::Audition, self.games.div_ceil(2))?;
            for (fitting, scouted, judged) in itertools::izip!(open, scouted, judged) {
                let is_wanting = objective.standing(&judged, Strict).miss > 0.0
                    || objective.is_sound(&scouted, Strict) && !objective.is_sound(&judged, Strict);
                fitting.judged.push(judged);
                if attempt < TRIES && is_wanting {
                    fitting.improve(&PROBES[2..])?;
                }
            }
        }
        let standing = |it: &Contender| objective.standing(it, Strict).key();
        let best = fittings.into_iter().filter_map(|it| it.judged.into_iter().min_by_key(standing));
        Ok(best.sorted_by_cached_key(standing).collect())
    }

    /// The rules with these handicaps, if they are valid and add no dead end.
    pub(super) fn sound_rules(&self, aids: &Aids, handicaps: &[Handicap]) -> Option<RuleSet> {
        aids.rules_with(handicaps).filter(|rules| self.dead_end(rules).is_none())
    }

    /// The `table` with another bot in these `seats`.
    pub(super) fn seated(&self, table: &Party, seats: &[usize], bot: &str) -> Result<Party, Error> {
        let (mut party, bot) = (table.clone(), self.playtest.run.runner.bot(bot)?);
        seats.iter().for_each(|&seat| party.bots[seat] = bot.clone());
        Ok(party)
    }
}
