//! A round robin or a gauntlet.

mod lineups;
mod watch;
mod why;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_bots::BotSpec;
use trouble_engine::Preset;
use trouble_reports::stats::{Grouped, Sums};
use trouble_reports::tournament::{DivisionSums, Standings, TournamentResults, TournamentSetup};
use trouble_reports::{Manifest, Scores, counted, grouped};

use super::lab::STRONG_BOT;
use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_players, names};
use super::{CommandLine, Plan, Replay, Results, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::tally::{Adjusted, Reviews, Seatings, Tally};
use crate::{Error, Experiment, Matchup, Runner};
use lineups::lineups;

/// For one rule set and number of players: 100 bots in pairs, or 20 in fours.
const MOST_MATCHUPS: usize = 5000;
/// From one match-up's seed to the next: more than any fresh seed, so that no two runs share dice.
const SEED_STEP: u64 = 1_000_000_000;
/// With fewer, the blocks could not show how the match-ups move together.
const FEWEST_ON_SAME_DICE: u64 = 1000;

/// Plays every bot against every other, and rates them for each rule set and number of players.
/// The rule sets are by default `classic` and `2024`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tournament {
    /// The rules and the dice.
    pub setup: Setup,
    /// Two to 100 bots. One that is listed again is a rival of its own.
    pub bots: Vec<String>,
    /// A bot that alone meets the others, rather than all meeting all. It need not be in `bots`.
    pub gauntlet: Option<String>,
    /// The numbers of players, from 2 to 4. With fewer bots than players, bots repeat.
    pub players: Vec<usize>,
    /// The games of each match-up.
    pub games: u64,
    /// Whether to give each rate also with the luck of the dice taken out, and to go by that.
    pub luck_adjusted: bool,
    /// The bot whose chances measure that luck, in place of `expectimax:depth=0`.
    pub judge: Option<String>,
    /// Whether every match-up of a gauntlet has the same dice, which pairs their differences.
    pub same_dice: bool,
    /// Whether a judge reviews a few of the games, so that the report can say why a bot wins.
    pub explains: bool,
}

/// The games of one rule set with one number of players.
struct Round {
    /// Its place in the list of rule sets.
    rule_set: usize,
    lineups: Vec<Vec<usize>>,
    matchups: Vec<Matchup>,
    /// The same with the judge of choices, if any games are to be reviewed.
    reviewed: Vec<Matchup>,
}

impl Default for Tournament {
    fn default() -> Self {
        Self::new([""; 0])
    }
}

impl Tournament {
    /// A round robin of these bots in pairs, with 100,000 games for each.
    pub fn new(bots: impl IntoIterator<Item: Into<String>>) -> Self {
        let (setup, bots) = (Setup::default(), names(bots));
        Self {
            setup,
            bots,
            gauntlet: None,
            players: vec![2],
            games: USUAL_GAMES,
            luck_adjusted: false,
            judge: None,
            same_dice: false,
            explains: true,
        }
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
        if !(2..=TournamentSetup::MOST_BOTS).contains(&bots.len()) {
            return Err(Error::input(format!(
                "a tournament takes 2 to {} bots, not {}, as in random,greedy,expectimax",
                TournamentSetup::MOST_BOTS,
                bots.len()
            ))
            .of(&["bots"]));
        }
        Ok(bots)
    }

    fn as_recorded(&self) -> TournamentSetup {
        let (bots, players) = (names_of(&self.bots), self.players.clone());
        let mut setup = TournamentSetup::new(bots, players, self.games, self.setup.max_pops);
        (setup.is_gauntlet, setup.is_explained) = (self.gauntlet.is_some(), self.explains);
        (setup.is_luck_adjusted, setup.has_same_dice) = (self.luck_adjusted, self.same_dice);
        setup
    }

    fn lineups(&self, bots: usize, players: usize) -> Result<Vec<Vec<usize>>, Error> {
        let all = || lineups(bots, players, self.gauntlet.is_some());
        match all().count() {
            ..=MOST_MATCHUPS => Ok(all().collect()),
            count => Err(Error::input(format!(
                "{bots} bots make {} match-ups of {players} players, and the most is {}; use fewer",
                grouped(count as u64),
                grouped(MOST_MATCHUPS as u64),
            ))
            .of(&["bots", "players"])),
        }
    }

    /// From one match-up's seed to the next.
    fn seed_step(&self) -> Result<u64, Error> {
        match (self.same_dice, &self.gauntlet, self.games) {
            (false, ..) => Ok(SEED_STEP),
            (true, Some(_), FEWEST_ON_SAME_DICE..) => Ok(0),
            (true, ..) => Err(Error::input(format!(
                "the same dice are for a gauntlet of at least {} games",
                grouped(FEWEST_ON_SAME_DICE)
            ))
            .of(&["same_dice"])),
        }
    }

