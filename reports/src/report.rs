//! What every result can do, and the words that several of them share.

use crate::Table;
use crate::command::NO_PROGRAM;
use crate::document::{Document, Medium, line, paragraph, verbatim};
use crate::text::grouped;

/// What follows a warning of unfinished games.
pub(crate) const IF_ONLY_SLOW: &str =
    "Some rules can jam; if these are only slow, raise --max-pops.";

/// A result, which can be given to programs and to people.
pub trait Report {
    /// Its rows, for programs.
    fn table(&self) -> Table;

    /// Its tables, charts and sentences, for people.
    fn document(&self) -> Document;

    /// What should make a reader careful, such as games that did not finish.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A table with text that is already laid out, such as a list of what is on offer.
pub struct Listing {
    pub text: String,
    pub table: Table,
}

impl Report for Listing {
    fn table(&self) -> Table {
        self.table.clone()
    }

    fn document(&self) -> Document {
        verbatim(&self.text)
    }
}

/// How the bots sat, for a result under rules that treat the seats differently.
pub(crate) fn seats_line(are_fixed: bool) -> &'static str {
    match are_fixed {
        true => "These rules treat the seats differently, and each bot kept its own seat.",
        false => "These rules treat the seats differently, and the bots took every seat in turn.",
    }
}

pub(crate) const POINT: &str = "A point is one more win in 100 games.";

pub(crate) const TEAMS_OF_COPIES: &str = "Each bot played as a team of two copies of itself.";

/// The last line of a run's results.
pub(crate) fn seed_line(seed: u64) -> Document {
    line(format!("Seed {seed}: add --seed {seed} to repeat this run."))
}

/// Gives the whole `command`. A terminal, where it has just been typed, gets only the seed.
pub(crate) fn how_to_repeat(seed: u64, command: &str) -> Document {
    if command == NO_PROGRAM {
        return seed_line(seed);
    }
    seed_line(seed).only(Medium::Terminal)
        + (paragraph("To repeat this run:") + verbatim(command)).except(Medium::Terminal)
}

/// A warning, if any of the `games` of `subject` reached the cap on pops.
pub(crate) fn unfinished_warning(
    subject: &str,
    unfinished: u64,
    games: u64,
    max_pops: u32,
) -> Option<String> {
    (unfinished > 0).then(|| {
        let [unfinished, games, cap] = [unfinished, games, max_pops.into()].map(grouped);
        format!(
            "{subject}: {unfinished} of {games} games were unfinished at the cap of {cap} pops, \
             and have no winner. {IF_ONLY_SLOW}"
        )
    })
}
