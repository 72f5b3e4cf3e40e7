//! A few games of every proposal, to find those that may meet the target and do no harm.

use std::collections::HashSet;

use itertools::{Itertools, izip};
use trouble_bots::roles;

use super::findings::{Candidate, Fate};
use super::goal::Leniency;
use super::objective::Objective;
use super::scouting::Totals;
use super::search::{Contender, Games, Search, Stage, nothing_finishes};
use crate::Error;
use crate::experiment::party::Party;
use crate::experiment::space::{Proposal, Space};
use crate::metric::{Metric, Outcomes};
use crate::words::grouped;

/// So many games tell a mean length to about 5%.
const GAMES: u64 = 120;
/// This is wide enough that no length on target is lost to chance.
const LENIENCY: Leniency = Leniency::Margins(1.5);
/// Where scouts stand in for other players, they may be so many points out.
const STAND_IN_ERROR: f64 = 8.0;
/// Where fewer are on target, the nearest make up the number.
const SMALLEST_FIELD: usize = 12;
/// Proposals played at once, which bounds the memory.
const AT_ONCE: usize = 1000;

/// Each party's totals, and the spread of its lengths. The dice are shared, so a proposal with the
/// fingerprint of an earlier one has a change that makes no difference.
type Fingerprint = (Vec<Outcomes>, Option<u64>);

impl Search<'_> {
    /// Up to the `most` contenders that are worth more games. The others join `dropped`.
    pub(super) fn screen(
        &self,
        scouting: &Objective,
        space: &Space,
        most: usize,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let mut proposals = Vec::new();
        for proposal in space.proposals() {
            match self.dead_end(&proposal.rules) {
                Some(fate) => dropped.push(self.record(&self.contender(proposal), fate)),
                None => proposals.push(proposal),
            }
        }
        // So few games cannot tell the seats apart, or skill unless a limit on it rules some out.
        let scouting = Objective { weighs_seats: false, ..scouting.clone() };
        let needs_wins = self.goal.requirements.iter().any(|it| it.metric.is_of_first_bot());
        let games = Games { plain: GAMES, scored: GAMES, slow: if needs_wins { GAMES } else { 0 } };
        let count = proposals.len() as u64;
        let stage = format!("Timing {} rule sets", grouped(count));
        self.playtest.run.begin_stage(&stage, count * self.scouts_games(games));
        let stand_in = self.parties[0].scouts[0] != self.parties[0].judges[0];
        let leeway = if stand_in { STAND_IN_ERROR } else { 0.0 };

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            for (contender, fingerprint) in self.time_games(proposals, games)? {
                if contender.evidence.jams() {
                    dropped.push(self.record(&contender, Fate::Jams));
                } else if seen.insert(fingerprint) {
                    field.push(contender);
                } else {
                    dropped.push(self.record(&contender, Fate::Redundant));
                }
            }
            field = scouting.hedged(field, |contender| contender, LENIENCY);
            self.note_leaders(field.iter());
            let near = field.iter().filter(|it| scouting.standing(it, LENIENCY).miss <= leeway);
            let kept = near.count().clamp(SMALLEST_FIELD, most).min(field.len());
            dropped.extend(field.drain(kept..).map(|it| self.loser(&it)));
        }
        if field.is_empty() { Err(nothing_finishes()) } else { Ok(field) }
    }

    fn time_games(
        &self,
        proposals: &[Proposal],
        games: Games,
    ) -> Result<Vec<(Contender, Fingerprint)>, Error> {
        let rules = proposals.iter().map(|proposal| &proposal.rules).collect_vec();
        let mut totals = vec![Totals::new(); rules.len()];
        let evidence =
            self.scout(&rules, &mut totals.iter_mut().collect_vec(), Stage::Screening, games)?;
        // A rule that the scouts follow anyway can still grant a wish, so beginners then play too,
        // whose games every rule changes.
        if self.tune.tries_finalists() && !self.goal.wishes.is_empty() {
            let beginner = self.playtest.run.runner.bot(roles::BEGINNER)?;
            let party = Party::style(&beginner, self.parties[0].players());
            let played = self.glance(&rules, &party, Stage::Screening.dice(GAMES), 0)?;
            totals.iter_mut().zip(played).for_each(|(totals, new)| totals.push(new));
        }
        let timed = izip!(proposals, evidence, totals).map(|(proposal, evidence, totals)| {
            let spread = evidence.by_players[0].main.estimate(Metric::MeanPops);
            let spread = spread.and_then(|mean| Some(mean.interval?.0.to_bits()));
            let outcomes = totals.iter().map(|glance| glance.outcomes.total()).collect();
            (Contender { evidence, ..self.contender(proposal.clone()) }, (outcomes, spread))
        });
        Ok(timed.collect())
    }
}
