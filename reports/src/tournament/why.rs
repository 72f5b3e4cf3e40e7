//! Why the strongest bot wins: what each bot's choices give away.

use itertools::Itertools;

use super::TournamentResults;
use super::division::Division;
use super::fields::Bot;
use crate::Document;
use crate::charts::Unit::Plain;
use crate::document::{each, paragraph};
use crate::explanation::Kind;
use crate::stats::Estimate;
use crate::text::{grouped, in_units};

pub(super) const METHOD: &str = "\
    The chance of winning that each bot's choices give away in a game, in points, as expectimax \
    judges some of the games. It cannot fault a bot that is as good as itself. `sim explain BOT` \
    has more games, and shows typical mistakes.";

impl Division {
    fn points_lost(&self, bot: Bot, kind: Option<Kind>) -> Option<Estimate> {
        self.losses.iter().find(|row| (row.bot, row.kind) == (bot, kind))?.points
    }
}

impl TournamentResults {
    pub(super) fn why(&self, division: &Division) -> Document {
        if division.losses.is_empty() {
            return paragraph(
                "No games were reviewed: they were too few or saved by an older sim, or the judge would have had to learn these rules.",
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
        let (best, next) = (division.champion()?, division.ranking()[1]);
        let gain = |kind| {
            let theirs = division.points_lost(next, kind)?;
            let mine = division.points_lost(best, kind).filter(|mine| mine.value > 0.0);
            Some(mine.map_or(theirs, |mine| theirs.minus(mine)))
        };
        let all = gain(None).filter(|gain| gain.value > 0.0 && !gain.allows(0.0))?;
        let kinds = Kind::ALL.into_iter().filter_map(|kind| Some((kind, gain(Some(kind))?.value)));
        let (kind, _) = kinds.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(format!(
            "Why {} wins: {} gives away {} more in a game. In those reviewed, the widest gap was in {}.",
            self.name(best),
            self.name(next),
            in_units(all, "points"),
            kind.question()
        ))
    }
}
