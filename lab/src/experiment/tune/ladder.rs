//! Steps of more and less help for the weakest player, in case they are not as a table has them.
//!
//! Many simple handicaps play a few games, and the ladder is the cheapest path through them on
//! which no step is too high. Those on it play more games, until the path no longer changes.

use itertools::Itertools;
use trouble_bots::roles;

use super::findings::Ladder;
use super::fitting::{Handicaps, changed};
use super::search::Search;
use crate::experiment::handicap::{AIDS, Aids, Handicap, LEAD, burden};
use crate::stats::{Ratio, Sums};
use crate::{Error, RuleSet};

/// The handicaps that are tried for two players, and for more.
const TRIED: [usize; 2] = [130, 32];
/// The games that a card plays for each game of a handicap, at first and once it is on the path.
const ONE_IN: [u64; 2] = [75, 12];
const MOST_PATHS: u64 = 6;
/// A step should add no more than this to a share of the wins. With a margin for chance, that keeps
/// some step within 6 points of any share.
const HIGHEST_STEP: f64 = 0.08;
/// A step must add so much to the log odds of every kind of player.
const LOWEST_STEP: f64 = 0.1;
/// The ladder should reach so far below and above the share. The best player takes about 14 points
/// more from a child than the adult who stands in for them.
const REACH: f64 = 0.16;
/// What counts against a ladder, in steps. Two steps that are a little too high beat one that is
/// much too high, so that counts by its square.
const FOR_A_POINT_TOO_HIGH: f64 = 0.8;
const FOR_A_POINT_SHORT: f64 = 6.0;

struct Rung {
    help: Handicap,
    /// Whether a stronger player's help comes down with it.
    lowers_others: bool,
    rules: RuleSet,
    /// For each party, the wins of those who climb.
    wins: Vec<Ratio>,
}

impl Rung {
    /// Their share of the wins, for each kind of player.
    fn shares(&self) -> Vec<f64> {
        let share = |wins: &Ratio| (wins.amount + 1) as f64 / (wins.count + 2) as f64;
        let mut shares = self.wins.iter().map(share).collect_vec();
        // A careless and an eager child can be far apart, so one more is imagined halfway between them.
        if let [one, other, ..] = shares[..] {
            shares.push(1.0 / (1.0 + (-log_odds(one).midpoint(log_odds(other))).exp()));
        }
        shares
    }
}

impl Search<'_> {
    pub(super) fn ladder(
        &self,
        aids: &Aids,
        card: &Handicaps,
        card_games: u64,
    ) -> Result<Ladder, Error> {
        let (needs, shares) = (&self.goal.needs, &self.goal.shares);
        let mut seats = self.goal.weakest.clone();
        let first = seats[0];
        seats.retain(|&seat| needs[seat] == needs[first] && card[seat] == card[first]);
        if seats.iter().map(|seat| seat % shares.len()).unique().count() == shares.len() {
            seats.truncate(1);
        }
        let sides = seats.iter().map(|seat| seat % shares.len()).unique().collect_vec();
        let share: f64 = sides.iter().map(|&side| shares[side]).sum();

        let mut parties = vec![self.parties[0].scouts[0].clone()];
        if card.len() == 2 {
            let adults = self.seated(&parties[0], &[0, 1], roles::ADULT)?;
            let children = [roles::BEGINNER, roles::EAGER, roles::RUNNER].into_iter();
            parties = children.map(|child| self.seated(&adults, &seats, child)).try_collect()?;
        }
        let mut rungs = self.rungs(aids, card, &seats);
        let [few, many] = ONE_IN.map(|one_in| card_games.div_ceil(one_in));
        let in_all = (rungs.len() as u64 * few + 2 * Ladder::MOST_STEPS as u64 * many)
            * parties.len() as u64;
        self.playtest.run.begin_stage("Making a ladder", in_all);
        let (mut due, mut games, mut ends) =
            ((0..rungs.len()).collect_vec(), few, Default::default());
        for _ in 0..=MOST_PATHS {
            let rules = due.iter().map(|&at| &rungs[at].rules).collect_vec();
            let played: Vec<_> =
                parties.iter().map(|it| self.outcomes(&rules, it, games)).try_collect()?;
            for (index, &at) in due.iter().enumerate() {
                let wins =
                    played.iter().map(|all| sides.iter().map(|&it| all[index].seat_wins[it]).sum());
                rungs[at].wins.merge(&wins.map(|wins| Ratio::new(wins, games)).collect());
            }
            ends = [-1.0, 1.0].map(|direction| path(&rungs, share, direction));
            let steps = ends.iter().flatten().copied().chain([0]);
            (due, games) = (steps.filter(|&at| rungs[at].wins[0].count <= few).collect(), many);
            if due.is_empty() {
                break;
            }
        }
        let [mut down, mut up]: [Vec<usize>; 2] = ends;
        up.truncate(Ladder::MOST_STEPS - 1 - down.len().min(Ladder::MOST_STEPS / 2));
        down.truncate(Ladder::MOST_STEPS - 1 - up.len());
        let steps = down.iter().rev().chain(&[0]).chain(&up).map(|&at| rungs[at].rules.clone());
        let (wins_to_go_down, losses_to_go_up) = runs_for(share);
        Ok(Ladder {
            seats,
            steps: steps.collect(),
            first: down.len(),
            wins_to_go_down,
            losses_to_go_up,
        })
    }

    /// The card's own help for these `seats`, and then the simplest others. None is less than every
    /// player has, and a stronger player's help comes down with it.
    fn rungs(&self, aids: &Aids, card: &Handicaps, seats: &[usize]) -> Vec<Rung> {
        let (own, needs) = (card[seats[0]], &self.goal.needs);
        let levels = (0..AIDS).map(|aid| {
            let least = card.iter().map(|it| it[aid]).min().unwrap_or(0);
            // Every other lead is fine enough.
            (least..=aids.most[aid])
                .filter(|&it| aid != LEAD || it % 2 == 1 || it == least || it == own[aid])
                .collect_vec()
        });
        let all = levels.multi_cartesian_product().filter_map(|it| Handicap::try_from(it).ok());
        // More players can do with rougher steps, each of which only adds to the one below.
        let is_in_line =
            |it: &Handicap| card.len() == 2 || includes(it, &own) || includes(&own, it);
        let cost = |it: &Handicap| if card.len() == 2 { burden(it) } else { distance(it, &own) };
        let simplest = all.filter(is_in_line).sorted_by(|a, b| cost(a).total_cmp(&cost(b)));
        let rung = |help: Handicap| {
            let mut handicaps = card.clone();
            for (&seat, aid) in seats.iter().cartesian_product(0..AIDS) {
                handicaps = changed(&handicaps, needs, (seat, aid, help[aid]), false);
            }
            let rules = self.sound_rules(aids, &handicaps)?;
            let lowers_others =
                (0..card.len()).any(|it| !seats.contains(&it) && handicaps[it] != card[it]);
            Some(Rung { help, lowers_others, rules, wins: Vec::new() })
        };
        [own]
            .into_iter()
            .chain(simplest)
            .unique()
            .filter_map(rung)
            .take(TRIED[usize::from(card.len() > 2)])
            .collect()
    }
}

