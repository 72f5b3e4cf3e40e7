//! The sums of a bot's choices, beside those of a judge.

use std::cmp::Reverse;

use itertools::Itertools;
use trouble_engine::Game;

use super::Fork;
use super::kind::{ByKind, Kind};
use super::mistakes::{Listed, Lowest, MOST_LISTED, Mistake, Sample};
use crate::stats::{CONFIDENCE, Estimate, Grouped, Jackknife, Ratio, Score, sums};
use crate::tally::NotedChoice;

/// The scores of a better player in a bot's place, and of the bot on the same dice.
pub(crate) type Trial = [Grouped<Score>; 2];

/// The points that the better player gained, if it played.
pub(crate) fn gain([better, bot]: &Trial) -> Option<Estimate> {
    Some(better.jackknife().lead_over(Some(&bot.jackknife()))?.estimate(CONFIDENCE).in_points())
}

sums! {
    /// What a bot's choices gave away, with some of its mistakes.
    pub struct Review {
        pub(crate) losses: Grouped<Losses>,
        pub(crate) mistakes: ByKind<Sample>,
        /// Every mistake, if they were asked for. One more than the most shows that there were more.
        #[serde(default)]
        pub(crate) listed: Lowest<Listed, { MOST_LISTED + 1 }>,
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

impl Losses {
    /// Adds a choice, and gives it back with its kind if it was a mistake.
    pub(super) fn add(&mut self, game: &Game, noted: &NotedChoice) -> Option<(Kind, Mistake)> {
        let NotedChoice { choice, values, shield } = noted;
        self.shield_points += i64::from(shield.unwrap_or(0));
        self.shield_samples += u64::from(shield.is_some());

        let (fork, taken) = (Fork::new(game, choice.position, choice.pop), choice.option);
        let rivals =
            fork.options.iter().positions(|it| it.result() != fork.options[taken].result());
        let rival = rivals.min_by_key(|&at| Reverse(values[at]))?;
        let (kind, lost) =
            (fork.kind_between(taken, rival), values[rival].saturating_sub(values[taken]));
        let best = if lost > 0 { rival } else { taken };

        self.kinds.entry(kind).decisions += 1;
        self.kinds.entry(kind).lost += u64::from(lost);
        for kind in Kind::all().filter(|&kind| fork.is_open(kind)) {
            let sums = self.kinds.entry(kind);
            sums.open += 1;
            sums.by_bot += u64::from(fork.does(kind, taken));
            sums.by_judge += u64::from(fork.does(kind, best));
        }
        (lost > 0).then(|| (kind, Mistake::new(choice, best, lost)))
    }

    /// The decisions of one `kind`, or of all.
    pub(crate) fn decisions(&self, kind: Option<Kind>) -> u64 {
        self.kinds.of(kind).decisions
    }
}

pub(super) fn in_points(score: f64) -> f64 {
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

    /// In percentage points of a win, for each game, as the judge's values have it.
    fn seen(&self, kind: Option<Kind>) -> Jackknife<f64> {
        self.map(|it| in_points(it.kinds.of(kind).lost as f64) / it.games as f64)
    }

    /// The factor that brings the judge's figures to what was really gained in a `trial`. If it
    /// `knows_opponents`, that gain counts the less, the noisier it is beside a judge's usual error.
    pub(crate) fn scale(&self, [better, bot]: &Trial, knows_opponents: bool) -> Jackknife<f64> {
        let (seen, gain) =
            (self.seen(None), better.jackknife().lead().minus(&bot.jackknife().lead()));
        if !gain.value().is_finite() || *seen.value() <= 0.0 {
            return seen.map(|_| 1.0);
        }
        let noise = gain.standard_error().filter(|_| knows_opponents).unwrap_or(0.0);
        let noise = 100.0 * noise / (1.0 + seen.value() / 10.0);
        seen.zip(&gain, |seen, gain| 1.0 + (100.0 * gain / seen - 1.0) / (1.0 + noise * noise))
    }

    /// The points of a game, times a [`scale`](Self::scale).
    pub(crate) fn points_lost(
        &self,
        kind: Option<Kind>,
        scale: &Jackknife<f64>,
    ) -> Option<Estimate> {
        self.seen(kind).zip(scale, |seen, scale| seen * scale).amount(CONFIDENCE)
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
