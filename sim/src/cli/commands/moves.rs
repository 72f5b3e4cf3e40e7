//! `sim moves`: a position and the options of a pop.

use clap::Args;

use crate::Error;
use crate::cli::{OutputFlags, QuestionFlags, flags};

const EXAMPLES: &str = "\
Examples:
  sim moves --position h,h,3,f4/h,h,h,0 --pop 6
  sim moves --rules 2024 --position 'h,h,h,2/h,h,0,9 turn=2 shield=1' --pop 4:arrows";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Moves {
    #[command(flatten)]
    question: QuestionFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Moves {
    pub(super) fn run(self) -> Result<(), Error> {
        let (game, position, pop) = self.question.read()?;
        let output = self.output.file("moves.csv", &flags::inputs([&self.question.rules], []))?;

        output.deliver(&trouble_reports::Moves(&game, position, pop))
    }
}
