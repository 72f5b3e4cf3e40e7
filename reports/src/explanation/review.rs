//! The sums of a bot's choices, beside those of a judge.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use trouble_engine::{Choice, Game, Position};

use super::Kind;
use crate::stats::{CONFIDENCE, Estimate, Grouped, Jackknife, Ratio, Score, Sums, sums};

/// The mistakes of each kind that are kept, of which the middle one is shown.
const KEPT: usize = 15;

sums! {
    /// What a bot's choices gave away, with some of its mistakes.
    pub struct Review {
        /// The figures.
        pub losses: Grouped<Losses>,
        /// For each kind of decision.
        pub mistakes: Mistakes,
    }

    /// What a bot's choices gave away in some games.
    pub struct Losses {
        games: u64,
        kinds: [OfKind; Kind::ALL.len()],
        /// What the shield would have added to its chance, over some of its decisions.
        shield_points: i64,
        shield_samples: u64,
    }

    /// The same for one kind of decision.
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

/// A few mistakes of each kind, drawn in proportion to their cost. A draw follows from the
/// position, so the order in which games are played makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistakes([Vec<Mistake>; Kind::ALL.len()]);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Mistake {
    /// The lowest are kept.
    draw: u64,
    pub(super) lost: u32,
    pub(super) position: String,
    pub(super) pop: String,
    pub(super) taken: usize,
    pub(super) best: usize,
}

impl Losses {
    /// Counts a game, before or after its choices.
    pub fn add_game(&mut self) {
        self.games += 1;
    }

    /// Adds a choice whose options have these `values` for its player, in the points of a [`Score`].
    pub fn add(&mut self, game: &Game, choice: &Choice, values: &[u32], mistakes: &mut Mistakes) {
        let (options, taken) = (game.options(&choice.position, choice.pop), choice.option);
        let rivals =
            (0..options.len()).filter(|&at| options[at].result() != options[taken].result());
        let Some(rival) = rivals.min_by_key(|&at| Reverse(values[at])) else { return };
        let (kind, lost) =
            (Kind::between(&options, [taken, rival]), values[rival].saturating_sub(values[taken]));
        let best = if lost > 0 { rival } else { taken };

        self.kinds[kind as usize].decisions += 1;
        self.kinds[kind as usize].lost += u64::from(lost);
        for (kind, sums) in Kind::ALL.into_iter().zip(&mut self.kinds) {
            if kind.is_open(&options) {
                sums.open += 1;
                sums.by_bot += u64::from(kind.is_done_by(&options, taken));
                sums.by_judge += u64::from(kind.is_done_by(&options, best));
            }
        }
        if lost > 0 {
            mistakes.consider(kind, choice, best, lost);
        }
    }

    /// Adds the points that the shield would be worth in one position.
    pub fn add_shield(&mut self, points: i64) {
        self.shield_points += points;
        self.shield_samples += 1;
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    /// Those of one `kind`, or of all.
    pub(crate) fn decisions(&self, kind: Option<Kind>) -> u64 {
        self.of(kind).decisions
    }

    fn of(&self, kind: Option<Kind>) -> OfKind {
        let kinds = kind.map_or(&self.kinds[..], |kind| &self.kinds[kind as usize..][..1]);
        let mut all = OfKind::default();
        kinds.iter().for_each(|kind| all.merge(kind));
        all
    }
}

pub(super) fn in_points(score: f64) -> f64 {
    100.0 * score / Score::WIN as f64
}

impl Jackknife<Losses> {
    /// The kinds that came up, after `None` for all of them together.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Option<Kind>> {
        let kinds = Kind::ALL.into_iter().map(Some).filter(|&it| self.value().decisions(it) > 0);
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by_key(|&kind| Reverse(self.value().of(kind).lost));
        [None].into_iter().chain(kinds)
    }

    /// In percentage points of a win, for each game.
    pub(crate) fn points_lost(&self, kind: Option<Kind>) -> Option<Estimate> {
        self.map(|it| in_points(it.of(kind).lost as f64) / it.games as f64).amount(CONFIDENCE)
    }

    /// How often the bot, and the judge, say yes to a question that is open.
    pub(super) fn rates(&self, kind: Kind) -> [Option<Estimate>; 2] {
        let sums = self.map(|losses| losses.of(Some(kind)));
        let parts: [fn(&OfKind) -> u64; 2] = [|it| it.by_bot, |it| it.by_judge];
        parts.map(|part| sums.map(|it| Ratio::new(part(it), it.open)).rate(CONFIDENCE))
    }

    pub(super) fn worth_of_shield(&self) -> Option<Estimate> {
        self.map(|it| in_points(it.shield_points as f64) / it.shield_samples as f64)
            .estimate(CONFIDENCE)
    }
}

impl Mistakes {
    fn consider(&mut self, kind: Kind, choice: &Choice, best: usize, lost: u32) {
        let (kept, draw) = (&mut self.0[kind as usize], ticket(&choice.position) / u64::from(lost));
        if kept.get(KEPT - 1).is_none_or(|last| draw <= last.draw) {
            let (position, pop) = (choice.position.to_string(), choice.pop.to_string());
            keep(kept, [Mistake { draw, lost, position, pop, taken: choice.option, best }]);
        }
    }

    pub(super) fn typical(&self, kind: Kind) -> Option<&Mistake> {
        let mut kept: Vec<_> = self.0[kind as usize].iter().collect();
        kept.sort_by_key(|mistake| mistake.lost);
        kept.get(kept.len() / 2).copied()
    }
}

fn ticket(position: &Position) -> u64 {
    let boards = trouble_engine::Seat::all(position.players()).map(|seat| position.bitboard(seat));
    let mut digest = crc32fast::Hasher::new();
    boards.for_each(|board| digest.update(&board.to_le_bytes()));
    u64::from(digest.finalize()) << 32
}

fn keep(kept: &mut Vec<Mistake>, more: impl IntoIterator<Item = Mistake>) {
    kept.extend(more);
    kept.sort();
    kept.dedup();
    kept.truncate(KEPT);
}

impl Sums for Mistakes {
    fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(mine, theirs)| keep(mine, theirs.clone()));
    }
}
