//! The flags that `sim compare` and `sim tune` share.

use clap::Args;
use trouble_bots::Registry;

use super::command_line::CommandLine;
use super::count;
use super::flags::parse_bots;
use crate::Error;
use crate::lab::Cast;

const SECONDS_PER_POP: f64 = 6.0;
/// It knows every rule set equally well, where learned weights would favour the two editions.
const STRONG_BOT: &str = "expectimax:eval=heuristic";

#[derive(Args)]
pub(super) struct LabFlags {
    /// The pace of play, which turns pops into minutes
    #[arg(long, value_name = "S", default_value_t = SECONDS_PER_POP, allow_negative_numbers = true)]
    #[arg(value_parser = count::amount(0.01..=3600.0))]
    pub(super) seconds_per_pop: f64,
    /// The strong bot, whose lead over random players is the measure of skill
    #[arg(long, value_name = "BOT", default_value = STRONG_BOT)]
    skill_bot: String,
    /// Do not measure skill, which takes the longest
    #[arg(long, conflicts_with = "skill_bot")]
    no_skill: bool,
}

impl LabFlags {
    /// The bots, with each of `styles` once.
    pub(super) fn cast(&self, registry: &Registry, styles: &[String]) -> Result<Cast, Error> {
        let mut distinct = Vec::new();
        for bot in parse_bots(registry, styles)? {
            if !distinct.contains(&bot) {
                distinct.push(bot);
            }
        }
        let parse = |name: &str| registry.parse(name).map_err(Error::input);
        let strong = (!self.no_skill).then(|| parse(&self.skill_bot)).transpose();
        let strong = strong.map_err(|error| error.about("--skill-bot"))?;
        Ok(Cast { styles: distinct, strong, random: parse("random")? })
    }

    /// Adds these flags to a command.
    pub(super) fn repeat(&self, line: CommandLine) -> CommandLine {
        let pace = Some(self.seconds_per_pop).filter(|&pace| pace != SECONDS_PER_POP);
        let strong = Some(&self.skill_bot).filter(|&bot| bot != STRONG_BOT);
        let line = line.each("--seconds-per-pop", pace).each("--skill-bot", strong);
        if self.no_skill { line.word("--no-skill") } else { line }
    }
}
