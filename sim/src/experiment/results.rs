//! What comes of an experiment.

use trouble_reports::explanation::Explanation;
use trouble_reports::lab::{Comparison, Leaders};
use trouble_reports::tournament::TournamentResults;
use trouble_reports::{Regrets, Report, TestResult, WinRates};

use super::{Replayed, Trained, Tuned};

/// How a run ended. Partial results cover whichever games were played, if there were any.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ending {
    /// Every game was played.
    Whole(Results),
    /// The games of its shard were played, and are in the journal.
    Shard(Option<Results>),
    /// It was [stopped](crate::Stop).
    Stopped(Option<Results>),
}

/// The results of each kind of [`Experiment`](crate::Experiment).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has the name of its experiment")]
pub enum Results {
    Match(WinRates),
    Test(TestResult),
    Tournament(TournamentResults),
    Compare(Comparison),
    Tune(Tuned),
    /// The rule sets that lead a tuning that has not ended.
    Leaders(Leaders),
    Regret(Regrets),
    Train(Trained),
    Replay(Replayed),
    Explain(Explanation),
}

impl Results {
    /// Their table for programs, and their document for people.
    pub fn report(&self) -> &dyn Report {
        match self {
            Self::Match(results) => results,
            Self::Test(results) => results,
            Self::Tournament(results) => results,
            Self::Compare(results) => results,
            Self::Tune(results) => &results.tuning,
            Self::Leaders(results) => results,
            Self::Regret(results) => results,
            Self::Train(results) => &results.curve,
            Self::Replay(results) => &results.story,
            Self::Explain(results) => results,
        }
    }
}
