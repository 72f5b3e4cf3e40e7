//! The result of the main job: win rates for each rule set and entrant.

use itertools::Itertools;
use trouble_lab::Answer;
use trouble_lab::experiment::Match;
use trouble_lab::stats::{CONFIDENCE, Estimate};
use trouble_lab::tally::{MatchResult, Row};

use crate::document::{Columns, Medium, each, gap, heading, remark, title};
use crate::report::{seats_line, seed_line, unfinished_warning};
use crate::table::{ADJUSTED_RATE, WIN_RATE};
use crate::text::{Unit, counted, grouped};
use crate::{Cell, Document, Report, Table};

const PARTNERS: &str = "#1 and #3 are partners, and so are #2 and #4. A win counts for both.";

impl Report for Answer<Match> {
    /// `docs/results.md` describes the columns.
    fn table(&self) -> Table {
        let Match { by_seat, luck_adjusted, ref setup, .. } = self.experiment;
        let pops = |row: Row, part: usize| Cell::estimate(row.pops.mean(CONFIDENCE))[part].clone();
        let mut table = Table::of(self.matches.iter().flat_map(|result| result.rows(by_seat)))
            .text("rules", |row| &row.result.rules)
            .count("players", |row| row.result.entrants.len() as u64)
            .count("entrant", |row| row.entrant as u64)
            .text("bot", |row| row.bot)
            .count("games", |row| row.wins.count())
            .count("wins", |row| row.wins.amount())
            .estimate(WIN_RATE, Row::win_rate)
            .count("unfinished", |row| row.wins.count() - row.pops.count())
            .column("mean_pops", |row| pops(row, 0))
            .count("seed", |_| setup.seed)
            .column("mean_pops_low", |row| pops(row, 1))
            .column("mean_pops_high", |row| pops(row, 2));
        if by_seat {
            table = table.count("seat", |row| row.seat.unwrap_or_default() as u64);
        }
        if luck_adjusted {
            table = table.estimate(ADJUSTED_RATE, Row::adjusted_rate);
        }
        table.finish()
    }

    fn document(&self) -> Document {
        let matches = self.matches.iter().map(|result| document(result, &self.experiment));
        title("Win rates").except(Medium::Terminal)
            + matches.reduce(|above, below| above + gap() + below).unwrap_or_default()
            + gap()
            + seed_line(self.experiment.setup.seed)
    }

    fn warnings(&self) -> Vec<String> {
        let Match { by_seat, precision, ref setup, .. } = self.experiment;
        let unfinished = |it: &MatchResult| {
            unfinished_warning(&it.rules, it.unfinished, it.games(), setup.max_pops)
        };
        let imprecise = |result: &MatchResult| {
            let margin = result.widest_margin(by_seat);
            let precision =
                precision.filter(|&precision| margin > precision && !self.is_partial)?;
            Some(format!(
                "{}: the cap of {} games gave a precision of {margin:.6}, not {precision}; \
                 raise --games, or leave it out.",
                result.rules,
                grouped(result.games()),
            ))
        };
        let matches = self.matches.iter();
        matches.clone().filter_map(unfinished).chain(matches.filter_map(imprecise)).collect()
    }
}

/// The table and the verdicts of one rule set.
fn document(result: &MatchResult, &Match { by_seat, luck_adjusted, .. }: &Match) -> Document {
    let rows = result.rows(by_seat);
    let mut table = Columns::of(rows.clone());
    table.text("#", |row| row.entrant).text("bot", |row| row.bot);
    if by_seat {
        table.figure("seat", |row| row.seat.unwrap_or_default());
        table.figure("games", |row| grouped(row.wins.count()));
    }
    table.figure("wins", |row| grouped(row.wins.amount()));
    let mut add_rate = |name, rate: fn(Row) -> Option<Estimate>| {
        let percent = Unit::Percent.precise(rows.iter().copied().filter_map(rate));
        let interval = |row| percent.interval(rate(row)?);
        table
            .figure(name, |row| percent.value(rate(row)))
            .figure("95% interval", |row| interval(row).unwrap_or_else(|| "-".to_owned()));
    };
    add_rate("win rate", |row| row.win_rate());
    if luck_adjusted {
        add_rate("without luck", |row| row.adjusted_rate());
    }
    let (games, players) = (counted(result.games(), "game"), result.entrants.len());
    let seats = if result.fixed_seats { " in fixed seats" } else { "" };
    let remarks = [
        verdict(result),
        (result.teams < players).then(|| PARTNERS.to_owned()),
        result.seats_differ.then(|| seats_line(result.fixed_seats).to_owned()),
        (by_seat && !result.fixed_seats).then(|| seat_verdict(result)),
        gain(result.rows(false)[0]),
        Some(length(result)),
    ];
    heading(format!("{}: {games}, {players} players{seats}", result.rules))
        + table.finish()
        + each(remarks.into_iter().flatten(), remark)
}

