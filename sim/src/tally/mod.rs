//! How games become numbers: an [`Observer`] watches them, and a [`Tally`] adds up its records.
//!
//! | tally | counts | for |
//! |---|---|---|
//! | [`Wins`] | each entrant's wins, with their exact spread over blocks | matches and tests |
//! | `Grouped<Outcomes>`, `Grouped<Scores>` | how games ended, and also their scorecards | rule sets |
//! | [`Seatings`] | the same for each seating and entrant | tournaments |
//! | [`Adjusted`] | another tally, and each entrant's wins less its luck | `--luck-adjusted` |
//! | [`Reviews`] | what each entrant's choices gave away | explanations |

mod adjusted;
mod game_loop;
mod luck;
mod observer;
mod reviews;
mod saved;
mod scores;
mod scribe;
mod seatings;
mod wins;

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_engine::{Backend, Game};

use crate::matchup::{Block, PreparedBot};
use crate::runner::{Games, Lineup, Play, Saved};
use crate::{Error, Matchup};
pub(crate) use adjusted::Adjusted;
pub(crate) use game_loop::GameLoop;
use observer::{Cards, Observer, OutcomeOnly};
pub(crate) use reviews::Reviews;
pub(crate) use scribe::{Scribe, Transcript};
pub(crate) use seatings::Seatings;
pub(crate) use wins::{MatchTally, Wins};

/// The record that a tally is fed.
type Record<T> = <<T as Tally>::Observer as Observer>::Record;

/// Sums of the games of a match-up.
pub(crate) trait Tally: Saved + Default {
    type Observer: Observer;

    /// About the room that it takes in a state file.
    const BYTES: u64;

    /// Adds the games of a block, in order. The last block of a run may be cut short.
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Record<Self>]);

    /// Adds the games of the blocks from number `first` on. Override it to be faster.
    fn add_all(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        self.add_each(matchup, first, games);
    }

    /// The same, one block at a time.
    fn add_each(&mut self, matchup: &Matchup, first: u64, games: &[Record<Self>]) {
        let schedule = &matchup.schedule;
        for (block, games) in schedule.blocks_from(first).zip(games.chunks(schedule.block_size())) {
            self.add(matchup, block, games);
        }
    }
}

impl Lineup for Matchup {
    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn prepare(&self) -> Result<Vec<PreparedBot>, Error> {
        Matchup::prepare(self)
    }
}

impl<T: Tally> Games<T> for Matchup {
    fn describe(&self) -> String {
        let settings = self.game.rules().settings();
        let (first, later) = (settings.to_store().into_iter()).partition::<Vec<_>, _>(is_first);
        let first = first.iter().map(|setting| setting.value.to_toml());
        let settings = first.chain(later.iter().map(ToString::to_string)).join(" ");
        let (bots, seats) =
            (self.bots.iter().format(","), if self.schedule.is_fixed { " fixed" } else { "" });
        format!(
            "{settings} {bots} {} {}{seats}{}",
            self.seed,
            self.max_pops,
            self.describe_judging()
        )
    }

    fn block_size(&self) -> u64 {
        self.schedule.block_size() as u64
    }

    fn bots(&self) -> &[BotSpec] {
        &self.bots
    }

    fn start(&self, backend: Backend) -> Result<Play<'_, T>, Error> {
        let mut game_loop = GameLoop::new(self, backend)?;
        Ok(Box::new(move |games| game_loop.tally(games)))
    }
}

/// Version 1 of the state file described the settings that it had by their values alone.
fn is_first(setting: &trouble_engine::Setting) -> bool {
    trouble_engine::Key::FIRST_RELEASE.contains(&setting.key)
}
