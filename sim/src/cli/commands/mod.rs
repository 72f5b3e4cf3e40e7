//! The commands. Those that are not experiments have a file each.

mod bots;
mod check;
mod examples;
mod export;
mod hint;
mod manual;
mod merge;
mod moves;
mod play;
mod replay;
mod report;
mod rules;
mod solve;
mod starter;

use clap::Subcommand;
use trouble_lab::experiment::{Compare, Explain, Regret, Test, Tournament, Train, Tune};
use trouble_web::Room;

use super::experiments::{Run, RunInShards};
use super::roster::Roster;
use crate::Error;

// In the order of `--help`: experiments, single games, bots, and help for the shell.
#[derive(Subcommand)]
pub(super) enum Command {
    /// Ask about fair rules, rule changes and strategies in the browser
    #[command(after_help = play::LAB_EXAMPLES)]
    Lab(play::Play),
    /// Play until it is known whether one bot is stronger than another
    #[command(after_help = examples::TEST)]
    Test(Run<Test>),
    /// Play every bot against every other, and write a report with ratings
    #[command(after_help = examples::TOURNAMENT)]
    Tournament(RunInShards<Tournament>),
    /// Draw a folder's reports again from its saved results
    Report(report::Report),
    /// Measure what changes to the rules do
    #[command(after_help = examples::COMPARE)]
    Compare(RunInShards<Compare>),
    /// Find fair house rules for a length of game
    #[command(after_help = examples::TUNE)]
    Tune(Run<Tune>),
    /// Say where a bot gives its games away, and what advantages are worth
    #[command(after_help = examples::EXPLAIN)]
    Explain(RunInShards<Explain>),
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
    #[command(after_help = play::PLAY_EXAMPLES)]
    Play(play::Play),
    /// Show one game of a run, or a saved game, with a review
    Replay(replay::ReplayCommand),
    /// List the bots and their parameters
    Bots(bots::Bots),
    /// Learn an evaluation for expectimax by self-play
    #[command(after_help = examples::TRAIN)]
    Train(Run<Train>),
    /// Compute perfect play for two players
    Solve(solve::Solve),
    /// Measure how far bots are from perfect play
    #[command(after_help = examples::REGRET)]
    Regret(RunInShards<Regret>),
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
            Self::Test(command) => command.run(None, roster),
            Self::Tournament(command) => command.run(roster),
            Self::Report(command) => command.run(),
            Self::Compare(command) => command.run(roster),
            Self::Tune(command) => command.run(None, roster),
            Self::Explain(command) => command.run(roster),
            Self::Export(command) => command.run(roster),
            Self::Merge(command) => command.run(roster),
            Self::Rules(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Hint(command) => command.run(roster),
            Self::Lab(command) => command.run(roster, Room::Lab),
            Self::Play(command) => command.run(roster, Room::Game),
            Self::Replay(command) => command.run(roster),
            Self::Bots(command) => command.run(roster),
            Self::Train(command) => command.run(None, roster),
            Self::Solve(command) => command.run(roster),
            Self::Regret(command) => command.run(roster),
            Self::Starter(command) => command.run(),
            Self::Check(command) => command.run(roster),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
