//! Solves a game, and keeps its progress in a file so that the same call goes on after a stop.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use trouble_bots::{Play, Size, Solution};
use trouble_engine::Game;
use trouble_lab::RuleSet;
use trouble_reports::{Solved, grouped, in_bytes};

use crate::save::file::{self, Existing, NewFile};
use crate::save::paths::folder_of;
use crate::{Error, Event, Runner, room};

const TOLERANCES: RangeInclusive<f64> = 1e-8..=1e-3;
/// Between two saves it works so many times as long as a save takes.
const WORK_FOR_A_SAVE: u32 = 20;
/// Until a save has been timed, the disk is taken to write so many bytes a second.
const DISK_SPEED: f64 = 1e9;

pub(crate) const SMALLER: &str =
    "solve a smaller game, with fewer pegs (--set pegs=2) or a shorter track";

/// Finds perfect play for two players, or the best reply to a bot.
#[derive(Clone, Debug)]
pub struct Solve {
    /// They must be the same for both players.
    pub rules: RuleSet,
    /// It ends when no chance of winning changed by more than this in its last sweep.
    pub tolerance: f64,
    /// The bot to reply to.
    pub against: Option<String>,
    /// Whether it saves its progress, and goes on from any that it finds. Turn this off for a bot
    /// that can change with no new [fingerprint](trouble_bots::Factory::fingerprint).
    pub keeps_progress: bool,
}

impl Solve {
    /// Perfect play, to a tolerance of 10⁻⁶.
    pub fn new(rules: impl Into<RuleSet>) -> Self {
        Self { rules: rules.into(), tolerance: 1e-6, against: None, keeps_progress: true }
    }

    /// Solves the game, and writes its table to `out`, with a backup of what was there unless told
    /// to `overwrite`. Its progress is kept beside `out`, or else in the current folder.
    pub fn run(
        &self,
        runner: &Runner,
        out: Option<&Path>,
        overwrite: bool,
    ) -> Result<Solved, Error> {
        out.iter().try_for_each(|path| file::check(path, &[]))?;
        let mut job = self.begin(runner, out.map_or(Path::new("."), folder_of))?;
        job.check_memory()?;
        let solved = job.finish(runner)?;
        let table = out.map(|path| NewFile {
            path: path.to_owned(),
            existing: Existing::replaced_if(overwrite),
            fill: Box::new(|to| job.solution.write(to)),
        });
        file::save(Vec::from_iter(table), &mut |note| runner.tell(Event::Note(&note)))?;
        job.clear();
        Ok(solved)
    }

    /// States the size, and refuses what cannot be solved. Progress will be kept in `folder`.
    pub(crate) fn begin(&self, runner: &Runner, folder: &Path) -> Result<Job<'_>, Error> {
        if !TOLERANCES.contains(&self.tolerance) {
            let message = format!("it takes {} to {}", TOLERANCES.start(), TOLERANCES.end());
            return Err(Error::input(message).with_fields(&["tolerance"]));
        }
        let game = Game::new(self.rules.rules(), 2).map_err(Error::input)?;
        let game = game.with_backend(runner.backend());
        let against = self.against.as_ref().map(|bot| runner.bot(bot)).transpose()?;
        let size = Size::of(&game, Play::against(against.as_ref())).map_err(Error::input)?;
        let (name, states, bytes) = (self.rules.name(), grouped(size.states), in_bytes(size.bytes));
        runner.tell(Event::Note(&format!(
            "{name} has {states} states, and needs {bytes} of memory."
        )));
        if size.bytes > size.most_bytes {
            let most = in_bytes(size.most_bytes);
            return Err(Error::input(format!("a table can have at most {most}; {SMALLER}")));
        }
        let begin = || Solution::begin(&game, self.tolerance, against.as_ref());
        let solution = runner.threads()?.install(begin).map_err(Error::input)?;
        let progress = folder.join(format!("solve-{}.progress", solution.key()));
        Ok(Job { solve: self, size, solution, progress })
    }
}

/// A solve that has been checked.
pub(crate) struct Job<'a> {
    solve: &'a Solve,
    pub(crate) size: Size,
    pub(crate) solution: Solution,
    /// The file of its progress, which may not be there yet.
    pub(crate) progress: PathBuf,
}

impl Job<'_> {
    pub(crate) fn check_memory(&self) -> Result<(), Error> {
        /// For the threads' own work. The table's directory takes up to a twentieth more.
        const OVERHEAD: u64 = 128 << 20;
        let needed = self.size.bytes + self.size.bytes / 20 + OVERHEAD;
        let refusal =
            |free| Error::input(format!("only {} of memory is free; {SMALLER}", in_bytes(free)));
        room::free_memory().filter(|&free| needed > free).map(refusal).map_or(Ok(()), Err)
    }

    pub(crate) fn finish(&mut self, runner: &Runner) -> Result<Solved, Error> {
        let path = self.progress.display().to_string();
        let keeps_progress = self.solve.keeps_progress;
        if keeps_progress && self.progress.exists() {
            let refusal = |error| Error::input(error).with_advice("Delete it to begin afresh.");
            self.solution.resume(&self.progress).map_err(refusal)?;
            let done = 100.0 * self.solution.progress();
            runner.tell(Event::Note(&format!("Going on from {path}, which is {done:.0}% done.")));
        }
        let (threads, mut saved) = (runner.threads()?, Instant::now());
        let mut save_takes = Duration::from_secs_f64(self.size.bytes as f64 / DISK_SPEED);
        while self.solution.progress() < 1.0 {
            if runner.is_stopping() && !keeps_progress {
                return Err(Error::interrupted("Interrupted."));
            } else if runner.is_stopping() {
                runner.tell(Event::Note("Saving the progress."));
                self.save_progress()?;
                let advice = format!("The same command goes on from {path}.");
                return Err(Error::interrupted("Interrupted.").with_advice(advice));
            }
            if keeps_progress
                && saved.elapsed() > Duration::from_secs(1).max(WORK_FOR_A_SAVE * save_takes)
            {
                let began = Instant::now();
                save_takes =
                    self.save_progress().map(|()| began.elapsed()).unwrap_or_else(|error| {
                        runner.tell(Event::Warning(&format!(
                            "no more progress will be kept: {error}"
                        )));
                        Duration::MAX / WORK_FOR_A_SAVE
                    });
                saved = Instant::now();
            }
            threads.install(|| self.solution.step()).map_err(Error::failed)?;
            runner.tell(Event::Learned(self.solution.progress()));
        }
        Ok(Solved {
            rules: self.solve.rules.name().to_owned(),
            against: self.solve.against.clone(),
            states: self.size.states,
            wins: self.solution.wins(),
            residual: self.solution.residual(),
            tolerance: self.solve.tolerance,
        })
    }

    fn save_progress(&self) -> Result<(), Error> {
        let (path, existing) = (self.progress.clone(), Existing::Replace);
        let fill = Box::new(|to: &mut dyn std::io::Write| self.solution.write_progress(to));
        file::save(vec![NewFile { path, existing, fill }], &mut drop).map(drop)
    }

    /// Deletes the progress, once the result is safe.
    pub(crate) fn clear(self) {
        _ = std::fs::remove_file(self.progress);
    }
}
