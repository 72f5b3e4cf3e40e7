//! `sim bots`: the bots on offer.

use clap::Args;
use itertools::Itertools;
use trouble_bots::{Parameter, Registry};
use trouble_reports::{Listing, Table, wrapped};

use crate::Error;
use crate::cli::OutputFlags;

const EXAMPLES: &str = "\
Examples:
  sim bots
      List the bots, with the meaning and the default of each parameter.
  sim bots --format json --external 'mine=python3 mybot.py'
      Give the list to a program, with a bot of your own in it.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Bots {
    #[command(flatten)]
    output: OutputFlags,
}

impl Bots {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let output = self.output.file("bots.csv", &[])?;
        let table = Table::of(registry.strategies())
            .text("bot", |it| it.name())
            .text("summary", |it| it.summary())
            .text("parameters", |it| it.parameters().iter().map(with_default).join(":"))
            .finish();
        let mut rows = Vec::new();
        for strategy in registry.strategies() {
            rows.push([strategy.name().to_owned(), strategy.summary().to_owned()]);
            rows.extend(strategy.parameters().iter().map(|parameter| {
                let meaning = format!("{} Takes {}.", parameter.meaning(), parameter.values());
                [format!("  {}", with_default(parameter)), meaning]
            }));
        }
        let text = wrapped(rows) + "\nSet a parameter after a colon: expectimax:depth=2\n";
        output.deliver(&Listing { text, table })
    }
}

fn with_default(parameter: &Parameter) -> String {
    format!("{}={}", parameter.name(), parameter.default_value())
}
