//! What all the stages of a search share.

use std::cell::Cell;
use std::ops::Range;

use trouble_engine::{Face, Game, Key};

use super::Tune;
use super::evidence::Evidence;
use super::findings::{Candidate, Fate, Figures};
use super::fitting::Handicaps;
use super::goal::{Goal, Leniency};
use super::objective::FOR_EACH_CHANGE;
use super::parties::Parties;
use crate::experiment::handicap::Aids;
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
    SizingUp,
    /// These three are counted from 0.
    Audition(u64),
    Ladder(u64),
    Fitting(u64),
}

impl Stage {
    /// A multiple of every size of block.
    pub(super) const BLOCK: u64 = 24;

    pub(super) fn dice(self, games: u64) -> Range<u64> {
        const GAMES: u64 = Stage::BLOCK << 36;
        let number = match self {
            Self::Cards => 0,
            Self::Screening => 1,
            Self::Start => 2,
            Self::Round(round) => 2 + round,
            Self::SizingUp => 29,
            Self::Audition(attempt) => 30 + attempt,
            Self::Ladder(round) => 40 + round,
            Self::Fitting(step) => 50 + step,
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
    /// For each number of players, the traps that those rules have.
    pub(super) known_traps: Vec<Traps>,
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
    /// The aids that were on offer and those that its rules give, once it has been fitted.
    pub(super) handicaps: Option<(Aids, Handicaps)>,
}

impl Search<'_> {
    pub(super) fn contender(&self, proposal: Proposal) -> Contender {
        // A table has its handicaps to learn as well.
        let for_each = FOR_EACH_CHANGE * if self.tune.gives_handicaps() { 2.0 } else { 1.0 };
        let (burden, evidence) = (for_each * proposal.changes.len() as f64, Evidence::default());
        Contender { proposal, burden, evidence, is_judged: false, handicaps: None }
    }

    /// Why these rules can have no card, if they can jam or have a trap that the starting ones lack.
    /// With four players, those are too rare for a trial to be sure of meeting them.
    pub(super) fn dead_end(&self, rules: &RuleSet) -> Option<Fate> {
        let by_players =
            self.parties.iter().zip(&self.known_traps).filter_map(|(parties, known)| {
                let (jams, traps) = dead_ends(rules, parties.players());
                let is_new = traps.iter().zip(known).any(|(has, had)| has > had);
                if jams { Some(Fate::Jams) } else { is_new.then_some(Fate::Traps) }
            });
        by_players.min()
    }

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
        let mut sketches = contender.evidence.mains();
        let figures = self.parties.iter().map(|parties| {
            let party = if contender.is_judged { &parties.judges[0] } else { &parties.scouts[0] };
            let sketch = sketches.next();
            let games = sketch.map_or(0, |it| it.games);
            let [pops, minutes, seat_gap] =
                [Metric::MeanPops, Metric::MeanMinutes, Metric::SeatGap]
                    .map(|it| sketch?.estimate(it));
            Figures { players: party.players(), bot: party.name(), games, pops, minutes, seat_gap }
        });
        let Proposal { rules, changes } = &contender.proposal;
        let name = rules.name().to_owned();
        Candidate { name, changes: changes.len(), fate, figures: figures.collect() }
    }
}

/// Whether a player can be frozen, and whether a rival can close their start to them by standing on
/// it: because starts are safe, by being protected, or with the shield.
type Traps = [bool; 4];

/// Whether rules can jam, and their traps.
pub(super) fn dead_ends(rules: &RuleSet, players: usize) -> (bool, Traps) {
    let (rules, settings) = (rules.rules(), rules.rules().settings());
    let found = Game::new(rules, players).map(|game| game.dead_ends()).unwrap_or_default();
    let protects =
        settings.protected || settings.scoped_keys().any(|it| it.unscoped() == Key::Protected);
    let has_safe_starts = settings.safe_spaces.contains(&0);
    (
        found.jam.is_some(),
        [found.frozen.is_some(), has_safe_starts, protects, rules.has_face(Face::Shield)],
    )
}

pub(super) fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that is held, or raise the cap on pops",
    )
    .with_fields(&["changes", "fixed", "max_pops"])
}
