//! A round robin or a gauntlet.

mod findings;
mod lineups;
mod seatings;
mod standings;
mod sums;
#[cfg(test)]
mod tests;
mod watch;
mod why;

use itertools::{Itertools, chain};
use trouble_bots::BotSpec;
use trouble_engine::Preset;

use super::fields::experiment;
use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_players, names};
use super::{Kind, Plan};
use crate::metric::Scores;
use crate::runner::{Job, Run};
use crate::stats::{Grouped, Sums};
use crate::tally::{Adjusted, Reviews, Tally};
use crate::words::{counted, grouped};
use crate::{Error, Matchup, RuleSet, Runner, matchup};
pub use findings::{
    Captures, Division, Lengths, Loss, MatchRate, Measure, NotableFor, NotableGame, Pair, Rating,
    Rows, SeatRate, Standings, WinRate,
};
use lineups::lineups;
use seatings::Seatings;
use standings::Draft;
use sums::DivisionSums;

const MOST_BOTS: usize = 100;
/// For one rule set and number of players: 100 bots in pairs, or 20 in fours.
const MOST_MATCHUPS: usize = 5000;
/// From one match-up's seed to the next: more than any fresh seed, so that no two runs share dice.
const SEED_STEP: u64 = 1_000_000_000;
/// With fewer games, the blocks could not show how the match-ups move together.
const FEWEST_ON_SAME_DICE: u64 = 1000;

experiment! {
    /// Plays every bot against every other, and rates them for each rule set and number of players.
    /// The rule sets are by default `classic` and `2024`.
    pub struct Tournament {
        /// Two to 100 bots; one that is listed again is a rival of its own
        pub bots: Vec<String> = Vec::new(),
        /// Play only this bot against the others, rather than all against all
        pub gauntlet: Option<String> = None,
        /// The numbers of players, from 2 to 4; by default the fewest that the rules take. With
        /// fewer bots than players, bots repeat; under teams, each plays as a team of two copies
        pub players: Vec<usize> = Vec::new(),
        /// Games for each rule set and match-up
        pub games: u64 = USUAL_GAMES,
        /// Take the luck of the dice out of each result; between good bots, far fewer games then do
        pub luck_adjusted: bool = false,
        /// The bot whose chances measure that luck, in place of expectimax:depth=0
        pub judge: Option<String> = None,
        /// Give every match-up of the gauntlet the same dice, which sharpens the gaps between its
        /// rivals
        pub same_dice: bool = false,
        /// Have a judge review a few of the games, so that the report can say why a bot wins
        pub explains: bool = true,
        /// The bot that reviews games for "Why it wins", in place of expectimax
        pub why_judge: Option<String> = None,
    }
}

/// The games of one rule set with one number of players.
struct Round {
    /// Its place in the list of rule sets.
    rule_set: usize,
    rules: RuleSet,
    players: usize,
    lineups: Vec<Vec<usize>>,
    matchups: Vec<Matchup>,
    /// It makes further match-ups of the same bots.
    division: matchup::Division,
}

impl Tournament {
    pub fn new(bots: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { bots: names(bots), ..Self::default() }
    }

