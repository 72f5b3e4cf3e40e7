//! `sim hint`: the options of a pop, best first.

use clap::Args;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::Move;
use trouble_reports::Hint;

use crate::Error;
use crate::cli::flags::{self, MachineFlags};
use crate::cli::page::PageFlags;
use crate::cli::question::QuestionFlags;
use crate::cli::save::OutputFlags;
use crate::replay::Judge;
use crate::serve::{Api, Hints, Menu};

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
    /// The bot to ask [default: expectimax:depth=4, or depth=3 with a Power Die]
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
            return self.open_page(registry, bot);
        }
        let (game, position, pop) = self.question.read()?;
        let game = game.with_backend(self.machine.backend);
        let output = self.output.file("hint.csv", &flags::inputs([&self.question.rules], &bot))?;

        let mut judge = Judge::for_hints(registry, bot.as_ref(), &game)?;
        let weigh =
            |option: &Move| Ok((*option, judge.chances(option.result())?[position.turn().index()]));
        let options =
            game.options(&position, pop).iter().map(weigh).collect::<Result<_, Error>>()?;
        let (name, is_exact) = (judge.name().to_owned(), judge.is_exact());
        output.deliver(&Hint::new(&game, position, pop, options, name, is_exact))
    }

    fn open_page(&self, registry: &Registry, bot: Option<BotSpec>) -> Result<(), Error> {
        let setup = self.question.changes.setup(&[&self.question.rules])?;
        let mut menu = Menu::new(registry, setup.rule_sets()?, Vec::new())?;
        menu.begins_with_position = true;
        let hints = bot.map(|bot| Hints::by(registry, bot, menu.first_game())).transpose()?;
        let hints = hints.unwrap_or_default();
        self.page.serve(Api::new(registry.clone(), menu, hints, setup.seed, setup.max_pops))
    }
}
