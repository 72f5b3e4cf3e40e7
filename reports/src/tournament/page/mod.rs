//! The HTML report.

mod charts;
mod rules;

use maud::{Markup, html};

use super::Results;
use super::division::Division;
use super::fields::Feat;
use super::grids::Grid;
use crate::html::{data_table, figure, page};
use crate::text::counted;

struct Section {
    id: &'static str,
    title: &'static str,
    body: Markup,
}

impl Results {
    pub(super) fn to_html(&self) -> String {
        let sections = self.sections();
        let body = html! {
            h1 { "Trouble tournament" }
            p.note { (self.scope()) }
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

    fn sections(&self) -> [Section; 9] {
        let section = |id, title, body| Section { id, title, body };
        let wide = if self.setup.bots.len() > 5 { "wide" } else { "" };
        let opponents = match self.setup.is_gauntlet {
            true => " In a gauntlet, the first bot is in every game of the others.",
            false => "",
        };
        [
            section(
                "win-rates",
                "Win rates",
                html! {
                    p.note {
                        "The share of its games that each bot won, with its 95% interval. The dashed \
                         line is its fair share: what it would win if all the bots were equal." (opponents)
                    }
                    (self.panels("", |division| self.win_rate_chart(division)))
                },
            ),
            section(
                "crosstable",
                "Crosstable",
                html! {
                    p.note {
                        "Of the games that two bots both sat in and one of them won, the share that \
                         went to the bot of the row. Blue is more than its fair share, and orange less."
                    }
                    (self.panels(wide, |division| self.heat_map(division)))
                },
            ),
            section(
                "ratings",
                "Ratings",
                html! {
                    p.note {
                        "On the Elo scale, where the bots average zero. A bot that leads by 70 points \
                         wins three games for every two of the other's. Ratings compare only within one panel."
                    }
                    (self.panels("", |division| self.rating_chart(division)))
                },
            ),
            section(
                "seats",
                "Seat advantage",
                html! {
                    p.note {
                        "The share of games won from each seat, whoever sat there, and then by each \
                         bot. Seat 1 pops first. The dashed line is an even share."
                    }
                    (self.panels("", |d| html! { (self.seat_chart(d)) (table(&self.by_seat(d))) }))
                },
            ),
            section(
                "length",
                "Game length",
                html! {
                    p.note {
                        "The pops of all players, in the finished games that each bot sat in. Dashed \
                         lines mark the median, and the length that one game in ten exceeds."
                    }
                    (self.panels("", |division| self.length_chart(division)))
                },
            ),
            section(
                "conduct",
                "What each bot does",
                html! {
                    p.note {
                        "For one player in one finished game. A pop is stuck at home if it begins and \
                         ends with none of the player's pegs on the track."
                    }
                    (self.panels("", |division| table(&self.conduct(division))))
                },
            ),
            section(
                "captures",
                "Where captures happen",
                html! {
                    p.note {
                        "Captures on each space in 100 finished games. Pegs go clockwise. A ringed \
                         space is a start, a dashed one is Double Trouble, and a square one is safe."
                    }
                    (self.panels("boards", charts::capture_map))
                },
            ),
            section(
                "games",
                "Games to watch",
                html! {
                    p.note { "Each command shows its game, pop by pop." }
                    (self.panels("", notable_games))
                },
            ),
            section(
                "method",
                "Rules and method",
                html! {
                    (rules::rules(&self.divisions))
                    h3 { "Method" }
                    @for paragraph in self.method() { p { (paragraph) } }
                    pre { (self.manifest.command()) }
                },
            ),
        ]
    }

    fn panels(&self, class: &str, draw: impl Fn(&Division) -> Markup) -> Markup {
        html! {
            div.panels.(class) {
                @for division in &self.divisions { (figure(&division.title(), draw(division))) }
            }
        }
    }
}

fn table(grid: &Grid) -> Markup {
    let cells =
        grid.rows.iter().map(|row| {
            let cells = row.iter().map(|entry| html! {
            (entry.text) @if let Some(interval) = &entry.interval { " " small { (interval) } }
        });
            cells.collect()
        });
    data_table(&grid.header, 1, &cells.collect::<Vec<_>>())
}

fn notable_games(division: &Division) -> Markup {
    html! {
        @for game in &division.notable {
            @let (reason, thing) = match game.feat {
                Feat::Longest => ("The longest", "pop"),
                Feat::Shortest => ("The shortest", "pop"),
                Feat::MostCaptures => ("The fiercest", "capture"),
                Feat::MostLeadChanges => ("The most back and forth", "lead change"),
                Feat::Unfinished => ("The first to be given up", "pop"),
            };
            p.label { (reason) ": " (counted(game.count, thing)) }
            pre.small { (game.command) }
        }
    }
}