/// The best steps from the first rung, upward or in a `direction` of -1 downward.
fn path(rungs: &[Rung], share: f64, direction: f64) -> Vec<usize> {
    let shares = rungs.iter().map(Rung::shares).collect_vec();
    let height = |at: usize| direction * shares[at].iter().sum::<f64>();
    // Far from the share, nobody stays on a step, so its height is no matter.
    let near = |it: f64| it.clamp(share - REACH, share + 1.4 * REACH);
    let step = |from: usize, to: usize| {
        let pairs = || shares[from].iter().zip(&shares[to]);
        let (from, to) = (&rungs[from], &rungs[to]);
        let rises =
            pairs().all(|(&from, &to)| direction * (log_odds(to) - log_odds(from)) >= LOWEST_STEP);
        let gap =
            pairs().map(|(&from, &to)| (near(to) - near(from)).abs()).fold(HIGHEST_STEP, f64::max);
        let effort = 1.0
            + burden(&to.help)
            + 0.15 * distance(&from.help, &to.help)
            + if to.lowers_others { 0.5 } else { 0.0 };
        rises.then_some(effort + FOR_A_POINT_TOO_HIGH * (100.0 * (gap - HIGHEST_STEP)).powi(2))
    };
    let cheapest = |a: &(f64, Vec<usize>), b: &(f64, Vec<usize>)| a.0.total_cmp(&b.0);
    let mut paths = vec![(0.0, vec![0])];
    for to in (1..rungs.len()).sorted_by(|&a, &b| height(a).total_cmp(&height(b))) {
        let longer = paths.iter().filter_map(|(cost, path)| {
            Some((cost + step(*path.last()?, to)?, [&path[..], &[to]].concat()))
        });
        paths.extend(longer.min_by(cheapest));
    }
    let short = |path: &[usize]| {
        let shares = shares[path[path.len() - 1]].iter();
        shares.map(|it| REACH - direction * (it - share)).fold(0.0, f64::max)
    };
    // Where no ladder reaches far enough, those that end as far as chance can tell are equal.
    let least = paths.iter().map(|(_, path)| short(path)).fold(f64::INFINITY, f64::min) + 0.015;
    let ended = paths.iter().skip(1).map(|(cost, path)| {
        (cost + FOR_A_POINT_SHORT * 100.0 * (short(path) - least).max(0.0), path[1..].to_vec())
    });
    ended.min_by(cheapest).map(|it| it.1).unwrap_or_default()
}

fn log_odds(share: f64) -> f64 {
    (share / (1.0 - share)).ln()
}

/// How far apart two handicaps are: 1 for each aid that differs, and a little for each level.
fn distance(one: &Handicap, other: &Handicap) -> f64 {
    let levels = one.iter().zip(other).map(|(one, other)| one.abs_diff(*other));
    levels.filter(|&levels| levels > 0).map(|levels| 0.9 + 0.1 * f64::from(levels)).sum()
}

fn includes(more: &Handicap, less: &Handicap) -> bool {
    more.iter().zip(less).all(|(more, less)| more >= less)
}

/// The wins in a row and the losses in a row that come about equally often to a player who has this
/// `share`. A rule that moves after each then stays near the step that gives the share.
pub(super) fn runs_for(share: f64) -> (u32, u32) {
    let rate = |chance: f64, run: i32| chance.powi(run) * (1.0 - chance) / (1.0 - chance.powi(run));
    // Shorter runs would move on mere luck, and longer ones would seldom move at all.
    let runs = (1..=12).cartesian_product(1..=12).filter(|(wins, losses)| wins + losses >= 6);
    let cost = |&(wins, losses): &(i32, i32)| {
        (rate(share, wins) / rate(1.0 - share, losses)).ln().abs() + 0.15 * f64::from(wins + losses)
    };
    let best = runs.min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.map_or((3, 3), |(wins, losses)| (wins.unsigned_abs(), losses.unsigned_abs()))
}
