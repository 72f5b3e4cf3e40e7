//! `sim hint`: the options of a pop, best first.

use clap::Args;
use trouble_bots::Registry;
use trouble_engine::{Game, Move};
use trouble_reports::Hint;

use crate::Error;
use crate::cli::flags::{self, MachineFlags};
use crate::cli::question::QuestionFlags;
use crate::cli::save::OutputFlags;
use crate::matchup::Player;

const EXAMPLES: &str = "\
Examples:
  sim hint --position h,3,12,20/h,h,2,9 --pop 4
  sim hint --rules 2024 --position 'h,h,2,9/h,h,0,9 turn=2 shield=1' --pop 4:arrows
  sim hint --set pegs=2 --position 3,12/h,2 --pop 4 --bot perfect:table=two-pegs.table
      Exact chances, from a table that `sim solve` made.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct HintCommand {
    #[command(flatten)]
    question: QuestionFlags,
    /// The bot to ask [default: expectimax:depth=4, or depth=3 with a Power Die]
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

/// The deepest search that answers within a tenth of a second.
fn strongest_bot(game: &Game) -> &'static str {
    if game.pops().len() > 6 { "expectimax:depth=3" } else { "expectimax:depth=4" }
}

impl HintCommand {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let (game, position, pop) = self.question.read()?;
        let game = game.with_backend(self.machine.backend);
        let name = self.bot.as_deref().unwrap_or(strongest_bot(&game));
        let spec = registry.parse(name).map_err(Error::input)?;
        let output =
            self.output.file("hint.csv", &flags::inputs([&self.question.rules], [&spec]))?;

        let mut player = Player::of(&spec, &game)?;
        let mut is_exact = true;
        let mut judge = |option: &Move| {
            let forecast = player.forecast(&option.result())?.ok_or_else(|| {
                Error::input(format!(
                    "`{spec}` gives no chances of winning, so it cannot rank options; \
                     leave --bot out, or use mcts, perfect or expectimax with a learned eval"
                ))
            })?;
            is_exact &= forecast.is_exact();
            Ok((*option, forecast.chance(position.turn())))
        };
        let options = game.options(&position, pop);
        let options = options.iter().map(&mut judge).collect::<Result<_, Error>>()?;

        output.deliver(&Hint::new(&game, position, pop, options, spec.to_string(), is_exact))
    }
}
