//! Warnings that a game can get stuck for good.

use trouble_engine::{Game, Rules};

/// A sentence if the game can jam, and one if a player can be frozen, each with an example.
pub fn dead_end_notes(game: &Game) -> Vec<String> {
    let found = game.dead_ends();
    let jam = found.jam.map(|position| {
        format!("The game can jam: in {position} no peg can ever move again, so nobody wins.")
    });
    let frozen = found.frozen.map(|position| {
        format!(
            "A player can be frozen: in {position} player {} has a peg on the track, but no move \
             on any pop, wherever the others stand.",
            position.turn()
        )
    });
    jam.into_iter().chain(frozen).collect()
}

/// The notes for the first of these numbers of `players` that has the most.
pub(crate) fn dead_ends_among(rules: &Rules, players: &[usize]) -> Vec<String> {
    let games = players.iter().rev().filter_map(|&players| Game::new(rules, players).ok());
    games.map(|game| dead_end_notes(&game)).max_by_key(Vec::len).unwrap_or_default()
}
