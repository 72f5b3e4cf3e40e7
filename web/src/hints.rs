//! What the page is told of a position that is being set up.

use serde_json::{Value, json};
use trouble_bots::{BotSpec, Registry};
use trouble_engine::Game;
use trouble_lab::Error;
use trouble_lab::game::Judge;

use crate::menu::NewGame;
use crate::view::{prompt, view};

#[derive(Default)]
pub(crate) struct Hints {
    /// The bot to ask, if not the usual one.
    bot: Option<BotSpec>,
    /// Kept from click to click, since a judge takes a second to learn house rules.
    judge: Option<Judge>,
}

impl Hints {
    /// Hints by `bot`, if it can judge `game`.
    pub(crate) fn by(registry: &Registry, bot: BotSpec, game: &Game) -> Result<Self, Error> {
        let mut judge = Judge::for_hints(registry, Some(&bot), game)?;
        judge.chances(game.opening())?;
        Ok(Self { bot: Some(bot), judge: Some(judge) })
    }

    /// The start of a game with the options of its pop, and what else a position of it can have.
    pub(crate) fn view(&mut self, registry: &Registry, new: &NewGame) -> Result<Value, Error> {
        let NewGame { record, pop, .. } = new;
        let rules = record.game.rules();
        let judge = match &mut self.judge {
            Some(judge)
                if (judge.game.rules(), judge.game.players()) == (rules, record.bots.len()) =>
            {
                judge
            }
            other => other.insert(Judge::for_hints(registry, self.bot.as_ref(), &record.game)?),
        };
        let mut view = view(&judge.tell(record.clone())?, 0);
        if let &Some(pop) = pop {
            view["prompt"] = prompt(&record.game, &judge.weigh(record.start, pop)?);
        }

        let (start, most_extra) = (record.start, rules.settings().max_extra_pops.unwrap_or(0));
        let tries = record.game.seats().map(|seat| rules.settings_for(&start, seat).tries - 1);
        view["extra"] = json!({"now": start.extra(), "most": most_extra});
        view["tries"] = json!({"now": start.tries(), "most": tries.max()});
        view["basis"] = match judge.is_exact {
            true => "The chances are exact, if both players play perfectly.".into(),
            false => format!(
                "The chances are estimated by {}, so close options may be in the wrong order.",
                judge.name
            )
            .into(),
        };
        Ok(view)
    }
}
