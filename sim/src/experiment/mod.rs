//! Experiments as values: a file or a folder for each kind.

mod as_text;
mod command;
mod compare;
mod explain;
mod export;
mod handicap;
mod lab;
mod luck;
mod matches;
mod regret;
mod replay;
mod results;
mod setup;
mod space;
mod test;
mod tournament;
mod train;
mod tune;

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;
use trouble_reports::explanation::Explanation;
use trouble_reports::lab::Comparison;
use trouble_reports::tournament::TournamentResults;
use trouble_reports::{Manifest, Regrets, TestResult, WinRates, grouped};

use crate::journal::OpenJournal;
use crate::runner::Run;
use crate::{Error, ErrorKind, Event, Journal, RuleSet, Runner};
pub(crate) use command::CommandLine;
pub use compare::{Axis, Compare};
pub use explain::Explain;
pub use export::{Export, ExportSize};
pub use matches::Match;
pub use regret::Regret;
pub use replay::{Replay, Replayed};
pub use results::{Ending, Results};
pub use setup::{Change, Setup};
pub use test::Test;
pub use tournament::Tournament;
pub use train::{Train, Trained};
pub use tune::{Tune, Tuned};

/// What each kind of experiment supplies.
trait Plan {
    /// The rule sets that it plays if it is given none.
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic]
    }

    /// The name of every bot.
    fn bots(&mut self) -> Vec<&mut String>;

    /// Puts its fields in their one form, where several mean the same.
    fn tidy(&mut self, _runner: &Runner) -> Result<(), Error> {
        Ok(())
    }

    /// Makes it what the same command meant to the first release, where a default has changed.
    fn drop_later_defaults(&mut self) {}

    /// The command with every flag that can change the results, but for external programs.
    fn command(&self) -> CommandLine;

    /// The files that it reads, besides those of its rules and its bots.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The names of the files of its results, if they are a folder.
    fn folder(&self) -> Option<Vec<&'static str>> {
        None
    }

    /// Adds what its results need of their manifest to be read again.
    fn record(&self, manifest: Manifest) -> Manifest {
        manifest
    }

    /// Plays, and gives what results there are. It may fail instead where they are partial.
    fn play(&self, run: &Run, manifest: Manifest) -> Result<Option<Results>, Error>;
}

