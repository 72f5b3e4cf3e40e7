//! The tally of what each entrant's choices gave away.

mod kind;
mod losses;

use super::{NotedGame, Saved, Scribe, Tally};
use crate::Matchup;
use crate::matchup::{Block, Noted};
use crate::stats::GROUPS;
pub use kind::{ALL_KINDS, Kind};
pub use losses::{Example, Losses, Review};

/// A review for each entrant whose choices were noted.
pub(crate) type Reviews = Vec<Review>;

impl Saved for Reviews {
    const NAME: &str = "reviews";
}

impl Tally for Reviews {
    type Observer = Scribe;

    /// For each entrant.
    const BYTES: u64 = GROUPS as u64 * 700 + 15_000;

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[NotedGame]) {
        let Matchup { game, schedule, .. } = matchup;
        // The first bot's review covers its whole team, so that it adds up to the games lost.
        let (noted, apart) = match matchup.noted {
            Noted::OfFirstBot => (1, matchup.teams() as u8),
            _ => (game.players(), game.players() as u8),
        };
        self.resize_with(noted, Review::default);
        for (entrant, Review { losses, mistakes }) in (0..).zip(self) {
            let losses = losses.block(block.number, games.len() == schedule.block_size());
            for (index, played) in games.iter().enumerate() {
                let entrants = schedule.entrants(block, index);
                losses.games += 1;
                for noted in &played.choices {
                    if entrants[noted.choice.position.turn().index()] % apart == entrant {
                        losses.add(game, noted, mistakes);
                    }
                }
            }
        }
    }
}
