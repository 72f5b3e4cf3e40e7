//! The games that tell what a bot's choices cost it against the opponents who are really there.
//!
//! A judge's values say where games are given away. They overstate how many, since the option that
//! looks best is often one that the judge overrates. So the judge also plays in the bot's place.

use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::{BotSpec, roles};

use crate::matchup::{Division, Noted};
use crate::runner::{Job, Run};
use crate::stats::Sums;
use crate::tally::review::Trial;
use crate::tally::{Adjusted, Wins};
use crate::{Error, Matchup, Runner};

/// The pops from which a judge learns the best reply.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lesson {
    Full = 3_000_000,
    /// Enough to value positions against the opponent, but not to outplay the usual judge, which
    /// therefore plays the trial.
    Short = 400_000,
}

pub(super) struct Audit {
    /// The number by which the results know each entrant that is reviewed.
    pub(super) subjects: Vec<usize>,
    pub(super) review: Matchup,
    /// The match-ups of the first subject's [`Trial`], if it has one.
    pub(super) trial: Vec<Matchup>,
    pub(super) games: u64,
}

impl Audit {
    /// A review by the judge that this match-up already has, with no trial.
    pub(super) fn plain(subjects: Vec<usize>, review: Matchup, games: u64) -> Self {
        Self { subjects, review, trial: Vec::new(), games }
    }

    /// Of the first bot at a `table`. Its judge is the best reply to the opponent in the middle of
    /// the rest, unless that one plays so well that the `usual` judge's values hold.
    pub(super) fn new(
        runner: &Runner,
        division: &mut Division,
        (table, seed): (&[BotSpec], u64),
        (usual, lesson): (&str, Lesson),
        (subject, games): (usize, u64),
    ) -> Result<Self, Error> {
        let (bot, others, opponent) = (&table[0], &table[1..], &table[table.len() / 2]);
        let usual = runner.bot(usual)?;
        let [judge, of_luck] = match roles::plays_well(opponent) {
            true => [usual.clone(), runner.bot(roles::QUICK_JUDGE)?],
            false => [lesson as u64; 2].map(|pops| opponent.best_reply(pops)),
        };
        let player = if lesson == Lesson::Full { &judge } else { &usual };
        let mut challenge = |player, judge| {
            let matchup = division.challenge(player, others, seed);
            division.judged(matchup, Some(judge))
        };
        let trial = vec![challenge(player, &of_luck), challenge(bot, &of_luck)];
        let mut review = challenge(bot, &judge);
        review.noted = Noted::OfFirstBot;
        Ok(Self { subjects: vec![subject], review, trial, games })
    }
}

/// Plays the trials of some `audits` with the luck taken out, and adds them up by subject.
pub(super) fn trials(run: &Run, audits: &[Audit]) -> Result<BTreeMap<usize, Trial>, Error> {
    let parts = audits.iter().flat_map(|it| it.trial.iter().map(move |matchup| (it, matchup)));
    let jobs = parts.map(|(it, matchup)| Job::new(matchup.clone(), 0..it.games)).collect_vec();
    run.play_pooled(&jobs, &|all: &mut BTreeMap<_, Trial>, job, tally: &Adjusted<Wins<true>>| {
        all.entry(audits[job / 2].subjects[0]).or_default()[job % 2].merge(&tally.of_entrant(0));
    })
}
