//! A card's steps of more and less help, and the rule by which a family moves between them.

use itertools::Itertools;
use trouble_engine::{Finish, Key, Scope, Seat};
use trouble_lab::RuleSet;
use trouble_lab::experiment::tune::Ladder;

use super::everyday::sentence;
use super::{NamedCard, TuningView};
use crate::document::{Document, Phrase, each, inset, styled};
use crate::rule_file::rule_file_after;
use crate::rulebook::pegs_in_words;
use crate::text::{listed, wrapped};

impl TuningView<'_> {
    pub(super) fn ladder(&self, named: NamedCard) -> Document {
        each(named.card.ladder.as_ref().filter(|it| it.steps.len() > 1), |ladder| {
            let steps = each(0..ladder.steps.len(), |at| {
                let start = if at == ladder.first { ", as above" } else { "" };
                inset(
                    Phrase::strong(format!("Step {}{start}.", at + 1))
                        + " "
                        + self.step(ladder, at),
                )
            });
            let lead = Phrase::strong("If the wins are uneven.") + " " + self.how_to_climb(ladder);
            styled("part", inset(lead) + steps)
        })
    }

    /// The rule file of each step of the first card's ladder.
    pub(super) fn ladder_files(&self) -> Vec<String> {
        let Some(ladder) = self.answer.cards.first().and_then(|card| card.ladder.as_ref()) else {
            return Vec::new();
        };
        let file = |(at, rules)| {
            let title =
                format!("Step {} of {} of the ladder of card A.", at + 1, ladder.steps.len());
            let lines = [title, self.step(ladder, at), self.how_to_climb(ladder)].join("\n");
            rule_file_after(&wrapped([[lines]]), rules)
        };
        ladder.steps.iter().enumerate().map(file).collect()
    }

    fn how_to_climb(&self, ladder: &Ladder) -> String {
        let Ladder { seats, first, wins_to_go_down, losses_to_go_up, .. } = ladder;
        let names = self.names();
        let who = |word| listed(seats.iter().map(|&seat| &names[seat]), word);
        let games =
            |run: u32| if run == 1 { "a game".to_owned() } else { format!("{run} games in a row") };
        format!(
            "Change the help for {}, beginning on step {}. When {} wins {}, go down a step. When \
             others win {}, go up one. Then count afresh.",
            who("and"),
            first + 1,
            who("or"),
            games(*wins_to_go_down),
            games(*losses_to_go_up)
        )
    }

    /// The help of those who climb, and of anyone else whose help is not as on the card.
    fn step(&self, ladder: &Ladder, at: usize) -> String {
        let (names, [rules, card]) = (self.names(), [at, ladder.first].map(|at| &ladder.steps[at]));
        let seats = Seat::all(names.len()).collect_vec();
        let others = seats.iter().filter(|seat| !ladder.seats.contains(&seat.index()));
        let others = others.filter(|&&seat| help(rules, seat) != help(card, seat));
        let others = others.map(|&seat| format!("{} {}.", names[seat.index()], help(rules, seat)));
        [sentence(&help(rules, seats[ladder.seats[0]]))].into_iter().chain(others).join(" ")
    }
}

/// As in `comes out on 1 or 6; needs 3 pegs to win`.
fn help(rules: &RuleSet, seat: Seat) -> String {
    let (rules, scope) = (rules.rules(), Scope::SEATS[seat.index()]);
    let own = rules.settings().within(|it| it == scope);
    let on = |rolls: &[u8]| match own.die.iter().all(|it| rolls.contains(it)) {
        true => "any number".to_owned(),
        false => listed(rolls, "or"),
    };
    let keys = rules.settings().scoped_keys().filter(|key| key.scope() == Some(scope));
    let aids = keys.filter_map(|key| match key.unscoped() {
        Key::EntryRolls => Some(format!("comes out on {}", on(&own.entry_rolls))),
        Key::AgainRolls => Some(format!("pops again on {}", on(&own.again_rolls))),
        Key::Finish if own.finish == Finish::Any => Some("finishes on any count".to_owned()),
        Key::KnockBack => Some(format!("goes back only {} when captured", own.knock_back?)),
        Key::PegsToWin => Some(format!("wins with {} in the finish", own.pegs_to_win?)),
        _ => None,
    });
    let pegs = rules.opening().and_then(|opening| pegs_in_words(&opening, seat));
    let all = aids.chain(pegs.map(|pegs| format!("begins with {pegs}"))).join("; ");
    if all.is_empty() { "has no help".to_owned() } else { all }
}
