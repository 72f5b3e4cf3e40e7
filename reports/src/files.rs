//! The files of each kind of result, as its folder has them.

use trouble_lab::{Experiment, Results};

use crate::story::PageOf;
use crate::{Document, Report, Table, comparison, tournament, tuning};

/// The page for people to open.
pub const REPORT: &str = "report.html";

/// The names that the files of an experiment's results may have. The first is its main table.
pub fn names(experiment: &Experiment) -> &'static [&'static str] {
    match experiment {
        Experiment::Tournament(_) => tournament::FILES,
        Experiment::Compare(_) => comparison::FILES,
        Experiment::Tune(_) => tuning::FILES,
        Experiment::Match(_) => &["win-rates.csv", REPORT],
        Experiment::Test(_) => &["test.csv", REPORT],
        Experiment::Explain(_) => &["explanation.csv", REPORT],
        Experiment::Regret(_) => &["regret.csv", REPORT],
        Experiment::Replay(_) => &["game.csv", REPORT],
        Experiment::Train(_) => &["curve.csv", REPORT, "learned.weights"],
    }
}

/// The name and the contents of each file.
pub fn of(results: &Results, page_of: PageOf) -> Vec<(&'static str, Vec<u8>)> {
    let texts = match results {
        Results::Tournament(answer) => tournament::files(answer, page_of),
        Results::Compare(answer) => comparison::files(answer),
        Results::Tune(answer) => tuning::files(answer),
        _ => {
            let texts = [results.table().to_csv(), results.document().to_html()];
            names(&results.experiment()).iter().copied().zip(texts).collect()
        }
    };
    let mut files: Vec<_> = texts.into_iter().map(|(name, text)| (name, text.into())).collect();
    if let Results::Train(answer) = results {
        files.push(("learned.weights", answer.weights.clone()));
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
