//! Facts about a game or a position that several bots need.

use trouble_engine::lanes::{Bits, Lanes, State, each_player};
use trouble_engine::{Game, MAX_PLAYERS, Scope, Seat, Settings};

/// The settings of a player for whom just these `scopes` hold.
pub(crate) fn under(settings: &Settings, scopes: &[Scope]) -> Settings {
    settings.within(|scope| scopes.contains(&scope))
}

/// The settings of one seat, while its player is neither stuck nor behind.
pub(crate) fn settings_of(game: &Game, seat: Seat) -> Settings {
    under(game.rules().settings(), &[Scope::SEATS[seat.index()]])
}

/// Whether anyone wins with fewer than all their pegs. Their rearmost pegs are then *spare*.
pub(crate) fn has_spare_pegs(game: &Game) -> bool {
    let has_spare = |its: Settings| its.pegs_to_win.is_some_and(|needed| needed < its.pegs);
    game.seats().any(|seat| has_spare(settings_of(game, seat)))
}

/// The spaces on which an opponent's plain number could capture a peg of the mover, were it not
/// for the shield.
#[inline(always)]
pub(crate) fn danger<L: Lanes>(state: &State<L>) -> Bits<L> {
    (!state.is_protected(0)).then(state.opponents_reach() & !state.safe_spaces())
}

/// Each player's pegs that an opponent's plain number could capture, in their own count.
#[inline(always)]
pub(crate) fn exposed_pegs<L: Lanes>(state: &State<L>) -> [Bits<L>; MAX_PLAYERS] {
    let mut reaches = [state.bits(0); MAX_PLAYERS];
    each_player!(player => { reaches[player] = state.reach(player) & !state.safe_spaces() });
    let mut exposed = reaches;
    each_player!(player => {
        let mut danger = state.bits(0);
        each_player!(other => {
            if other != player && !state.are_partners(player, other) {
                danger = danger | reaches[other];
            }
        });
        let pegs = state.pegs(player) & state.seen_by(player, danger);
        exposed[player] = (!state.is_immune(player)).then(pegs);
    });
    exposed
}

/// Those of a player's `pegs` that have come far enough for a capture only to knock them back.
#[inline(always)]
pub(crate) fn knocked_back<L: Lanes>(state: &State<L>, player: usize, pegs: Bits<L>) -> Bits<L> {
    let steps = state.knock_back(player);
    (!steps.equals(0)).then(pegs & (state.track() << steps))
}
