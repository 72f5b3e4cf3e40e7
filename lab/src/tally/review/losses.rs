//! The sums of a bot's choices, beside those of a judge.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use trouble_engine::{Game, Position, Seat, TakenOption};

use super::kind::{ByKind, Kind};
use crate::stats::{CONFIDENCE, Estimate, Grouped, Jackknife, Ratio, Score, Sums, sums};
use crate::tally::NotedChoice;

/// The mistakes of each kind that are kept, of which the middle one is shown.
const KEPT: usize = 15;

sums! {
    /// What a bot's choices gave away, with some of its mistakes.
    pub struct Review {
        pub(crate) losses: Grouped<Losses>,
        pub(crate) mistakes: ByKind<Mistakes>,
    }

    /// What a bot's choices gave away in some games.
    pub struct Losses {
        pub(crate) games: u64,
        kinds: ByKind<OfKind>,
        /// What the shield would have added to its chance, over some of its decisions.
        shield_points: i64,
        shield_samples: u64,
    }

    /// What the choices of one kind gave away.
    struct OfKind {
        decisions: u64,
        /// In the points of a [`Score`].
        lost: u64,
        /// The decisions of any kind in which this question was open, and who said yes.
        open: u64,
        by_bot: u64,
        by_judge: u64,
    }
}

/// A few mistakes, drawn in proportion to their cost. A draw follows from the
/// position, so the order in which games are played makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mistakes(Vec<Mistake>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Mistake {
    /// The lowest are kept.
    draw: u64,
    lost: u32,
    position: String,
    pop: String,
    taken: usize,
    best: usize,
}

/// A typical mistake, with its position and pop in notation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub position: String,
    pub pop: String,
    /// The index of the option that the bot took.
    pub taken: usize,
    /// The index of the option that the judge prefers.
    pub best: usize,
    /// The gap between them, in percentage points of a win.
    pub points: f64,
}

impl Losses {
    pub(super) fn add(
        &mut self,
        game: &Game,
        noted: &NotedChoice,
        mistakes: &mut ByKind<Mistakes>,
    ) {
        let NotedChoice { choice, values, shield } = noted;
        self.shield_points += i64::from(shield.unwrap_or(0));
        self.shield_samples += u64::from(shield.is_some());

        let (options, taken) = (game.options(&choice.position, choice.pop), choice.option);
        let rivals =
            (0..options.len()).filter(|&at| options[at].result() != options[taken].result());
        let Some(rival) = rivals.min_by_key(|&at| Reverse(values[at])) else { return };
        let (kind, lost) =
            (Kind::between(&options, [taken, rival]), values[rival].saturating_sub(values[taken]));
        let best = if lost > 0 { rival } else { taken };

        self.kinds.entry(kind).decisions += 1;
        self.kinds.entry(kind).lost += u64::from(lost);
        for kind in Kind::all().filter(|kind| kind.is_open(&options)) {
            let sums = self.kinds.entry(kind);
            sums.open += 1;
            sums.by_bot += u64::from(kind.is_done_by(&options, taken));
            sums.by_judge += u64::from(kind.is_done_by(&options, best));
        }
        if lost > 0 {
            mistakes.entry(kind).consider(choice, best, lost);
        }
    }

    /// The decisions of one `kind`, or of all.
    pub(crate) fn decisions(&self, kind: Option<Kind>) -> u64 {
        self.kinds.of(kind).decisions
    }
}

fn in_points(score: f64) -> f64 {
    100.0 * score / Score::WIN as f64
}

impl Jackknife<Losses> {
    /// The kinds that came up, after `None` for all of them together.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Option<Kind>> {
        let kinds = Kind::all().map(Some).filter(|&it| self.value().decisions(it) > 0);
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by_key(|&kind| Reverse(self.value().kinds.of(kind).lost));
        [None].into_iter().chain(kinds)
    }

    /// In percentage points of a win, for each game.
    pub(crate) fn points_lost(&self, kind: Option<Kind>) -> Option<Estimate> {
        self.map(|it| in_points(it.kinds.of(kind).lost as f64) / it.games as f64).amount(CONFIDENCE)
    }

    /// How often the bot, and the judge, say yes to a question that is open.
    pub(crate) fn rates(&self, kind: Kind) -> [Option<Estimate>; 2] {
        let sums = self.map(|losses| losses.kinds.of(Some(kind)));
        let parts: [fn(&OfKind) -> u64; 2] = [|it| it.by_bot, |it| it.by_judge];
        parts.map(|part| sums.map(|it| Ratio::new(part(it), it.open)).rate(CONFIDENCE))
    }

    pub(crate) fn worth_of_shield(&self) -> Option<Estimate> {
        self.map(|it| in_points(it.shield_points as f64) / it.shield_samples as f64)
            .estimate(CONFIDENCE)
    }
}

impl Mistakes {
    fn consider(&mut self, choice: &TakenOption, best: usize, lost: u32) {
        let draw = ticket(&choice.position) / u64::from(lost);
        if self.0.get(KEPT - 1).is_none_or(|last| draw <= last.draw) {
            let (position, pop) = (choice.position.to_string(), choice.pop.to_string());
            self.merge(&Self(vec![Mistake {
                draw,
                lost,
                position,
                pop,
                taken: choice.option,
                best,
            }]));
        }
    }
}

impl Review {
    pub(crate) fn typical_mistake(&self, kind: Kind) -> Option<Example> {
        let Mistakes(mut kept) = self.mistakes.of(Some(kind));
        kept.sort_by_key(|mistake| mistake.lost);
        let Mistake { lost, position, pop, taken, best, .. } = kept.get(kept.len() / 2)?.clone();
        Some(Example { position, pop, taken, best, points: in_points(lost.into()) })
    }
}

/// A number that looks random, but follows from the position alone.
fn ticket(position: &Position) -> u64 {
    let boards = Seat::all(position.players()).map(|seat| position.bitboard(seat));
    let mut digest = crc32fast::Hasher::new();
    boards.for_each(|board| digest.update(&board.to_le_bytes()));
    u64::from(digest.finalize()) << 32
}

impl Sums for Mistakes {
    fn merge(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
        self.0.sort();
        self.0.dedup();
        self.0.truncate(KEPT);
    }
}
