//! The scouts time every proposal, and then halve those that may meet the target again and again.

use std::collections::HashSet;
use std::iter;

use itertools::Itertools;

use super::findings::Fate;
use super::goal::Leniency;
use super::objective::Objective;
use super::search::{Contender, SHORTLIST, Search, Stage, nothing_finishes};
use crate::Error;
use crate::experiment::space::Proposal;
use crate::metric::{Metric, Outcomes};
use crate::words::grouped;

/// So many games tell a mean length to about 5%.
const TIMED_GAMES: u64 = 120;
/// This is wide enough that no length on target is lost to chance.
const LENIENCY: Leniency = Leniency::Margins(1.5);
/// Proposals timed at once, which bounds the memory.
const AT_ONCE: usize = 1000;
/// The games of all rounds, as a multiple of those of a card.
const BUDGET: u64 = 12;

impl Search<'_> {
    /// Up to the `most` proposals, which are worth more games.
    pub(super) fn screen(
        &self,
        objective: Objective,
        space: Vec<Proposal>,
        most: usize,
    ) -> Result<Vec<Contender>, Error> {
        let mut proposals = Vec::new();
        for proposal in space {
            match self.dead_end(&proposal.rules) {
                Some(fate) => self.dismiss(&Contender::new(proposal, self.tune), fate),
                None => proposals.push(proposal),
            }
        }
        let what = format!("Timing {} rule sets", grouped(proposals.len() as u64));
        self.announce(&what, proposals.len(), Stage::Screening, TIMED_GAMES);
        // So few games cannot tell the seats apart.
        let objective = Objective { weighs_seats: false, ..objective };

        let (mut field, mut seen) = (Vec::new(), HashSet::new());
        for proposals in proposals.chunks(AT_ONCE) {
            let mut timed =
                proposals.iter().map(|it| Contender::new(it.clone(), self.tune)).collect_vec();
            self.play(&mut timed, Stage::Screening, TIMED_GAMES)?;
            for contender in self.without_jams(timed) {
                match seen.insert(fingerprint(&contender)) {
                    true => field.push(contender),
                    false => self.dismiss(&contender, Fate::Redundant),
                }
            }
            field = objective.hedged(&field, LENIENCY);
            self.note_leaders(&field);
            field.drain(most.min(field.len())..).for_each(|it| self.dismiss(&it, Fate::Outranked));
        }
        if field.is_empty() { Err(nothing_finishes()) } else { Ok(field) }
    }

    /// The `field`, best first. Each round has the same games, shared among half as many.
    pub(super) fn halve(
        &self,
        objective: Objective,
        mut field: Vec<Contender>,
        card_games: u64,
    ) -> Result<Vec<Contender>, Error> {
        let halved = |count: &usize| Some(count.div_ceil(2)).filter(|&count| count > SHORTLIST);
        let sizes = iter::successors(Some(field.len()), halved).collect_vec();
        let (rounds, mut losers) = (sizes.len() as u64, Vec::new());
        for (round, size) in (1..).zip(sizes) {
            losers.splice(..0, field.drain(size.min(field.len())..));
            let games = (BUDGET * card_games).div_ceil(rounds * size as u64).min(card_games);
            let [count, each] = [field.len() as u64, games].map(grouped);
            let what = format!("Round {round} of {rounds}: {count} rule sets, {each} games each");
            self.announce(&what, field.len(), Stage::Halving, games);
            self.play(&mut field, Stage::Halving, games)?;
            field = objective.hedged(&self.without_jams(field), Leniency::Margins(1.0));
            self.note_leaders(&field);
        }
        Ok(field.into_iter().chain(losers).collect())
    }
}

/// Each party's totals, and the spread of its lengths. The dice are shared, so a proposal with the
/// fingerprint of an earlier one has a change that makes no difference.
fn fingerprint(contender: &Contender) -> (Vec<Outcomes>, Option<u64>) {
    let length = contender.evidence.by_players[0][0].estimate(Metric::MeanPops);
    let outcomes = contender.played.iter().map(|it| it.outcomes.total()).collect();
    (outcomes, length.map(|it| it.margin().to_bits()))
}
