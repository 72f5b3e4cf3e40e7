//! Where a bot gives its games away, and what some advantages are worth.

mod findings;

use itertools::Itertools;
use trouble_bots::roles;
use trouble_engine::{Key, Position};

use super::fields::experiment;
use super::handicap::Aids;
use super::setup::{check_games, check_players};
use super::{Kind, Plan};
use crate::matchup::{Division, Noted};
use crate::runner::{Job, Run};
use crate::stats::{CONFIDENCE, Grouped, Score};
use crate::tally::review::MOST_LISTED;
use crate::tally::{Adjusted, Reviews, Tally, Wins};
use crate::words::grouped;
use crate::{Error, Matchup, RuleSet, Runner};
pub use findings::{Account, Explanation, Loss, Worth};

/// Keeps the sum of all that is given away within its counter.
const MOST_GAMES: u64 = 1_000_000_000;
/// Each start is played one game for so many, since the luck is taken out of those.
const ONE_START_IN: u64 = 4;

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
        /// The bot that values the options [default: expectimax, a pop deeper if it judges itself]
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
        let scores = |start: usize, seat: usize| tallies[start].of_entrant(seat);
        let mut worths = vec![worth(None, &scores(0, 0), None)];
        let usual = starts[0].game.opening();
        for (start, Matchup { game, .. }) in starts.iter().enumerate() {
            let opening = game.opening();
            for seat in game.seats().filter(|&it| opening.bitboard(it) != usual.bitboard(it)) {
                let (with, without) = (scores(start, seat.index()), scores(0, seat.index()));
                let handicap = Some((opening.to_string(), seat.index()));
                worths.push(worth(handicap, &with, Some(&without)));
            }
        }
        Ok(worths)
    }
}

/// How far a seat's scores `with` an advantage are above those `without` it, or above a fair share.
fn worth(
    handicap: Option<(String, usize)>,
    with: &Grouped<Score>,
    without: Option<&Grouped<Score>>,
) -> Worth {
    let lead = with.jackknife().lead_over(without.map(Grouped::jackknife).as_ref());
    let points = lead.map(|lead| lead.estimate(CONFIDENCE).in_points());
    Worth { handicap, points, games: with.total().games() }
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
        let (bot, against) = (run.runner.bot(&self.bot)?, run.runner.bot(&self.against)?);
        let judge = run.runner.bot(&self.judge.clone().unwrap_or_else(|| roles::judge_of(&bot)))?;
        let plan = |rules: &RuleSet| {
            let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
            let mut matchup = division.challenge(&bot, &against, self.setup.seed);
            (matchup.noted, matchup.lists_mistakes) = (Noted::OfFirstBot, self.mistakes);
            Ok((division.judged(matchup, Some(&judge)), self.starts(rules, run.runner)?))
        };
        let rule_sets = self.setup.rule_sets()?;
        let plans: Vec<_> = rule_sets.iter().map(plan).collect::<Result<_, Error>>()?;
        let all =
            plans.iter().flat_map(|(it, starts)| starts.iter().chain([it]).cloned()).collect_vec();
        let (reviewed, starts) = (plans.len() as u64, (all.len() - plans.len()) as u64);
        run.begin(all, (reviewed + starts) * Reviews::BYTES)?;
        run.expect(reviewed * self.games + starts * self.games.div_ceil(ONE_START_IN));

        let mut accounts = Vec::new();
        for (rules, (matchup, starts)) in rule_sets.into_iter().zip(plans) {
            let reviews: Reviews = run.play(&[Job::new(matchup.clone(), 0..self.games)])?.remove(0);
            let review = reviews.into_iter().next();
            if let Some(([game, _], ..)) =
                review.as_ref().and_then(|it| it.listed.0.get(MOST_LISTED))
            {
                let [most, games] = [MOST_LISTED as u64, game - 1].map(grouped);
                let message =
                    format!("a table has room for {most} mistakes, which is {games} games");
                return Err(Error::input(message + "; play fewer").with_fields(&["games"]));
            }
            let worths = self.worths(run, &starts)?;
            accounts
                .extend(review.map(|review| Account::new(rules, &matchup.game, review, worths)));
        }
        Ok(Some(Explanation { judge: judge.to_string(), accounts }))
    }
}
