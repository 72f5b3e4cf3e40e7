//! The files of a tournament's folder.

use trouble_lab::Answer;
use trouble_lab::experiment::Tournament;
use trouble_lab::experiment::tournament::{Division, NotableGame, Rows};
use trouble_lab::tally::review::{ALL_KINDS, Kind};

use super::League;
use crate::files::REPORT;
use crate::story::PageOf;
use crate::table::{ADJUSTED_RATE, TableBuilder, WIN_RATE};
use crate::{Cell, Table};

/// The page with the notable games on a board.
pub(super) const GAMES: &str = "games.html";

/// In the order in which [`tables`] and [`pages`] make them.
pub(crate) const FILES: &[&str] = &[
    "win-rates.csv",
    "ratings.csv",
    "crosstable.csv",
    "seats.csv",
    "matchups.csv",
    "metrics.csv",
    "lengths.csv",
    "captures.csv",
    "notable-games.csv",
    "notable-pops.csv",
    "why.csv",
    REPORT,
    "summary.md",
    GAMES,
];

pub(crate) fn tables(answer: &Answer<Tournament>) -> Vec<Table> {
    League::of(answer).tables().into()
}

/// There is no page of games unless some have pops.
pub(crate) fn pages(answer: &Answer<Tournament>, page_of: PageOf) -> Vec<String> {
    let league = League::of(answer);
    let (watched, stories): (Vec<_>, Vec<_>) = league.stories().unzip();
    let (document, games) =
        (league.document(&watched), (!stories.is_empty()).then(|| page_of(&stories)));
    [document.to_html(), document.to_markdown()].into_iter().chain(games).collect()
}