macro_rules! experiments {
    ($($(#[$doc:meta])* $kind:ident -> $results:ty;)+) => {
        /// Any experiment: all that decides its results, and nothing of how it is run. State files,
        /// shards and manifests store this value, and serde reads and writes it. A field that is
        /// left out has its default.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Experiment {
            $($(#[$doc])* $kind($kind),)+
        }

        impl Experiment {
            /// What all kinds have.
            pub fn setup(&self) -> &Setup {
                match self { $(Self::$kind(kind) => &kind.setup,)+ }
            }

            fn setup_mut(&mut self) -> &mut Setup {
                match self { $(Self::$kind(kind) => &mut kind.setup,)+ }
            }

            fn plan(&self) -> &dyn Plan {
                match self { $(Self::$kind(kind) => kind,)+ }
            }

            fn plan_mut(&mut self) -> &mut dyn Plan {
                match self { $(Self::$kind(kind) => kind,)+ }
            }
        }

        $(
            impl From<$kind> for Experiment {
                fn from(kind: $kind) -> Self {
                    Self::$kind(kind)
                }
            }

            impl $kind {
                /// Runs it to its end. Being stopped is an error, and so is being only a shard:
                /// for those, see [`Experiment::run`].
                pub fn run(&self, runner: &Runner) -> Result<$results, Error> {
                    match Experiment::from(self.clone()).run(runner)? {
                        Ending::Whole(Results::$kind(results)) => Ok(results),
                        _ => Err(Error::interrupted("Interrupted: the results are partial.")),
                    }
                }
            }
        )+
    };
}

experiments! {
    /// Win rates, from so many games or to a precision.
    Match -> WinRates;
    /// Whether one bot is stronger than another.
    Test -> TestResult;
    /// Ratings of many bots.
    Tournament -> TournamentResults;
    /// What changes to the rules do.
    Compare -> Comparison;
    /// A search for house rules.
    Tune -> Tuned;
    /// How far bots are from perfect play.
    Regret -> Regrets;
    /// Learning by self-play.
    Train -> Trained;
    /// One game, with a review.
    Replay -> Replayed;
    /// Where a bot gives its games away.
    Explain -> Explanation;
}

impl Experiment {
    /// Plays all the games that the runner's journal lacks, or those of its shard, unless it is
    /// stopped first. Whatever happens, the journal keeps the games that were played.
    pub fn run(&self, runner: &Runner) -> Result<Ending, Error> {
        let runner = &self.setup().equip(runner)?;
        let mut experiment = self.standard(runner)?;
        let open = |journal| OpenJournal::new(journal, &experiment, runner);
        let mut run = Run::new(runner, runner.journal.as_ref().map(open).transpose()?)?;
        if run.journal.as_ref().is_some_and(OpenJournal::is_of_first_release) {
            experiment = experiment.as_first_released();
        }
        if let Some((file, games)) = run.journal.as_ref().and_then(OpenJournal::resumed) {
            let games = grouped(games);
            run.tell(Event::Note(&format!("Resuming from {file}, which has {games} games.")));
        }

        let played = match experiment.plan().play(&run, experiment.manifest_for(runner)?) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
            played => played,
        };
        let is_finished = played.is_ok() && !run.was_stopped();
        let saved = run.journal.take().map_or(Ok(()), |journal| journal.close(is_finished));
        let results = played?;
        run.notes().of_bots.iter().for_each(|note| run.tell(Event::Note(note)));
        run.notes().corrections.iter().for_each(|note| run.tell(Event::Warning(note)));
        if is_finished && runner.journal.as_ref().is_some_and(Journal::is_shard) {
            return saved.map(|()| Ending::Shard(results));
        }
        // These results are worth having without the journal.
        saved.unwrap_or_else(|error| run.tell(Event::Warning(error.message())));
        Ok(match results {
            Some(results) if is_finished => Ending::Whole(results),
            results => Ending::Stopped(results),
        })
    }

    /// The command that repeats it, quoted for a POSIX shell. Rules that were not
    /// [loaded](RuleSet::load) stand in it as a rule file of their name.
    pub fn command(&self, runner: &Runner) -> String {
        self.setup().equip_command(self.with_usual_rules().plan().command(), runner).to_string()
    }

    /// The files that it reads: those of its rules, its bots and its programs.
    pub fn inputs(&self, runner: &Runner) -> Result<Vec<PathBuf>, Error> {
        let rules = self.setup().rules.iter().filter_map(RuleSet::file).map(PathBuf::from);
        Ok(rules.chain(self.files(&self.setup().equip(runner)?, |_| true)?).collect())
    }

    /// The files that its results rest on, and that it does not hold itself: weights and tables.
    pub(crate) fn data_files(&self, runner: &Runner) -> Result<Vec<PathBuf>, Error> {
        self.files(runner, |bot| self.setup().externals.iter().all(|it| it.name() != bot))
    }

    fn files(&self, runner: &Runner, counts: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
        let bots = self.clone().plan_mut().bots().into_iter().map(|bot| bot.clone()).collect_vec();
        let bots = runner.bots(&bots)?.into_iter().filter(|bot| counts(bot.name()));
        Ok(bots.flat_map(|bot| bot.files()).chain(self.plan().files()).collect())
    }

    /// If its results are a folder, the manifest that it will have and the names of its files.
    pub fn folder(&self, runner: &Runner) -> Result<Option<(Manifest, Vec<&'static str>)>, Error> {
        let runner = &self.setup().equip(runner)?;
        let standard = self.standard(runner)?;
        let former = standard.as_first_released().command(runner);
        let manifest = standard.manifest_for(runner)?.with_former_command(former);
        Ok(self.plan().folder().map(|names| (manifest, names)))
    }

    fn manifest_for(&self, runner: &Runner) -> Result<Manifest, Error> {
        let (setup, command) = (self.setup(), self.command(runner));
        let rules = setup.changed_rules()?;
        let rules = rules.iter().map(|set| (set.name(), set.rules()));
        let manifest =
            Manifest::new(self.plan().command().subcommand(), command, setup.seed, rules);
        let json = serde_json::to_value(self).map_err(Error::input)?;
        Ok(self.plan().record(manifest.with_experiment(json)))
    }

    /// What its command meant to the first release, whose state files and folders it must go on with.
    pub(crate) fn as_first_released(&self) -> Self {
        let mut experiment = self.clone();
        experiment.plan_mut().drop_later_defaults();
        experiment
    }

    fn with_usual_rules(&self) -> Self {
        let mut experiment = self.clone();
        experiment.setup_mut().default_to(self.plan().usual_rules());
        experiment
    }

    /// The same with its rules named, and its bots in their one spelling.
    pub(crate) fn standard(&self, runner: &Runner) -> Result<Self, Error> {
        self.setup().check()?;
        let mut standard = self.with_usual_rules();
        for bot in standard.plan_mut().bots() {
            *bot = runner.bot(bot)?.to_string();
        }
        standard.plan_mut().tidy(runner)?;
        Ok(standard)
    }

    /// Lines of text that two experiments share only if they are the same.
    pub(crate) fn facts(&self) -> Vec<String> {
        let setup = self.setup();
        let rules = setup.changed_rules().unwrap_or_default();
        let settings = rules.iter().zip(&setup.rules).flat_map(|(changed, given)| {
            let toml = changed.to_toml();
            toml.lines().map(|setting| format!("{setting} in {}", given.source())).collect_vec()
        });
        let programs = setup.externals.iter().map(|bot| format!("the program {bot}"));
        [self.plan().command().to_string()].into_iter().chain(settings).chain(programs).collect()
    }
}
