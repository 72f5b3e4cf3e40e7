//! Observations as a few scaled numbers, from which a small network learns quickly.
//!
//! Row 0 describes the position, and row `1 + a` what action `a` changes. A player's pegs are
//! four bytes of one word, which are added up all at once.

use std::array::from_fn;

use trouble_engine::{Game, MAX_PLAYERS};

use super::actions::action_count;
use super::bytes::PEGS;

/// The name of each feature. The first three count the observer's pegs and any partner's.
pub const FEATURES: [&str; 12] = [
    "progress",
    "out",
    "finished",
    "in_danger",
    "progress_in_danger",
    "rivals_progress",
    "rivals_out",
    "rivals_finished",
    "shield",
    "pops_next",
    "legal",
    "captures",
];

type Word = [u8; PEGS];
const ONES: u32 = 0x0101_0101;

/// The [`FEATURES`] of each row of some [observations](super::Observations), from -1 to 1.
#[inline]
pub fn features(game: &Game, cells: &[u8]) -> Vec<[f32; FEATURES.len()]> {
    let (players, teams) = (game.players(), game.teams().count());
    let (width, rows) = (players + 2, 1 + action_count(game));
    let (track, words) = (game.rules().settings().track, cells.as_chunks().0);
    // An option changes about one peg, and a position has four for each player.
    let (way, all) = (1.0 / f32::from(track + 4), 1.0 / (PEGS * players / teams) as f32);
    let theirs = all / (teams - 1) as f32;
    let units = [way, 1.0, 1.0, 1.0, way, way, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
    let shares = [all, all, all, all, all, theirs, theirs, theirs, 1.0, 1.0, 1.0, 1.0];

    let mut features = Vec::with_capacity(words.len() / width);
    for words in words.chunks_exact(width * rows) {
        let (first, reach) = (&words[..width], reach_in(game, &words[..width]));
        let before = measure(first, teams, track, reach);
        features.push(from_fn(|at| before[at] as f32 * units[at] * shares[at]));
        for row in words[width..].chunks_exact(width) {
            if row.iter().all(|word| *word == [0; PEGS]) {
                features.push([0.0; _]);
                continue;
            }
            let is_as_before = (1..players).all(|rival| row[rival] == first[rival]);
            let reach = if is_as_before { reach } else { reach_in(game, row) };
            let mut after = measure(row, teams, track, reach);
            // Only an option has `pops_next` and `legal`.
            (after[9], after[10]) = ((row[players][0] == 0).into(), 1);
            features
                .push(from_fn(|at| ((after[at] - before[at]) as f32 * units[at]).clamp(-1.0, 1.0)));
        }
    }
    features
}

/// The features of a row, unscaled. `reach` has a bit for each byte of a peg that is in danger.
#[inline(always)]
fn measure(row: &[Word], teams: usize, track: u8, reach: u64) -> [i32; FEATURES.len()] {
    let sum = |word: u32| (word.wrapping_mul(ONES) >> 24) as i32;
    let above =
        |word: u32, byte: u8| sum(word.wrapping_add(u32::from(127 - byte) * ONES) >> 7 & ONES);
    let [pegs @ .., [_, shield, ..], [.., captures]] = row else { return [0; _] };
    let mut sums = [0; FEATURES.len()];
    for (player, &word) in pegs.iter().enumerate() {
        let (word, at) =
            (u32::from_le_bytes(word), if player == 0 || player == teams { 0 } else { 5 });
        sums[at] += sum(word);
        sums[at + 1] += above(word, 0);
        sums[at + 2] += above(word, track);
    }
    for peg in pegs[0] {
        let in_danger = (reach.wrapping_shr(peg.into()) & 1) as i32;
        (sums[3], sums[4]) = (sums[3] + in_danger, sums[4] + in_danger * i32::from(peg));
    }
    (sums[8], sums[11]) = ((*shield == 1).into(), (*captures).into());
    sums
}

/// Where the observer's opponents could land, as for [`measure`].
#[inline(always)]
fn reach_in(game: &Game, row: &[Word]) -> u64 {
    let (players, mut boards) = (game.players(), [0; MAX_PLAYERS]);
    // With teams the board is alike from every seat, and only the first is sure to be in play.
    let seat = if game.rules().settings().teams { 0 } else { row[players + 1][2].into() };
    for rival in (1..players).step_by(if game.rules().settings().teams { 2 } else { 1 }) {
        let bits = row[rival].iter().fold(0, |bits, &peg| bits | 1u64.wrapping_shl(peg.into()));
        boards[(seat + rival) % players] = bits >> 1;
    }
    let seen = game.with_pegs(&game.opening(), &boards).zip(game.seats().nth(seat));
    seen.map_or(0, |(position, seat)| game.reach_of_opponents(&position, seat) << 1)
}
