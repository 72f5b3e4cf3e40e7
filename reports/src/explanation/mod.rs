//! Where a bot gives its games away, and what some advantages are worth.

mod document;

use trouble_lab::Answer;
use trouble_lab::experiment::Explain;
use trouble_lab::tally::review::{ALL_KINDS, Kind};

use crate::{Document, Report, Table};

/// The question that a kind of decision asks, and what a player does who says yes.
fn words(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Shield => ("whether to take the shield", "takes the shield"),
        Kind::Capture => ("whether to capture", "captures"),
        Kind::Finish => ("whether to go into the finish", "goes into the finish"),
        Kind::Enter => ("whether to come out", "brings a peg out"),
        Kind::Backward => ("whether to go backward", "goes backward"),
        Kind::Warp => ("whether to take a warp", "takes the warp"),
        Kind::PlusOne => ("whether to add one", "adds one"),
        Kind::Advance => ("which peg to advance", "moves the front peg"),
    }
}

pub(crate) fn question(kind: Kind) -> &'static str {
    words(kind).0
}

impl Report for Answer<Explain> {
    /// A row for each rule set and kind of decision. `docs/strategy-lab.md` describes the columns.
    fn table(&self) -> Table {
        let Explain { setup, bot, against, players, .. } = &self.experiment;
        Table::of(self.accounts.iter().flat_map(|it| it.losses.iter().map(move |loss| (it, loss))))
            .text("rules", |(account, _)| account.rules.name())
            .count("players", |_| *players as u64)
            .text("bot", |_| bot)
            .text("kind", |(_, loss)| loss.kind.map_or(ALL_KINDS, Kind::name))
            .count("decisions", |(_, loss)| loss.decisions)
            .estimate(["points_lost", "points_lost_low", "points_lost_high"], |row| row.1.points)
            .estimate(["bot_rate", "bot_rate_low", "bot_rate_high"], |row| row.1.bot_rate)
            .estimate(["judge_rate", "judge_rate_low", "judge_rate_high"], |row| row.1.judge_rate)
            .text("against", |_| against)
            .text("judge", |_| &self.judge)
            .count("games", |(account, _)| account.games)
            .count("seed", |_| setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        document::of(self)
    }
}
