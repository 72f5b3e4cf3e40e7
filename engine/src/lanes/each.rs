//! Loops over the players, written out, for code that is generic over lanes called `L`.
//!
//! An array that a real loop indexes stays in memory until the optimiser unrolls the loop, and so
//! does the whole position around it. That makes a kernel slower to compile, and often to run.

/// Runs the block for every player, counted from the mover, in code whose lanes are called `L`.
#[macro_export]
macro_rules! each_player {
    ($player:ident => $body:block) => { $crate::each_player!($player => $body, 0 1 2 3) };
    ($player:ident => $body:block, $($number:literal)+) => {{$(
        if const { $number < $crate::lanes::State::<L>::PLAYERS } {
            let $player: usize = $number;
            $body
        }
    )+}};
}

/// Runs the block for every player but the mover.
#[macro_export]
macro_rules! each_rival {
    ($rival:ident => $body:block) => { $crate::each_player!($rival => $body, 1 2 3) };
}
