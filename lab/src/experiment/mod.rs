//! Experiments as values, with a module for each kind.

mod as_text;
pub mod compare;
pub mod explain;
pub mod export;
mod fields;
mod handicap;
mod kind;
pub mod matches;
mod party;
pub mod regret;
pub mod replay;
mod rounds;
mod setup;
mod space;
pub mod test;
pub mod tournament;
pub mod train;
pub mod tune;
mod understudy;

use serde::{Deserialize, Serialize};
use serde_json::value::to_raw_value;

use crate::runner::Run;
pub use crate::tally::MatchResult;
use crate::{Error, ErrorKind, Event, Runner};
pub use compare::Compare;
pub use explain::Explain;
pub use export::Export;
pub use fields::{Field, Form, HasFields};
use kind::Plan;
pub use kind::{Answer, Kind};
pub use matches::Match;
pub use regret::Regret;
pub use replay::Replay;
pub use setup::{Change, Setup};
pub use test::Test;
pub use tournament::Tournament;
pub use train::Train;
pub use tune::Tune;

macro_rules! experiments {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)+) => {
        /// Any experiment: all that decides its results, and nothing of how it is run. This value
        /// is a run's only identity. In JSON, a field that is left out has its default, and an
        /// unknown one is refused.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Experiment {
            $($(#[$doc])* #[serde(rename = $name)] $kind($kind),)+
        }

        /// The results of any experiment, as folders and finished state files store them.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Results {
            $($(#[$doc])* #[serde(rename = $name)] $kind(Box<Answer<$kind>>),)+
        }

        impl Experiment {
            /// The name of its kind, which is its key in JSON.
            pub fn kind(&self) -> &'static str {
                match self { $(Self::$kind(_) => $name,)+ }
            }

            pub fn setup(&self) -> &Setup {
                match self { $(Self::$kind(kind) => &kind.setup,)+ }
            }

            pub fn setup_mut(&mut self) -> &mut Setup {
                match self { $(Self::$kind(kind) => &mut kind.setup,)+ }
            }

            /// The name of every bot that it was given.
            pub fn bots(&self) -> Vec<String> {
                match self.clone() {
                    $(Self::$kind(mut kind) => kind.bots().into_iter().map(|it| it.clone()).collect(),)+
                }
            }

            /// Its one form, in which the rule sets are named and each bot has one spelling. Two
            /// experiments are the same run if these are equal.
            pub fn normalised(&self, runner: &Runner) -> Result<Self, Error> {
                self.setup().check()?;
                match self.clone() {
                    $(Self::$kind(mut kind) => {
                        let usual = kind.usual_rules();
                        kind.setup.default_to(usual);
                        for bot in kind.bots() {
                            *bot = runner.bot(bot)?.to_string();
                        }
                        kind.normalise(runner).map(|()| Self::$kind(kind))
                    })+
                }
            }

            fn play(&self, run: &Run) -> Result<Option<Results>, Error> {
                match self {
                    $(Self::$kind(kind) => Ok(kind::answer(kind, run)?.map(Results::from)),)+
                }
            }
        }

        impl Results {
            pub fn experiment(&self) -> Experiment {
                match self { $(Self::$kind(answer) => answer.experiment.clone().into(),)+ }
            }

            pub fn notes(&self) -> &[String] {
                match self { $(Self::$kind(answer) => &answer.notes,)+ }
            }
        }

        $(
            impl From<$kind> for Experiment {
                fn from(kind: $kind) -> Self {
                    Self::$kind(kind)
                }
            }

            impl From<Answer<$kind>> for Results {
                fn from(answer: Answer<$kind>) -> Self {
                    Self::$kind(Box::new(answer))
                }
            }

            impl $kind {
                /// Runs it to its end. Being stopped is an error, and so is being only a shard:
                /// for those, see [`Experiment::run`].
                #[inline]
                pub fn run(&self, runner: &Runner) -> Result<Answer<Self>, Error> {
                    match Experiment::from(self.clone()).run(runner)? {
                        Ending::Whole(Results::$kind(answer)) => Ok(*answer),
                        _ => Err(Error::interrupted("Interrupted: the results are partial.")),
                    }
                }
            }
        )+
    };
}

experiments! {
    /// Win rates, from so many games or to a precision.
    Match = "match",
    /// Whether one bot is stronger than another.
    Test = "test",
    /// Ratings of many bots.
    Tournament = "tournament",
    /// What changes to the rules do.
    Compare = "compare",
    /// A search for house rules.
    Tune = "tune",
    /// How far bots are from perfect play.
    Regret = "regret",
    /// Learning by self-play.
    Train = "train",
    /// One game, with a review.
    Replay = "replay",
    /// Where a bot gives its games away.
    Explain = "explain",
}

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

impl Experiment {
    /// Plays all the games that the runner's journal lacks, or those of its shard, unless it is
    /// stopped first. Whatever happens, the journal keeps the games that were played.
    // Inlining leaves the JSON of all results, a fifth of this crate's machine code, to be compiled
    // by the caller, which can do that with less effort.
    #[inline]
    pub fn run(&self, runner: &Runner) -> Result<Ending, Error> {
        let experiment = self.normalised(runner)?;
        let identity = serde_json::to_value(&experiment).map_err(Error::input)?;
        let journal = runner.journal.as_ref().map(|store| store.open(identity, runner));
        let run = Run::new(runner, journal.transpose()?)?;
        let stored = run.kept(|it| Some(serde_json::from_str(it.results.as_ref()?.get())));
        let ending = match stored {
            Some(results) => Ending::Whole(results.map_err(|error| {
                let message =
                    format!("the saved results cannot be read ({error}); use a newer sim");
                Error::input(message).with_fields(&["journal"])
            })?),
            None => experiment.play_and_save(&run)?,
        };
        run.notes().iter().for_each(|note| run.tell(Event::Note(note)));
        Ok(ending)
    }

    #[inline]
    fn play_and_save(&self, run: &Run) -> Result<Ending, Error> {
        let results = match self.play(run) {
            Err(error) if error.kind() == ErrorKind::Interrupted => None,
            Err(error) => {
                _ = run.save();
                return Err(error);
            }
            Ok(results) => results,
        };
        if !run.was_stopped() && run.kept(|progress| progress.shard).is_some() {
            run.finish(|| None);
            return run.save().map(|()| Ending::Shard(results));
        }
        let ending = match results {
            Some(results) if !run.was_stopped() => {
                run.finish(|| to_raw_value(&results).ok());
                Ending::Whole(results)
            }
            results => Ending::Stopped(results),
        };
        // These results are worth having without the journal.
        run.save().unwrap_or_else(|error| run.tell(Event::Warning(error.message())));
        Ok(ending)
    }
}
