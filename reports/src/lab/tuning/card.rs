//! A card that a family can play from: the rules first, and then what to expect of them.

use std::cmp::Ordering;

use itertools::Itertools;
use trouble_engine::Seat;

use super::everyday::{claim, kind_of_player, number, sentence};
use super::{Card, Tuning};
use crate::document::Medium::Terminal;
use crate::document::{
    Phrase, card, each, gap, inset, list, paragraph, remark, styled, subheading,
};
use crate::lab::comparison::Measurement;
use crate::lab::{Goal, Wish};
use crate::rulebook::{RuleSection, describe_for, rules_in_brief};
use crate::story::colour;
use crate::text::{counted, listed, wrapped};
use crate::{Document, Metric, describe_changes};

const POWER_DIE: &str = "The Power Die";
/// What a table must hear before the first pop, even if it knows the game.
const FIRST_SECTIONS: [&str; 2] = ["Setting up", POWER_DIE];

/// What every card tells, besides the length and the wins.
const FIGURES: [Metric; 4] =
    [Metric::BeginnerWins, Metric::LongestWaitTurns, Metric::IdlePops, Metric::CapturesSuffered];

impl Tuning {
    pub(super) fn card(&self, variant: usize, names: Card) -> Document {
        let (title, (opening, changes)) = (self.heading(variant, names), self.changes(variant));
        let (first, others): (Vec<_>, Vec<_>) = self
            .other_rules(variant, &changes)
            .partition(|section| FIRST_SECTIONS.contains(&section.title));
        // Each face of the die is looked up by itself, so its rules stand apart.
        let first = each(first, |section| match section.title {
            POWER_DIE => remark(Phrase::strong(format!("{POWER_DIE}."))) + list(section.rules),
            _ => rules_in_brief(vec![section]),
        });
        let expected = match self.player_counts()[..] {
            [players] => remark("What to expect:") + list(self.expectations(players, variant)),
            ref counts => each(counts, |&players| {
                let all = self.expectations(players, variant).join(" ");
                inset(Phrase::strong(format!("With {players} players.")) + " " + all)
            }),
        };
        let file = paragraph(Phrase::from("Rule file: ") + Phrase::file_name(names.file));
        card(
            subheading(Phrase::strong(&title).aside(Some(names.file.to_owned()))).only(Terminal)
                + subheading(title).except(Terminal)
                + styled("changes", remark(opening) + list(changes) + first)
                + rules_in_brief(others).except(Terminal)
                + styled("expected", expected + file.except(Terminal)),
        ) + gap()
    }

    /// Each card, with the comment that opens its rule file.
    pub fn file_comments(&self) -> impl Iterator<Item = (Card, String)> {
        self.cards().map(|(variant, card)| {
            let (opening, changes) = self.changes(variant);
            let lines = [self.title(), self.verdict(), self.heading(variant, card), opening];
            let text =
                wrapped([[lines.into_iter().chain(changes).chain(self.seating()).join("\n")]]);
            (card, text.lines().map(|line| format!("# {line}\n")).collect())
        })
    }

    fn heading(&self, variant: usize, card: Card) -> String {
        let Some(miss) = self.length_miss(variant) else { return format!("Card {}", card.letter) };
        let minutes = |players| self.fresh.estimate(players, variant, Metric::MeanMinutes);
        let minutes = self.fresh.player_counts().filter_map(minutes);
        let minutes = listed(minutes.map(|it| number(Metric::MeanMinutes, it.value)), "or");
        let miss = match miss {
            0.0 if self.gives_shares(variant) => "",
            0.0 => ", but the wins are not shared as you asked",
            ..0.0 => ", which is too short",
            _ => ", which is too long",
        };
        format!("Card {}: about {minutes} minutes{miss}", card.letter)
    }

    /// How to begin, and the rules that differ.
    fn changes(&self, variant: usize) -> (String, Vec<String>) {
        let (name, base) = &self.base;
        let rules = &self.fresh.setup.variants[variant].rules;
        let changes = describe_changes(base, rules, &self.player_counts());
        let opening = match changes.len() {
            0 => format!("Play the {name} rules as they are."),
            count => format!("Play the {name} rules with {}:", counted(count as u64, "change")),
        };
        (opening, changes)
    }

    /// The rest of the rules, after these `changes` have been told.
    fn other_rules(&self, variant: usize, changes: &[String]) -> impl Iterator<Item = RuleSection> {
        let rules = &self.fresh.setup.variants[variant].rules;
        let mut sections = describe_for(rules, &self.player_counts());
        sections[0].rules.splice(..0, self.seating());
        for section in &mut sections {
            section.rules.retain(|rule| !changes.iter().any(|change| change.contains(rule)));
        }
        sections.into_iter().filter(|section| !section.rules.is_empty())
    }

    /// Who sits where, if the players are not alike.
    fn seating(&self) -> Option<String> {
        let seats = self
            .seated()
            .map(|(seat, kind)| format!("player {seat} ({}) is the {kind} one", colour(seat)));
        Some(listed(seats, "and")).filter(|all| !all.is_empty()).map(|all| sentence(&all))
    }

