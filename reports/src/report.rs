//! What every result can do, and the words that several of them share.

use crate::Table;
use crate::document::{Document, Medium, line, paragraph, verbatim};
use crate::text::grouped;

/// What follows a warning of unfinished games.
pub(crate) const IF_ONLY_SLOW: &str =
    "Some rules can jam; if these are only slow, raise --max-pops.";

/// A result, which can be given to programs and to people.
///
/// ```
/// use trouble_reports::{Cell, Report, Solved};
///
/// let solved = Solved::new("one peg", 1056, 0.5, 1e-7);
/// assert_eq!(solved.table().columns()[1], "states");
/// assert_eq!(solved.table().rows()[0][1], Cell::Count(1056));
/// assert!(solved.document().to_markdown().starts_with("# one peg\n\nWith perfect play"));
/// ```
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
#[derive(Clone, Debug)]
pub struct Listing {
    text: String,
    table: Table,
}

impl Listing {
    /// The `text` for people, and the `table` for programs.
    pub fn new(text: String, table: Table) -> Self {
        Self { text, table }
    }
}

impl Report for Listing {
    fn table(&self) -> Table {
        self.table.clone()
    }

    fn document(&self) -> Document {
        verbatim(&self.text)
    }
}

/// The last line of a run's results.
pub(crate) fn seed_line(seed: u64) -> Document {
    line(format!("Seed {seed}: add --seed {seed} to repeat this run."))
}

/// The whole `command` if it is known, except in a terminal, where it has just been typed.
pub(crate) fn how_to_repeat(seed: u64, command: Option<&str>) -> Document {
    let Some(command) = command else { return seed_line(seed) };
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
