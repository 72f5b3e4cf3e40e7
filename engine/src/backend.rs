//! Chooses the instruction set at run time, and compiles each kernel for it.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Level, Simd};

use crate::UnknownName;
use crate::lanes::{Lanes, Scalar, Vector, WIDEST, shape};
use crate::play::{Board, Masks};

/// An instruction set that this processor has. All give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
}

/// Why a backend was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// There is no such backend.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The processor lacks it.
    #[error("this processor has no `{0}`; use `auto`, which is `{best}` here", best = Backend::best())]
    Unavailable(&'static str),
}

impl Backend {
    /// One game at a time, on any processor.
    pub const SCALAR: Self = Self(Instructions::Scalar);

    /// Every backend that this processor has, the slowest first.
    pub fn available() -> Vec<Self> {
        #[allow(unused_variables, reason = "other architectures have only the scalar backend")]
        let level = Level::new();
        let candidates = [
            Some(Instructions::Scalar),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Instructions::Neon),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Instructions::Avx512),
        ];
        candidates.into_iter().flatten().map(Self).collect()
    }

    /// The fastest backend that this processor has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::SCALAR)
    }

    /// `scalar`, `neon`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Scalar => "scalar",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => "neon",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
        }
    }

    /// The same instruction set, for vector code in the other crates of this project.
    #[doc(hidden)]
    pub fn level(self) -> Level {
        match self.0 {
            Instructions::Scalar => Level::baseline(),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => simd.level(),
        }
    }

    pub(crate) fn run<K: Kernel>(self, masks: &Masks, kernel: K) -> K::Output {
        match self.0 {
            Instructions::Scalar => run_scalar(masks, kernel),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => run_vector(simd, masks, kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => run_vector(simd, masks, kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => run_vector(simd, masks, kernel),
        }
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    /// Reads a backend's name, or `auto` for the best.
    fn from_str(text: &str) -> Result<Self, BackendError> {
        let names = ["auto", "scalar", "neon", "avx2", "avx512"].map(|name| (name, name));
        match UnknownName::look_up("backend", text, names)? {
            "auto" => Ok(Self::best()),
            name => {
                let found = Self::available().into_iter().find(|backend| backend.name() == name);
                found.ok_or(BackendError::Unavailable(name))
            }
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A pass over some games, written once for all lanes. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;
    /// The vectors that it would take [in step](crate::lanes::Pair), given the registers: 1, 2 or 4.
    const IN_STEP: usize = 1;
    /// Whether it gains enough from the narrower [`shape`]s to be worth compiling for each.
    const SPECIALISED: bool = true;

    fn run<L: Lanes>(self, board: &Board<L>) -> Self::Output;
}

/// Expands `$run!(PLAYERS, SHAPE)` for each number of players, and calls the one for `$masks`.
macro_rules! for_players {
    ($run:ident, $masks:expr, $shape:ident) => {
        match $masks.on.players {
            2 => $run!(2, { shape::$shape }),
            3 => $run!(3, { shape::$shape }),
            _ => $run!(4, { shape::$shape }),
        }
    };
}

/// The same for the two shapes that hold any rules.
macro_rules! for_width {
    ($run:ident, $masks:expr) => {
        match shape::is_long($masks.shape) {
            true => for_players!($run, $masks, LONG),
            false => for_players!($run, $masks, SHORT),
        }
    };
}

pub(crate) fn run_scalar<K: Kernel>(masks: &Masks, kernel: K) -> K::Output {
    #[inline(never)]
    fn run_on<L: Lanes, K: Kernel>(lanes: L, masks: &Masks, kernel: K) -> K::Output {
        kernel.run(&Board::new(lanes, masks))
    }
    macro_rules! run {
        ($players:tt, $shape:tt) => {
            run_on(Scalar::<$players, $shape>, masks, kernel)
        };
    }
    for_width!(run, masks)
}

#[allow(dead_code, reason = "other architectures have only the scalar backend")]
fn run_vector<S: Simd, K: Kernel>(simd: S, masks: &Masks, kernel: K) -> K::Output {
    macro_rules! run {
        ($players:tt, $shape:tt) => {
            simd.vectorize(
                #[inline(always)]
                || run_on_vectors(Vector::<S, $players, $shape>::new(simd), masks, kernel),
            )
        };
    }
    if const { !K::SPECIALISED } {
        return for_width!(run, masks);
    }
    match masks.shape {
        shape::CLASSIC => for_players!(run, masks, CLASSIC),
        shape::EDITION_2024 => for_players!(run, masks, EDITION_2024),
        shape::SHORT_ONE_DIE => for_players!(run, masks, SHORT_ONE_DIE),
        shape::LONG_ONE_DIE => for_players!(run, masks, LONG_ONE_DIE),
        shape::SHORT_TWO_DICE => for_players!(run, masks, SHORT_TWO_DICE),
        _ => for_players!(run, masks, LONG_TWO_DICE),
    }
}

#[inline(always)]
fn run_on_vectors<L: Lanes, K: Kernel>(lanes: L, masks: &Masks, kernel: K) -> K::Output {
    align_stack();
    let board = Board::new(lanes, masks);
    if const { in_step::<L>(K::IN_STEP) == 4 } {
        kernel.run(&board.paired().paired())
    } else if const { in_step::<L>(K::IN_STEP) == 2 } {
        kernel.run(&board.paired())
    } else {
        kernel.run(&board)
    }
}

/// How many of the `wanted` vectors pay. Narrow vectors come with fewer registers, and only the
/// editions, whose rules are constants, leave room for four.
const fn in_step<L: Lanes>(wanted: usize) -> usize {
    if L::COUNT < WIDEST {
        wanted.div_ceil(2)
    } else if wanted == 4 && !matches!(L::SHAPE, shape::CLASSIC | shape::EDITION_2024) {
        2
    } else {
        wanted
    }
}

/// The compiler would leave it to chance whether the vectors that it spills straddle cache lines.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct CacheLine {
        _byte: u8,
    }
    std::hint::black_box(&mut CacheLine { _byte: 0 });
}
