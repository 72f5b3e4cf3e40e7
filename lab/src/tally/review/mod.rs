//! The tally of what each entrant's choices gave away.

mod fork;
mod kind;
mod losses;
mod mistakes;
#[cfg(test)]
mod tests;

use super::{NotedGame, Saved, Scribe, Tally};
use crate::Matchup;
use crate::matchup::{Block, Noted};
use crate::stats::GROUPS;
pub use fork::{Fork, Merit};
pub use kind::{ALL_KINDS, Kind};
pub use losses::{Losses, Review};
pub(crate) use losses::{Trial, gain};
pub(crate) use mistakes::MOST_LISTED;
pub use mistakes::{Listed, Mistake};

/// A review for each entrant, or team, whose choices were noted.
pub(crate) type Reviews = Vec<Review>;

impl Saved for Reviews {
    const NAME: &str = "reviews";
}

impl Tally for Reviews {
    type Observer = Scribe;

    /// For each entrant.
    const BYTES: u64 = GROUPS as u64 * 1000 + 25_000;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[NotedGame]) {
        let Matchup { game, schedule, .. } = matchup;
        // A review covers a whole team, so that it adds up to the games lost.
        let teams = matchup.teams();
        self.resize_with(
            if matchup.noted == Noted::OfFirstBot { 1 } else { teams },
            Review::default,
        );
        for (entrant, Review { losses, mistakes, listed }) in (0..).zip(self) {
            let losses = losses.block(block.number, games.len() == schedule.block_size());
            for (index, played) in games.iter().enumerate() {
                let entrants = schedule.entrants(block, index);
                losses.games += 1;
                let number = block.number * schedule.block_size() as u64 + index as u64 + 1;
                for noted in &played.choices {
                    if entrants[noted.choice.position.turn().index()] % teams as u8 == entrant
                        && let Some((kind, mistake)) = losses.add(game, noted)
                    {
                        mistakes.entry(kind).0.push(mistake.clone());
                        let row = ([number, noted.choice.number.into()], kind, mistake);
                        listed.0.extend(matchup.lists_mistakes.then_some(row));
                    }
                }
            }
        }
    }
}
