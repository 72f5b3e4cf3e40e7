//! What all the stages of a search share.

use std::cell::{Cell, RefCell};

use trouble_engine::{Face, Game, Key};

use super::Tune;
use super::evidence::Evidence;
use super::findings::{Candidate, Fate, Figures};
use super::fitting::Handicaps;
use super::goal::{Goal, Leniency};
use super::objective::{FOR_EACH_CHANGE, Objective};
use super::parties::Parties;
use crate::experiment::handicap::Aids;
use crate::experiment::party::{Played, Playtest};
use crate::experiment::space::Proposal;
use crate::metric::Metric;
use crate::{Error, RuleSet};

/// Halving ends before it is down to so many rule sets, and a search that is stopped shows as many.
pub(super) const SHORTLIST: usize = 6;

/// A step of the search, which decides who plays how many games.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Start,
    /// The scouts play the very games of `Start`. So where they are the judges, they find no
    /// difference to correct.
    Yardstick,
    Screening,
    Halving,
    Fitting,
    Audition,
    Cards,
    Readings,
}

impl Stage {
    pub(super) fn is_for_judges(self) -> bool {
        matches!(self, Self::Start | Self::Audition | Self::Cards | Self::Readings)
    }
}

pub(super) struct Search<'a> {
    pub(super) tune: &'a Tune,
    pub(super) playtest: Playtest<'a>,
    /// For each number of players.
    pub(super) parties: Vec<Parties>,
    pub(super) goal: Goal,
    /// The rules to improve on.
    pub(super) start: Contender,
    /// The games of each card, on which those of most stages depend.
    pub(super) games: u64,
    /// For each number of players, the traps that those rules have.
    pub(super) known_traps: Vec<Traps>,
    /// The best so far, in case the search is stopped.
    pub(super) leaders: Cell<Vec<Candidate>>,
    /// Those that are out of the running.
    pub(super) dismissed: RefCell<Vec<Candidate>>,
    /// How often it has taken fresh dice.
    pub(super) draws: Cell<u64>,
}

/// A proposal with what is known of it.
#[derive(Clone)]
pub(super) struct Contender {
    pub(super) proposal: Proposal,
    /// What counts against it for all that players must learn and set up.
    pub(super) burden: f64,
    /// The games of each party, from which the evidence comes.
    pub(super) played: Vec<Played>,
    pub(super) evidence: Evidence,
    /// What the scouts found, once the evidence is from the judges.
    pub(super) scouted: Evidence,
    /// The aids that were on offer and those that its rules give, once it has been fitted.
    pub(super) handicaps: Option<(Aids, Handicaps)>,
}

impl Contender {
    pub(super) fn new(proposal: Proposal, tune: &Tune) -> Self {
        // A table has its handicaps to learn as well.
        let for_each = FOR_EACH_CHANGE * if tune.gives_handicaps() { 2.0 } else { 1.0 };
        let burden = for_each * proposal.changes.len() as f64;
        let (played, evidence, scouted, handicaps) = Default::default();
        Self { proposal, burden, played, evidence, scouted, handicaps }
    }
}

impl Search<'_> {
    pub(super) fn objective(&self) -> Objective<'_> {
        let Self { goal, start, .. } = self;
        Objective { goal, start, lens: start, weighs_seats: true, awaits_handicaps: false }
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

    pub(super) fn note_leaders(&self, best_first: &[Contender]) {
        let leaders = best_first.iter().take(SHORTLIST).map(|it| self.record(it, Fate::Leading));
        self.leaders.set(leaders.collect());
    }

    pub(super) fn dismiss(&self, contender: &Contender, fate: Fate) {
        self.dismissed.borrow_mut().push(self.record(contender, fate));
    }

    /// Dismisses those that left a game unfinished, and gives the others.
    pub(super) fn without_jams(&self, mut field: Vec<Contender>) -> Vec<Contender> {
        field.extract_if(.., |it| it.evidence.jams()).for_each(|it| self.dismiss(&it, Fate::Jams));
        field
    }

    /// One that is outranked is said to be too short or too long, if it is.
    pub(super) fn record(&self, contender: &Contender, fate: Fate) -> Candidate {
        let fate = match self.goal.minutes_off(&contender.evidence, Leniency::AsMeasured) {
            off if fate != Fate::Outranked || off == 0.0 => fate,
            ..0.0 => Fate::TooShort,
            _ => Fate::TooLong,
        };
        let mut sketches = contender.evidence.mains();
        let figures = self.parties.iter().map(|parties| {
            let party = &parties.panel(contender.evidence.is_judged)[0];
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
    let traps = [found.frozen.is_some(), has_safe_starts, protects, rules.has_face(Face::Shield)];
    (found.jam.is_some(), traps)
}

pub(super) fn nothing_finishes() -> Error {
    Error::input(
        "every rule set of this search can jam, or left a game unfinished; \
         free a setting that is held, or raise the cap on pops",
    )
    .with_fields(&["changes", "fixed", "max_pops"])
}
