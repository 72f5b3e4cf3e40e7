//! The result of a search for house rules.

mod candidates;
mod card;
mod document;
mod everyday;
mod ladder;
mod readings;
mod terms;
mod verdict;

use std::ops::Deref;

use trouble_lab::Answer;
use trouble_lab::experiment::tune::{Card, Ladder, Tune, Tuning};

use crate::comparison::ComparisonView;
use crate::files::REPORT;
use crate::{Report, Table};

const CANDIDATES: &str = "candidates.csv";
const FIGURES: &str = "figures.csv";
/// Each card's letter and rule file, best first.
const CARDS: [(&str, &str); Tuning::CARDS] =
    [("A", "best.toml"), ("B", "second.toml"), ("C", "third.toml")];

#[rustfmt::skip]
pub(crate) const FILES: &[&str] = &[
    CANDIDATES, FIGURES, REPORT, CARDS[0].1, CARDS[1].1, CARDS[2].1,
    "ladder/1.toml", "ladder/2.toml", "ladder/3.toml", "ladder/4.toml", "ladder/5.toml",
    "ladder/6.toml", "ladder/7.toml", "ladder/8.toml", "ladder/9.toml", "ladder/10.toml",
    "ladder/11.toml", "ladder/12.toml", "ladder/13.toml", "ladder/14.toml", "ladder/15.toml",
    "ladder/16.toml",
];
const STEPS: &[&str] = FILES.split_at(FILES.len() - Ladder::MOST_STEPS).1;

pub(crate) fn tables(answer: &Answer<Tune>) -> Vec<Table> {
    vec![answer.table(), TuningView::of(answer).fresh.every_figure()]
}

pub(crate) fn report_and_rule_files(answer: &Answer<Tune>) -> Vec<String> {
    let view = TuningView::of(answer);
    let rule_files = view.cards().map(|card| view.rule_file(card));
    [answer.document().to_html()].into_iter().chain(rule_files).collect()
}

/// The name and the text of each step of the first card's ladder.
pub(crate) fn ladder_files(answer: &Answer<Tune>) -> impl Iterator<Item = (&'static str, String)> {
    STEPS.iter().copied().zip(TuningView::of(answer).ladder_files())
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
