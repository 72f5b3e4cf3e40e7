//! Positions in which a game is stuck for good.

use crate::{Game, Position};

impl Game {
    /// Whether nobody has won and no peg can ever move again, whatever is popped and chosen.
    ///
    /// ```
    /// use trouble_engine::{Game, Position, Preset, Rules};
    ///
    /// let mut settings = Preset::Classic.settings();
    /// settings.one_frees_opponents = true;
    /// let game = Game::new(&Rules::new(settings)?, 2)?;
    /// let is_deadlocked = |pegs| Position::parse(pegs, game.rules()).map(|at| game.is_deadlocked(at));
    ///
    /// // Each player needs a 1, which moves no peg of theirs.
    /// assert!(is_deadlocked("27,f2,f3,f4/27,f2,f3,f4")?);
    /// assert!(!is_deadlocked("27,f2,f3,f4/26,f2,f3,f4")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_deadlocked(&self, position: Position) -> bool {
        // Only the turn, the shield and the counts can differ, so these are few.
        let (mut reached, mut done) = (vec![position], 0);
        while let Some(&from) = reached.get(done) {
            for &(pop, _) in self.pops() {
                for result in self.options(&from, pop).iter().map(|option| option.result()) {
                    if result.boards != position.boards {
                        return false;
                    }
                    if !reached.contains(&result) {
                        reached.push(result);
                    }
                }
            }
            done += 1;
        }
        position.winner().is_none()
    }
}
