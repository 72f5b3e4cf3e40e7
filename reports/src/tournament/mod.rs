//! The results of a tournament. `docs/tournaments.md` describes the files and the methods.
//!
//! A *division* is one rule set with one number of players. Its [`DivisionSums`] become the
//! [`Standings`], which are rows of estimates, and the rows alone are rendered. So
//! a report that is drawn from saved rows is the same as the first.

mod charts;
mod check;
mod division;
mod document;
mod fields;
mod files;
mod findings;
mod games;
mod method;
mod rows;
mod setup;
mod standings;
mod sums;
mod tables;
#[cfg(test)]
mod tests;
mod why;

pub use setup::TournamentSetup;
pub use standings::Standings;
pub use sums::{DivisionSums, MatchupSums, Notable, NotableFor, PlayerSums};

use crate::Manifest;
use crate::stats::holm;
use division::Division;

/// All that a tournament found.
#[derive(Clone, Debug)]
pub struct TournamentResults {
    manifest: Manifest,
    setup: TournamentSetup,
    divisions: Vec<Division>,
}

impl TournamentResults {
    /// The subcommand that a tournament's manifest names.
    pub const KIND: &str = "tournament";
    /// The name of the HTML report.
    pub const REPORT: &str = "report.html";
    /// The name of the Markdown summary.
    const SUMMARY: &str = "summary.md";
    /// The name of the page with the notable games on a board.
    const GAMES: &str = "games.html";

    /// Works out the estimates of each division.
    pub fn new(manifest: Manifest, setup: TournamentSetup, standings: Vec<Standings>) -> Self {
        let count = standings.len();
        let mut divisions: Vec<_> = standings.into_iter().map(|s| s.finish(count)).collect();
        correct_p_values(&mut divisions);
        divisions.iter_mut().for_each(Division::tidy);
        Self { manifest, setup, divisions }
    }

    /// The names and the contents of the report, the summary, and any page of games that the report
    /// links to.
    pub fn documents(&self) -> Vec<(&'static str, String)> {
        let stories = self.stories();
        let document = self.document_with(&stories);
        let texts = [(Self::REPORT, document.to_html()), (Self::SUMMARY, document.to_markdown())];
        texts.into_iter().chain(games::page(&stories).map(|page| (Self::GAMES, page))).collect()
    }

    /// What there was to say of the bots.
    pub fn notes(&self) -> &[String] {
        self.manifest.notes()
    }

    fn name(&self, bot: fields::Bot) -> &str {
        &self.setup.bots[bot.0]
    }
}

/// Every pair of bots in every division is one family, so all the findings hold together.
fn correct_p_values(divisions: &mut [Division]) {
    let mut pairs: Vec<_> = divisions.iter_mut().flat_map(|d| &mut d.pairs).collect();
    // Each pair is there both ways round, but is one comparison.
    pairs.sort_by_key(|pair| pair.bot < pair.opponent);
    let half = pairs.len() / 2;
    for one_way in pairs.chunks_mut(half.max(1)) {
        correct(one_way.iter_mut().map(|pair| &mut pair.p_value).collect());
        correct(one_way.iter_mut().filter_map(|pair| pair.adjusted_p_value.0.as_mut()).collect());
    }
}

fn correct(p_values: Vec<&mut f64>) {
    let corrected = holm(&p_values.iter().map(|p_value| **p_value).collect::<Vec<_>>());
    p_values.into_iter().zip(corrected).for_each(|(p_value, corrected)| *p_value = corrected);
}