/// What taking the luck out did for an interval.
fn gain(row: Row) -> Option<String> {
    let width = |rate: Option<Estimate>| rate?.interval.map(|(low, high)| high - low);
    Some(match (width(row.win_rate())? / width(row.adjusted_rate())?).powi(2) {
        times @ 1.5..f64::INFINITY => {
            format!("Taking the luck out is worth about {times:.0} times the games.")
        }
        _ => "Taking the luck out gains little here.".to_owned(),
    })
}

fn verdict(result: &MatchResult) -> Option<String> {
    let named = result.above_and_below()?.map(|rows| rows.into_iter().map(team_of).collect_vec());
    let share = format!("the fair share of {:.1}%", 100.0 * result.fair_share());
    let win = |names: &[String]| if names.len() == 1 { "wins" } else { "win" };
    Some(match named.each_ref().map(Vec::as_slice) {
        [[], []] if result.teams < result.entrants.len() => {
            "No detectable difference between the teams.".to_owned()
        }
        [[], []] if result.fixed_seats => {
            "No detectable difference between the players.".to_owned()
        }
        [[], []] => "No detectable difference between the bots.".to_owned(),
        [[winner], [loser]] if result.teams == 2 => format!("{winner} beats {loser}."),
        [[], below] => format!("{} {} less than {share}.", below.join(" and "), win(below)),
        [above, _] => format!("{} {} more than {share}.", above.join(" and "), win(above)),
    })
}

fn seat_verdict(result: &MatchResult) -> String {
    let Some(seats) = result.seat_gap() else {
        return "No detectable difference between the seats.".to_owned();
    };
    let figures = Unit::Percent.figures(seats.map(|(_, rate)| rate));
    let [worst, best] = seats.map(|(row, rate)| {
        format!("{} from seat {}", figures.in_full(rate), row.seat.unwrap_or_default())
    });
    format!("Seats matter: {} wins {best}, and {worst}.", name_of(seats[0].0))
}

/// The bot's name, with its seat if that is part of its result, or else with the entrant's number
/// if the name does not tell it apart.
fn name_of(Row { result, entrant, bot, .. }: Row) -> String {
    let is_repeated = result.entrants.iter().filter(|other| other.bot == bot).count() > 1;
    match (result.fixed_seats, is_repeated) {
        (true, _) => format!("{bot} in seat {entrant}"),
        (false, true) => format!("{bot} (#{entrant})"),
        (false, false) => bot.to_owned(),
    }
}

/// The name of a row's team, as in `greedy + random (#1 and #3)`, or else of its lone player.
fn team_of(row: Row) -> String {
    let Row { result, entrant, bot, .. } = row;
    let other = entrant + result.teams;
    match result.entrants.get(other - 1) {
        None => name_of(row),
        Some(it) if result.fixed_seats => {
            format!("{bot} + {} in seats {entrant} and {other}", it.bot)
        }
        Some(it) => format!("{bot} + {} (#{entrant} and #{other})", it.bot),
    }
}

fn length(result: &MatchResult) -> String {
    let Some(mean) = result.pops.mean(CONFIDENCE) else { return "No game finished.".to_owned() };
    let figures = Unit::Plain.precise([mean]);
    let (pops, interval) = (figures.show(mean.value), figures.bracketed(mean));
    let (game, rest) = match result.unfinished {
        0 => ("A game", String::new()),
        unfinished => ("A finished game", format!("; {} did not finish", grouped(unfinished))),
    };
    format!("{game} takes {pops} pops on average{interval}{rest}.")
}
