//! What becomes of a card if a family's box is not as we have read it.

use itertools::izip;
use serde::{Deserialize, Serialize};
use trouble_engine::{Key, Preset};

use super::search::{Contender, Search, Stage};
use super::sketch::Sketch;
use crate::experiment::space::Proposal;
use crate::metric::Metric;
use crate::stats::Estimate;
use crate::{Error, RuleSet};

/// So many tell a share of the wins to a point.
const MOST_GAMES: u64 = 10_000;
/// A card rests on a reading if another changes its length by this share, or a seat's wins by that.
const LEAST_LENGTH: f64 = 0.1;
const LEAST_WINS: f64 = 0.03;

/// A setting that we had to guess at, the edition that has the guess, and another likely value.
const GUESSES: [(Key, Preset, &str); 5] = [
    (Key::PowerDie, Preset::Edition2024, "[plus_one,plus_one,house,shield,arrows,arrows]"),
    (Key::BackwardPastStart, Preset::Edition2024, "forbidden"),
    (Key::DoubleTrouble, Preset::Edition2024, "[4]"),
    (Key::WarpSpaces, Preset::Warp, "[3]"),
    (Key::Finish, Preset::Warp, "exact"),
];

/// The figures of a card under another reading of the box, where they are not much the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The card's place among the [fresh figures](super::Tuning::fresh).
    pub variant: usize,
    pub players: usize,
    /// The name of the setting that was read otherwise.
    pub setting: String,
    pub minutes: Estimate,
    /// For each seat.
    pub wins: Vec<Estimate>,
    pub leaves_unfinished: bool,
}

impl Search<'_> {
    /// Plays each card under each other reading that bears on it.
    pub(super) fn readings(&self, cards: &[Contender]) -> Result<Vec<Reading>, Error> {
        let (mut cases, mut others) = (Vec::new(), Vec::new());
        for (variant, Contender { proposal, evidence, .. }) in (1..).zip(cards) {
            for (key, _, other) in
                GUESSES.into_iter().filter(|it| self.guesses(&proposal.rules, it))
            {
                // Another reading may not fit the card, as a space that a short track lacks.
                if let Ok(rules) = proposal.rules.with(&[(key, other.to_owned())]) {
                    cases.push((variant, key, evidence));
                    others.push(Contender::new(Proposal { rules, changes: vec![] }, self.tune));
                }
            }
        }
        let others = self.try_afresh(&others, Stage::Readings, self.games.min(MOST_GAMES))?;
        let mut readings = Vec::new();
        for ((variant, key, card), other) in cases.into_iter().zip(others) {
            for (parties, stated, found) in
                izip!(&self.parties, card.mains(), other.evidence.mains())
            {
                let reading = found.estimate(Metric::MeanMinutes).map(|minutes| Reading {
                    variant,
                    players: parties.players(),
                    setting: key.name().to_owned(),
                    minutes,
                    wins: Metric::SEAT_WINS.iter().map_while(|&it| found.estimate(it)).collect(),
                    leaves_unfinished: found.jams(),
                });
                readings.extend(reading.filter(|it| it.matters(stated)));
            }
        }
        Ok(readings)
    }

    /// Whether a card has our guess at a setting, and neither the user nor the search chose it.
    fn guesses(&self, card: &RuleSet, &(key, edition, _): &(Key, Preset, &str)) -> bool {
        let (guessed, start) = (edition.settings(), &self.start.proposal.rules);
        let has_guess =
            |rules: &RuleSet, key| rules.rules().settings().value(key) == guessed.value(key);
        let is_in_play = match key {
            Key::Finish => has_guess(start, Key::WarpSpaces),
            _ => key.needs_face().is_none_or(|face| card.rules().has_face(face)),
        };
        let is_set = self.tune.setup.changes.iter().any(|change| change.key == key);
        is_in_play && !is_set && has_guess(start, key) && has_guess(card, key)
    }
}

impl Reading {
    fn matters(&self, stated: &Sketch) -> bool {
        let differs = |metric, found: Estimate, least: f64| {
            let change = stated.estimate(metric).map(|it| found.minus(it));
            change.is_some_and(|it| it.value.abs() > least && !it.allows(0.0))
        };
        let mut wins = Metric::SEAT_WINS.into_iter().zip(&self.wins);
        self.leaves_unfinished
            || differs(Metric::MeanMinutes, self.minutes, LEAST_LENGTH * self.minutes.value)
            || wins.any(|(seat, &found)| differs(seat, found, LEAST_WINS))
    }
}
