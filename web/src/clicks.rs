//! From two clicks on the board to an option, or to the reason why there is none.

use itertools::Itertools;
use trouble_engine::Game;
use trouble_lab::game::{Offer, Wish};
use trouble_reports::story::colour;

use crate::slot::{place_named, slot};

/// The first option that takes a peg between two slots. Where there is none, the error says why.
pub(crate) fn option_between(
    game: &Game,
    offer: &Offer,
    from: &str,
    to: &str,
) -> Result<usize, String> {
    let (position, pop, mover) = (offer.position, offer.pop, offer.mover());
    let from = place_named(game, mover, from).ok().filter(|it| position.pegs(mover).contains(it));
    let from = from.ok_or_else(|| {
        format!("It is {}’s turn, so pick one of their pegs first.", colour(game, mover))
    })?;
    let to = place_named(game, mover, to)?;
    Wish { game, position, pop, from, to }.option(|seat| colour(game, seat).to_owned())
}

/// The slots between which the dice would take a peg, but for another of its colour. There a
/// second click is a try at that move, and elsewhere it picks the other peg up.
pub(crate) fn blocked_by_own_pegs(game: &Game, offer: &Offer) -> Vec<[String; 2]> {
    let (position, pop, mover) = (offer.position, offer.pop, offer.mover());
    let pairs = position.pegs(mover).dedup().permutations(2).map(|pair| [pair[0], pair[1]]);
    let blocked =
        pairs.filter(|&[from, to]| Wish { game, position, pop, from, to }.is_blocked_by_own_peg());
    blocked.map(|ends| ends.map(|end| slot(game, mover, end))).collect()
}
