//! The HTML report.

mod charts;
mod notes;
mod rules;

use maud::{Markup, html};

use super::Results;
use super::division::Division;
use super::fields::Feat;
use super::grids::Grid;
use crate::html::{data_table, figure, page};
use crate::text::counted;

/// The crosstable of more bots needs the whole width of the page.
const MOST_SIDE_BY_SIDE: usize = 4;

struct Section {
    id: &'static str,
    title: &'static str,
    body: Markup,
}

impl Results {
    /// The report, as one file.
    pub fn to_html(&self) -> String {
        let sections = self.sections();
        let body = html! {
            h1 { "Trouble tournament" }
            p.note { (self.scope()) }
            @for note in self.manifest.notes() { p.note { (note) } }
            section.card #findings {
                p.headline { (self.headline()) }
                div.panels { @for division in &self.divisions { div {
                    h3 { (division.title()) }
                    ul { @for finding in self.findings(division) { li { (finding) } } }
                } } }
            }
            nav { @for section in &sections { a href={ "#" (section.id) } { (section.title) } } }
            @for section in &sections {
                section #(section.id) { h2 { (section.title) } (section.body) }
            }
        };
        page("Trouble tournament", body)
    }

    fn sections(&self) -> Vec<Section> {
        let charts = |id, title, note: &str, class: &str, draw: &dyn Fn(&Division) -> Markup| {
            let body = html! {
                p.note { (note) }
                div.panels.(class) {
                    @for division in &self.divisions { (figure(&division.title(), draw(division))) }
                }
            };
            Section { id, title, body }
        };
        let crosstables = if self.setup.bots.len() > MOST_SIDE_BY_SIDE { "wide" } else { "" };
        let gauntlet = if self.setup.is_gauntlet { notes::GAUNTLET } else { "" };
        let win_rates = [notes::WIN_RATES, gauntlet].concat();
        let seats = |d: &Division| html! { (self.seat_chart(d)) (table(&self.by_seat(d))) };
        let conduct = |division: &Division| table(&self.conduct(division));
        let method = html! {
            @for paragraph in self.method() { p { (paragraph) } }
            pre { (self.manifest.command()) }
        };
        vec![
            charts("win-rates", "Win rates", &win_rates, "", &|d| self.win_rate_chart(d)),
            charts("crosstable", "Crosstable", notes::CROSS, crosstables, &|d| self.heat_map(d)),
            charts("ratings", "Ratings", notes::RATINGS, "", &|d| self.rating_chart(d)),
            charts("seats", "Seat advantage", notes::SEATS, "", &seats),
            charts("length", "Game length", notes::LENGTH, "", &|d| self.length_chart(d)),
            charts("conduct", "What each bot does", notes::CONDUCT, "", &conduct),
            charts("captures", "Captures", notes::CAPTURES, "boards", &charts::capture_map),
            charts("games", "Games to watch", notes::GAMES, "wide", &notable_games),
            Section { id: "rules", title: "Rules", body: rules::rules(&self.divisions) },
            Section { id: "method", title: "Method", body: method },
        ]
    }
}

fn table(grid: &Grid) -> Markup {
    let cells = grid.rows.iter().map(|row| {
        let cells = row.iter().map(|entry| {
            html! {
                (entry.text) " " small { (entry.small_print()) }
            }
        });
        cells.collect()
    });
    html! { div.tight { (data_table(&grid.header, 1, &cells.collect::<Vec<_>>())) } }
}

fn notable_games(division: &Division) -> Markup {
    html! { dl.games {
        @for game in &division.notable {
            @let (reason, thing) = match game.feat {
                Feat::Longest => ("The longest", "pop"),
                Feat::Shortest => ("The shortest", "pop"),
                Feat::MostCaptures => ("The fiercest", "capture"),
                Feat::MostLeadChanges => ("The wildest", "lead change"),
                Feat::Unfinished => ("The first to be given up", "pop"),
            };
            dt { (reason) " " small { (counted(game.count, thing)) } }
            dd { pre { (game.command) } }
        }
    } }
}
