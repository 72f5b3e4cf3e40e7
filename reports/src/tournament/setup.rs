//! What a tournament was asked to play.

use itertools::Itertools;
use trouble_engine::MAX_PLAYERS;

use crate::Manifest;

/// A manifest has these only if they are on.
const SWITCHES: [&str; 3] = ["luck_adjusted", "same_dice", "explained"];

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
    /// Whether the rates are also given with the luck taken out.
    pub is_luck_adjusted: bool,
    /// Whether every match-up had the same dice.
    pub has_same_dice: bool,
    /// Whether a judge was to review some of the games.
    pub is_explained: bool,
}

impl TournamentSetup {
    /// The most bots in a tournament.
    pub const MOST_BOTS: usize = 100;

    /// A round robin of these `bots`, with none of the switches set.
    pub fn new(bots: Vec<String>, players: Vec<usize>, games: u64, max_pops: u32) -> Self {
        let [is_gauntlet, is_luck_adjusted, has_same_dice, is_explained] = [false; 4];
        Self {
            bots,
            is_gauntlet,
            players,
            games,
            max_pops,
            is_luck_adjusted,
            has_same_dice,
            is_explained,
        }
    }

    /// The manifest, with this in it.
    pub fn record(&self, manifest: Manifest) -> Manifest {
        let manifest = manifest
            .with("bots", self.bots.clone())
            .with("gauntlet", self.is_gauntlet)
            .with("players", self.players.clone())
            .with("games", self.games)
            .with("max_pops", self.max_pops);
        let switches = SWITCHES.into_iter().zip([
            self.is_luck_adjusted,
            self.has_same_dice,
            self.is_explained,
        ]);
        switches
            .filter(|switch| switch.1)
            .fold(manifest, |manifest, (name, _)| manifest.with(name, true))
    }

    pub(super) fn read(manifest: &Manifest) -> Result<Self, String> {
        let [is_luck_adjusted, has_same_dice, is_explained] =
            SWITCHES.map(|name| manifest.detail(name) == Ok(true));
        let setup = Self {
            is_luck_adjusted,
            has_same_dice,
            is_explained,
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
