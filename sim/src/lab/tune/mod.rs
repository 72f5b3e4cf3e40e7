//! The search for house rules: a glance at every rule set, successive halving of those of about
//! the right length, and then fresh dice for the last three.

mod finals;
mod halving;
mod screening;
mod space;

use std::cell::Cell;
use std::ops::Range;

use trouble_reports::lab::{Candidate, Fate, Goal, Leaders, Metric, Profile, Tuning};

use super::{Bench, Cast};
use crate::{Error, RuleSet};
use space::Proposal;
pub(crate) use space::Space;

/// How much each card is played. The search before it plays about ten times as much.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Games(u64),
    /// About so many pops, so that long games take no longer to tune.
    Pops(u64),
}

/// The games of each kind that a rule set plays in a stage.
#[derive(Clone, Copy)]
struct Games {
    plain: u64,
    scored: u64,
    skill: u64,
}

impl Games {
    /// Only the seats need many games. The other metrics differ more widely, and cost more.
    fn with_plain(plain: u64) -> Self {
        const FEWEST: u64 = 96;
        let one_in = |many: u64| (plain / many).max(FEWEST);
        Self { plain: one_in(1), scored: one_in(20), skill: one_in(50) }
    }
}

/// A search, ready to run.
pub(crate) struct Search<'a> {
    pub(crate) bench: Bench<'a>,
    /// The first style is the one that the rules are tuned for.
    pub(crate) cast: &'a Cast,
    pub(crate) goal: Goal,
    pub(crate) effort: Effort,
    /// Is told what each stage does, and how many games it has.
    pub(crate) on_stage: &'a dyn Fn(&str, u64),
    /// Is kept up to date, for a search that is stopped.
    pub(crate) leaders: &'a Cell<Leaders>,
}

/// A proposal with what is known of it.
struct Entry {
    proposal: Proposal,
    profile: Profile,
}

impl Search<'_> {
    /// The result, and the rules of its cards. They are told as changes to `base`.
    pub(crate) fn run(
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

    fn games_for_a_card(&self, field: &[Entry]) -> u64 {
        const ROUND: u64 = 10_000;
        let pops = match self.effort {
            Effort::Games(games) => return games,
            Effort::Pops(pops) => pops,
        };
        let lengths = field.iter().filter_map(|entry| entry.profile.estimate(Metric::MeanPops));
        let length = lengths.map(|length| length.value).sum::<f64>() / field.len() as f64;
        ((pops as f64 / length) as u64).clamp(ROUND, 200 * ROUND).next_multiple_of(ROUND)
    }

    /// The minutes by which a profile misses the target, as [`Goal::miss`] has it.
    fn miss(&self, profile: &Profile, doubt: f64) -> f64 {
        let minutes = profile.estimate(Metric::MeanMinutes);
        minutes.map_or(f64::INFINITY, |minutes| self.goal.miss(minutes, doubt))
    }

    /// What orders entries, least first: how far their length is out, and then their penalty.
    fn standing(&self, entry: &Entry, start: &Profile, doubt: f64) -> (f64, f64) {
        let penalty = self.goal.penalty(&entry.profile, start, entry.proposal.changes.len());
        (self.miss(&entry.profile, doubt).abs(), penalty.map_or(f64::INFINITY, |p| p.value))
    }

    fn note_leaders<'e>(&self, best_first: impl Iterator<Item = &'e Entry>) {
        let leaders = best_first.take(halving::SHORTLIST);
        self.leaders.set(leaders.map(|entry| entry.record(Fate::Outranked)).collect());
    }

    /// The record of an entry that is not to have a card.
    fn loser(&self, entry: &Entry) -> Candidate {
        entry.record(match self.miss(&entry.profile, 0.0) {
            _ if entry.profile.has_unfinished() => Fate::Jams,
            0.0 => Fate::Outranked,
            ..0.0 => Fate::TooShort,
            _ => Fate::TooLong,
        })
    }
}

impl Entry {
    fn record(&self, fate: Fate) -> Candidate {
        Candidate::new(self.proposal.rules.name(), self.proposal.changes.len(), fate, &self.profile)
    }
}

/// Dice for a stage of the search, counted from 1. No two stages share any, and none has those
/// from game 0 on, which are kept for the cards.
fn dice(stage: u64, games: u64) -> Range<u64> {
    // A multiple of every size of block.
    const STAGE: u64 = 24 << 36;
    stage * STAGE..stage * STAGE + games
}

/// Sorts by a pair of figures, least first.
fn sort_by_standing<T>(items: Vec<T>, standing: impl Fn(&T) -> (f64, f64)) -> Vec<T> {
    let mut keyed: Vec<_> = items.into_iter().map(|item| (standing(&item), item)).collect();
    keyed.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    keyed.into_iter().map(|(_, item)| item).collect()
}

fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that --set or --fix holds, or raise --max-pops",
    )
}
