//! Compiles each pass over lanes for every number of players, and for the [`shape`]s that it needs.
//!
//! To tell kernels apart in a profile, build with `-C symbol-mangling-version=v0` in `RUSTFLAGS`.
//! Each symbol then names its kernel, its instruction set, its players and its shape.

use crate::lanes::{InstructionSet, Lanes, Scalar, WIDEST, shape};
use crate::mechanics::{Board, Tables};

/// Expands `$run!(PLAYERS, SHAPE)` for each number of players, and calls the one for `$masks`.
macro_rules! for_players {
    ($run:ident, $masks:expr, $shape:ident) => {
        match $masks.players {
            2 => $run!(2, { shape::$shape }),
            3 => $run!(3, { shape::$shape }),
            _ => $run!(4, { shape::$shape }),
        }
    };
}

/// Runs `for_players!` with the general shape that suits the length of the track.
macro_rules! for_width {
    ($run:ident, $masks:expr) => {
        match shape::is_long($masks.shape) {
            true => for_players!($run, $masks, LONG),
            false => for_players!($run, $masks, SHORT),
        }
    };
}

/// A pass over some games, written once for all lanes. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel: Sized {
    type Output;
    /// How many vectors it would [interleave](crate::lanes::Pair) if there were registers enough:
    /// 1, 2 or 4.
    const IN_STEP: usize = 1;
    /// Whether it is worth compiling for every [`shape`], rather than for `classic`, `2024` and the
    /// general ones alone.
    const EVERY_SHAPE: bool = true;

    fn run<L: Lanes>(self, board: &Board<L>) -> Self::Output;

    /// Runs it on the vectors of a `set`, which `build.rs` may have made `SPECIALISED`. As a
    /// method, this is compiled with the kernel's own module, so that several threads can share the
    /// work.
    #[inline(never)]
    #[allow(dead_code, reason = "other architectures have only the scalar backend")]
    fn run_vector<I: InstructionSet, const SPECIALISED: bool>(
        self,
        set: I,
        tables: &Tables,
    ) -> Self::Output {
        macro_rules! run {
            ($players:tt, $shape:tt) => {
                run_shape::<_, _, $players, $shape>(self, set, tables)
            };
        }
        let masks = &tables.masks;
        if const { SPECIALISED } {
            match masks.shape {
                shape::CLASSIC => return for_players!(run, masks, CLASSIC),
                shape::EDITION_2024 => return for_players!(run, masks, EDITION_2024),
                _ => {}
            }
        }
        if const { SPECIALISED && Self::EVERY_SHAPE } {
            match masks.shape {
                shape::SHORT_PLAIN_DIE => return for_players!(run, masks, SHORT_PLAIN_DIE),
                shape::LONG_PLAIN_DIE => return for_players!(run, masks, LONG_PLAIN_DIE),
                shape::SHORT_POWER_DIE => return for_players!(run, masks, SHORT_POWER_DIE),
                shape::LONG_POWER_DIE => return for_players!(run, masks, LONG_POWER_DIE),
                shape::WARP => return for_players!(run, masks, WARP),
                _ => {}
            }
        }
        for_width!(run, masks)
    }
}

/// The constants are parameters of this function so that they show in the name of the kernel.
#[inline(always)]
fn run_shape<K: Kernel, I: InstructionSet, const PLAYERS: usize, const SHAPE: u8>(
    kernel: K,
    set: I,
    tables: &Tables,
) -> K::Output {
    set.compile(
        #[inline(always)]
        || {
            align_stack();
            let board = Board::new(set.vector::<PLAYERS, SHAPE>(), tables);
            match const { in_step::<I::Vector<PLAYERS, SHAPE>>(K::IN_STEP) } {
                4 => kernel.run(&board.paired().paired()),
                2 => kernel.run(&board.paired()),
                _ => kernel.run(&board),
            }
        },
    )
}

pub(crate) fn run_scalar<K: Kernel>(tables: &Tables, kernel: K) -> K::Output {
    #[inline(never)]
    fn run_on<L: Lanes, K: Kernel>(lanes: L, tables: &Tables, kernel: K) -> K::Output {
        kernel.run(&Board::new(lanes, tables))
    }
    macro_rules! run {
        ($players:tt, $shape:tt) => {
            run_on(Scalar::<$players, $shape>, tables, kernel)
        };
    }
    for_width!(run, tables.masks)
}

/// How many of the `wanted` vectors pay. Only the editions, whose rules are constants, leave room
/// for four, and narrow vectors come with fewer registers. General kernels are kept small.
const fn in_step<L: Lanes>(wanted: usize) -> usize {
    match wanted {
        _ if matches!(L::SHAPE, shape::SHORT | shape::LONG) => 1,
        4 if matches!(L::SHAPE, shape::CLASSIC | shape::EDITION_2024) => 4,
        4 => 2,
        _ if L::COUNT < WIDEST => 1,
        _ => wanted,
    }
}

/// Aligns the stack to a cache line, so that no vector which is spilled there straddles two.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct CacheLine {
        _byte: u8,
    }
    std::hint::black_box(&mut CacheLine { _byte: 0 });
}
