//! A few games of every proposal, to find those of about the right length.

use std::collections::HashSet;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{Candidate, Endings, Fate, Metric, Profile};

use super::space::has_dead_end;
use super::{Entry, Search, Space, dice, nothing_finishes, sort_by_standing};
use crate::Error;

/// These tell a mean length to about 5%.
const GAMES: u64 = 128;
/// In margins of error: wide enough that no length on target is lost to chance.
const DOUBT: f64 = 1.5;
/// Where fewer are on target, the nearest make up the number.
const SMALLEST_FIELD: usize = 12;
/// Proposals played at once, which bounds the memory.
const AT_ONCE: usize = 2000;

impl Search<'_> {
    /// The entries that are worth more games. The others join `dropped`.
    pub(super) fn screen(
        &self,
        space: &Space,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Entry>, Error> {
        let mut proposals = Vec::new();
        for proposal in space.proposals() {
            if has_dead_end(proposal.rules.rules(), self.bench.players) {
                dropped.push(Entry { proposal, profile: Profile::default() }.record(Fate::Jams));
            } else {
                proposals.push(proposal);
            }
        }
        let count = proposals.len() as u64;
        (self.on_stage)(&format!("Timing {} rule sets", grouped(count)), count * GAMES);

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            let rules = proposals.iter().map(|proposal| &proposal.rules).collect_vec();
            let tallies =
                self.bench.self_play::<Endings>(&rules, &self.cast.styles[0], dice(1, GAMES))?;
            for (proposal, tally) in proposals.iter().zip(tallies) {
                let entry = Entry {
                    proposal: proposal.clone(),
                    profile: self.bench.of_endings(&tally).without_pairing(),
                };
                // On shared dice, a change that makes no difference repeats an earlier tally.
                let spread =
                    entry.profile.estimate(Metric::MeanPops).and_then(|mean| mean.interval);
                if entry.profile.has_unfinished() {
                    dropped.push(entry.record(Fate::Jams));
                } else if seen.insert((tally.total(), spread.map(|(low, _)| low.to_bits()))) {
                    field.push(entry);
                } else {
                    dropped.push(entry.record(Fate::Redundant));
                }
            }
            let miss = |entry: &Entry| self.miss(&entry.profile, DOUBT).abs();
            field = sort_by_standing(field, |entry| (miss(entry), 0.0));
            self.note_leaders(field.iter());
            let kept = field.partition_point(|entry| miss(entry) == 0.0).max(SMALLEST_FIELD);
            dropped.extend(field.drain(kept.min(field.len())..).map(|entry| self.loser(&entry)));
        }
        if field.is_empty() { Err(nothing_finishes()) } else { Ok(field) }
    }
}
