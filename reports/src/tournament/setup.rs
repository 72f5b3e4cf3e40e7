//! What a tournament was asked to play.

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

use crate::Manifest;

/// What a tournament was asked to play, besides its rules and seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TournamentSetup {
    /// The names of the bots, which all differ.
    pub bots: Vec<String>,
    /// Whether the first bot meets the others, rather than all meeting all.
    pub is_gauntlet: bool,
    /// The numbers of players.
    pub players: Vec<usize>,
    /// The games of each match-up.
    pub games: u64,
    /// The cap on the pops of a game.
    pub max_pops: u32,
}

impl TournamentSetup {
    /// The most bots in a tournament.
    pub const MOST_BOTS: usize = 100;

    /// A round robin of these `bots`, unless [`is_gauntlet`](Self::is_gauntlet) is then set.
    pub fn new(bots: Vec<String>, players: Vec<usize>, games: u64, max_pops: u32) -> Self {
        Self { bots, is_gauntlet: false, players, games, max_pops }
    }

    /// The manifest, with this in it.
    pub fn record(&self, manifest: Manifest) -> Manifest {
        manifest
            .with("bots", self.bots.clone())
            .with("gauntlet", self.is_gauntlet)
            .with("players", self.players.clone())
            .with("games", self.games)
            .with("max_pops", self.max_pops)
    }

    pub(super) fn read(manifest: &Manifest) -> Result<Self, String> {
        let setup = Self {
            bots: manifest.detail("bots")?,
            is_gauntlet: manifest.detail("gauntlet")?,
            players: manifest.detail("players")?,
            games: manifest.detail("games")?,
            max_pops: manifest.detail("max_pops")?,
        };
        if !(2..=Self::MOST_BOTS).contains(&setup.bots.len()) || !setup.bots.iter().all_unique() {
            return Err(format!("`bots` should be 2 to {} different names", Self::MOST_BOTS));
        }
        let fits = |players| (2..=MAX_PLAYERS).contains(players);
        if setup.players.is_empty() || !setup.players.iter().all(fits) {
            return Err("`players` should be a list of numbers from 2 to 4".to_owned());
        }
        Ok(setup)
    }
}
