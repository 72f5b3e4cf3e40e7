//! A card that a family can play from: the rules first, and then what to expect of them.

use itertools::Itertools;
use trouble_engine::Game;
use trouble_lab::experiment::Match;
use trouble_lab::experiment::compare::{Measurement, Shift};
use trouble_lab::experiment::tune::Wish;
use trouble_lab::metric::Metric;

use super::everyday::{claim, kind_of_player, number, sentence, wish_in_words};
use super::terms::{GIVEN_UP, OF_ONE_PLAYER, shortcoming};
use super::{NamedCard, TuningView};
use crate::Document;
use crate::charts::PositionMap;
use crate::command::command_of;
use crate::document::Medium::Terminal;
use crate::document::subheading;
use crate::document::{Phrase, chart, each, gap, inset, list, paragraph, remark, sheet, styled};
use crate::people::roles_of;
use crate::rule_file::rule_file_after;
use crate::rulebook::{CardRules, rules_in_brief};
use crate::text::{counted, listed, wrapped};

const THE_REST: &str = "The other rules hold wherever nothing above says otherwise.";

/// What every card tells, besides the length and the wins.
const FIGURES: [Metric; 4] =
    [Metric::BeginnerWins, Metric::LongestWaitTurns, Metric::IdlePops, Metric::CapturesSuffered];

