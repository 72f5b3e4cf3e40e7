//! The result of a search for house rules.

mod candidates;
mod card;
mod document;
mod everyday;
mod readings;
mod verdict;

use std::ops::Deref;

use trouble_lab::Answer;
use trouble_lab::experiment::tune::{Card, Tune, Tuning};

use crate::comparison::ComparisonView;
use crate::files::REPORT;
use crate::{Report, Table};

const CANDIDATES: &str = "candidates.csv";
const FIGURES: &str = "figures.csv";
/// Each card's letter and rule file, best first.
const CARDS: [(&str, &str); Tuning::CARDS] =
    [("A", "best.toml"), ("B", "second.toml"), ("C", "third.toml")];

pub(crate) const FILES: &[&str] =
    &[CANDIDATES, FIGURES, REPORT, CARDS[0].1, CARDS[1].1, CARDS[2].1];

pub(crate) fn tables(answer: &Answer<Tune>) -> Vec<Table> {
    vec![answer.table(), TuningView::of(answer).fresh.every_figure()]
}

pub(crate) fn report_and_rule_files(answer: &Answer<Tune>) -> Vec<String> {
    let view = TuningView::of(answer);
    let rule_files = view.cards().map(|card| view.rule_file(card));
    [answer.document().to_html()].into_iter().chain(rule_files).collect()
}

/// A tuning, with its fresh figures ready to show.
struct TuningView<'a> {
    answer: &'a Answer<Tune>,
    fresh: ComparisonView<'a>,
}

#[derive(Clone, Copy)]
struct NamedCard<'a> {
    card: &'a Card,
    /// Its place among the fresh figures, where the starting rules come first.
    variant: usize,
    letter: &'static str,
    file: &'static str,
}

impl Deref for TuningView<'_> {
    type Target = Answer<Tune>;

    fn deref(&self) -> &Answer<Tune> {
        self.answer
    }
}

impl<'a> TuningView<'a> {
    fn of(answer: &'a Answer<Tune>) -> Self {
        let Tune { ref setup, ref table, seconds_per_pop, .. } = answer.experiment;
        let (comparison, seed) = (&answer.fresh, setup.seed);
        let fresh = ComparisonView { comparison, varied: Vec::new(), table, seed, seconds_per_pop };
        Self { answer, fresh }
    }

    fn cards(&self) -> impl Iterator<Item = NamedCard<'a>> + Clone {
        let all = (1..).zip(&self.answer.cards).zip(CARDS);
        all.map(|((variant, card), (letter, file))| NamedCard { card, variant, letter, file })
    }
}
