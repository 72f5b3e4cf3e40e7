//! The files of each kind of result, as its folder has them.

use trouble_lab::{Experiment, Results};

use crate::story::PageOf;
use crate::{Document, Report, Table, tournament, tuning};

/// The page for people to open.
pub const REPORT: &str = "report.html";

/// The names that the files of an experiment's results may have. The first is its main table.
pub fn names(experiment: &Experiment) -> &'static [&'static str] {
    match experiment {
        Experiment::Tournament(_) => tournament::FILES,
        Experiment::Compare(_) => &["compare.csv", REPORT],
        Experiment::Tune(_) => tuning::FILES,
        Experiment::Match(_) => &["win-rates.csv", REPORT],
        Experiment::Test(_) => &["test.csv", REPORT],
        Experiment::Explain(_) => &["explanation.csv", REPORT],
        Experiment::Regret(_) => &["regret.csv", REPORT],
        Experiment::Replay(_) => &["game.csv", REPORT],
        Experiment::Train(_) => &["curve.csv", REPORT, "learned.weights"],
    }
}

/// Each table, with the name of its file.
pub fn tables(results: &Results) -> Vec<(&'static str, Table)> {
    let tables = match results {
        Results::Tournament(answer) => tournament::tables(answer),
        Results::Tune(answer) => tuning::tables(answer),
        _ => vec![results.table()],
    };
    names(&results.experiment()).iter().copied().zip(tables).collect()
}

/// The name and the contents of each file.
pub fn of(results: &Results, page_of: PageOf) -> Vec<(&'static str, Vec<u8>)> {
    let others = match results {
        Results::Tournament(answer) => tournament::pages(answer, page_of),
        Results::Tune(answer) => tuning::report_and_rule_files(answer),
        _ => vec![results.document().to_html()],
    };
    let texts = tables(results).into_iter().map(|(_, table)| table.to_csv()).chain(others);
    let texts = names(&results.experiment()).iter().copied().zip(texts);
    let mut files: Vec<_> = texts.map(|(name, text)| (name, text.into())).collect();
    match results {
        Results::Train(answer) => files.push(("learned.weights", answer.weights.clone())),
        Results::Tune(answer) => {
            files.extend(tuning::ladder_files(answer).map(|it| (it.0, it.1.into())))
        }
        _ => {}
    }
    files
}

fn report(results: &Results) -> &dyn Report {
    match results {
        Results::Match(answer) => &**answer,
        Results::Test(answer) => &**answer,
        Results::Tournament(answer) => &**answer,
        Results::Compare(answer) => &**answer,
        Results::Tune(answer) => &**answer,
        Results::Regret(answer) => &**answer,
        Results::Train(answer) => &**answer,
        Results::Replay(answer) => &**answer,
        Results::Explain(answer) => &**answer,
    }
}

impl Report for Results {
    fn table(&self) -> Table {
        report(self).table()
    }

    fn document(&self) -> Document {
        report(self).document()
    }

    fn warnings(&self) -> Vec<String> {
        report(self).warnings()
    }
}
