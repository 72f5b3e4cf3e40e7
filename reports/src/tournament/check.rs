//! Whether rows that were read from files still make a whole.

use itertools::Itertools;

use super::NotableFor;
use super::TournamentSetup;
use super::division::Division;
use super::rows::{
    Captures, FileRow, Lengths, MatchRate, Measure, NotableGame, Pair, Rating, SeatRate, WinRate,
};
use crate::text::{counted, grouped};

/// Finds rows that have been lost, and counts that have been changed.
pub(super) fn check(division: &Division, setup: &TournamentSetup) -> Result<(), String> {
    let (bots, players) = (setup.bots.len(), division.game.players());
    let title = division.title();
    let expect = |file, found: usize, wanted: usize| {
        let found_rows = counted(found as u64, "row");
        let problem =
            || format!("{file}: it has {found_rows} for {title}, and should have {wanted}");
        (found == wanted).then_some(()).ok_or_else(problem)
    };
    let track = division.game.rules().settings().track.into();
    expect(WinRate::FILE, division.win_rates.len(), bots)?;
    expect(Rating::FILE, division.ratings.len(), bots)?;
    expect(Pair::FILE, division.pairs.len(), bots * (bots - 1))?;
    expect(SeatRate::FILE, division.seats.len(), (bots + 1) * players)?;
    // A metric that has no rows was not measured: the folder may be older than the metric.
    let metrics = division.measures.iter().map(|row| row.metric).unique().count().max(1);
    expect(Measure::FILE, division.measures.len(), (bots + 1) * metrics)?;
    expect(Captures::FILE, division.captures.len(), track)?;
    let (has_finished, has_unfinished) =
        (division.unfinished() < division.games(), division.unfinished() > 0);
    let is_due = |&reason: &NotableFor| {
        if reason == NotableFor::Unfinished { has_unfinished } else { has_finished }
    };
    expect(
        NotableGame::FILE,
        division.notable.len(),
        NotableFor::ALL.into_iter().filter(is_due).count(),
    )?;
    let matchups = (division.games() / setup.games.max(1)) as usize;
    expect(MatchRate::FILE, division.matchups.len(), matchups.saturating_mul(players))?;

    for row in &division.win_rates {
        let subject = format!("{} under {title}", setup.bots[row.bot.0]);
        // A spreadsheet may have kept as few as two decimals.
        let agrees = |rate: f64| (rate - row.wins as f64 / row.games as f64).abs() <= 0.005001;
        if !row.rate.0.is_some_and(|rate| agrees(rate.value)) {
            return Err(format!("{}: `win_rate` is not wins / games for {subject}", WinRate::FILE));
        }
        let lengths = division.lengths.iter().filter(|lengths| lengths.bot == row.bot);
        let listed = lengths.fold(0, |games: u64, lengths| games.saturating_add(lengths.games));
        let finished = row.games.saturating_sub(row.unfinished);
        if listed != finished {
            let (listed, finished) = (counted(listed, "game"), grouped(finished));
            let (file, other) = (Lengths::FILE, WinRate::FILE);
            return Err(format!(
                "{file}: it has {listed} of {subject}, but {other} has {finished}"
            ));
        }
    }
    Ok(())
}
