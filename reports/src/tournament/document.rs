//! A tournament for people. A page goes topic by topic, and the other media division by division.

use itertools::Itertools;
use trouble_lab::experiment::tournament::{Division, NotableGame};

use super::{League, charts, tables, title_of, why};
use crate::Document;
use crate::command::repeating;
use crate::document::Medium::{Markdown, Page, Terminal};
use crate::document::{
    Phrase, captioned, each, folded, gap, heading, line, list, note, paragraph, section, styled,
    subheading, title,
};
use crate::report::{POINT, how_to_repeat, seed_line};
use crate::rulebook::{describe_rules, rules_in_brief};
use crate::text::counted;

/// A larger crosstable would not fit a terminal.
const MOST_CROSSED: usize = 6;
/// The crosstable of more bots needs the whole width of a page.
const MOST_SIDE_BY_SIDE: usize = 4;

const CROSSTABLE: &str = "Of the games that two bots both sat in and one of them won, the share \
    that went to the bot of the row. Blue is more than its fair share, and orange is less. That \
    share is a half, unless the cell gives another.";
const RATINGS: &str = "On the Elo scale, where the bots average zero. A bot that leads another by \
    70 Elo wins three games for every two of the other's. Ratings compare only within one panel.";
const SEATS: &str = "The share of games won from each seat, first by whoever sat there and then by \
    each bot. Seat 1 pops first. The dashed line is an even share.";
const LENGTH: &str = "The pops of all players, in the finished games that each bot sat in. Dashed \
    lines mark the median, and the length that one game in ten exceeds.";
const CONDUCT: &str = "For one player in one finished game. A pop is stuck at home if it begins \
    and ends with none of the player's pegs on the track.";
const CAPTURES: &str = "Where captures happen: the number on each space in 100 finished games. \
    Pegs go clockwise. A ringed space is a start. Arrows show where warps and slides lead.";

impl League<'_> {
    pub(super) fn document(&self, watched: &[&NotableGame]) -> Document {
        let headline = Phrase::strong(self.headline());
        let opening = title("Trouble tournament")
            + paragraph(headline.clone() + " " + self.scope()).only(Markdown)
            + note(self.scope()).only(Page)
            + each(&self.answer.notes, note);
        let method = each(self.method(), paragraph)
            + how_to_repeat(self.asked.setup.seed, &repeating(self.answer));
        let ending = line(headline + " Intervals are 95%.") + seed_line(self.asked.setup.seed);
        opening.except(Terminal)
            + note(POINT)
            + each(self.divisions, |division| self.division(division)).except(Page)
            + (self.findings_card() + self.topics(watched) + self.rules()).only(Page)
            + section("method", "Method", method).except(Terminal)
            + ending.only(Terminal)
    }

    fn division(&self, division: &Division) -> Document {
        let findings = list(self.findings(division));
        let crosstable = self.crosstable(division) + gap();
        let fits = (3..=MOST_CROSSED).contains(&self.asked.bots.len());
        let games = counted(division.games(), "game");
        heading(format!("{}: {games}", title_of(division))).only(Terminal)
            + (heading(title_of(division)) + findings.clone()).except(Terminal)
            + self.standings(division)
            + gap()
            + line("Each bot's share of the games that it or the opponent won:").except(Terminal)
            + if fits { crosstable } else { crosstable.except(Terminal) }
            + (line("What each bot does in a finished game:") + self.conduct(division))
                .except(Terminal)
            + each(self.asked.explains.then_some(why::METHOD), |method| {
                subheading("Why it wins") + line(method) + self.why(division)
            })
            .except(Terminal)
            + (findings + gap()).only(Terminal)
    }

    fn findings_card(&self) -> Document {
        let panel =
            |d: &Division| styled("panel", subheading(title_of(d)) + list(self.findings(d)));
        let headline = styled("headline", paragraph(self.headline()));
        styled("card", headline + styled("panels", each(self.divisions, panel)))
    }

    /// Sections that each say how to read them, and have a panel for each division.
    fn topics(&self, watched: &[&NotableGame]) -> Document {
        let topic = |id, title, text: &str, classes, draw: &dyn Fn(&Division) -> Document| {
            let panels = styled(classes, each(self.divisions, |d| captioned(title_of(d), draw(d))));
            section(id, title, note(text) + panels)
        };
        let gauntlet = " The bot that ran the gauntlet was in every game of the others.";
        let win_rates = format!(
            "The share of its games that each bot won{}, with its 95% interval. The dashed line is \
             its fair share: what it would win if all the bots were equal.{}",
            if self.asked.luck_adjusted { " once the luck is taken out" } else { "" },
            if self.asked.gauntlet.is_some() { gauntlet } else { "" }
        );
        let width =
            if self.asked.bots.len() > MOST_SIDE_BY_SIDE { "panels wide" } else { "panels" };
        let tight = |table| styled("tight", table);
        let by_seat = |d: &Division| charts::seat_chart(d) + tight(self.by_seat(d));
        topic("win-rates", "Win rates", &win_rates, "panels", &|d| self.win_rate_chart(d))
            + each(self.asked.explains.then_some(why::METHOD), |method| {
                topic("why", "Why it wins", method, "panels wide", &|d| tight(self.why(d)))
            })
            + topic("crosstable", "Crosstable", CROSSTABLE, width, &|d| self.heat_map(d))
            + topic("ratings", "Ratings", RATINGS, "panels", &|d| self.rating_chart(d))
            + topic("seats", "Seat advantage", SEATS, "panels", &by_seat)
            + topic("length", "Game length", LENGTH, "panels", &|d| self.length_chart(d))
            + topic("conduct", "What each bot does", CONDUCT, "panels", &|d| tight(self.conduct(d)))
            + topic("captures", "Captures", CAPTURES, "panels boards", &charts::capture_map)
            + section("games", "Games to watch", self.games_to_watch(watched))
    }

    fn rules(&self) -> Document {
        let sets = self.divisions.iter().map(|d| (d.rules.name(), d.rules.rules()));
        let sets = sets.dedup().collect_vec();
        let note = note(format!(
            "Where a rule sheet leaves a question open, such as the faces of the Power Die, these \
             settings are the simulator's reading of it.{}",
            if sets.len() > 1 { " Those that differ are in bold." } else { "" }
        ));
        let in_words = each(&sets, |(name, rules)| {
            let brief = rules_in_brief(describe_rules(rules, &self.asked.players));
            folded(format!("{name} in plain words"), brief)
        });
        section("rules", "Rules", note + tables::settings(&sets) + in_words)
    }
}