    /// What results call the bots. One that is listed again is numbered, as in `greedy (2)`.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for bot in &self.bots {
            let numbered = (2..).map(|copy| format!("{bot} ({copy})"));
            let mut choices = std::iter::once(bot.clone()).chain(numbered);
            names.extend(choices.find(|name| !names.contains(name)));
        }
        names
    }

    /// The seed of the match-up at this place in a division, from 0.
    pub fn seed_of(&self, place: u64) -> u64 {
        self.setup.seed.wrapping_add(if self.same_dice { 0 } else { place.wrapping_mul(SEED_STEP) })
    }

    /// The bots, after the one that runs the gauntlet if there is one.
    fn field(&self, runner: &Runner) -> Result<Vec<BotSpec>, Error> {
        let mut bots = runner.bots(&self.bots)?;
        if let Some(challenger) = runner.bots(self.gauntlet.as_slice())?.pop() {
            if let Some(listed) = bots.iter().position(|bot| *bot == challenger) {
                bots.remove(listed);
            }
            bots.insert(0, challenger);
        }
        if !(2..=MOST_BOTS).contains(&bots.len()) {
            return Err(Error::input(format!(
                "a tournament takes 2 to {MOST_BOTS} bots, not {}, as in random,greedy,expectimax",
                bots.len()
            ))
            .with_fields(&["bots"]));
        }
        Ok(bots)
    }

    fn lineups(&self, bots: usize, players: usize) -> Result<Vec<Vec<usize>>, Error> {
        let all = || lineups(bots, players, self.gauntlet.is_some());
        if all().nth(MOST_MATCHUPS).is_none() {
            return Ok(all().collect());
        }
        let [count, most] = [all().count(), MOST_MATCHUPS].map(|it| grouped(it as u64));
        let many = format!("{bots} bots make {count} match-ups of {players} players");
        Err(Error::input(format!("{many}, and the most is {most}; use fewer"))
            .with_fields(&["bots", "players"]))
    }

    fn rounds(&self, runner: &Runner) -> Result<Vec<Round>, Error> {
        let bots = &runner.bots(&self.bots)?;
        let luck_judge = runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let rule_sets = self.setup.rule_sets()?;
        let round = |((rule_set, rules), &players): ((usize, &RuleSet), &usize)| {
            let mut division = matchup::Division::new(rules, players, self.setup.max_pops)?;
            let lineups = self.lineups(bots.len(), division.teams())?;
            let matchups = (0..).zip(&lineups).map(|(place, lineup)| {
                let bots = lineup.iter().map(|&bot| bots[bot].clone()).collect();
                let matchup = division.matchup(bots, self.seed_of(place));
                division.judged(matchup, luck_judge.as_ref())
            });
            let matchups = matchups.collect();
            Ok(Round { rule_set, rules: rules.clone(), players, matchups, lineups, division })
        };
        rule_sets.iter().enumerate().cartesian_product(&self.players).map(round).collect()
    }

    fn begin(&self, run: &Run, rounds: &[Round]) -> Result<(), Error> {
        let matchups = rounds.iter().flat_map(|round| round.matchups.clone()).collect_vec();
        let count = matchups.len() as u64;
        let plan = format!("{} of {}", counted(count, "match-up"), counted(self.games, "game"));
        let Some(games) = count.checked_mul(self.games).filter(|&all| all <= MAX_GAMES) else {
            let most = grouped(MAX_GAMES);
            let message = format!("{plan} are more than the {most} games that one run can play");
            return Err(Error::input(message + "; play fewer").with_fields(&["games"]));
        };
        let pools = (rounds.len() * (self.bots.len() + 1)) as u64;
        let each = if self.luck_adjusted { Adjusted::<Seatings>::BYTES } else { Seatings::BYTES };
        run.begin(matchups, count * each + pools * (Grouped::<Scores>::BYTES + Reviews::BYTES))?;
        run.begin_stage(&format!("Playing {plan}: {} in all.", counted(games, "game")), games);
        Ok(())
    }

    /// A shard, or a run that is stopped, may have no game of a round.
    fn play_round(&self, run: &Run, round: &Round) -> Result<Option<Draft>, Error> {
        let &Round { rule_set, ref rules, players, ref lineups, ref matchups, .. } = round;
        let sums: DivisionSums = if self.luck_adjusted {
            run.play_pooled(&self.jobs(matchups), &|sums, job, tally: &Adjusted<Seatings>| {
                tally.plain.pool(sums, job, &lineups[job]);
                sums.scores.entry(job).or_default().merge(&tally.groups);
            })?
        } else {
            run.play_pooled(&self.jobs(matchups), &|sums, job, tally: &Seatings| {
                tally.pool(sums, job, &lineups[job]);
            })?
        };
        let rows = Rows { notable: round.notable_games(run, &sums)?, ..Rows::default() };
        let division = Division { rule_set, rules: rules.clone(), players, rows };
        let entries = lineups.iter().zip(matchups).map(|(bots, it)| (&bots[..], it.seed));
        let mut draft = (!sums.matchups.is_empty())
            .then(|| Draft::new(division, self.bots.len(), &entries.collect_vec(), &sums));
        if self.explains {
            self.review(run, round, draft.as_mut())?;
        }
        Ok(draft)
    }

    fn jobs<T: Tally>(&self, matchups: &[Matchup]) -> Vec<Job<T>> {
        matchups.iter().map(|matchup| Job::new(matchup.clone(), 0..self.games)).collect()
    }
}

impl Kind for Tournament {
    type Findings = Standings;
}

impl Plan for Tournament {
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic, Preset::Edition2024]
    }

    fn bots(&mut self) -> Vec<&mut String> {
        chain!(&mut self.bots, &mut self.gauntlet, &mut self.judge, &mut self.why_judge).collect()
    }

    fn normalise(&mut self, runner: &Runner) -> Result<(), Error> {
        self.bots = self.field(runner)?.iter().map(BotSpec::to_string).collect();
        if self.players.is_empty() {
            self.players.push(self.setup.usual_players(2)?);
        }
        self.players = self.players.iter().copied().unique().collect();
        Ok(())
    }

    fn play(&self, run: &Run) -> Result<Option<Standings>, Error> {
        check_players(&self.players)?;
        check_games(self.games, MAX_GAMES)?;
        if self.same_dice && (self.gauntlet.is_none() || self.games < FEWEST_ON_SAME_DICE) {
            let fewest = grouped(FEWEST_ON_SAME_DICE);
            let message = format!("the same dice are for a gauntlet of at least {fewest} games");
            return Err(Error::input(message).with_fields(&["same_dice"]));
        }
        let rounds = self.rounds(run.runner)?;
        self.begin(run, &rounds)?;
        let drafts = rounds.iter().map(|round| self.play_round(run, round));
        let divisions = standings::finish(drafts.flatten_ok().try_collect()?);
        Ok((!divisions.is_empty()).then(|| Standings { bots: self.names(), divisions }))
    }
}
