//! Who meets whom. A *line-up* has a bot for each player or team, by its place in the list.

use std::ops::Range;

use itertools::Itertools;

/// The line-ups of a round robin, or of a gauntlet that bot 0 runs.
pub(super) fn lineups(
    bots: usize,
    players: usize,
    is_gauntlet: bool,
) -> impl Iterator<Item = Vec<usize>> {
    let always = usize::from(is_gauntlet);
    fill(always..bots, players - always).map(move |others| (0..always).chain(others).collect())
}

/// Every way to fill the seats in which no bot has two more than another.
fn fill(bots: Range<usize>, seats: usize) -> impl Iterator<Item = Vec<usize>> {
    let spare = seats % bots.len();
    let evenly = bots.clone().cycle().take(seats - spare);
    bots.combinations(spare).map(move |extra| evenly.clone().chain(extra).sorted().collect())
}

#[cfg(test)]
mod tests;
