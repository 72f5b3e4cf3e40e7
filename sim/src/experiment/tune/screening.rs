//! A few games of every proposal, to find those of about the right length.

use std::collections::HashSet;

use itertools::Itertools;
use trouble_reports::lab::{Candidate, Fate};
use trouble_reports::{Metric, Outcomes, grouped};

use super::objective::{Showing, Standing, ranked};
use super::search::{Contender, Search, Stage, nothing_finishes};
use crate::Error;
use crate::experiment::lab::Party;
use crate::experiment::space::{Proposal, Space, has_dead_end};

/// These tell a mean length to about 5%.
const GAMES: u64 = 128;
/// In margins of error: wide enough that no length on target is lost to chance.
const DOUBT: f64 = 1.5;
/// Where scouts stand in for other players, their lengths may be out by this share of the target.
const STAND_IN_ERROR: f64 = 0.3;
/// Where fewer are on target, the nearest make up the number.
const SMALLEST_FIELD: usize = 12;
/// Proposals played at once, which bounds the memory.
const AT_ONCE: usize = 2000;

/// On shared dice, a change that makes no difference repeats these of an earlier proposal: each
/// party's totals, and the spread of its lengths.
type Fingerprint = Vec<(Outcomes, Option<u64>)>;

impl Search<'_> {
    /// The contenders that are worth more games. The others join `dropped`.
    pub(super) fn screen(
        &self,
        space: &Space,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let (dead, proposals): (Vec<_>, Vec<_>) = space.proposals().partition(|proposal| {
            self.parties.iter().any(|it| has_dead_end(proposal.rules.rules(), it.scouts.players()))
        });
        let dead = dead.into_iter().map(|proposal| Contender::new(proposal, Showing::default()));
        dropped.extend(dead.map(|contender| self.record(&contender, Fate::Jams)));

        let (parties, count) = (self.screeners()?, proposals.len() as u64);
        let stage = format!("Timing {} rule sets", grouped(count));
        self.lab.run.begin_stage(&stage, count * GAMES * parties.len() as u64);
        let stand_in = self.parties[0].scouts != self.parties[0].judges[0];
        let leeway = if stand_in { STAND_IN_ERROR * self.goal.minutes() } else { 0.0 };
        let miss = |contender: &Contender| self.miss(contender, DOUBT).abs();

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            for (contender, fingerprint) in self.glance(proposals, &parties)? {
                if contender.showing.jams() {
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
    /// so `random` then plays too, which notices every rule.
    fn screeners(&self) -> Result<Vec<Party>, Error> {
        let mut parties = self.parties.iter().map(|it| it.scouts.clone()).collect_vec();
        if self.tries_finalists && !self.goal.wishes().is_empty() {
            parties.push(Party::style(&self.lab.run.runner.bot("random")?, parties[0].players()));
        }
        Ok(parties)
    }

    fn glance(
        &self,
        proposals: &[Proposal],
        parties: &[Party],
    ) -> Result<Vec<(Contender, Fingerprint)>, Error> {
        let rules = proposals.iter().map(|proposal| &proposal.rules).collect_vec();
        let unplayed = |it: &Proposal| (Contender::new(it.clone(), Showing::default()), Vec::new());
        let mut seen = proposals.iter().map(unplayed).collect_vec();
        for (index, party) in parties.iter().enumerate() {
            let tallies = self.lab.outcomes(&rules, party, Stage::Screening.dice(GAMES))?;
            for ((contender, fingerprint), tally) in seen.iter_mut().zip(tallies) {
                let profile = self.lab.of_outcomes(&tally, party).without_pairing();
                let spread = profile.estimate(Metric::MeanPops).and_then(|mean| mean.interval);
                fingerprint.push((tally.total(), spread.map(|(low, _)| low.to_bits())));
                contender.showing.0.extend((index < self.parties.len()).then_some(vec![profile]));
            }
        }
        Ok(seen)
    }
}
