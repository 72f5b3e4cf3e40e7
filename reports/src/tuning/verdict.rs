//! What a tuning says of its search as a whole.

use itertools::Itertools;
use trouble_lab::experiment::tune::{Card, Fate, Requirement, Target};
use trouble_lab::metric::Metric;
use trouble_lab::stats::Estimate;

use super::everyday::{number, wish_in_words};
use super::{FIGURES, NamedCard, TuningView};
use crate::metric::rounded;
use crate::text::{counted, listed, uncapitalised};

impl TuningView<'_> {
    pub(super) fn title(&self) -> String {
        let minutes = |it: f64| format!("{it} minute{}", if it == 1.0 { "" } else { "s" });
        let most = self.experiment.max_minutes.map(|most| format!("at most {}", minutes(most)));
        let length = self.experiment.minutes.map(minutes).or(most).map(|it| format!(" and {it}"));
        let players = listed(self.fresh.player_counts(), "or");
        format!("House rules for {players} players{}", length.unwrap_or_default())
    }

    /// Nothing, if any rules would meet it.
    fn target(&self) -> Option<String> {
        let Target { minutes, share_tolerance, requirements } = &self.target;
        let length = minutes.map(|band| {
            let [shortest, longest] = band.map(|it| rounded(Metric::MeanMinutes, it));
            let is_mean = self.fresh.player_counts().len() > 1;
            let mean = if is_mean { ", as a mean over the numbers of players" } else { "" };
            format!("{shortest} to {longest} minutes{mean}")
        });
        let limits = requirements.iter().map(|&Requirement { metric, is_floor, bound }| {
            if metric == Metric::P95Minutes && !is_floor {
                return format!("19 games in 20 within {bound} minutes");
            }
            let side = if is_floor { "at least" } else { "at most" };
            format!(
                "{} {side} {}",
                uncapitalised(&self.fresh.label(metric)),
                rounded(metric, bound)
            )
        });
        let seats = self.fresh.table.len();
        let shares = (seats > 0).then(|| {
            let who = if self.fresh.variants[0].teams(seats) < seats { "team" } else { "player" };
            format!("each {who} within {} points of their share", 100.0 * share_tolerance)
        });
        let mut parts = length.into_iter().chain(limits).chain(shares);
        let (first, others) = (parts.next()?, listed(parts, "and"));
        Some(format!(
            "the target of {first}{}{others}",
            if others.is_empty() { "" } else { ", with " }
        ))
    }

    /// What to try next, if no card will do.
    pub(super) fn shortfall(&self) -> Option<String> {
        let target = self.target().filter(|_| !self.cards.is_empty())?;
        (!self.cards.iter().any(Card::is_at_most_short)).then(|| {
            format!(
                "nothing meets {target}. More changes (--max-changes), fewer held settings or \
                 another board (--beyond-box) may reach it."
            )
        })
    }

    /// Whether the target was met, and whether one card is the best.
    pub(super) fn verdict(&self) -> String {
        self.ranking() + &self.lengthening().unwrap_or_default()
    }

    /// For those who may have meant their minutes as a limit, and whose game is short already.
    fn lengthening(&self) -> Option<String> {
        let counts = self.fresh.player_counts().into_iter();
        let before =
            Estimate::mean(counts.map(|it| self.fresh.estimate(it, 0, Metric::MeanMinutes)))?;
        let asked = self.experiment.minutes?;
        (before.value < self.target.minutes?[0]).then(|| {
            format!(
                " Your rules take {} minutes as they are, so the search looked for a longer game. If \
                 you only need it to end in time, ask for --max-minutes {asked} instead.",
                number(Metric::MeanMinutes, before.value)
            )
        })
    }

    fn ranking(&self) -> String {
        let target = self.target().unwrap_or("the request, with games of any length".to_owned());
        let meeting = self.cards().filter(|it| it.card.meets_target()).collect_vec();
        if meeting.is_empty() {
            return match self.cards().find(|it| it.card.is_at_most_short()) {
                Some(it) => {
                    format!("Card {} ends sooner than {target}, and meets all else.", it.letter)
                }
                None => {
                    format!("No rule set that was tried meets {target}. These are the nearest.")
                }
            };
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
            [] => &["even seats", "pleasant play in every style", "few changes", "length"][..],
            _ => &["the shares", "pleasant play", "an easy set-up", "few changes", "length"],
        };
        let wishes = self.experiment.wishes.iter().map(|&wish| wish_in_words(wish));
        wishes.chain(always.iter().map(|&aim| aim.to_owned())).collect()
    }

    pub(super) fn method(&self) -> String {
        let jams = self.candidates.iter().filter(|it| it.fate >= Fate::Jams).count();
        let finalists = match self.finalists {
            0 | 1 => String::new(),
            count => format!(" It tried the best {count} with all the players named here."),
        };
        let main = &self.fresh.rows(self.fresh.player_counts()[0], 1, Metric::MeanMinutes)[0];
        format!(
            "The search looked at {}, of which {jams} could jam or trap a player.{finalists} Each card was then \
             measured on fresh dice, with {} of {} for the mean length and the seats. The other figures \
             and the starting rules had fewer, and {FIGURES} has the games behind each.{} A pop takes {} s, \
             and intervals are 95%. The bots are models of players, not measurements of people.",
            counted(self.candidates.len() as u64, "rule set"),
            counted(main.games, "game"),
            main.bot,
            self.fresh.on_seats(),
            self.fresh.seconds_per_pop,
        )
    }
}
