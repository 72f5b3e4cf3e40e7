//! The notable games, with the pops that the report shows on a board.

use super::sums::DivisionSums;
use super::{NotableFor, NotableGame, Round};
use crate::experiment::replay::rerun;
use crate::journal::Transcript;
use crate::runner::Run;
use crate::{Error, ErrorKind};

/// Of a longer game, only the beginning is shown.
const MOST_POPS: u32 = 3000;

impl Round {
    /// Every shard keeps its own notable games, so those of the whole run are among them.
    pub(super) fn notable_games(
        &self,
        run: &Run,
        sums: &DivisionSums,
    ) -> Result<Vec<NotableGame>, Error> {
        let mut games = Vec::new();
        for (reason, notable) in NotableFor::ALL.into_iter().zip(sums.notable) {
            let Some(notable) = notable else { continue };
            let (place, number, count) =
                (notable.matchup.0, notable.game.0, notable.score.unsigned_abs());
            let pops = match self.transcript(run, place, number) {
                // The partial results are still worth having.
                Err(error) if error.kind() == ErrorKind::Interrupted => Vec::new(),
                pops => pops?,
            };
            let matchup = &self.matchups[place];
            let bots = matchup.bots.iter().map(ToString::to_string).collect();
            games.push(NotableGame { reason, count, bots, seed: matchup.seed, number, pops });
        }
        Ok(games)
    }

    /// It is empty if a finished journal lacks it, since the bots may no longer be at hand.
    fn transcript(&self, run: &Run, place: usize, number: u64) -> Result<Transcript, Error> {
        let matchup = &self.matchups[place];
        let name = format!("{} {} {place} {number}", self.rule_set, matchup.game.players());
        let kept = run.kept(|progress| progress.transcripts.get(&name).cloned());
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
        run.keep(|progress| _ = progress.transcripts.insert(name, pops.clone()));
        Ok(pops)
    }
}
