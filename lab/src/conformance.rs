//! What every bot must do for its results to be trusted.

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_engine::{
    Backend, Batch, Decision, Dice, Game, MAX_PLAYERS, Outcome, Position, SeatSet,
};

use crate::Error;
use crate::matchup::{Player, PreparedBot};

/// Some rules can jam, and this much of a game says enough about a bot.
const MAX_POPS: u32 = 1000;

/// Checks a bot, in games against itself:
///
/// - every answer is legal;
/// - another bot of its kind, asked the same decisions in another order, chooses the same;
/// - its batches give the choices that it makes one by one, on every backend of this processor;
/// - its forecasts, if it makes any, are chances, and the same for partners and when asked again.
#[derive(Clone, Copy, Debug)]
pub struct Conformance {
    pub games: usize,
    pub seed: u64,
}

/// A game as the bot played it when it was asked one decision at a time.
struct Playthrough<'a> {
    dice: Dice,
    choices: Vec<(Decision<'a>, usize)>,
    outcome: Outcome,
}

impl Default for Conformance {
    fn default() -> Self {
        Self { games: 10, seed: 1 }
    }
}

impl Conformance {
    /// Gives the number of decisions that were checked, or the first fault with its position.
    pub fn check(&self, bot: &BotSpec, game: &Game) -> Result<usize, Error> {
        let bot = PreparedBot::new(bot, game)?;
        let mut first = bot.player(game.backend())?;
        let mut second = bot.player(game.backend())?;
        let mut decisions = 0;
        for start in (0..self.games).step_by(Batch::LANES) {
            let blocks = start..self.games.min(start + Batch::LANES);
            let play = |block| play_singly(&mut first, game, Dice::new(self.seed, block as u64));
            let games = blocks.map(play).collect::<Result<Vec<_>, _>>()?;
            for (decision, choice) in games.iter().flat_map(|game| &game.choices).rev() {
                ask_again(&mut second, decision, *choice)?;
                let result = decision.options()[*choice].result();
                check_forecast(&mut first, &mut second, game, &result)?;
                decisions += 1;
            }
            for backend in Backend::available() {
                play_in_batch(&bot, &game.clone().with_backend(backend), &games)
                    .map_err(|error| error.context(format_args!("on the {backend} backend")))?;
            }
        }
        Ok(decisions)
    }
}

fn play_singly<'a>(bot: &mut Player, game: &'a Game, dice: Dice) -> Result<Playthrough<'a>, Error> {
    let mut choices = Vec::new();
    let outcome = game.play(dice.clone(), MAX_POPS, |decision| {
        let choice = bot.play(decision)?;
        choices.extend((decision.options().len() > 1).then(|| (decision.clone(), choice)));
        Ok::<_, Error>(choice)
    })?;
    Ok(Playthrough { dice, choices, outcome })
}

/// Checks that `bot` makes the choice that was made before.
pub fn ask_again(bot: &mut Player, decision: &Decision, before: usize) -> Result<(), Error> {
    let (again, options) = (bot.choose(decision)?, decision.options());
    if again == before {
        return Ok(());
    }
    let fault = format!(
        "it chose `{}`, and `{}` when asked again. A bot may keep no memory of earlier decisions, \
         and must take all its randomness from the decision's luck",
        options[before], options[again]
    );
    Err(failure_on(bot, decision, fault))
}

fn check_forecast(
    first: &mut Player,
    second: &mut Player,
    game: &Game,
    position: &Position,
) -> Result<(), Error> {
    let forecast = first.forecast(position)?;
    let is_chance = |seat| forecast.is_none_or(|f| (0.0..=1.0).contains(&f.chance(seat)));
    let is_shared =
        |team: SeatSet| team.iter().map(|seat| forecast.map(|f| f.chance(seat))).all_equal();
    let fault = if !game.seats().all(is_chance) {
        "it gave a chance outside 0 to 1"
    } else if !game.teams().all(is_shared) {
        "it gave partners different chances, though they win together"
    } else if second.forecast(position)? != forecast {
        "it gave other chances when asked again"
    } else {
        return Ok(());
    };
    Err(first.failure(format_args!("to forecast {position}"), fault))
}

/// Plays the same dice in a batch. A game that takes another course shows another choice.
fn play_in_batch(bot: &PreparedBot, game: &Game, games: &[Playthrough]) -> Result<(), Error> {
    let mut bot = bot.player(game.backend())?;
    let mut batch = Batch::new(game, MAX_POPS);
    for (lane, game) in games.iter().enumerate() {
        batch.start(lane, &game.dice, [0; MAX_PLAYERS]);
    }
    let mut asked = vec![0; games.len()];
    while !batch.is_empty() {
        batch.pop();
        let mut decisions = batch.decisions(0);
        for lane in decisions.lanes() {
            let (found, due) = (decisions.get(lane), games[lane].choices.get(asked[lane]));
            let key = |decision: &Decision| (*decision.position(), decision.luck());
            if due.is_none_or(|(due, _)| key(due) != key(&found)) {
                return Err(strayed(&bot, &games[lane].choices[..asked[lane]]));
            }
            asked[lane] += 1;
        }
        bot.answer(&mut [decisions])?;
        for lane in batch.advance() {
            if batch.retire(lane) != games[lane].outcome {
                return Err(strayed(&bot, &games[lane].choices[..asked[lane]]));
            }
        }
    }
    Ok(())
}

fn strayed(bot: &Player, asked: &[(Decision, usize)]) -> Error {
    let (decision, choice) = asked.last().expect("only a choice can part games on the same dice");
    let option = decision.options()[*choice];
    let fault = format!("it chose `{option}` when asked alone, and something else in a batch");
    failure_on(bot, decision, fault)
}

fn failure_on(bot: &Player, decision: &Decision, fault: String) -> Error {
    bot.failure(format_args!("on the pop {} in {}", decision.pop(), decision.position()), fault)
}