    fn seated(&self) -> impl Iterator<Item = (Seat, &str)> {
        let table = &self.fresh.setup.table;
        Seat::all(table.len()).zip(table.iter().map(|bot| kind_of_player(bot)))
    }

    fn expectations(&self, players: usize, variant: usize) -> Vec<String> {
        let rows = |metric| self.fresh.rows(players, variant, metric);
        let figure = |metric| rows(metric).first().and_then(|row| change(metric, row));
        let longest = self.fresh.estimate(players, variant, Metric::P90Minutes);
        let longest = longest.map(|it| claim(Metric::P90Minutes, it.value, None));
        let length = figure(Metric::MeanMinutes).into_iter().chain(longest).join(", and ");
        let wished = self.goal.wishes().iter().map(|wish| wish.metric()).collect_vec();
        let figures = FIGURES.into_iter().filter(|it| !wished.contains(it)).filter_map(figure);
        let wishes = self.goal.wishes().iter().filter_map(|&it| self.wish(it, rows(it.metric())));

        let clauses = [length].into_iter().chain(self.wins(players, variant));
        let clauses = clauses.chain(wishes).chain(figures).filter(|clause| !clause.is_empty());
        clauses.map(|clause| sentence(&clause)).chain(self.other_styles(players, variant)).collect()
    }

    fn wins(&self, players: usize, variant: usize) -> Option<String> {
        let of_variant = |variant| -> Option<Vec<String>> {
            let wins =
                |&seat| Some(number(seat, self.fresh.estimate(players, variant, seat)?.value));
            Metric::SEAT_WINS[..players].iter().map(wins).collect()
        };
        let wins = of_variant(variant)?;
        let each = self
            .seated()
            .zip(&wins)
            .map(|((seat, _), wins)| format!("{} wins {wins}", colour(seat)));
        let wins = match listed(each, "and") {
            named if named.is_empty() => {
                format!("the first to last seats win {}", listed(&wins, "and"))
            }
            named => named,
        };
        let before = of_variant(0).map(|before| format!(", instead of {}", listed(before, "and")));
        Some(format!("of 100 games, {wins}{}", before.unwrap_or_default()))
    }

    /// A wish is granted only if it is for every kind of player that was tried.
    fn wish(&self, wish: Wish, rows: &[Measurement]) -> Option<String> {
        let (metric, words) = (wish.metric(), wish.words());
        let wanted = if wish.wants_more() { Ordering::Greater } else { Ordering::Less };
        let is_granted = |row: &&Measurement| {
            let [before, after] =
                [row.before, row.estimate].map(|it| Some(number(metric, it?.value)));
            row.shift == wanted && before != after
        };
        let refused = rows.iter().filter(|row| !is_granted(row));
        let worst = refused.min_by_key(|row| row.shift != wanted.reverse());
        let shown = worst.or(rows.first())?;
        let whose = match rows.len() {
            1 => String::new(),
            _ => format!("with {} players, ", kind_of_player(&shown.bot)),
        };
        let outcome = match worst {
            None if rows.len() > 1 => "granted for every kind of player",
            None => "granted",
            Some(_) if rows.iter().any(|row| is_granted(&row)) => {
                "not granted for every kind of player"
            }
            Some(_) => "not granted",
        };
        let doubt = if shown.shift == Ordering::Equal { ", which is no clear gain" } else { "" };
        Some(format!(
            "your wish for {words} is {outcome}: {whose}{}{doubt}",
            change(metric, shown)?
        ))
    }

    /// Whose figures these are, and where other kinds of player would get worse.
    fn other_styles(&self, players: usize, variant: usize) -> Vec<String> {
        let rows = |metric| self.fresh.rows(players, variant, metric);
        let kinds =
            rows(Metric::MeanMinutes).iter().map(|it| kind_of_player(&it.bot)).collect_vec();
        let [stated, others @ ..] = &kinds[..] else { return Vec::new() };
        if others.is_empty() {
            return Vec::new();
        }
        let warnings =
            Goal::MUST_HOLD.into_iter().filter_map(|it| lapse(it, rows(it))).collect_vec();
        let mut whose = format!("These figures are for {stated} players.");
        if warnings.is_empty() {
            let others = listed(others, "and");
            let holds = "players get much the same length, and no worse waits or seats";
            whose += &format!(" {}", sentence(&format!("{others} {holds}")));
        }
        if self.finalists == 0 {
            whose += " Good players were not tried.";
        }
        [whose].into_iter().chain(warnings).collect()
    }
}

fn change(metric: Metric, row: &Measurement) -> Option<String> {
    Some(claim(metric, row.estimate?.value, row.before.map(|before| before.value)))
}

/// A warning of the style of play in which a metric is farthest from the card's, if that matters.
fn lapse(metric: Metric, rows: &[Measurement]) -> Option<String> {
    let stated = rows.first()?.estimate?;
    let lapses = rows[1..].iter().filter_map(|row| {
        Some((Goal::lapse(metric, stated, row.estimate?)?, row.estimate?.value, &row.bot))
    });
    let (_, figure, bot) = lapses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!(
        "Watch out: with {} players, {}.",
        kind_of_player(bot),
        claim(metric, figure, None)
    ))
}
