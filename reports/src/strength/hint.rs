//! The options of a pop, ranked by their chance of winning.

use trouble_engine::{Move, Pop, Seat};

use crate::text::{bold, columns, paragraph};
use crate::{Cell, Table};

/// The options of a pop, best first.
#[derive(Clone, Debug)]
pub struct Hint {
    mover: Seat,
    pop: Pop,
    options: Vec<(Move, f64)>,
    bot: String,
    is_exact: bool,
}

impl Hint {
    /// Ranks `options`, each with the chance that `bot` gives the mover after it.
    pub fn new(
        mover: Seat,
        pop: Pop,
        mut options: Vec<(Move, f64)>,
        bot: String,
        is_exact: bool,
    ) -> Self {
        let wins = |option: &Move| option.result().winner().is_some();
        options.sort_by(|a, b| b.1.total_cmp(&a.1).then(wins(&b.0).cmp(&wins(&a.0))));
        Self { mover, pop, options, bot, is_exact }
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let Self { mover, pop, bot, .. } = self;
        let decimals = if self.is_exact { 3 } else { 1 };
        let best = self.options.first().map_or(0.0, |best| best.1);
        let row = |(rank, (option, chance)): (u32, &(Move, f64))| {
            let behind = format!("{:.decimals$}", 100.0 * (best - chance));
            vec![
                rank.to_string(),
                option.to_string(),
                option.result().to_string(),
                format!("{:.decimals$}%", 100.0 * chance),
                if rank == 1 { String::new() } else { behind },
            ]
        };
        let header = ["#", "option", "result", "win chance", "points behind"];
        let table = columns(&header, 3, (1..).zip(&self.options).map(row).collect());
        let basis = if self.is_exact {
            "These chances are exact, if both players play perfectly from here.\n".to_owned()
        } else {
            paragraph(&format!(
                "These chances are estimated by {bot}. They have no interval, and options that are \
                 close may be in the wrong order. docs/bots.md has the default bot's measured error."
            ))
        };
        format!("{}\n{table}\n{basis}", bold(&format!("Player {mover} pops {pop}")))
    }

    /// For programs: `option,result,win_chance,basis`.
    pub fn to_table(&self) -> Table {
        let basis = if self.is_exact { "exact" } else { "estimated" };
        let mut table = Table::new(["option", "result", "win_chance", "basis"]);
        for (option, chance) in &self.options {
            let (result, chance) = (Cell::text(option.result()), Cell::Figure(*chance));
            table.push([Cell::text(option), result, chance, Cell::text(basis)]);
        }
        table
    }
}
