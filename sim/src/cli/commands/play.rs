//! `sim play`: a board in the browser.

use std::io::ErrorKind;

use clap::Args;
use trouble_bots::Registry;

use crate::Error;
use crate::cli::console;
use crate::cli::flags::{self, Changes, DiceFlags};
use crate::serve::{Api, Menu, Server};

/// A steady port lets the browser remember the pace and the sound.
const USUAL_PORT: u16 = 8028;

const EXAMPLES: &str = "\
Examples:
  sim play
      Open the board, and choose the players and the rules there.
  sim play --rules 2024 --set pegs=2 --bots greedy,expectimax:depth=3
      Offer a house rule and a stronger bot, and set the first game up with them.
  sim play --port 0 --no-open
      Print an address on a free port, and leave the browser alone.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Play {
    /// Rule sets to offer beside the presets; the first is that of the first game
    #[arg(long, value_name = "R,R", value_delimiter = ',', default_value = "classic")]
    rules: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// Bots to offer beside the built-in ones; up to three are your first opponents
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',')]
    bots: Vec<String>,
    #[command(flatten)]
    dice: DiceFlags,
    /// The port on 127.0.0.1, or 0 for any free one [default: 8028, if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

impl Play {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let bots = flags::parse_bots(registry, &self.bots)?;
        let setup = self.dice.setup(|| None, self.changes.setup(&self.rules)?);
        setup.check()?;
        let (menu, seed) = (Menu::new(registry, setup.rule_sets()?, bots)?, setup.seed);
        let server = self.bind()?;

        let url = server.url();
        console::print(&format!("{url}\n"))?;
        console::note(format_args!(
            "The board is at that address, with seed {seed}. Ctrl-C stops it."
        ));
        if !self.no_open
            && let Err(error) = open::that_detached(&url)
        {
            console::warn(format_args!("no browser started ({error}); open the address yourself"));
        }
        server.run(Api::new(registry.clone(), menu, seed, setup.max_pops))
    }

    fn bind(&self) -> Result<Server, Error> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let bound = match Server::bind(port) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => {
                Server::bind(0)
            }
            bound => bound,
        };
        bound.map_err(|error| {
            let reason = error.kind();
            Error::input(format!(
                "cannot listen on port {port}: {reason}; --port 0 finds a free one"
            ))
        })
    }
}
