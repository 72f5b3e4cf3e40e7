//! What a tuning says of its search as a whole.

use itertools::Itertools;
use trouble_lab::experiment::tune::{Fate, Target};
use trouble_lab::metric::Metric;

use super::everyday::wish_in_words;
use super::{FIGURES, NamedCard, TuningView};
use crate::metric::rounded;
use crate::text::{counted, listed};

impl TuningView<'_> {
    pub(super) fn title(&self) -> String {
        let unit = if self.experiment.minutes == 1.0 { "minute" } else { "minutes" };
        let players = listed(self.fresh.player_counts(), "or");
        format!("House rules for {players} players and {} {unit}", self.experiment.minutes)
    }

    fn target(&self) -> String {
        let Target { shortest_minutes, longest_minutes, share_tolerance } = self.target;
        let [shortest, longest] =
            [shortest_minutes, longest_minutes].map(|m| rounded(Metric::MeanMinutes, m));
        let mut target = format!("the target of {shortest} to {longest} minutes");
        if self.fresh.player_counts().len() > 1 {
            target += ", as a mean over the numbers of players";
        } else if !self.fresh.table.is_empty() {
            let points = 100.0 * share_tolerance;
            let has_teams =
                self.fresh.variants[0].teams(self.fresh.table.len()) < self.fresh.table.len();
            let who = if has_teams { "team" } else { "player" };
            target += &format!(", with each {who} within {points} points of their share");
        }
        target
    }

    /// What to try next, if no card meets the target.
    pub(super) fn shortfall(&self) -> Option<String> {
        (!self.cards.first()?.meets_target()).then(|| {
            format!(
                "nothing meets {}. More changes (--max-changes), fewer held settings or another \
                 board (--beyond-box) may reach it.",
                self.target()
            )
        })
    }

    /// Whether the target was met, and whether one card is the best.
    pub(super) fn verdict(&self) -> String {
        let target = self.target();
        let meeting = self.cards().filter(|it| it.card.meets_target()).collect_vec();
        if meeting.is_empty() {
            return format!("No rule set that was tried meets {target}. These are the nearest.");
        }
        let letters = |cards: &[NamedCard]| listed(cards.iter().map(|it| it.letter), "and");
        let equals = meeting.iter().copied().filter(|it| !it.card.trails_first).collect_vec();
        let met = match meeting.len() {
            1 => "Only card A meets".to_owned(),
            _ => format!("Cards {} meet", letters(&meeting)),
        };
        let ranking = match (meeting.len(), equals.len()) {
            (1, _) => String::new(),
            (_, 1) => format!(" A comes first on {} taken together.", listed(self.aims(), "and")),
            _ => format!(
                " There is no clear winner: {} are too close to call, so take the one you like.",
                letters(&equals)
            ),
        };
        format!("{met} {target}.{ranking}")
    }

    fn aims(&self) -> Vec<String> {
        let always = match self.fresh.table {
            [] => &["even seats", "suiting every style of play", "few changes", "length"][..],
            _ => &["the shares", "an easy set-up", "few changes", "length"],
        };
        let wishes = self.experiment.wishes.iter().map(|&wish| wish_in_words(wish));
        wishes.chain(always.iter().map(|&aim| aim.to_owned())).collect()
    }

    pub(super) fn method(&self) -> String {
        let jams = self.candidates.iter().filter(|candidate| candidate.fate == Fate::Jams).count();
        let finalists = match self.finalists {
            0 | 1 => String::new(),
            count => format!(" It tried the best {count} with all the players named here."),
        };
        format!(
            "The search looked at {}, of which {jams} could jam.{finalists} Each card was then \
             measured on fresh dice: {}. The starting rules played fewer, and {} has the games \
             behind every figure.{} A pop takes {} s, and intervals are 95%. The bots are models of \
             players, not measurements of people.",
            counted(self.candidates.len() as u64, "rule set"),
            self.games_of_a_card().join("; "),
            FIGURES,
            self.fresh.on_seats(),
            self.fresh.seconds_per_pop,
        )
    }

    /// As in `9,000 games of greedy for the length and the seats`, for each kind of game.
    fn games_of_a_card(&self) -> Vec<String> {
        let rows = |metric| self.fresh.rows(self.fresh.player_counts()[0], 1, metric);
        let kinds = [
            (Metric::MeanMinutes, 1, "the mean length and the seats"),
            (Metric::RealChoices, usize::MAX, "the other figures"),
            (Metric::Skill, usize::MAX, "skill"),
            (Metric::BeginnerWins, usize::MAX, "a beginner's wins"),
        ];
        let mut phrases = Vec::new();
        for (metric, styles, purpose) in kinds {
            for (games, rows) in &rows(metric).iter().take(styles).chunk_by(|row| row.games) {
                let bots = listed(rows.map(|row| &row.bot), "and");
                phrases.push(format!("{} with {bots} for {purpose}", counted(games, "game")));
            }
        }
        phrases
    }
}
