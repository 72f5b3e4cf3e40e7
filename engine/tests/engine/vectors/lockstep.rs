//! Plays each game twice, in a batch and by itself, and compares the two at every round.

use std::collections::BTreeMap;

use trouble_engine::{Batch, Decision, Decisions, Dice, Game, MAX_PLAYERS, Outcome, Position};

const OWNERS: [u8; 2] = [0, 255];

/// How many games to play, and how.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Where this is more than `lanes`, lanes are restarted as their games end.
    pub(super) games: u64,
    pub(super) lanes: usize,
    pub(super) max_pops: u32,
}

/// One way of choosing, stated for a batch and for a single game. `owner` is 0 or not.
pub(super) trait Bot {
    fn answer(&mut self, owner: u8, decisions: &mut Decisions);
    fn choose(&self, owner: u8, decision: &Decision) -> usize;
}

/// The game of one lane, played by itself.
struct Twin {
    dice: Dice,
    owners: [u8; MAX_PLAYERS],
    position: Position,
    pops: u32,
}

impl Twin {
    fn start(game: &Game, block: u64, batch: &mut Batch, lane: usize) -> Self {
        let dice = Dice::new(7, block);
        // The bits of the block share the seats out, so that neighbouring lanes differ.
        let owners = std::array::from_fn(|seat| OWNERS[(block >> seat & 1) as usize]);
        batch.start(lane, &dice, owners);
        Self { dice, owners, position: game.opening(), pops: 0 }
    }

    /// Plays a pop, and gives its owner and decision if there was a choice to make.
    fn play<'a>(&mut self, game: &'a Game, bot: &impl Bot) -> Option<(u8, Decision<'a>)> {
        let owner = self.owners[self.position.turn().index()];
        let (pop, luck) = self.dice.pop(game);
        let decision = Decision::new(game, self.position, pop, luck);
        let has_choice = decision.options().len() > 1;
        let index = if has_choice { bot.choose(owner, &decision) } else { 0 };
        self.position = decision.options()[index].result();
        self.pops += 1;
        has_choice.then_some((owner, decision))
    }

    fn outcome(&self, max_pops: u32) -> Option<Outcome> {
        let winners = self.position.winners();
        (!winners.is_empty() || self.pops == max_pops)
            .then_some(Outcome { winners, pops: self.pops })
    }
}

impl Run {
    /// The lanes are no whole number of vectors, and the cap ends some games but not most.
    pub(super) const SMALL: Self = Self { games: 30, lanes: 19, max_pops: 300 };

    /// Gives the outcomes, on which both ways of playing agreed.
    pub(super) fn play(self, game: &Game, bot: &mut impl Bot) -> Vec<Outcome> {
        let mut batch = Batch::new(game, self.max_pops);
        let mut blocks = 0..self.games;
        let mut twins = BTreeMap::new();
        for (lane, block) in (0..self.lanes).zip(&mut blocks) {
            twins.insert(lane, Twin::start(game, block, &mut batch, lane));
        }
        let mut outcomes = vec![];
        while !batch.is_empty() {
            pop_and_answer(game, &mut batch, &mut twins, bot);
            let ended: Vec<_> = batch.advance().map(|lane| (lane, batch.retire(lane))).collect();
            let expected: Vec<_> = twins
                .iter()
                .filter_map(|(&lane, twin)| Some((lane, twin.outcome(self.max_pops)?)))
                .collect();
            assert_eq!(ended, expected);
            for (lane, outcome) in ended {
                outcomes.push(outcome);
                match blocks.next() {
                    Some(block) => twins.insert(lane, Twin::start(game, block, &mut batch, lane)),
                    None => twins.remove(&lane),
                };
            }
        }
        assert_eq!(outcomes.len() as u64, self.games);
        outcomes
    }
}

fn pop_and_answer(
    game: &Game,
    batch: &mut Batch,
    twins: &mut BTreeMap<usize, Twin>,
    bot: &mut impl Bot,
) {
    let question = |lane, d: &Decision| (lane, *d.position(), d.pop(), d.luck());
    let choices: Vec<_> =
        twins.iter_mut().filter_map(|(&lane, twin)| Some((lane, twin.play(game, bot)?))).collect();
    batch.pop();
    for owner in OWNERS {
        let owned = choices.iter().filter(|(_, (asked, _))| *asked == owner);
        let expected: Vec<_> = owned.map(|(lane, (_, d))| question(*lane, d)).collect();
        let mut decisions = batch.decisions(owner);
        let asked: Vec<_> =
            decisions.lanes().map(|lane| question(lane, &decisions.get(lane))).collect();
        assert_eq!(asked, expected);
        bot.answer(owner, &mut decisions);
    }
}
