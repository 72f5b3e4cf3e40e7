//! Whether a game can be solved, and how large it is.

use itertools::iproduct;
use trouble_engine::{Finish, Game, Key, Scope, Seat, Settings, TwoPlayerSeats};

use super::Play;
use super::situations::Situations;
use crate::BotError;
use crate::features::{settings_of, under};

/// How large a two-player game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The unfinished positions, seen from the player to pop.
    pub states: u64,
    /// The size of its table, in memory and on disk.
    pub bytes: u64,
    /// The most that the table may have, for its places to be counted in 32 bits.
    pub most_bytes: u64,
}

impl Size {
    /// Works the size out by formula, so that it is quick however large the game is.
    pub fn of(game: &Game, play: Play) -> Result<Self, BotError> {
        check_solvable(game)?;
        let settings = shared_settings(game);
        let (track, pegs) = (u64::from(settings.track), u64::from(settings.pegs));
        let fillings = |count| if settings.finish == Finish::Any { 1 } else { choose(4, count) };
        let finishes = |on_track| (0..=pegs - on_track).map(fillings).sum::<u64>();
        let goal = u64::from(goal(&settings));
        let unfinished =
            |on_track: u64| (0..goal.min(pegs - on_track + 1)).map(fillings).sum::<u64>();
        // A warp holds one peg, on either of its two ends.
        let warps = 2 * settings.warp_spaces.len() as u64;
        let spaces_for = |count: u64| -> u64 {
            let with = |warped| {
                (choose(warps, warped) << warped) * choose(track - 2 * warps, count - warped)
            };
            (0..=count).map(with).sum()
        };
        let situations = Situations::of(game, play);
        let states = iproduct!(0..=pegs, 0..=pegs).map(|(own, rival)| {
            let tries = if own == 0 { 1 } else { situations.tries };
            let placements = spaces_for(own + rival) * choose(own + rival, own);
            placements * unfinished(own) * unfinished(rival) * u64::from(situations.count() / tries)
        });
        let pairs = iproduct!(0..=pegs, 0..=pegs).map(|(own, rival)| {
            let room = if sit_opposite(game) { track - own } else { track };
            choose(track, own) * choose(room, rival) * finishes(own) * finishes(rival)
        });
        let sides: u64 = (0..=pegs).map(|own| choose(track, own) * finishes(own)).sum();
        let places = (pairs.sum::<u64>() + sides) * u64::from(situations.count());
        let parts = play.parts() as u64;
        let bytes = parts * places * size_of::<u32>() as u64;
        Ok(Self { states: parts * states.sum::<u64>(), bytes, most_bytes: parts * 16_000_000_000 })
    }
}

/// A table sees a position from the player who pops, so both must play by the same settings.
fn check_solvable(game: &Game) -> Result<(), BotError> {
    if game.players() != 2 {
        return Err(BotError::new("only games of two players can be solved"));
    }
    let settings = game.rules().settings();
    for standing in [&[][..], &[Scope::Stuck], &[Scope::Behind]] {
        let [first, second] =
            [Scope::Seat1, Scope::Seat2].map(|seat| under(settings, &[&[seat], standing].concat()));
        let differs = |key: &Key| first.value(key.unscoped()) != second.value(key.unscoped());
        if let Some(key) = settings.scoped_keys().find(differs) {
            return Err(BotError::new(format!(
                "`{key}` gives the two players different rules, and only games with the same rules \
                 for both can be solved; leave it out, or use `opening` as a handicap"
            )));
        }
    }
    Ok(())
}

/// The settings of either player.
pub(super) fn shared_settings(game: &Game) -> Settings {
    settings_of(game, Seat::default())
}

pub(super) fn goal(settings: &Settings) -> u32 {
    settings.pegs_to_win.unwrap_or(settings.pegs).into()
}

pub(super) fn sit_opposite(game: &Game) -> bool {
    game.rules().settings().two_player_seats == TwoPlayerSeats::Opposite
}

fn choose(from: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}
