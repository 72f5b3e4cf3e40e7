//! One game, played a pop at a time.

use crate::{Decision, Dice, Game, Outcome, Position};

/// A game under way, for a caller who cannot choose at once. [`Game::play`] runs one to its end.
/// With the same dice and choices, it is the game that a [`Batch`](crate::Batch) plays.
#[derive(Clone, Debug)]
pub struct SingleGame {
    position: Position,
    dice: Dice,
    pops: u32,
    max_pops: u32,
}

impl SingleGame {
    /// A game at its opening, which ends with no winner after `max_pops`.
    pub fn new(game: &Game, dice: Dice, max_pops: u32) -> Self {
        Self { position: game.opening(), dice, pops: 0, max_pops }
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let winner = self.position.winner();
        (winner.is_some() || self.pops >= self.max_pops)
            .then_some(Outcome { winner, pops: self.pops })
    }

    /// The next pop, unless the game has ended. It stays the same until an option is taken.
    pub fn decision<'a>(&self, game: &'a Game) -> Option<Decision<'a>> {
        let (pop, luck) = self.dice.clone().pop(game);
        self.outcome().is_none().then(|| Decision::new(game, self.position, pop, luck))
    }

    /// Takes an option of the [`decision`](Self::decision).
    ///
    /// # Panics
    ///
    /// If it has no such option.
    pub fn take(&mut self, decision: &Decision, choice: usize) {
        self.position = decision.options()[choice].result();
        self.dice.pop(decision.game());
        self.pops += 1;
    }
}

impl Game {
    /// Plays one game, of at most `max_pops`. `choose` gives the index of an option for every pop,
    /// also where there is only one, and stops the game if it fails.
    ///
    /// ```
    /// use trouble_engine::{Dice, Game, Preset};
    ///
    /// let game = Game::new(&Preset::Classic.rules(), 2)?;
    /// let outcome = game.play(Dice::new(7, 0), 20_000, |decision| {
    ///     Ok::<_, String>(decision.luck().pick(decision.options()))
    /// })?;
    /// assert!(outcome.winner.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `choose` gives an index that is no option.
    pub fn play<'a, E>(
        &'a self,
        dice: Dice,
        max_pops: u32,
        mut choose: impl FnMut(&Decision<'a>) -> Result<usize, E>,
    ) -> Result<Outcome, E> {
        let mut single = SingleGame::new(self, dice, max_pops);
        while let Some(decision) = single.decision(self) {
            single.take(&decision, choose(&decision)?);
        }
        Ok(Outcome { winner: single.position.winner(), pops: single.pops })
    }
}
