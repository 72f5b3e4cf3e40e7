//! `sim hint`: the options of a pop, best first.

use clap::Args;
use trouble_bots::Registry;
use trouble_lab::game::Judge;
use trouble_reports::Hint;
use trouble_web::Api;

use crate::Error;
use crate::cli::{MachineFlags, OutputFlags, PageFlags, QuestionFlags, flags};

const EXAMPLES: &str = "\
Examples:
  sim hint --rules warp
      With no position, open a board in the browser and set one up by clicking.
  sim hint --position h,3,12,20/h,h,2,9 --pop 4
  sim hint --rules 2024 --position 'h,h,2,9/h,h,0,9 turn=2 shield=1' --pop 4:arrows
  sim hint --set pegs=2 --position 3,12/h,2 --pop 4 --bot perfect:table=two-pegs.table
      Exact chances, from a table that `sim solve` made.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = |flag| match flag.get_id().as_str() {
    "position" | "pop" => flag.required(false),
    "format" | "out" => flag.requires("position"),
    "port" | "no_open" => flag.conflicts_with_all(["position", "pop", "format", "out"]),
    _ => flag,
})]
pub(in crate::cli) struct HintCommand {
    #[command(flatten)]
    question: QuestionFlags,
    /// The bot to ask [default: expectimax:depth=4, or less deep with a Power Die or a larger die]
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    page: PageFlags,
}

impl HintCommand {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        let bot = flags::parse_bots(registry, self.bot.as_slice())?.pop();
        if !self.question.is_asked() {
            let setup = self.question.changes.setup(&[&self.question.rules])?;
            let api = Api::new(registry, &setup, Vec::new())?.for_hints(bot)?;
            return self.page.serve(api, setup.seed);
        }
        let (game, position, pop) = self.question.read()?;
        let game = game.with_backend(self.machine.backend);
        let output = self.output.file("hint.csv", &flags::inputs([&self.question.rules], &bot))?;

        let mut judge = Judge::for_hints(registry, bot.as_ref(), &game)?;
        output.deliver(&Hint(&judge.weigh(position, pop)?, &judge))
    }
}
