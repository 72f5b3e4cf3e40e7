//! The commands, a file for each.

mod bots;
mod check;
mod compare;
mod explain;
mod export;
mod hint;
mod main_job;
mod manual;
mod merge;
mod moves;
mod play;
mod regret;
mod replay;
mod report;
mod rules;
mod solve;
mod starter;
mod test;
mod tournament;
mod train;
mod tune;

use clap::Subcommand;

pub(super) use main_job::MainJob;

use super::roster::Roster;
use crate::Error;

// In the order of `--help`: experiments, single games, bots, and help for the shell.
#[derive(Subcommand)]
pub(super) enum Command {
    /// Play until it is known whether one bot is stronger than another
    Test(test::TestCommand),
    /// Play every bot against every other, and write a report with ratings
    Tournament(tournament::TournamentCommand),
    /// Draw a tournament's report again from its saved results
    Report(report::Report),
    /// Measure what changes to the rules do
    Compare(compare::CompareCommand),
    /// Find fair house rules for a length of game
    Tune(tune::TuneCommand),
    /// Say where a bot gives its games away, and what advantages are worth
    Explain(explain::ExplainCommand),
    /// Write every decision of some games as CSV or JSON lines
    Export(export::ExportCommand),
    /// Join the shards of a run into its results
    Merge(merge::Merge),
    /// List the presets, or print one rule set
    Rules(rules::Rules),
    /// Draw a position and list the options of a pop
    Moves(moves::Moves),
    /// Rank the options of a pop by their chance of winning
    Hint(hint::HintCommand),
    /// Play against people and bots in the browser
    Play(play::Play),
    /// Show one game of a run, or a saved game, with a review
    Replay(replay::ReplayCommand),
    /// List the bots and their parameters
    Bots(bots::Bots),
    /// Learn an evaluation for expectimax by self-play
    Train(train::TrainCommand),
    /// Compute perfect play for two players
    Solve(solve::Solve),
    /// Measure how far bots are from perfect play
    Regret(regret::RegretCommand),
    /// Print a bot in Python, to make your own
    Starter(starter::Starter),
    /// Check that a bot answers legally, and that its games can be repeated
    Check(check::Check),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Manual),
}

impl Command {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        match self {
            Self::Test(command) => command.run(roster),
            Self::Tournament(command) => command.run(roster),
            Self::Report(command) => command.run(),
            Self::Compare(command) => command.run(roster),
            Self::Tune(command) => command.run(roster),
            Self::Explain(command) => command.run(roster),
            Self::Export(command) => command.run(roster),
            Self::Merge(command) => command.run(roster),
            Self::Rules(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Hint(command) => command.run(roster),
            Self::Play(command) => command.run(roster),
            Self::Replay(command) => command.run(roster),
            Self::Bots(command) => command.run(roster),
            Self::Train(command) => command.run(roster),
            Self::Solve(command) => command.run(),
            Self::Regret(command) => command.run(roster),
            Self::Starter(command) => command.run(),
            Self::Check(command) => command.run(roster),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