    fn rounds(&self, runner: &Runner) -> Result<Vec<Round>, Error> {
        let (bots, step) = (&runner.bots(&self.bots)?, self.seed_step()?);
        let luck_judge = runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let reviewer = runner.bot(STRONG_BOT)?;
        let lineups: Vec<_> =
            self.players.iter().map(|&n| self.lineups(bots.len(), n)).try_collect()?;
        let rule_sets = self.setup.rule_sets()?;
        let round = |((rule_set, rules), lineups): ((usize, _), Vec<Vec<usize>>)| {
            let mut division = Division::new(rules, lineups[0].len(), self.setup.max_pops)?;
            let matchups = (0..).zip(&lineups).map(|(place, lineup)| {
                let bots = lineup.iter().map(|&bot| bots[bot].clone()).collect();
                let matchup = division.matchup(bots, self.setup.seed.wrapping_add(place * step));
                division.judged(matchup, luck_judge.as_ref())
            });
            let matchups = matchups.collect_vec();
            let reviewed = matchups.iter().filter(|_| self.explains);
            let reviewed =
                reviewed.map(|it| division.judged(it.clone(), Some(&reviewer))).collect();
            Ok(Round { rule_set, matchups, lineups, reviewed })
        };
        rule_sets.iter().enumerate().cartesian_product(lineups).map(round).collect()
    }

    fn begin(&self, run: &Run, rounds: &[Round]) -> Result<(), Error> {
        let matchups = rounds.iter().flat_map(|round| round.matchups.clone()).collect_vec();
        let count = matchups.len() as u64;
        let plan = format!("{} of {}", counted(count, "match-up"), counted(self.games, "game"));
        let Some(games) = count.checked_mul(self.games).filter(|&all| all <= MAX_GAMES) else {
            let most = grouped(MAX_GAMES);
            let message = format!("{plan} are more than the {most} games that one run can play");
            return Err(Error::input(message + "; play fewer").of(&["games"]));
        };
        let pools = (rounds.len() * (self.bots.len() + 1)) as u64;
        let each = if self.luck_adjusted { Adjusted::<Seatings>::BYTES } else { Seatings::BYTES };
        run.begin(matchups, count * each + pools * (Grouped::<Scores>::BYTES + Reviews::BYTES))?;
        run.begin_stage(&format!("Playing {plan}: {} in all.", counted(games, "game")), games);
        Ok(())
    }

    /// A shard, or a run that is stopped, may have no game of a round.
    fn play_round(&self, run: &Run, round: &Round) -> Result<Option<Standings>, Error> {
        let Round { rule_set, lineups, matchups, .. } = round;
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
        let losses = run.if_possible(|| self.review(run, round))?;
        let replay = |matchup: usize, game| {
            let Matchup { bots, seed, .. } = &matchups[matchup];
            let rules = vec![self.setup.rules[*rule_set].clone()];
            let setup = Setup { rules, seed: *seed, ..self.setup.clone() };
            let replay = Replay::new(bots.iter().map(BotSpec::to_string), game);
            Experiment::from(Replay { setup, ..replay }).command(run.runner)
        };
        let entries =
            lineups.iter().zip(matchups).map(|(bots, m)| (&bots[..], m.seed)).collect_vec();
        let Matchup { rules, game, .. } = &matchups[0];
        if sums.matchups.is_empty() {
            return Ok(None);
        }
        let standings = Standings::new(rules, game, self.bots.len(), &entries, &sums, replay);
        round.add_notable_games(run, &sums, standings.with_losses(&losses)).map(Some)
    }

    fn jobs<T: Tally>(&self, matchups: &[Matchup]) -> Vec<Job<T>> {
        matchups.iter().map(|matchup| Job::new(matchup.clone(), 0..self.games)).collect()
    }
}

impl Plan for Tournament {
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic, Preset::Edition2024]
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().chain(&mut self.gauntlet).chain(&mut self.judge).collect()
    }

    fn tidy(&mut self, runner: &Runner) -> Result<(), Error> {
        self.bots = self.field(runner)?.iter().map(BotSpec::to_string).collect();
        self.players = self.players.iter().copied().unique().collect();
        Ok(())
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new(TournamentResults::KIND).list("--bots", &self.bots))
            .each("--gauntlet", &self.gauntlet)
            .list("--players", &self.players)
            .rules(&self.setup)
            .flag("--games", self.games)
            .luck(self.luck_adjusted, self.judge.as_deref())
            .switch("--same-dice", self.same_dice)
            .switch("--no-explain", !self.explains)
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn folder(&self) -> Option<Vec<&'static str>> {
        Some(TournamentResults::FILES.to_vec())
    }

    fn record(&self, manifest: Manifest) -> Manifest {
        self.as_recorded().record(manifest)
    }

    fn play(&self, run: &Run, manifest: Manifest) -> Result<Option<Results>, Error> {
        check_players(&self.players)?;
        check_games(self.games, MAX_GAMES)?;
        let rounds = self.rounds(run.runner)?;
        self.begin(run, &rounds)?;

        let standings = rounds.iter().map(|round| self.play_round(run, round));
        let standings: Vec<Standings> = standings.flatten_ok().try_collect()?;
        let manifest = manifest.with_notes(run.notes().all());
        Ok((!standings.is_empty()).then(|| {
            Results::Tournament(TournamentResults::new(manifest, self.as_recorded(), standings))
        }))
    }
}

/// A bot that is listed again is a rival of its own, as in `greedy (2)`.
fn names_of(bots: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for bot in bots {
        let numbered = (2..).map(|copy| format!("{bot} ({copy})"));
        let mut choices = std::iter::once(bot.clone()).chain(numbered);
        names.extend(choices.find(|name| !names.contains(name)));
    }
    names
}
