//! The search for house rules. Quick bots, the *scouts*, glance at every rule set and halve those
//! of about the right length again and again. The *judges* then try the best of them in every style
//! of play, and measure the last three once more, on fresh dice.

use std::cell::Cell;
use std::ops::Range;

use trouble_reports::Metric;
use trouble_reports::lab::{Candidate, Fate, Goal, Leaders, Tuning};

use super::halving::SHORTLIST;
use super::objective::{FOR_EACH_CHANGE, Showing};
use super::parties::Parties;
use crate::experiment::lab::{Lab, Party};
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

/// The dice of a stage. No two stages share any, and none has those of the cards.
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

/// A search, ready to run.
pub(super) struct Search<'a> {
    pub(super) lab: Lab<'a>,
    /// For each number of players.
    pub(super) parties: Vec<Parties>,
    pub(super) goal: Goal,
    /// The rules to improve on.
    pub(super) start: RuleSet,
    pub(super) effort: Effort,
    pub(super) tries_finalists: bool,
    pub(super) gives_handicaps: bool,
    /// Is kept up to date, for a search that is stopped.
    pub(super) leaders: Cell<Leaders>,
}

/// A proposal with what is known of it.
#[derive(Clone)]
pub(super) struct Contender {
    pub(super) proposal: Proposal,
    /// What counts against it for all that players must learn and set up.
    pub(super) burden: f64,
    pub(super) showing: Showing,
    /// Whether that is from the judges, and not the scouts.
    pub(super) is_judged: bool,
}

impl Contender {
    pub(super) fn new(proposal: Proposal, showing: Showing) -> Self {
        let burden = FOR_EACH_CHANGE * proposal.changes.len() as f64;
        Self { proposal, burden, showing, is_judged: false }
    }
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
        let scouting = self.scouting(games)?;
        let mut ranking = self.halve(&scouting, field, games, &mut dropped)?;
        if self.tries_finalists {
            ranking = self.audition(&scouting, ranking, games, &mut dropped)?;
        }
        self.finals(base, ranking, games, dropped)
    }

    fn games_for_a_card(&self, field: &[Contender]) -> u64 {
        const ROUND: u64 = 10_000;
        let pops = match self.effort {
            Effort::Games(games) => return games,
            Effort::Pops(pops) => pops,
        };
        let profiles = field.iter().flat_map(|contender| contender.showing.first_profiles());
        let lengths = profiles.filter_map(|profile| profile.estimate(Metric::MeanPops));
        let length = lengths.map(|length| length.value).sum::<f64>() / field.len() as f64;
        ((pops as f64 / length) as u64).clamp(ROUND, 200 * ROUND).next_multiple_of(ROUND)
    }

    /// The minutes by which a contender misses the target, as [`Goal::miss`] has it.
    pub(super) fn miss(&self, contender: &Contender, doubt: f64) -> f64 {
        contender.showing.minutes().map_or(f64::INFINITY, |it| self.goal.miss(it, doubt))
    }

    pub(super) fn note_leaders<'e>(&self, best_first: impl Iterator<Item = &'e Contender>) {
        let leaders = best_first.take(SHORTLIST);
        self.leaders
            .set(leaders.map(|contender| self.record(contender, Fate::Outranked)).collect());
    }

    /// The record of a contender that is not to have a card.
    pub(super) fn loser(&self, contender: &Contender) -> Candidate {
        let fate = match self.miss(contender, 0.0) {
            _ if contender.showing.jams() => Fate::Jams,
            0.0 => Fate::Outranked,
            ..0.0 => Fate::TooShort,
            _ => Fate::TooLong,
        };
        self.record(contender, fate)
    }

    pub(super) fn record(&self, contender: &Contender, fate: Fate) -> Candidate {
        let party = |parties: &'_ Parties| -> Party {
            if contender.is_judged { parties.judges[0].clone() } else { parties.scouts.clone() }
        };
        let Proposal { rules, changes } = &contender.proposal;
        let mut profiles = contender.showing.first_profiles();
        let record = Candidate::new(rules.name(), changes.len(), fate);
        self.parties.iter().map(party).fold(record, |record, party| {
            record.with_figures(party.players(), party.name(), profiles.next())
        })
    }
}

pub(super) fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that is held, or raise the cap on pops",
    )
    .of(&["changes", "fixed", "max_pops"])
}
