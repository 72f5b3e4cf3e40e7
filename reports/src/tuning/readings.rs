//! What a family should check in its box, and what becomes of a card if the box differs.

use itertools::Itertools;
use trouble_engine::Key;
use trouble_lab::experiment::tune::Reading;
use trouble_lab::metric::Metric;

use super::everyday::number;
use super::{NamedCard, TuningView};
use crate::document::{Document, Phrase, each, list, remark, styled};
use crate::text::listed;

impl TuningView<'_> {
    /// Nothing, unless the card rests on one of our readings.
    pub(super) fn what_to_check(&self, named: NamedCard) -> Document {
        let own = || self.readings.iter().filter(|it| it.variant == named.variant);
        let items = own().flat_map(|it| it.setting.parse::<Key>()).unique().map(|key| {
            let [assumed, otherwise] = question(key);
            let outcomes = own().filter(|it| it.setting == key.name()).map(|it| self.outcome(it));
            format!("{assumed} If {otherwise}, {}.", outcomes.format("; "))
        });
        each(Some(items.collect_vec()).filter(|all| !all.is_empty()), |items| {
            let lead = Phrase::strong("Check your box.") + " If it differs, make a new card.";
            styled("part", remark(lead) + list(items))
        })
    }

    fn outcome(&self, reading: &Reading) -> String {
        let minutes = number(Metric::MeanMinutes, reading.minutes.value);
        let wins = reading.wins.iter().map(|it| number(Metric::Seat1Wins, it.value));
        let game = match self.fresh.player_counts().len() {
            1 => "a game".to_owned(),
            _ => format!("a game of {}", reading.players),
        };
        let jams = if reading.leaves_unfinished { ". Some games never end" } else { "" };
        format!(
            "{game} takes {minutes} minutes, and the players win {} in 100{jams}",
            listed(wins, "and")
        )
    }
}

/// What the card takes for granted about a setting, and the other reading that was played.
fn question(key: Key) -> [&'static str; 2] {
    match key {
        Key::PowerDie => [
            "We take the Power Die to have two blanks.",
            "a second plus one and second arrows are there instead",
        ],
        Key::BackwardPastStart => {
            ["We let a peg back past its start into the finish.", "your rule sheet forbids that"]
        }
        Key::DoubleTrouble => {
            ["We take Double Trouble to be 3 spaces past each start.", "it is 4 spaces past"]
        }
        Key::WarpSpaces => {
            ["We take the warps to be just before each start.", "they are 3 spaces past each"]
        }
        _ => ["We let any number reach the finish.", "your rule sheet asks for the exact count"],
    }
}
