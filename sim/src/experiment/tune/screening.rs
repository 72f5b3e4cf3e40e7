//! A few games of every proposal, to find those of about the right length.

use std::collections::HashSet;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{Candidate, Fate, Profile};
use trouble_reports::stats::Grouped;
use trouble_reports::{Metric, Outcomes};

use super::search::{Contender, Search, dice, nothing_finishes, sort_by_standing};
use crate::Error;
use crate::experiment::space::{Space, has_dead_end};

/// These tell a mean length to about 5%.
const GAMES: u64 = 128;
/// In margins of error: wide enough that no length on target is lost to chance.
const DOUBT: f64 = 1.5;
/// Where fewer are on target, the nearest make up the number.
const SMALLEST_FIELD: usize = 12;
/// Proposals played at once, which bounds the memory.
const AT_ONCE: usize = 2000;

impl Search<'_> {
    /// The contenders that are worth more games. The others join `dropped`.
    pub(super) fn screen(
        &self,
        space: &Space,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let mut proposals = Vec::new();
        for proposal in space.proposals() {
            if has_dead_end(proposal.rules.rules(), self.lab.players) {
                dropped
                    .push(Contender { proposal, profile: Profile::default() }.record(Fate::Jams));
            } else {
                proposals.push(proposal);
            }
        }
        let count = proposals.len() as u64;
        self.lab.run.begin_stage(&format!("Timing {} rule sets", grouped(count)), count * GAMES);

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            let rules = proposals.iter().map(|proposal| &proposal.rules).collect_vec();
            let tallies = self.lab.play::<Grouped<Outcomes>>(
                &rules,
                [&self.bots.styles[0]; 2],
                dice(1, GAMES),
            )?;
            for (proposal, tally) in proposals.iter().zip(tallies) {
                let contender = Contender {
                    proposal: proposal.clone(),
                    profile: self.lab.of_outcomes(&tally).without_pairing(),
                };
                // On shared dice, a change that makes no difference repeats an earlier tally.
                let spread =
                    contender.profile.estimate(Metric::MeanPops).and_then(|mean| mean.interval);
                if contender.profile.has_unfinished() {
                    dropped.push(contender.record(Fate::Jams));
                } else if seen.insert((tally.total(), spread.map(|(low, _)| low.to_bits()))) {
                    field.push(contender);
                } else {
                    dropped.push(contender.record(Fate::Redundant));
                }
            }
            let miss = |contender: &Contender| self.miss(&contender.profile, DOUBT).abs();
            field = sort_by_standing(field, |contender| (miss(contender), 0.0));
            self.note_leaders(field.iter());
            let kept =
                field.partition_point(|contender| miss(contender) == 0.0).max(SMALLEST_FIELD);
            dropped.extend(
                field.drain(kept.min(field.len())..).map(|contender| self.loser(&contender)),
            );
        }
        if field.is_empty() { Err(nothing_finishes()) } else { Ok(field) }
    }
}
