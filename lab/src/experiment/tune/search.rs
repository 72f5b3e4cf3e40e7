//! What all the stages of a search share.

use std::cell::Cell;
use std::ops::Range;

use super::Tune;
use super::evidence::Evidence;
use super::findings::{Candidate, Fate, Figures};
use super::goal::{Goal, Leniency};
use super::objective::FOR_EACH_CHANGE;
use super::parties::Parties;
use crate::experiment::party::Playtest;
use crate::experiment::space::Proposal;
use crate::metric::Metric;
use crate::{Error, RuleSet};

/// Halving ends with this many rule sets, and a search that is stopped shows as many.
pub(super) const SHORTLIST: usize = 6;
/// After so many finalists that jam, the rest are taken to jam too.
pub(super) const MOST_THAT_JAM: usize = 24;

/// The games of each kind that a rule set plays in a stage.
#[derive(Clone, Copy)]
pub(super) struct Games {
    /// Those of which only the ending is counted.
    pub(super) plain: u64,
    /// Those with scorecards.
    pub(super) scored: u64,
    /// Those of a bot that thinks.
    pub(super) slow: u64,
}

impl Games {
    /// Only the seats need many games. The other metrics differ more widely, and cost more.
    pub(super) fn with_plain(plain: u64) -> Self {
        const FEWEST: u64 = 96;
        let one_in = |many: u64| (plain / many).max(FEWEST);
        Self { plain: one_in(1), scored: one_in(20), slow: one_in(50) }
    }
}

/// The dice of a stage. No two stages share any.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Cards,
    Screening,
    Start,
    /// Counted from 1.
    Round(u64),
    Audition,
    /// Counted from 0.
    Fitting(u64),
}

impl Stage {
    pub(super) fn dice(self, games: u64) -> Range<u64> {
        // A multiple of every size of block.
        const GAMES: u64 = 24 << 36;
        let number = match self {
            Self::Cards => 0,
            Self::Screening => 1,
            Self::Start => 2,
            Self::Round(round) => 2 + round,
            Self::Audition => 30,
            Self::Fitting(step) => 31 + step,
        };
        number * GAMES..number * GAMES + games
    }
}

pub(super) struct Search<'a> {
    pub(super) tune: &'a Tune,
    pub(super) playtest: Playtest<'a>,
    /// For each number of players.
    pub(super) parties: Vec<Parties>,
    pub(super) goal: Goal,
    /// The rules to improve on.
    pub(super) start: RuleSet,
    /// The best so far, in case the search is stopped.
    pub(super) leaders: Cell<Vec<Candidate>>,
}

/// A proposal with what is known of it.
#[derive(Clone)]
pub(super) struct Contender {
    pub(super) proposal: Proposal,
    /// What counts against it for all that players must learn and set up.
    pub(super) burden: f64,
    pub(super) evidence: Evidence,
    /// Whether the evidence is from the judges, and not the scouts.
    pub(super) is_judged: bool,
}

impl From<Proposal> for Contender {
    fn from(proposal: Proposal) -> Self {
        let burden = FOR_EACH_CHANGE * proposal.changes.len() as f64;
        Self { proposal, burden, evidence: Evidence::default(), is_judged: false }
    }
}

impl Search<'_> {
    pub(super) fn note_leaders<'c>(&self, best_first: impl Iterator<Item = &'c Contender>) {
        let leaders = best_first.take(SHORTLIST).map(|it| self.record(it, Fate::Leading));
        self.leaders.set(leaders.collect());
    }

    /// The record of a contender that is not to have a card.
    pub(super) fn loser(&self, contender: &Contender) -> Candidate {
        let fate = match self.goal.minutes_off(&contender.evidence, Leniency::AsMeasured) {
            _ if contender.evidence.jams() => Fate::Jams,
            0.0 => Fate::Outranked,
            ..0.0 => Fate::TooShort,
            _ => Fate::TooLong,
        };
        self.record(contender, fate)
    }

    pub(super) fn record(&self, contender: &Contender, fate: Fate) -> Candidate {
        let mut profiles = contender.evidence.main_profiles();
        let figures = self.parties.iter().map(|parties| {
            let party = if contender.is_judged { &parties.judges[0] } else { &parties.scouts };
            let profile = profiles.next();
            let games = profile.and_then(|it| it.metrics().next()).map_or(0, |(_, games)| games);
            let [pops, minutes, seat_gap] =
                [Metric::MeanPops, Metric::MeanMinutes, Metric::SeatGap]
                    .map(|it| profile?.estimate(it));
            Figures { players: party.players(), bot: party.name(), games, pops, minutes, seat_gap }
        });
        let Proposal { rules, changes } = &contender.proposal;
        let name = rules.name().to_owned();
        Candidate { name, changes: changes.len(), fate, figures: figures.collect() }
    }
}

pub(super) fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that is held, or raise the cap on pops",
    )
    .with_fields(&["changes", "fixed", "max_pops"])
}
