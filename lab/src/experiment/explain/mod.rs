//! Where a bot gives its games away, and what some advantages are worth.

mod findings;

use itertools::{Itertools, chain};
use trouble_bots::roles;
use trouble_engine::{Key, Position};

use super::audit::{Audit, Lesson, trials};
use super::fields::experiment;
use super::handicap::Aids;
use super::setup::{check_games, check_players};
use super::{Kind, Plan};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::stats::{CONFIDENCE, Grouped, Score};
use crate::tally::review::MOST_LISTED;
use crate::tally::{Adjusted, Reviews, Tally, Wins};
use crate::{Error, Event, Matchup, RuleSet, Runner};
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

    fn audit(&self, rules: &RuleSet, runner: &Runner) -> Result<Audit, Error> {
        let (table, seed) = ([runner.bot(&self.bot)?, runner.bot(&self.against)?], self.setup.seed);
        let division = &mut Division::new(rules, self.players, self.setup.max_pops)?;
        let usual = roles::judge_of(&table[0]);
        let mut audit =
            Audit::new(runner, division, (&table, seed), (&usual, Lesson::Full), (0, self.games))?;
        if let Some(judge) = &self.judge {
            // It may be too slow to play whole games, and its values may be exact.
            let review = division.judged(audit.review, Some(&runner.bot(judge)?));
            audit = Audit::plain(audit.subjects, review, self.games);
        } else if roles::may_be_slow(&table[1]) && !roles::plays_well(&table[1]) {
            runner.tell(Event::Stage("Learning a judge, which takes minutes against a slow bot."));
        }
        audit.review.lists_mistakes = self.mistakes;
        Ok(audit)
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
        let plan = |rules| Ok((self.audit(rules, run.runner)?, self.starts(rules, run.runner)?));
        let rule_sets = self.setup.rule_sets()?;
        let plans: Vec<_> = rule_sets.iter().map(plan).collect::<Result<_, Error>>()?;
        let all = plans.iter().flat_map(|(it, starts)| chain!([&it.review], &it.trial, starts));
        let (count, starts) =
            (all.clone().count() as u64, plans.iter().flat_map(|it| &it.1).count() as u64);
        run.begin(all.cloned().collect(), count * Reviews::BYTES)?;
        run.expect((count - starts) * self.games + starts * self.games.div_ceil(ONE_START_IN));

        let (judge, mut accounts) = (plans[0].0.review.judge_name().unwrap_or_default(), vec![]);
        for (rules, (audit, starts)) in rule_sets.into_iter().zip(plans) {
            let (game, job) =
                (audit.review.game.clone(), Job::new(audit.review.clone(), 0..self.games));
            let mut reviews: Reviews = run.play(&[job])?.remove(0);
            let trial = trials(run, &[audit])?.remove(&0).unwrap_or_default();
            let worths = self.worths(run, &starts)?;
            let account = reviews.pop().map(|it| Account::new((rules, &game), it, &trial, worths));
            accounts.extend(account.transpose()?);
        }
        Ok(Some(Explanation { judge, accounts }))
    }
}
