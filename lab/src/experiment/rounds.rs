//! Plays only as many games as an answer needs.

use std::ops::Range;

use crate::Error;
use crate::runner::Run;

/// Has `play` add games to its sums: the `first` so many, and then as many again in each round, up
/// to the `most`. It ends sooner once `play` says that its figures are sure enough. That must go by
/// the width of their intervals, since stopping at a result that stands out would spoil them.
///
/// A shard cannot know where the whole run ends, so it plays every round, and a merge takes the
/// ones that it needs.
pub(super) fn in_rounds(
    run: &Run,
    [first, most]: [u64; 2],
    play: &mut dyn FnMut(Range<u64>) -> Result<bool, Error>,
) -> Result<(), Error> {
    let mut games = 0..first.min(most);
    while !games.is_empty() {
        if play(games.clone())? && !run.is_partial() {
            break;
        }
        games = games.end..most.min(2 * games.end);
    }
    Ok(())
}
