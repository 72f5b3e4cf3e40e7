//! `sim play` and `sim lab`: the page in the browser.

use clap::Args;
use trouble_web::{Api, Room};

use crate::Error;
use crate::cli::roster::Roster;
use crate::cli::{Changes, DiceFlags, PageFlags, flags};

pub(super) const PLAY_EXAMPLES: &str = "\
Examples:
  sim play
      Open the board, and choose the players and the rules there.
  sim play --rules 2024 --set pegs=2 --bots greedy,expectimax:depth=3
      Offer a house rule and a stronger bot, and set the first game up with them.
  sim play --port 0 --no-open
      Print an address on a free port, and leave the browser alone.";

pub(super) const LAB_EXAMPLES: &str = "\
Examples:
  sim lab
      Make a game fair, see what a rule does, or find which strategy wins, in the browser.
  sim lab --rules ours.toml --bots expectimax:depth=2
      Offer your own rules and a stronger bot there too.";

#[derive(Args)]
pub(in crate::cli) struct Play {
    /// Rule sets to offer beside the presets; the first is that of the first game [default: classic]
    #[arg(long, value_name = "R,R", value_delimiter = ',')]
    rules: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// Bots to offer beside the built-in ones; up to three are your first opponents
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',')]
    bots: Vec<String>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    page: PageFlags,
}

impl Play {
    pub(super) fn run(self, roster: &Roster, room: Room) -> Result<(), Error> {
        let bots = flags::parse_bots(roster, &self.bots)?;
        let mut setup = self.dice.setup(self.changes.setup(&self.rules)?);
        setup.externals.clone_from(&roster.programs);
        self.page.serve(Api::new(roster, &setup, bots)?.opening_at(room), setup.seed)
    }
}
