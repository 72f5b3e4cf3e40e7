//! Where a bot gives its games away, and what some advantages are worth.

mod findings;

use std::slice;

use itertools::{Itertools, chain};
use trouble_bots::roles;
use trouble_engine::{Key, Position};

use super::fields::experiment;
use super::handicap::Aids;
use super::setup::{check_games, check_players};
use super::understudy::trial;
use super::{Kind, Plan};
use crate::matchup::{Division, Noted};
use crate::runner::{Job, Run};
use crate::stats::CONFIDENCE;
use crate::tally::review::MOST_LISTED;
use crate::tally::{Adjusted, Reviews, Tally, Wins};
use crate::{Error, Event, Matchup, RuleSet, Runner};
pub use findings::{Account, Explanation, Loss, Worth};

/// Keeps the sum of all that is given away within its counter.
const MOST_GAMES: u64 = 1_000_000_000;
/// Each start is played one game for so many, since the luck is taken out of those.
const ONE_START_IN: u64 = 4;
/// A reply that has learned from so many pops can value positions against its opponent.
const POPS_TO_JUDGE: u64 = 400_000;
/// It takes so many to outplay a good bot.
const POPS_TO_OUTPLAY: u64 = 3_000_000;

experiment! {
    /// Has a judge review the choices of one bot, which takes every seat in turn among copies of
    /// another. The rule set is by default `classic`.
    pub struct Explain {
        /// The bot to explain
        pub bot: String = String::new(),
        /// The bot in every other seat
        pub against: String = roles::STRONG.to_owned(),
        /// The players of a game, from 2 to 4 [default: 2, or as many as the rules need]
        pub players: usize = 0,
        /// The bot that values the options [default: the best reply to the other seats, or expectimax against good players]
        pub judge: Option<String> = None,
        /// Games for each rule set
        pub games: u64 = 10_000,
        /// Make the table one of every mistake, of which each rule set may have 300,000
        pub mistakes: bool = false,
    }
}

impl Explain {
    pub fn new(bot: impl Into<String>) -> Self {
        Self { bot: bot.into(), ..Self::default() }
    }

    /// The games to review, and those of the bot's [`trial`] if it has one.
    fn audit(
        &self,
        rules: &RuleSet,
        runner: &Runner,
    ) -> Result<(Matchup, Vec<[Matchup; 2]>), Error> {
        let (bot, opponent) = (runner.bot(&self.bot)?, runner.bot(&self.against)?);
        let usual = runner.bot(&roles::judge_of(&bot))?;
        let [judge, understudy, of_luck] = if roles::plays_well(&opponent) {
            [usual.clone(), usual, runner.bot(roles::QUICK_JUDGE)?]
        } else if roles::plays_well(&bot) {
            [POPS_TO_OUTPLAY; 3].map(|pops| opponent.best_reply(pops))
        } else {
            [opponent.best_reply(POPS_TO_JUDGE), usual, opponent.best_reply(POPS_TO_JUDGE)]
        };
        if self.judge.is_none() && roles::may_be_slow(&opponent) && !roles::plays_well(&opponent) {
            runner.tell(Event::Stage("Learning a judge, which takes minutes against a slow bot."));
        }
        let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
        let mut challenge = |player, judge| {
            let matchup = division.challenge(player, slice::from_ref(&opponent), self.setup.seed);
            division.judged(matchup, Some(judge))
        };
        // A judge that was named may be too slow to play whole games, and its values may be exact.
        let named = runner.bots(self.judge.as_slice())?.pop();
        let trial = named.is_none().then(|| [&understudy, &bot].map(|it| challenge(it, &of_luck)));
        let mut review = challenge(&bot, named.as_ref().unwrap_or(&judge));
        (review.noted, review.lists_mistakes) = (Noted::OfFirstBot, self.mistakes);
        Ok((review, Vec::from_iter(trial)))
    }