impl<'a> League<'a> {
    /// Begins a table of some `rows` of each division, with the two columns that name it.
    fn table_of<I: IntoIterator<Item: Copy>>(
        &self,
        rows: impl Fn(&'a Rows) -> I,
    ) -> TableBuilder<(&'a Division, I::Item)> {
        Table::of(self.divisions.iter().flat_map(|d| std::iter::repeat(d).zip(rows(&d.rows))))
            .text("rules", |(division, _)| division.rules.name())
            .count("players", |(division, _)| division.players as u64)
    }

    /// A table, with its `adjusted` columns last if the luck was taken out.
    fn with_luck<R: Copy>(
        &self,
        table: TableBuilder<R>,
        adjusted: impl FnOnce(TableBuilder<R>) -> TableBuilder<R>,
    ) -> Table {
        if self.asked.luck_adjusted { adjusted(table) } else { table }.finish()
    }

    pub(super) fn win_rates(&self) -> Table {
        let table = (self.table_of(|rows| &rows.win_rates))
            .text("bot", |(_, row)| self.name(row.bot))
            .count("games", |(_, row)| row.games)
            .count("wins", |(_, row)| row.wins)
            .estimate(WIN_RATE, |(_, row)| row.win_rate)
            .figure("fair_share", |(_, row)| row.fair_share)
            .count("unfinished", |(_, row)| row.unfinished)
            .estimate(["mean_pops", "mean_pops_low", "mean_pops_high"], |(_, row)| row.mean_pops)
            .count("seed", |_| self.asked.setup.seed);
        self.with_luck(table, |it| it.estimate(ADJUSTED_RATE, |(_, row)| row.adjusted_rate))
    }

    fn tables(&self) -> [Table; 11] {
        let with_ci = |name| [name, "ci_low", "ci_high"];
        let bot_or_all =
            |bot: Option<usize>| bot.map_or(Cell::Empty, |bot| Cell::text(self.name(bot)));
        let ratings = (self.table_of(|rows| &rows.ratings))
            .text("bot", |(_, row)| self.name(row.bot))
            .estimate(with_ci("elo"), |(_, row)| row.elo);
        let pairs = (self.table_of(|rows| &rows.pairs))
            .text("bot", |(_, row)| self.name(row.bot))
            .text("opponent", |(_, row)| self.name(row.opponent))
            .count("wins", |(_, row)| row.wins)
            .count("losses", |(_, row)| row.losses)
            .estimate(with_ci("share"), |(_, row)| row.share)
            .figure("fair_share", |(_, row)| row.fair_share)
            .count("beats", |(_, row)| row.beats.into())
            .estimate(["elo_lead", "elo_lead_low", "elo_lead_high"], |(_, row)| row.elo_lead)
            .figure("p_value", |(_, row)| row.p_value);
        let pairs = self.with_luck(pairs, |table| {
            let lead = ["adjusted_lead", "adjusted_lead_low", "adjusted_lead_high"];
            (table.estimate(lead, |(_, row)| row.adjusted_lead))
                .figure("adjusted_p_value", |(_, row)| row.adjusted_p_value.unwrap_or(1.0))
        });
        let seats = (self.table_of(|rows| &rows.seats))
            .column("bot", |(_, row)| bot_or_all(row.bot))
            .count("seat", |(_, row)| row.seat)
            .count("games", |(_, row)| row.games)
            .count("wins", |(_, row)| row.wins)
            .estimate(WIN_RATE, |(_, row)| row.win_rate)
            .estimate(["seat_elo", "seat_elo_low", "seat_elo_high"], |(_, row)| row.seat_elo);
        let matchups = (self.table_of(|rows| &rows.matchups))
            .count("matchup", |(_, row)| row.matchup)
            .count("entrant", |(_, row)| row.entrant)
            .text("bot", |(_, row)| self.name(row.bot))
            .count("games", |(_, row)| row.games)
            .count("wins", |(_, row)| row.wins)
            .estimate(WIN_RATE, |(_, row)| row.win_rate)
            .count("seed", |(_, row)| row.seed);
        let metrics = (self.table_of(|rows| &rows.measures))
            .column("bot", |(_, row)| bot_or_all(row.bot))
            .text("metric", |(_, row)| row.metric.name())
            .estimate(with_ci("value"), |(_, row)| row.value);
        let lengths = (self.table_of(|rows| &rows.lengths))
            .text("bot", |(_, row)| self.name(row.bot))
            .count("pops_from", |(_, row)| row.pops_from.into())
            .count("pops_to", |(_, row)| row.pops_to.into())
            .count("games", |(_, row)| row.games);
        let captures = (self.table_of(|rows| &rows.captures))
            .count("space", |(_, row)| row.space)
            .estimate(with_ci("captures_per_game"), |(_, row)| row.captures_per_game);
        let notable = (self.table_of(|rows| &rows.notable))
            .text("reason", |(_, game)| reason(game))
            .count("count", |(_, game)| game.count)
            .text("command", |(division, game)| self.replay_command(division, game));
        let pops_of = |game: &'a NotableGame| (1..).zip(&game.pops).map(move |pop| (game, pop));
        let pops = (self.table_of(|rows| rows.notable.iter().flat_map(pops_of)))
            .text("reason", |(_, (game, _))| reason(game))
            .count("number", |(_, (_, (number, _)))| number)
            .text("bot", |(_, (_, (_, [bot, ..])))| bot)
            .text("pop", |(_, (_, (_, [_, pop, _])))| pop)
            .text("option", |(_, (_, (_, [.., option])))| option);
        let why = (self.table_of(|rows| &rows.losses))
            .text("bot", |(_, row)| self.name(row.bot))
            .text("kind", |(_, row)| row.kind.map_or(ALL_KINDS, Kind::name))
            .count("decisions", |(_, row)| row.decisions)
            .estimate(["points_lost", "points_lost_low", "points_lost_high"], |(_, row)| {
                row.points_lost
            })
            .count("games", |(_, row)| row.games)
            .estimate(["bot_rate", "bot_rate_low", "bot_rate_high"], |(_, row)| row.bot_rate);
        [
            self.win_rates(),
            ratings.finish(),
            pairs,
            seats.finish(),
            self.with_luck(matchups, |it| it.estimate(ADJUSTED_RATE, |(_, row)| row.adjusted_rate)),
            metrics.finish(),
            lengths.finish(),
            captures.finish(),
            notable.finish(),
            pops.finish(),
            why.finish(),
        ]
    }
}

fn reason(game: &NotableGame) -> &'static str {
    ["longest", "shortest", "most_captures", "most_lead_changes", "unfinished"]
        [game.reason as usize]
}
