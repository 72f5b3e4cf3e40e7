//! Where a bot gives its games away, and what some advantages are worth.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_bots::BotSpec;
use trouble_engine::{Game, Key, Position};
use trouble_reports::Manifest;
use trouble_reports::explanation::{Account, Explanation, Worth};

use super::handicap::{Handicap, opening};
use super::lab::STRONG_BOT;
use super::luck::LUCK_JUDGE;
use super::setup::{check_games, check_players};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::{Division, Noted};
use crate::runner::{Job, Run};
use crate::tally::{Adjusted, Reviews, Tally, Wins};
use crate::{Error, Matchup, RuleSet, Runner};

/// Keeps the sum of all that is given away within its counter.
const MOST_GAMES: u64 = 1_000_000_000;
/// Each start is played one game for so many, since the luck is taken out of those.
const ONE_START_IN: u64 = 4;
/// A deeper search takes minutes for a hundred games.
const DEEPEST_JUDGE: u64 = 3;

/// Has a judge review the choices of one bot, which plays against copies of another. The rule set
/// is by default `classic`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Explain {
    /// The rules and the dice.
    pub setup: Setup,
    /// The bot to explain.
    pub bot: String,
    /// The bot in every other seat.
    pub against: String,
    /// The players of a game: 2 to 4.
    pub players: usize,
    /// A bot that gives chances of winning. By default it is `expectimax`, which looks one pop
    /// further if it has to judge itself.
    pub judge: Option<String>,
    /// The games of each rule set.
    pub games: u64,
}

impl Default for Explain {
    fn default() -> Self {
        Self::new("")
    }
}

impl Explain {
    /// Reviews 10,000 games of this bot against one `expectimax`.
    pub fn new(bot: impl Into<String>) -> Self {
        let (setup, against) = (Setup::default(), STRONG_BOT.to_owned());
        Self { setup, bot: bot.into(), against, players: 2, judge: None, games: 10_000 }
    }

    fn judge_of(&self, bot: &BotSpec, runner: &Runner) -> Result<BotSpec, Error> {
        let is_search = bot.name() == STRONG_BOT && bot.arguments().text("eval") != "heuristic";
        match (&self.judge, is_search.then(|| bot.arguments().number("depth"))) {
            (Some(judge), _) => runner.bot(judge),
            (None, None | Some(0)) => runner.bot(STRONG_BOT),
            (None, Some(depth)) => {
                runner.bot(&format!("{STRONG_BOT}:depth={}", DEEPEST_JUDGE.min(depth + 1)))
            }
        }
    }

    /// Good players in fixed seats: from the usual opening, and then with each handicap.
    fn starts(&self, rules: &RuleSet, runner: &Runner) -> Result<Vec<Matchup>, Error> {
        let plain = rules.with(&[(Key::Opening, String::new())])?;
        let game = Game::new(plain.rules(), self.players).map_err(Error::input)?;
        let usual = Handicap::usual(plain.rules());
        let for_first = |handicap| opening(&game, &[handicap, usual, usual, usual]);
        let easy = Handicap::ladder(plain.rules())
            .into_iter()
            .filter(|it| *it >= usual && !it.needs_counting());
        let good = runner.bot(LUCK_JUDGE)?;
        let start = |opening: Position| {
            let rules = plain.with(&[(Key::Opening, opening.to_string())])?;
            let mut division = Division::new(&rules, self.players, self.setup.max_pops)?;
            let matchup = division.matchup(vec![good.clone(); self.players], self.setup.seed);
            Ok(division.judged(matchup.with_fixed_seats(true), Some(&good)))
        };
        easy.filter_map(for_first).chain(rules.rules().opening()).unique().map(start).collect()
    }

    fn worths(&self, run: &Run, starts: &[Matchup]) -> Result<Vec<Worth>, Error> {
        let games = self.games.div_ceil(ONE_START_IN);
        let jobs = starts.iter().map(|start| Job::new(start.clone(), 0..games)).collect_vec();
        let tallies: Vec<Adjusted<Wins<true>>> = run.play(&jobs)?;
        let (usual, mut worths) =
            (starts[0].game.opening(), vec![Worth::of_going_first(&tallies[0].of_entrant(0))]);
        for (Matchup { game, .. }, tally) in starts.iter().zip(&tallies) {
            let opening = game.opening();
            worths.extend(
                game.seats().filter(|&it| opening.bitboard(it) != usual.bitboard(it)).map(|seat| {
                    let scores = [tally, &tallies[0]].map(|tally| tally.of_entrant(seat.index()));
                    Worth::of_handicap(opening, seat, scores.each_ref())
                }),
            );
        }
        Ok(worths)
    }
}

impl Plan for Explain {
    fn bots(&mut self) -> Vec<&mut String> {
        [&mut self.bot, &mut self.against].into_iter().chain(&mut self.judge).collect()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("explain").word(&self.bot).flag("--against", &self.against))
            .flag("--players", self.players)
            .each("--judge", &self.judge)
            .rules(&self.setup)
            .flag("--games", self.games)
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        check_players(&[self.players])?;
        check_games(self.games, MOST_GAMES)?;
        let (bot, against) = (run.runner.bot(&self.bot)?, run.runner.bot(&self.against)?);
        let judge = self.judge_of(&bot, run.runner)?;
        let plan = |rules: &RuleSet| {
            let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
            let mut matchup = division.challenge(&bot, &against, self.setup.seed);
            matchup.noted = Noted::OfFirstBot;
            Ok((division.judged(matchup, Some(&judge)), self.starts(rules, run.runner)?))
        };
        let plans: Vec<_> =
            self.setup.rule_sets()?.iter().map(plan).collect::<Result<_, Error>>()?;
        let all =
            plans.iter().flat_map(|(it, starts)| starts.iter().chain([it]).cloned()).collect_vec();
        let (reviewed, starts) = (plans.len() as u64, (all.len() - plans.len()) as u64);
        run.begin(all, (reviewed + starts) * Reviews::BYTES)?;
        run.expect(reviewed * self.games + starts * self.games.div_ceil(ONE_START_IN));

        let mut accounts = Vec::new();
        for (matchup, starts) in &plans {
            let Reviews(reviews) = run.play(&[Job::new(matchup.clone(), 0..self.games)])?.remove(0);
            let (review, worths) =
                (reviews.into_iter().next().unwrap_or_default(), self.worths(run, starts)?);
            accounts.push(Account::new(&matchup.rules, &matchup.game, review, worths));
        }
        let names = [bot, against, judge].map(|bot| bot.to_string());
        let explanation = Explanation::new(names, self.setup.seed, accounts);
        Ok(Some(Results::Explain(explanation.with_notes(run.notes().corrections()))))
    }
}
