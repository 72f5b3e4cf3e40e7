//! `sim moves`: a position and the options of a pop.

use clap::Args;
use trouble_engine::{Game, Position};
use trouble_reports::{draw_board, options_table, options_text};

use crate::Error;
use crate::cli::flags::{Changes, OutputFlags};

const EXAMPLES: &str = "\
Examples:
  sim moves --position h,h,3,f4/h,h,h,0 --pop 6
  sim moves --rules 2024 --position 'h,h,h,2/h,h,0,9 turn=2 shield=1' --pop 4:arrows";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Moves {
    /// Each player's pegs, as h (home), a step or f1 to f4, then any fields such as turn=2
    #[arg(long, value_name = "P")]
    position: String,
    /// The number, and the Power Die face if there is one: 4 or 4:arrows
    #[arg(long, allow_negative_numbers = true)]
    pop: String,
    /// A preset or a rule file
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    output: OutputFlags,
}

impl Moves {
    pub(super) fn run(self) -> Result<(), Error> {
        let rule_set = self.changes.rule_set(&self.rules)?;
        let position = Position::parse(&self.position, rule_set.rules())
            .map_err(|error| Error::input(error).about("--position"))?;
        if let Some(winner) = position.winner() {
            let message =
                format!("player {winner} has won, so nobody pops; give an earlier position");
            return Err(Error::input(message).about("--position"));
        }
        let game = Game::new(rule_set.rules(), position.players()).map_err(Error::input)?;
        let pop = game.parse_pop(&self.pop).map_err(|error| Error::input(error).about("--pop"))?;
        let destination = self.output.destination("moves.csv")?;

        let options = game.options(&position, pop);
        let title = format!("Player {} pops {pop}", position.turn());
        let text = format!("{}\n{}", draw_board(&game, &position), options_text(&title, &options));
        self.output.deliver_table(&text, &options_table(&options), destination)
    }
}
