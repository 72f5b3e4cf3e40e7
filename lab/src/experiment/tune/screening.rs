//! A few games of every proposal, to find those of about the right length.

use std::collections::HashSet;

use itertools::Itertools;
use trouble_bots::roles;
use trouble_engine::Game;

use super::findings::{Candidate, Fate};
use super::goal::Leniency;
use super::objective::{Standing, ranked};
use super::parties::Parties;
use super::search::{Contender, Search, Stage, nothing_finishes};
use crate::Error;
use crate::experiment::party::Party;
use crate::experiment::space::{Proposal, Space};
use crate::metric::{Metric, Outcomes};
use crate::words::grouped;

/// So many games tell a mean length to about 5%.
const GAMES: u64 = 128;
/// This is wide enough that no length on target is lost to chance.
const LENIENCY: Leniency = Leniency::Margins(1.5);
/// Where scouts stand in for other players, their lengths may be out by this share of the target.
const STAND_IN_ERROR: f64 = 0.3;
/// Where fewer are on target, the nearest make up the number.
const SMALLEST_FIELD: usize = 12;
/// Proposals played at once, which bounds the memory.
const AT_ONCE: usize = 2000;

/// Each party's totals, and the spread of its lengths. The dice are shared, so a proposal with the
/// fingerprint of an earlier one has a change that makes no difference.
type Fingerprint = Vec<(Outcomes, Option<u64>)>;

impl Search<'_> {
    /// The contenders that are worth more games. The others join `dropped`.
    pub(super) fn screen(
        &self,
        space: &Space,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        // With four players, a jam is too rare for a trial to be sure of meeting it.
        let (dead, proposals): (Vec<_>, Vec<_>) = space.proposals().partition(|proposal| {
            let game = |it: &Parties| Game::new(proposal.rules.rules(), it.scouts.players()).ok();
            self.parties.iter().filter_map(game).any(|game| game.dead_ends().jam.is_some())
        });
        dropped.extend(dead.into_iter().map(|dead| self.record(&dead.into(), Fate::Jams)));

        let (parties, count) = (self.screeners()?, proposals.len() as u64);
        let stage = format!("Timing {} rule sets", grouped(count));
        self.playtest.run.begin_stage(&stage, count * GAMES * parties.len() as u64);
        let stand_in = self.parties[0].scouts != self.parties[0].judges[0];
        let leeway = if stand_in { STAND_IN_ERROR * self.goal.minutes } else { 0.0 };
        let miss =
            |contender: &Contender| self.goal.minutes_off(&contender.evidence, LENIENCY).abs();

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            for (contender, fingerprint) in self.time_games(proposals, &parties)? {
                if contender.evidence.jams() {
                    dropped.push(self.record(&contender, Fate::Jams));
                } else if seen.insert(fingerprint) {
                    field.push(contender);
                } else {
                    dropped.push(self.record(&contender, Fate::Redundant));
                }
            }
            field = ranked(field, |contender| Standing { miss: miss(contender), penalty: 0.0 });
            self.note_leaders(field.iter());
            let kept = field.partition_point(|it| miss(it) <= leeway).max(SMALLEST_FIELD);
            dropped.extend(field.drain(kept.min(field.len())..).map(|it| self.loser(&it)));
        }
        if field.is_empty() { Err(nothing_finishes()) } else { Ok(field) }
    }

    /// The scouts of each number of players. A rule that they follow anyway can still grant a wish,
    /// so beginners then play too, whose games every rule changes.
    fn screeners(&self) -> Result<Vec<Party>, Error> {
        let mut parties = self.parties.iter().map(|it| it.scouts.clone()).collect_vec();
        if self.tune.tries_finalists() && !self.goal.wishes.is_empty() {
            let beginner = self.playtest.run.runner.bot(roles::BEGINNER)?;
            parties.push(Party::style(&beginner, parties[0].players()));
        }
        Ok(parties)
    }

    fn time_games(
        &self,
        proposals: &[Proposal],
        parties: &[Party],
    ) -> Result<Vec<(Contender, Fingerprint)>, Error> {
        let rules = proposals.iter().map(|proposal| &proposal.rules).collect_vec();
        let mut seen =
            proposals.iter().map(|it| (Contender::from(it.clone()), vec![])).collect_vec();
        for (index, party) in parties.iter().enumerate() {
            let tallies = self.playtest.outcomes(&rules, party, Stage::Screening.dice(GAMES))?;
            for ((contender, fingerprint), tally) in seen.iter_mut().zip(tallies) {
                let profile = self.playtest.profile_of(&tally, &contender.proposal.rules, party);
                let spread = profile.estimate(Metric::MeanPops).and_then(|mean| mean.interval);
                fingerprint.push((tally.total(), spread.map(|(low, _)| low.to_bits())));
                if index < self.parties.len() {
                    contender.evidence.push_scouted(profile);
                }
            }
        }
        Ok(seen)
    }
}
