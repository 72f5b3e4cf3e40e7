//! Has the scouts play some rule sets, and adds up their games from one stage to the next.

use std::ops::Range;

use itertools::izip;
use trouble_bots::Cost;

use super::evidence::{Evidence, Sketches};
use super::search::{Games, Search, Stage};
use super::sketch::Sketch;
use crate::experiment::party::Party;
use crate::stats::Sums;
use crate::tally::Glance;
use crate::{Error, RuleSet};

/// The games that a rule set has played so far, for each number of players and party of scouts.
pub(super) type Totals = Vec<Glance>;

/// The fewest games that tell anything of one quick bot's wins.
const FEWEST_FOR_WINS: u64 = 480;

impl Search<'_> {
    /// Adds to the totals of each rule set, and gives what is now known of it.
    pub(super) fn scout(
        &self,
        rules: &[&RuleSet],
        totals: &mut [&mut Totals],
        stage: Stage,
        games: Games,
    ) -> Result<Vec<Evidence>, Error> {
        let (mut evidence, mut kind) = (vec![Evidence::default(); rules.len()], 0);
        for parties in &self.parties {
            let mut known = vec![Sketch::default(); rules.len()];
            for party in &parties.scouts {
                let dice = stage.dice(games_of(party, games));
                let played = self.glance(rules, party, dice, games.scored)?;
                for (rules, totals, known, new) in izip!(rules, &mut *totals, &mut known, played) {
                    totals.resize(totals.len().max(kind + 1), Glance::default());
                    totals[kind].merge(&new);
                    *known = known.clone().or(&self.sketch(&totals[kind], rules, party));
                }
                kind += 1;
            }
            for (evidence, main) in evidence.iter_mut().zip(known) {
                evidence.by_players.push(Sketches { main, others: Vec::new() });
            }
        }
        Ok(evidence)
    }

    /// All the games that [`scout`](Self::scout) has one rule set play.
    pub(super) fn scouts_games(&self, games: Games) -> u64 {
        self.parties.iter().flat_map(|it| &it.scouts).map(|party| games_of(party, games)).sum()
    }

    /// Plays the `dice` under each rule set, with scorecards for about the first so many games.
    pub(super) fn glance(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        dice: Range<u64>,
        scored: u64,
    ) -> Result<Vec<Glance>, Error> {
        let scored = if party.keeps_scores() { scored.next_multiple_of(Stage::BLOCK) } else { 0 };
        let (mut all, split) =
            (vec![Glance::default(); rules.len()], dice.end.min(dice.start + scored));
        if dice.start < split {
            all = self.playtest.play(rules, party, dice.start..split)?;
            self.playtest.run.require_whole()?;
        }
        if split < dice.end {
            let plain = self.playtest.outcomes(rules, party, split..dice.end)?;
            all.iter_mut().zip(plain).for_each(|(all, plain)| all.outcomes.merge(&plain));
        }
        Ok(all)
    }

    pub(super) fn sketch(&self, glance: &Glance, rules: &RuleSet, party: &Party) -> Sketch {
        let counted = Sketch::of(&self.playtest.scored_profile(&glance.scores, rules, party));
        let ended = Sketch::of(&self.playtest.profile_of(&glance.outcomes, rules, party));
        ended.or(&counted.with_rough_margins())
    }
}

fn games_of(party: &Party, games: Games) -> u64 {
    match party.cost() {
        _ if party.keeps_scores() => games.plain,
        Cost::Quick if games.slow > 0 => games.plain.max(FEWEST_FOR_WINS),
        _ => games.slow,
    }
}
