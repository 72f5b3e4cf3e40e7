//! The options of a pop, ranked by their chance of winning.

use trouble_lab::game::{Judge, Offer};

use crate::board::question;
use crate::document::{Columns, gap, paragraph};
use crate::{Document, Report, Table};

/// The options of a pop, best first, and the judge that weighed them.
pub struct Hint<'a>(pub &'a Offer, pub &'a Judge);

impl Report for Hint<'_> {
    fn table(&self) -> Table {
        let Self(offer, judge) = self;
        Table::of(offer.ranking())
            .text("option", |option| offer.options[option])
            .text("result", |option| offer.options[option].result())
            .figure("win_chance", |option| offer.worth(option))
            .text("basis", |_| if judge.is_exact { "exact" } else { "estimated" })
            .finish()
    }

    fn document(&self) -> Document {
        let Self(offer, judge) = self;
        let (ranking, decimals) = (offer.ranking(), if judge.is_exact { 3 } else { 1 });
        let points = |chance: f64| format!("{:.decimals$}", 100.0 * chance);
        let best = offer.worth(ranking[0]);
        let table = Columns::of((1..).zip(ranking))
            .text("#", |(rank, _)| rank)
            .text("option", |(_, option)| offer.options[option])
            .text("result", |(_, option)| offer.options[option].result())
            .figure("win chance", |(_, option)| points(offer.worth(option)) + "%")
            .figure("points behind", |(rank, option)| {
                if rank == 1 { String::new() } else { points(best - offer.worth(option)) }
            })
            .finish();
        let basis = if judge.is_exact {
            "These chances are exact, if both players play perfectly from here.".to_owned()
        } else {
            format!(
                "These chances are estimated by {}. They have no interval, and options that are \
                 close may be in the wrong order. docs/bots.md has the default bot's measured error.",
                judge.name
            )
        };
        let team = judge.game.team_of(offer.mover());
        let whose =
            (team.len() > 1).then(|| format!("Each chance is that of the team of {team}. "));
        let basis = paragraph(whose.unwrap_or_default() + &basis);
        question(&judge.game, &offer.position, offer.pop) + table + gap() + basis
    }
}
