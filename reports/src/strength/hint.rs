//! The options of a pop, ranked by their chance of winning.

use trouble_engine::{Game, Move, Pop, Position};

use crate::board::question;
use crate::document::{Columns, gap, paragraph};
use crate::{Document, Report, Table};

/// The options of a pop, best first.
#[derive(Clone, Debug)]
pub struct Hint {
    game: Game,
    position: Position,
    pop: Pop,
    options: Vec<(Move, f64)>,
    bot: String,
    is_exact: bool,
}

impl Hint {
    /// Ranks `options`, each with the chance that `bot` gives the mover after it.
    pub fn new(
        game: &Game,
        position: Position,
        pop: Pop,
        mut options: Vec<(Move, f64)>,
        bot: String,
        is_exact: bool,
    ) -> Self {
        let wins = |option: &Move| option.result().winner().is_some();
        options.sort_by(|a, b| b.1.total_cmp(&a.1).then(wins(&b.0).cmp(&wins(&a.0))));
        Self { game: game.clone(), position, pop, options, bot, is_exact }
    }
}

impl Report for Hint {
    fn table(&self) -> Table {
        Table::of(&self.options)
            .text("option", |(option, _)| option)
            .text("result", |(option, _)| option.result())
            .figure("win_chance", |&(_, chance)| chance)
            .text("basis", |_| if self.is_exact { "exact" } else { "estimated" })
            .finish()
    }

    fn document(&self) -> Document {
        let decimals = if self.is_exact { 3 } else { 1 };
        let points = |chance: f64| format!("{:.decimals$}", 100.0 * chance);
        let table = Columns::of((1..).zip(&self.options))
            .text("#", |(rank, _)| rank)
            .text("option", |(_, (option, _))| option)
            .text("result", |(_, (option, _))| option.result())
            .figure("win chance", |(_, (_, chance))| points(*chance) + "%")
            .figure("points behind", |(rank, (_, chance))| {
                if rank == 1 { String::new() } else { points(self.options[0].1 - chance) }
            })
            .finish();
        let basis = if self.is_exact {
            "These chances are exact, if both players play perfectly from here.".to_owned()
        } else {
            format!(
                "These chances are estimated by {}. They have no interval, and options that are \
                 close may be in the wrong order. docs/bots.md has the default bot's measured error.",
                self.bot
            )
        };
        question(&self.game, &self.position, self.pop) + table + gap() + paragraph(basis)
    }
}
