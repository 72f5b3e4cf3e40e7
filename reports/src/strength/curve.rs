//! How an evaluation got better as it was trained.

use trouble_lab::Answer;
use trouble_lab::experiment::Train;

use crate::document::{Columns, each, gap, line, title};
use crate::report::{IF_ONLY_SLOW, seats_line, seed_line};
use crate::table::WIN_RATE;
use crate::text::{Unit, grouped};
use crate::{Document, Report, Table};

/// The width of the bar of the best win rate.
const BAR: f64 = 24.0;

impl Report for Answer<Train> {
    fn table(&self) -> Table {
        Table::of(&self.curve)
            .text("rules", |_| &self.rules)
            .count("players", |_| self.experiment.players as u64)
            .count("pops", |point| point.pops)
            .count("games", |point| point.games)
            .figure("surprise", |point| point.surprise)
            .estimate(WIN_RATE, |point| point.win_rate)
            .count("unfinished", |point| point.unfinished)
            .count("seed", |_| self.experiment.setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let Train { setup, players, against, .. } = &self.experiment;
        let points = self.curve.iter().filter_map(|point| Some((point, point.win_rate?)));
        let rates = points.clone().map(|(_, rate)| rate);
        let best = rates.clone().map(|rate| rate.value).fold(0.0, f64::max);
        let figures = Unit::Percent.precise(rates);
        let table = Columns::of(points)
            .figure("pops", |(point, _)| grouped(point.pops))
            .figure("games", |(point, _)| grouped(point.games))
            .figure("surprise", |(point, _)| format!("{:.2}", 100.0 * point.surprise))
            .figure("wins", |(_, rate)| figures.show(rate.value))
            .figure("95% interval", |(_, rate)| figures.interval(rate).unwrap_or_default())
            .text("", |(_, rate)| "#".repeat((BAR * rate.value / best).round() as usize))
            .finish();
        let rules = setup.rule_set().ok();
        let in_teams = rules.as_ref().is_some_and(|it| it.rules().settings().teams);
        let key = line(format!(
            "Wins are against {}, with no search; a fair share is {:.1}%. Surprise is how many \
             points of\nwin chance a look at the next pop typically changes.",
            self.experiment.rival(),
            if in_teams { 50.0 } else { 100.0 / *players as f64 }
        ));
        let reply = against.iter().map(|bot| format!(", against {bot}")).collect::<String>();
        let title = title(format!("Learning {} for {players} players{reply}", self.rules));
        let uneven = rules.filter(|it| !it.rules().treats_seats_alike());
        title
            + table
            + gap()
            + key
            + each(uneven, |_| line(seats_line(false)))
            + seed_line(setup.seed)
    }

    fn warnings(&self) -> Vec<String> {
        let last = self.curve.last().filter(|last| last.unfinished > 0);
        Vec::from_iter(last.map(|last| {
            format!(
                "{} games of the last measurement were unfinished at the cap on pops, and count as \
                 no win. {IF_ONLY_SLOW}",
                grouped(last.unfinished)
            )
        }))
    }
}
