//! What a tuning says, wherever it is shown.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Card, Fate, Tuning};
use crate::Metric;
use crate::describe_changes;
use crate::lab::Wish;
use crate::text::{counted, listed, wrapped};

/// The figures of a card, besides its seats and what was wished for.
const FIGURES: [Metric; 8] = [
    Metric::MeanMinutes,
    Metric::P90Minutes,
    Metric::SeatGap,
    Metric::Skill,
    Metric::RealChoices,
    Metric::IdlePops,
    Metric::LongestWaitTurns,
    Metric::CapturesSuffered,
];

impl Tuning {
    pub(super) fn title(&self) -> String {
        let unit = if self.goal.minutes == 1.0 { "minute" } else { "minutes" };
        format!("House rules for {} players and {} {unit}", self.players(), self.goal.minutes)
    }

    fn target(&self) -> String {
        let (shortest, longest) = self.goal.band();
        let [shortest, longest] = [shortest, longest].map(|m| Metric::MeanMinutes.rounded(m));
        format!("the target of {shortest} to {longest} minutes")
    }

    /// What to try next, if no card meets the target.
    pub(super) fn shortfall(&self) -> Option<String> {
        (!self.meets_target(1)).then(|| {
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
        let meeting = self.cards().filter(|&(variant, _)| self.meets_target(variant)).collect_vec();
        if meeting.is_empty() {
            return format!("No rule set that was tried meets {target}. These are the nearest.");
        }
        let letters = |cards: &[(usize, Card)]| listed(cards.iter().map(|c| c.1.letter), "and");
        let equals = meeting.iter().copied().filter(|&(v, _)| !self.trails_first(v)).collect_vec();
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

    fn trails_first(&self, variant: usize) -> bool {
        let penalties = self.penalties[variant - 1].zip(self.penalties[0]);
        penalties.is_some_and(|(this, first)| !this.minus(first).allows(0.0))
    }

    fn aims(&self) -> Vec<String> {
        let always = ["even seats", "few changes", "length"].map(str::to_owned);
        self.goal.wishes().iter().map(|wish| wish.words()).chain(always).collect()
    }

    pub(super) fn heading(&self, variant: usize, card: Card) -> String {
        let Some(minutes) = self.estimate(variant, Metric::MeanMinutes) else {
            return format!("Card {}", card.letter);
        };
        let miss = match self.goal.miss(minutes, 0.0) {
            0.0 => "",
            ..0.0 => ", which is too short",
            _ => ", which is too long",
        };
        format!(
            "Card {}: {} minutes{miss}",
            card.letter,
            Metric::MeanMinutes.rounded(minutes.value)
        )
    }

    /// How to begin, and the rules that differ.
    pub(super) fn instructions(&self, variant: usize) -> (String, Vec<String>) {
        let (name, base) = &self.base;
        let rules = &self.fresh.setup.variants[variant].rules;
        let changes = describe_changes(base, rules, self.players());
        let opening = match changes.len() {
            0 => format!("Play the {name} rules as they are."),
            count => format!("Play the {name} rules with {}:", counted(count as u64, "change")),
        };
        (opening, changes)
    }

    /// The metrics that are shown for every card.
    pub(super) fn metrics(&self) -> Vec<Metric> {
        let seats = Metric::SEAT_WINS[..self.players()].iter().copied();
        let wished = self.goal.wishes().iter().map(|wish| wish.metric());
        FIGURES.into_iter().chain(seats).chain(wished).sorted().dedup().collect()
    }

    /// What came of each wish, and what other styles of play make of the length. With three
    /// players the seats are only as even as measured if the empty side follows the last.
    pub(super) fn remarks(&self, variant: usize) -> Vec<String> {
        let styles = self.fresh.rows(self.players(), variant, Metric::MeanMinutes).iter().skip(1);
        let lengths = styles.filter_map(|row| {
            Some(format!("{} with {}", Metric::MeanMinutes.rounded(row.estimate?.value), row.bot))
        });
        let lengths = format!("Minutes in other styles of play: {}.", listed(lengths, "and"));
        let wishes = self.goal.wishes().iter().filter_map(|&wish| self.wish_remark(variant, wish));
        let seating = "Play clockwise, beginning with the player after the empty side.";
        wishes.chain([lengths]).chain((self.players() == 3).then(|| seating.to_owned())).collect()
    }

    fn wish_remark(&self, variant: usize, wish: Wish) -> Option<String> {
        let row = self.fresh.rows(self.players(), variant, wish.metric()).first()?;
        let (before, after) = (row.before?.value, row.estimate?.value);
        let outcome = match row.shift {
            Ordering::Equal => "no detectable difference",
            _ if (after > before) == wish.wants_more() => "granted",
            _ => "not granted",
        };
        let [before, after] = [before, after].map(|figure| wish.metric().rounded(figure));
        Some(format!("Wish for {}: {outcome} ({after} against {before}).", wish.words()))
    }

    pub(super) fn method(&self) -> String {
        let jams = self.candidates.iter().filter(|candidate| candidate.fate == Fate::Jams).count();
        let kinds = [
            (Metric::MeanMinutes, "the mean length and the seats"),
            (Metric::Skill, "skill"),
            (Metric::RealChoices, "the other figures and styles"),
        ];
        let games = kinds.into_iter().filter_map(|(metric, figures)| {
            let row = self.fresh.rows(self.players(), 1, metric).first()?;
            Some(format!("{} for {figures}", counted(row.games, "game")))
        });
        format!(
            "The search looked at {}, of which {jams} could jam. Each card was then measured on \
             fresh dice, with {} in every seat and {} s for a pop: {}. Intervals are 95%.",
            counted(self.candidates.len() as u64, "rule set"),
            self.fresh.trials[0].bot,
            self.fresh.setup.seconds_per_pop,
            listed(games, "and"),
        )
    }

    /// Each card, with the comment that opens its rule file.
    pub fn file_comments(&self) -> impl Iterator<Item = (Card, String)> {
        self.cards().map(|(variant, card)| {
            let (opening, changes) = self.instructions(variant);
            let lines = [self.title(), self.verdict(), self.heading(variant, card), opening];
            let text = lines.into_iter().chain(changes).join("\n");
            let text = wrapped([[text]]);
            (card, text.lines().map(|line| format!("# {line}\n")).collect())
        })
    }
}
