//! How a card stands with what was asked of it, and with each player.

use itertools::Itertools;
use trouble_lab::experiment::tune::{Card, Loss};
use trouble_lab::metric::Metric;

use super::everyday::{claim, kind_of_player, sentence};
use super::{NamedCard, TuningView};
use crate::document::{Document, Phrase, each, inset, styled};

pub(super) const GIVEN_UP: &str = "What is given up.";

/// What a card tells of its weakest player alone.
pub(super) const OF_ONE_PLAYER: [Metric; 3] =
    [Metric::IdlePops, Metric::RealChoices, Metric::LongestWaitTurns];

/// What a card's heading adds, if it does not meet the target.
pub(super) fn shortcoming(card: &Card) -> &'static str {
    match card.length_miss {
        Some(miss) if miss > 0.0 => ", which is too long",
        _ if card.unmet.iter().any(|it| it.metric == Metric::P95Minutes) => {
            ", but too often longer"
        }
        _ if !card.gives_shares => ", but the wins are not shared as you asked",
        _ if !card.unmet.is_empty() => ", but not all that you require",
        Some(..0.0) => ", which is shorter than you asked",
        _ => "",
    }
}

impl TuningView<'_> {
    /// Nothing, unless the request has forced some harm.
    pub(super) fn given_up(&self, named: NamedCard) -> Document {
        each(self.losses(named), |text| {
            styled("part", inset(Phrase::strong(GIVEN_UP) + " " + text))
        })
    }

    /// Each loss of a table's players. Among equal players, the worst of each kind.
    pub(super) fn losses(&self, named: NamedCard) -> Option<String> {
        let has_table = !self.fresh.table.is_empty();
        let shared =
            |it: &Loss| it.metric.of_seat().filter(|_| !has_table).map_or(it.metric, |it| it.1);
        let worst = named.card.losses.iter().unique_by(|it| shared(it));
        let sentences = worst.map(|it| {
            let claim = self.claim_of(it.metric, it.after.value, Some(it.before.value));
            let count = match self.fresh.player_counts().len() {
                1 => String::new(),
                _ => format!("{} ", it.players),
            };
            let whose = format!("with {count}{} players, ", kind_of_player(&it.bot));
            sentence(&if has_table { claim } else { whose + &claim })
        });
        Some(sentences.collect_vec().join(" ")).filter(|all| !all.is_empty())
    }

    /// A clause for each requirement, and one for the weakest player of a table.
    pub(super) fn terms(&self, players: usize, named: NamedCard) -> Vec<String> {
        let row = |metric| self.fresh.rows(players, named.variant, metric).first();
        let requirements = self.target.requirements.iter().filter_map(|it| {
            let value = row(it.metric)?.estimate?.value;
            let is_met = if it.is_floor { value >= it.bound } else { value <= it.bound };
            let verdict = if is_met { "as you asked" } else { "this is not as you asked" };
            Some(format!("{verdict}: {}", self.claim_of(it.metric, value, None)))
        });
        let weakest = named.card.ladder.as_ref().map(|ladder| {
            let claims = OF_ONE_PLAYER.into_iter().filter_map(|metric| {
                let row = row(metric.for_seat(ladder.seats[0]))?;
                Some(claim(metric, row.estimate?.value, row.before.map(|it| it.value)))
            });
            format!("for {}, {}", self.names()[ladder.seats[0]], claims.format("; "))
        });
        requirements.chain(weakest).collect()
    }

    /// A [`claim`] that names the player, if the metric is of one seat.
    fn claim_of(&self, metric: Metric, figure: f64, before: Option<f64>) -> String {
        let Some((seat, metric)) = metric.of_seat() else { return claim(metric, figure, before) };
        let name = self.names().get(seat).cloned().unwrap_or(format!("player {}", seat + 1));
        let claim = claim(metric, figure, before).replace("each player is", "pegs are");
        format!("for {name}, {claim}")
    }
}