impl TuningView<'_> {
    pub(super) fn card(&self, named: NamedCard) -> Document {
        let (title, rules) = (self.heading(named), self.rules_of(named));
        let (opening, players) = (self.opening(&rules), self.player_lines(&rules));
        let players = each(players, |(name, own)| inset(Phrase::strong(name) + " " + own));
        let expected = match self.fresh.player_counts()[..] {
            [players] => {
                remark(Phrase::strong("What to expect.")) + list(self.expectations(players, named))
            }
            ref counts => each(counts, |&players| {
                let all = self.expectations(players, named).join(" ");
                inset(Phrase::strong(format!("With {players} players.")) + " " + all)
            }),
        };
        let file = paragraph(Phrase::from("Rule file: ") + Phrase::file_name(named.file));
        sheet(
            subheading(Phrase::strong(&title).aside(Some(named.file.to_owned()))).only(Terminal)
                + subheading(title).except(Terminal)
                + self.given_up(named)
                + self.set_up(named)
                + styled("changes", remark(opening) + list(rules.changes))
                + styled("part", players)
                + styled("part", expected)
                + self.ladder(named)
                + self.what_to_check(named)
                + styled("part fine", paragraph(THE_REST) + rules_in_brief(rules.others) + file)
                    .except(Terminal),
        ) + gap()
    }

    /// The card's rules, after a comment that tells them.
    pub(super) fn rule_file(&self, named: NamedCard) -> String {
        let rules = self.rules_of(named);
        let lines = [self.title(), self.verdict(), self.heading(named)].into_iter();
        let given_up = self.losses(named).map(|text| format!("{GIVEN_UP} {text}"));
        let lines = lines.chain(given_up).chain([self.opening(&rules)]);
        let players =
            self.player_lines(&rules).into_iter().map(|(name, own)| format!("{name} {own}"));
        let text = wrapped([[lines.chain(rules.changes).chain(players).join("\n")]]);
        let comment = format!(
            "{}\n\nRules for Trouble. In this folder, play them with: {}",
            text.trim_end(),
            self.command_to_play(named)
        );
        rule_file_after(&comment, &named.card.rules)
    }

    /// The command that plays the very games of the card's length and wins.
    fn command_to_play(&self, NamedCard { card, variant, file, .. }: NamedCard) -> String {
        let (players, table) = (self.fresh.player_counts()[0], self.fresh.table);
        let row = &self.fresh.rows(players, variant, Metric::MeanMinutes)[0];
        let mut job = Match::default();
        job.setup = self.experiment.setup.clone();
        (job.setup.rules, job.setup.changes) = (vec![card.rules.clone().with_source(file)], vec![]);
        job.bots = if table.is_empty() { vec![row.bot.clone(); players] } else { table.to_vec() };
        (job.games, job.fixed_seats) = (Some(row.games), !table.is_empty());
        command_of(&job.into(), &self.program).to_string()
    }

    fn heading(&self, NamedCard { card, variant, letter, .. }: NamedCard) -> String {
        if card.length_miss.is_none() {
            return format!("Card {letter}");
        }
        let minutes = |players| self.fresh.estimate(players, variant, Metric::MeanMinutes);
        let minutes = self.fresh.player_counts().into_iter().filter_map(minutes);
        let minutes = listed(minutes.map(|it| number(Metric::MeanMinutes, it.value)), "or");
        format!("Card {letter}: about {minutes} minutes{}", shortcoming(card))
    }

    /// What the players are called: nothing, if they are alike and have no names.
    pub(super) fn names(&self) -> Vec<String> {
        let given = &self.experiment.names;
        if given.is_empty() { roles_of(self.fresh.table) } else { given.clone() }
    }

    fn rules_of(&self, named: NamedCard) -> CardRules {
        let [base, rules] =
            [&self.experiment.setup.rules[0], &named.card.rules].map(|it| it.rules());
        CardRules::new(base, rules, &self.fresh.player_counts(), &self.names())
    }

    /// How to begin.
    fn opening(&self, rules: &CardRules) -> String {
        let name = self.experiment.setup.rules[0].name();
        let has_own = rules.players.iter().any(|(_, own)| !own.is_empty());
        match rules.changes.len() as u64 {
            0 if has_own => format!("Play the {name} rules, but with these for each player:"),
            0 => format!("Play the {name} rules as they are."),
            count => {
                format!("Play the {name} rules with {} for everyone:", counted(count, "change"))
            }
        }
    }

    /// Each player with the rules that hold for them alone, unless nothing tells the players apart.
    fn player_lines(&self, rules: &CardRules) -> Vec<(String, String)> {
        if self.names().is_empty() && rules.players.iter().all(|(_, own)| own.is_empty()) {
            return Vec::new();
        }
        let line = |(seat, (name, own)): (usize, &(String, Vec<String>))| {
            let turn = ["first", "second", "third", "fourth"][seat];
            let own = if own.is_empty() { "No special rule.".to_owned() } else { own.join(" ") };
            (format!("{name}, {turn} to pop:"), own)
        };
        rules.players.iter().enumerate().map(line).collect()
    }

    /// A picture, if the card is for one number of players.
    fn set_up(&self, named: NamedCard) -> Document {
        let players = self.fresh.player_counts().into_iter().exactly_one().ok();
        each(players.and_then(|it| Game::new(named.card.rules.rules(), it).ok()), |game| {
            let mut names = self.names();
            names.extend(game.seats().skip(names.len()).map(|seat| format!("Player {seat}")));
            styled(
                "set-up",
                chart(PositionMap {
                    game: &game,
                    names: &names,
                    position: game.opening(),
                    option: None,
                }),
            )
        })
    }

    fn expectations(&self, players: usize, named: NamedCard) -> Vec<String> {
        let variant = named.variant;
        let rows = |metric| self.fresh.rows(players, variant, metric);
        let figure = |metric| rows(metric).first().and_then(|row| change(metric, row));
        let longest = self.fresh.estimate(players, variant, Metric::P90Minutes);
        let longest = longest.map(|it| claim(Metric::P90Minutes, it.value, None));
        let length = figure(Metric::MeanMinutes).into_iter().chain(longest).join(", and ");
        let wished = self.experiment.wishes.iter().map(|wish| wish.metric).collect_vec();
        let required = self.target.requirements.iter().map(|it| it.metric);
        let of_weakest = OF_ONE_PLAYER.into_iter().filter(|_| named.card.ladder.is_some());
        let told = wished.into_iter().chain(required).chain(of_weakest).collect_vec();
        let figures = FIGURES.into_iter().filter(|it| !told.contains(it)).filter_map(figure);
        let wishes = self.experiment.wishes.iter().filter_map(|&it| self.wish(it, rows(it.metric)));

        let clauses = [length].into_iter().chain(self.wins(players, variant));
        let clauses = clauses.chain(self.terms(players, named));
        let clauses = clauses.chain(wishes).chain(figures).filter(|clause| !clause.is_empty());
        let sentences = clauses.map(|clause| sentence(&self.fresh.of_captures(&clause)));
        sentences.chain(self.other_styles(players, named)).collect()
    }

    fn wins(&self, players: usize, variant: usize) -> Option<String> {
        let teams = |variant: usize| self.fresh.variants[variant].teams(players);
        let of_variant = |variant| -> Option<Vec<String>> {
            let wins =
                |&seat| Some(number(seat, self.fresh.estimate(players, variant, seat)?.value));
            Metric::SEAT_WINS[..teams(variant)].iter().map(wins).collect()
        };
        let wins = of_variant(variant)?;
        let named = wins.iter().enumerate().map(|(team, wins)| {
            let members = self.names().into_iter().skip(team).step_by(teams(variant));
            format!("{} wins {wins}", members.format(" with "))
        });
        let who = if teams(variant) < players { "and second teams" } else { "to last seats" };
        let wins = match self.names()[..] {
            [] => format!("the first {who} win {}", listed(&wins, "and")),
            _ => listed(named, "and"),
        };
        let before = of_variant(0).filter(|_| teams(0) == teams(variant));
        let before = before.map(|before| format!(", instead of {}", listed(before, "and")));
        Some(format!("of 100 games, {wins}{}", before.unwrap_or_default()))
    }

    /// A wish is granted only if it is for every kind of player that was tried.
    fn wish(&self, wish: Wish, rows: &[Measurement]) -> Option<String> {
        let (metric, words) = (wish.metric, wish_in_words(wish));
        let wanted = if wish.wants_more { Shift::Higher } else { Shift::Lower };
        let is_granted = |row: &&Measurement| {
            let [before, after] =
                [row.before, row.estimate].map(|it| Some(number(metric, it?.value)));
            row.shift == wanted && before != after
        };
        let refused = rows.iter().filter(|row| !is_granted(row));
        let worst = refused.min_by_key(|row| [wanted, Shift::Unclear].contains(&row.shift));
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
        let doubt = if shown.shift == Shift::Unclear { ", which is no clear gain" } else { "" };
        Some(format!(
            "your wish for {words} is {outcome}: {whose}{}{doubt}",
            change(metric, shown)?
        ))
    }

    /// Whose figures these are, and where other kinds of player would get worse.
    fn other_styles(&self, players: usize, named: NamedCard) -> Vec<String> {
        let rows = self.fresh.rows(players, named.variant, Metric::MeanMinutes);
        let kinds = rows.iter().map(|it| kind_of_player(&it.bot)).collect_vec();
        let [stated, others @ ..] = &kinds[..] else { return Vec::new() };
        if others.is_empty() {
            return Vec::new();
        }
        let lapses = named.card.lapses.iter().filter(|lapse| lapse.players == players);
        let warnings = lapses.map(|it| {
            let (kind, claim) = (kind_of_player(&it.bot), claim(it.metric, it.value, None));
            format!("Watch out: with {kind} players, {claim}.")
        });
        let warnings = warnings.collect_vec();
        let mut whose = format!("These figures are for {stated} players.");
        if warnings.is_empty() {
            let others = listed(others, "and");
            let holds = "players get much the same length, and no worse waits or seats";
            whose += &format!(" {}", sentence(&format!("{others} {holds}")));
        }
        if self.experiment.strong_bot.is_none() {
            whose += " Good players were not tried.";
        }
        [whose].into_iter().chain(warnings).collect()
    }
}

fn change(metric: Metric, row: &Measurement) -> Option<String> {
    Some(claim(metric, row.estimate?.value, row.before.map(|before| before.value)))
}
