//! Why the strongest bot wins: what each bot's choices give away.

use itertools::Itertools;
use trouble_lab::experiment::tournament::Division;
use trouble_lab::tally::review::Kind;

use super::League;
use crate::Document;
use crate::document::{each, paragraph};
use crate::explanation::question;
use crate::text::Unit::Plain;
use crate::text::{grouped, in_units};

pub(super) const METHOD: &str = "\
    The chance of winning that each bot's choices give away in a game, in points, as expectimax \
    judges some of the games. It cannot fault a bot that is as good as itself. `sim explain BOT` \
    has more games, and shows typical mistakes.";

impl League<'_> {
    pub(super) fn why(&self, division: &Division) -> Document {
        if division.losses.is_empty() {
            return paragraph(
                "No games were reviewed: they were too few, or the judge would have had to learn these rules.",
            );
        }
        let games = |bot| division.losses.iter().find(|row| row.bot == bot).map(|row| row.games);
        let mut table = self.by_bot(division);
        table.figure("games", |bot| grouped(games(bot).unwrap_or_default()));
        for kind in division.losses.iter().map(|row| row.kind).sorted().dedup() {
            let name = kind.map_or("in all", Kind::name).replace('_', " ");
            table.estimate(&name, Plain, |bot| division.points_lost(bot, kind));
        }
        each(self.reason(division), paragraph) + table.finish()
    }

    /// Where the strongest bot gains most on the next, if the judge can see that it does.
    pub(super) fn reason(&self, division: &Division) -> Option<String> {
        let ((all, kind), ranking) = (division.champions_edge()?, division.ranking());
        Some(format!(
            "Why {} wins: {} gives away {} more in a game. In those reviewed, the widest gap was in {}.",
            self.name(ranking[0]),
            self.name(ranking[1]),
            in_units(all, "points"),
            question(kind)
        ))
    }
}
