//! Why the strongest bot wins: what each bot's choices give away.

use itertools::Itertools;
use trouble_lab::experiment::tournament::Division;
use trouble_lab::tally::review::Kind;

use super::League;
use crate::Document;
use crate::document::{Columns, each, note, paragraph};
use crate::lesson::{REACH, deed, question};
use crate::text::Unit::{Percent, Plain};
use crate::text::{grouped, in_units};

/// The table has the other differences.
const MOST_HABITS: usize = 2;

pub(super) const METHOD: &str = "\
    The points that one player's or team's choices give away in a game. The total is what expectimax \
    really gains in their place, against the opponents who were there, and its values of the options \
    share that out. With --why-judge, the total is only the sum of that judge's values. \
    `sim explain BOT --against BOT` shows typical mistakes.";

impl League<'_> {
    pub(super) fn why(&self, division: &Division) -> Document {
        if division.losses.is_empty() {
            return paragraph("No games were reviewed: they were too few.");
        }
        let lost = |bot, kind| division.loss(bot, kind)?.points_lost;
        let mut totals = self.by_bot(division);
        totals.figure("games", |bot| grouped(division.loss(bot, None).map_or(0, |it| it.games)));
        totals.estimate("points lost in a game", Plain, |bot| lost(bot, None));
        let mut kinds =
            Columns::of(division.losses.iter().filter_map(|it| it.kind).sorted().dedup());
        kinds.text("given the choice", deed);
        for bot in division.ranking().into_iter().take(2) {
            kinds.estimate(self.name(bot), Percent, |it| division.loss(bot, Some(it))?.bot_rate);
            kinds.estimate("points lost", Plain, |kind| lost(bot, Some(kind)));
        }
        each(self.reason(division), paragraph) + totals.finish() + note(REACH) + kinds.finish()
    }

    /// What the strongest bot does differently from the next, if the judge can see that it gains.
    pub(super) fn reason(&self, division: &Division) -> Option<String> {
        let ((all, kinds), ranking) = (division.champions_edge()?, division.ranking());
        let [best, next] = [0, 1].map(|place| self.name(ranking[place]));
        let habit = |kind: Kind| {
            let [mine, theirs] = [0, 1].map(|at| division.loss(ranking[at], Some(kind))?.bot_rate);
            let gap = Some(mine?.minus(theirs?)).filter(|gap| !gap.allows(0.0))?;
            let [mine, theirs] = [mine, theirs].map(|rate| Percent.figures(rate).in_full(rate));
            let (deed, way) = (deed(kind), if gap.value > 0.0 { "more" } else { "less" });
            Some(format!(" It {deed} {way} often: {mine} of the times it can, against {theirs}."))
        };
        let habits: String = kinds.iter().copied().filter_map(habit).take(MOST_HABITS).collect();
        let most = kinds.first().map(|&it| format!(", above all over {}", question(it)));
        let (all, most) = (in_units(all, "points"), most.unwrap_or_default());
        Some(format!(
            "Why {best} wins: it gives away {all} less in a game than {next}{most}.{habits}"
        ))
    }
}
