//! Facts about a game or a position that several bots need.

use trouble_engine::lanes::{Bits, Lanes, State};
use trouble_engine::{Game, MAX_PLAYERS, Scope, Seat, Settings};

/// Repeats a block for each player of a state. The compiler does not unroll a `for` loop with a long
/// body, and the arrays that it indexes then stay in memory, which takes three times as long.
macro_rules! each_player {
    ($player:ident in $state:ident => $body:block) => {
        each_player!($player in $state => $body, 0 1 2 3)
    };
    ($player:ident in $state:ident => $body:block, $($number:literal)+) => {{$(
        if const { $number < State::<L>::PLAYERS } {
            let $player: usize = $number;
            $body
        }
    )+}};
}
pub(crate) use each_player;

/// The settings of one seat, while its player is neither stuck nor behind.
pub(crate) fn settings_of(game: &Game, seat: Seat) -> Settings {
    game.rules().settings().within(|scope: Scope| scope.seat() == Some(seat))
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
    let mut spaces = state.bits(0);
    for rival in state.rivals() {
        if !state.are_partners(0, rival) {
            spaces = spaces | state.reach(rival);
        }
    }
    (!state.is_protected(0)).then(spaces & !state.safe_spaces())
}

/// Each player's pegs that an opponent's plain number could capture, in their own count.
#[inline(always)]
pub(crate) fn exposed_pegs<L: Lanes>(state: &State<L>) -> [Bits<L>; MAX_PLAYERS] {
    let mut reaches = [state.bits(0); MAX_PLAYERS];
    each_player!(player in state => { reaches[player] = state.reach(player) & !state.safe_spaces() });
    let mut exposed = reaches;
    each_player!(player in state => {
        let mut danger = state.bits(0);
        for other in state.players() {
            if other != player && !state.are_partners(player, other) {
                danger = danger | reaches[other];
            }
        }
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
