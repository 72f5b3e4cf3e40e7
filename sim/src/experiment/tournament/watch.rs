//! The pops of the notable games, which the report shows on a board.

use trouble_reports::tournament::{DivisionSums, NotableFor, Standings};

use super::Round;
use crate::experiment::replay::rerun;
use crate::journal::Transcript;
use crate::runner::Run;
use crate::{Error, ErrorKind};

/// Of a longer game, only the beginning is shown.
const MOST_POPS: u32 = 3000;

impl Round {
    /// Every shard keeps its own notable games, so those of the whole run are among them.
    pub(super) fn add_notable_games(
        &self,
        run: &Run,
        sums: &DivisionSums,
        mut standings: Standings,
    ) -> Result<Standings, Error> {
        for (reason, notable) in NotableFor::ALL.into_iter().zip(sums.notable) {
            let Some(notable) = notable else { continue };
            match self.transcript(run, notable.matchup(), notable.game()) {
                Ok(pops) => standings = standings.with_pops(reason, pops),
                // The partial results are still worth having.
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                Err(error) => return Err(error),
            }
        }
        Ok(standings)
    }

    /// It has no pops if a finished journal lacks it, as one of the first release does.
    fn transcript(&self, run: &Run, place: usize, number: u64) -> Result<Transcript, Error> {
        let matchup = &self.matchups[place];
        let name = format!("{} {} {place} {number}", self.rule_set, matchup.game.players());
        let kept = run.journal.as_ref().and_then(|journal| journal.transcript(&name));
        if kept.is_some() || run.is_finished() {
            return Ok(kept.unwrap_or_default());
        }
        run.heed_stop()?;
        let capped = matchup.clone().with_max_pops(matchup.max_pops.min(MOST_POPS));
        let record = rerun(run, &capped, number)?;
        let pops = record.plays().map(|(mover, pop, option)| {
            let bot = record.bots[mover.index()].clone().unwrap_or_default();
            [bot, pop.to_string(), option.to_string()]
        });
        let pops: Transcript = pops.collect();
        if let Some(journal) = &run.journal {
            journal.keep_transcript(name, pops.clone());
        }
        Ok(pops)
    }
}
