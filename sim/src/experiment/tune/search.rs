//! The search for house rules: a glance at every rule set, successive halving of those of about
//! the right length, and then fresh dice for the last three.

use std::cell::Cell;
use std::ops::Range;

use trouble_reports::Metric;
use trouble_reports::lab::{Candidate, Fate, Goal, Leaders, Profile, Tuning};

use super::halving;
use super::objective::penalty;
use crate::experiment::lab::{Lab, LabBots};
use crate::experiment::space::{Proposal, Space};
use crate::{Error, RuleSet};

/// How much each card is played. The search before it plays about ten times as much.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Games(u64),
    /// About so many pops, so that long games take no longer to tune.
    Pops(u64),
}

/// The games of each kind that a rule set plays in a stage.
#[derive(Clone, Copy)]
pub(super) struct Games {
    pub(super) plain: u64,
    pub(super) scored: u64,
    pub(super) skill: u64,
}

impl Games {
    /// Only the seats need many games. The other metrics differ more widely, and cost more.
    pub(super) fn with_plain(plain: u64) -> Self {
        const FEWEST: u64 = 96;
        let one_in = |many: u64| (plain / many).max(FEWEST);
        Self { plain: one_in(1), scored: one_in(20), skill: one_in(50) }
    }
}

/// A search, ready to run.
pub(super) struct Search<'a> {
    pub(super) lab: Lab<'a>,
    /// The first style is the one that the rules are tuned for.
    pub(super) bots: LabBots,
    pub(super) goal: Goal,
    pub(super) effort: Effort,
    /// Is kept up to date, for a search that is stopped.
    pub(super) leaders: Cell<Leaders>,
}

/// A proposal with what is known of it.
pub(super) struct Contender {
    pub(super) proposal: Proposal,
    pub(super) profile: Profile,
}

impl Search<'_> {
    /// The result, and the rules of its cards. They are told as changes to `base`.
    pub(super) fn run(
        &self,
        base: &RuleSet,
        space: &Space,
    ) -> Result<(Tuning, Vec<RuleSet>), Error> {
        let mut dropped = Vec::new();
        let field = self.screen(space, &mut dropped)?;
        let games = self.games_for_a_card(&field);
        let ranking = self.halve(&space.start, field, games, &mut dropped)?;
        self.finals(base, &space.start, ranking, games, dropped)
    }

    fn games_for_a_card(&self, field: &[Contender]) -> u64 {
        const ROUND: u64 = 10_000;
        let pops = match self.effort {
            Effort::Games(games) => return games,
            Effort::Pops(pops) => pops,
        };
        let lengths =
            field.iter().filter_map(|contender| contender.profile.estimate(Metric::MeanPops));
        let length = lengths.map(|length| length.value).sum::<f64>() / field.len() as f64;
        ((pops as f64 / length) as u64).clamp(ROUND, 200 * ROUND).next_multiple_of(ROUND)
    }

    /// The minutes by which a profile misses the target, as [`Goal::miss`] has it.
    pub(super) fn miss(&self, profile: &Profile, doubt: f64) -> f64 {
        let minutes = profile.estimate(Metric::MeanMinutes);
        minutes.map_or(f64::INFINITY, |minutes| self.goal.miss(minutes, doubt))
    }

    /// What orders contenders, least first: how far their length is out, and then their penalty.
    pub(super) fn standing(
        &self,
        contender: &Contender,
        start: &Profile,
        doubt: f64,
    ) -> (f64, f64) {
        let penalty =
            penalty(&self.goal, &contender.profile, start, contender.proposal.changes.len());
        (self.miss(&contender.profile, doubt).abs(), penalty.map_or(f64::INFINITY, |p| p.value))
    }

    pub(super) fn note_leaders<'e>(&self, best_first: impl Iterator<Item = &'e Contender>) {
        let leaders = best_first.take(halving::SHORTLIST);
        self.leaders.set(leaders.map(|contender| contender.record(Fate::Outranked)).collect());
    }

    /// The record of a contender that is not to have a card.
    pub(super) fn loser(&self, contender: &Contender) -> Candidate {
        contender.record(match self.miss(&contender.profile, 0.0) {
            _ if contender.profile.has_unfinished() => Fate::Jams,
            0.0 => Fate::Outranked,
            ..0.0 => Fate::TooShort,
            _ => Fate::TooLong,
        })
    }
}

impl Contender {
    pub(super) fn record(&self, fate: Fate) -> Candidate {
        Candidate::new(self.proposal.rules.name(), self.proposal.changes.len(), fate, &self.profile)
    }
}

/// Dice for a stage of the search, counted from 1. No two stages share any, and none has those
/// from game 0 on, which are kept for the cards.
pub(super) fn dice(stage: u64, games: u64) -> Range<u64> {
    // A multiple of every size of block.
    const STAGE: u64 = 24 << 36;
    stage * STAGE..stage * STAGE + games
}

/// Sorts by a pair of figures, least first.
pub(super) fn sort_by_standing<T>(items: Vec<T>, standing: impl Fn(&T) -> (f64, f64)) -> Vec<T> {
    let mut keyed: Vec<_> = items.into_iter().map(|item| (standing(&item), item)).collect();
    keyed.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    keyed.into_iter().map(|(_, item)| item).collect()
}

pub(super) fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that is held, or raise the cap on pops",
    )
    .of(&["changes", "fixed", "max_pops"])
}