    /// Good players in fixed seats: from the usual opening, and then with each handicap.
    fn starts(&self, rules: &RuleSet, runner: &Runner) -> Result<Vec<Matchup>, Error> {
        let plain = rules.with(&[(Key::Opening, String::new())])?;
        let aids = Aids::new(&plain, self.players, &[])?;
        let good = runner.bot(roles::QUICK_JUDGE)?;
        let start = |opening: Position| {
            let rules = plain.with(&[(Key::Opening, opening.to_string())])?;
            let mut division = Division::new(&rules, self.players, self.setup.max_pops)?;
            let matchup = division.matchup(vec![good.clone(); self.players], self.setup.seed);
            Ok(division.judged(matchup.with_fixed_seats(true), Some(&good)))
        };
        aids.easy_openings().chain(rules.rules().opening()).unique().map(start).collect()
    }

    fn worths(&self, run: &Run, starts: &[Matchup]) -> Result<Vec<Worth>, Error> {
        let games = self.games.div_ceil(ONE_START_IN);
        let jobs = starts.iter().map(|start| Job::new(start.clone(), 0..games)).collect_vec();
        let tallies: Vec<Adjusted<Wins<true>>> = run.play(&jobs)?;
        // How far a seat's wins from some start are above those from the usual one, or a fair share.
        let worth = |start: usize, seat: usize, handicap: Option<_>| {
            let [with, without] = [start, 0].map(|it| tallies[it].of_entrant(seat).jackknife());
            let lead = with.lead_over(handicap.is_some().then_some(&without));
            let points = lead.map(|lead| lead.estimate(CONFIDENCE).in_points());
            Worth { handicap, points, games: with.value().games() }
        };
        let mut worths = vec![worth(0, 0, None)];
        let usual = starts[0].game.opening();
        for (start, Matchup { game, .. }) in starts.iter().enumerate() {
            let opening = game.opening();
            for seat in game.seats().filter(|&it| opening.bitboard(it) != usual.bitboard(it)) {
                worths.push(worth(start, seat.index(), Some((opening.to_string(), seat.index()))));
            }
        }
        Ok(worths)
    }
}

impl Kind for Explain {
    type Findings = Explanation;
}

impl Plan for Explain {
    fn bots(&mut self) -> Vec<&mut String> {
        [&mut self.bot, &mut self.against].into_iter().chain(&mut self.judge).collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        self.setup.fill_players(&mut self.players, 2)
    }

    fn play(&self, run: &Run) -> Result<Option<Explanation>, Error> {
        check_players(&[self.players])?;
        check_games(self.games, if self.mistakes { MOST_LISTED as u64 } else { MOST_GAMES })?;
        let plan = |rules| Ok((self.audit(rules, run.runner)?, self.starts(rules, run.runner)?));
        let rule_sets = self.setup.rule_sets()?;
        let plans: Vec<_> = rule_sets.iter().map(plan).collect::<Result<_, Error>>()?;
        let all =
            plans.iter().flat_map(|(it, starts)| chain!([&it.0], it.1.as_flattened(), starts));
        let (count, starts) =
            (all.clone().count() as u64, plans.iter().flat_map(|it| &it.1).count() as u64);
        run.begin(all.cloned().collect(), count * Reviews::BYTES)?;
        run.expect((count - starts) * self.games + starts * self.games.div_ceil(ONE_START_IN));

        let (judge, mut accounts) = (plans[0].0.0.judge_name().unwrap_or_default(), vec![]);
        for (rules, ((review, tables), starts)) in rule_sets.into_iter().zip(plans) {
            let game = review.game.clone();
            let mut reviews: Reviews = run.play(&[Job::new(review, 0..self.games)])?.remove(0);
            let trial = trial(run, &tables, self.games)?;
            let worths = self.worths(run, &starts)?;
            let account = reviews.pop().map(|it| Account::new((rules, &game), it, &trial, worths));
            accounts.extend(account.transpose()?);
        }
        Ok(Some(Explanation { judge, accounts }))
    }
}
