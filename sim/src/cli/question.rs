//! The flags that name one pop in one position.

use clap::Args;
use trouble_engine::{Game, Pop, Position, Rules};

use super::flags::{CLASSIC, Changes};
use crate::Error;

#[derive(Args)]
pub(super) struct QuestionFlags {
    /// Each player's pegs, as h (home), a step or f1 to f4, then any fields such as turn=2
    #[arg(long, value_name = "P", required = true, requires = "pop")]
    position: Option<String>,
    /// The number, and the Power Die face if there is one: 4 or 4:arrows
    #[arg(long, required = true, requires = "position")]
    pop: Option<String>,
    /// A preset or a rule file [default: classic]
    #[arg(long, value_name = "R", default_value = CLASSIC, hide_default_value = true)]
    pub(super) rules: String,
    #[command(flatten)]
    pub(super) changes: Changes,
}

impl QuestionFlags {
    /// Only a command that makes the position optional can be without one.
    pub(super) fn is_asked(&self) -> bool {
        self.position.is_some()
    }

    pub(super) fn read(&self) -> Result<(Game, Position, Pop), Error> {
        let [position, pop] =
            [&self.position, &self.pop].map(|flag| flag.as_deref().unwrap_or_default());
        read(self.changes.rule_set(&self.rules)?.rules(), position, pop)
    }
}

/// The game, an unfinished position of it, and a pop that its dice can show.
pub(super) fn read(
    rules: &Rules,
    position: &str,
    pop: &str,
) -> Result<(Game, Position, Pop), Error> {
    let position = Position::parse(position, rules)
        .map_err(|error| Error::input(error).context("--position"))?;
    if let winners @ 1.. = position.winners().len() {
        let have = if winners == 1 { "has" } else { "have" };
        let message =
            format!("{} {have} won, so nobody pops; give an earlier position", position.winners());
        return Err(Error::input(message).context("--position"));
    }
    let game = Game::new(rules, position.players()).map_err(Error::input)?;
    let pop = game.parse_pop(pop).map_err(|error| Error::input(error).context("--pop"))?;
    Ok((game, position, pop))
}
