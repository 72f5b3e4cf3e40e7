//! The search for a table of unequal players.
//!
//! A bot that learns would need seconds for each handicap. So quick scouts stand in while handicaps
//! are fitted, and the table itself only tries the best, which corrects what the scouts foretell.

use itertools::Itertools;
use trouble_bots::roles;

use super::evidence::Lens;
use super::findings::{Candidate, Tuning};
use super::fitting::{Fitting, PROBES};
use super::goal::Leniency::{AsMeasured, Strict};
use super::objective::{FOR_EACH_CHANGE, Objective, ranked};
use super::search::{Contender, Search, Stage};
use crate::experiment::handicap::{Aids, Handicap};
use crate::experiment::party::Party;
use crate::experiment::space::{Proposal, Space};
use crate::metric::Metric;
use crate::{Error, RuleSet};

/// The rule sets that go on from screening.
const FIELD: usize = 48;
/// At least so many get handicaps, and at most so many while too few of them are sound.
const FITTED: [usize; 2] = [4, 7];
/// How often the table may try a rule set, each time with handicaps that allow for the last.
const TRIES: u64 = 3;

impl<'a> Search<'a> {
    /// How much help each seat needs, and the seats of the weakest player. A player's strength is
    /// their odds among eager players, from every seat.
    pub(super) fn size_up(&self, games: u64) -> Result<(Vec<f64>, Vec<usize>), Error> {
        let (bots, eager) =
            (&self.parties[0].judges[0].bots, self.playtest.run.runner.bot(roles::EAGER)?);
        self.playtest.run.begin_stage("Sizing up the players", games * bots.len() as u64);
        let mut odds: Vec<f64> = Vec::new();
        for bot in bots {
            if let Some(&same) = bots.iter().position(|it| it == bot).and_then(|at| odds.get(at)) {
                odds.push(same);
                continue;
            }
            let party = Party::one_among(Metric::Skill, [bot, &eager], bots.len());
            let all =
                self.playtest.outcomes(&[&self.start], &party, Stage::SizingUp.dice(games))?;
            let (wins, finished) = (all[0].total().first_bot_wins, all[0].total().finished);
            odds.push((wins + 1) as f64 / (finished - wins + 1) as f64);
        }
        let least = odds.iter().copied().fold(f64::INFINITY, f64::min);
        let needs =
            odds.iter().zip(self.goal.shares.iter().cycle()).map(|(odds, share)| share / odds);
        Ok((needs.collect(), odds.iter().positions(|&it| it == least).collect()))
    }

    /// The best rules with their handicaps, in order. The others join `dropped`.
    pub(super) fn even_out(
        &'a self,
        scouting: &Objective<'a>,
        space: &Space,
        games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let fit = |base: Contender| {
            let mut fitting = Fitting::new(self, scouting, base)?;
            fitting.improve(&PROBES, games).map(|()| fitting)
        };
        // The rules that a family knows are always worth a try.
        let mut plain =
            self.contender(Proposal { rules: space.start.clone(), changes: Vec::new() });
        plain.evidence = self.scout_once(&space.start, games.div_ceil(25))?;
        let is_playable = self.dead_end(&space.start).is_none() && !plain.evidence.jams();
        let mut fittings = Vec::from_iter(is_playable.then(|| fit(plain)).transpose()?);
        let foreseeing =
            Objective { awaits_handicaps: true, weighs_seats: false, ..scouting.clone() };
        let field = self.screen(&foreseeing, space, FIELD, dropped)?;
        let ranking = self.halve(&foreseeing, field, games.div_ceil(4), dropped)?;

        let mut ideas: Vec<(Proposal, f64)> = Vec::new();
        for base in ranking {
            let sound =
                fittings.iter().filter(|it| it.objective.is_sound(&it.contender(), AsMeasured));
            let enough = FITTED[usize::from(sound.count() < Tuning::CARDS)];
            // One that only adds a rule to a better one must be nearly as good, so that cards vary.
            let penalty = foreseeing.standing(&base, AsMeasured).penalty;
            let is_old = |(idea, its): &(Proposal, f64)| {
                base.proposal.has_all(&idea.changes) && penalty > its + FOR_EACH_CHANGE
            };
            if base.proposal.changes.is_empty() && !fittings.is_empty() {
                continue;
            } else if fittings.len() >= enough || ideas.iter().any(is_old) {
                dropped.push(self.loser(&base));
            } else {
                ideas.push((base.proposal.clone(), penalty));
                fittings.push(fit(base)?);
            }
        }
        let mut fittings =
            ranked(fittings, |it| it.objective.standing(&it.contender(), AsMeasured));
        let spare = fittings.split_off(Tuning::CARDS.min(fittings.len()));
        let settled =
            self.settle(fittings, &Objective { lens: None, ..scouting.clone() }, games)?;
        Ok(settled.into_iter().chain(spare.iter().map(Fitting::contender)).collect())
    }

    /// Has the table try each of the `fittings`, and fits again those that it finds wanting.
    fn settle(
        &self,
        mut fittings: Vec<Fitting>,
        judging: &Objective,
        games: u64,
    ) -> Result<Vec<Contender>, Error> {
        let mut tried = vec![Vec::new(); fittings.len()];
        let mut open = fittings.iter_mut().zip(&mut tried).collect_vec();
        for attempt in 1..=TRIES {
            // One call for all, so that their bots learn side by side.
            let scouted = open.iter().map(|(fitting, _)| fitting.contender()).collect_vec();
            let rules = scouted.iter().map(|it| &it.proposal.rules).collect_vec();
            let found = self.judge(&rules, Stage::Audition(attempt), games.div_ceil(2))?;
            let mut again = Vec::new();
            for ((fitting, tried), scouted, evidence) in itertools::izip!(open, scouted, found) {
                let lens = Lens { after: evidence.clone(), before: scouted.evidence.clone() };
                let seemed_sound = fitting.objective.is_sound(&scouted, Strict);
                let judged = Contender { evidence, is_judged: true, ..scouted };
                let is_wanting = judging.standing(&judged, Strict).miss > 0.0
                    || seemed_sound && !judging.is_sound(&judged, Strict);
                if attempt < TRIES && is_wanting {
                    (fitting.objective.lens, fitting.judged) =
                        (Some(lens), Some(fitting.best.clone()));
                    fitting.improve(&PROBES[2..], games)?;
                }
                tried.push(judged);
                if fitting.judged.as_ref().is_some_and(|judged| *judged != fitting.best) {
                    fitting.judged = None;
                    again.push((fitting, tried));
                }
            }
            open = again;
            if open.is_empty() {
                break;
            }
        }
        let standing = |it: &Contender| judging.standing(it, Strict);
        let best = tried.into_iter().map(|all| ranked(all, standing).swap_remove(0)).collect();
        Ok(ranked(best, standing))
    }

    pub(super) fn aids(&self, rules: &RuleSet) -> Result<Aids, Error> {
        Aids::new(rules, self.goal.needs.len(), &self.tune.held().collect_vec())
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
