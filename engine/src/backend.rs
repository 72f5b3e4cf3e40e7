//! Chooses the instruction set at run time, and compiles each kernel for it.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Level, Simd};

use crate::UnknownName;
use crate::lanes::{Lanes, Scalar, Vector};
use crate::play::{Board, Masks, Switches};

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

    fn run<L: Lanes>(self, board: &Board<L>) -> Self::Output;
}

pub(crate) fn run_scalar<K: Kernel>(masks: &Masks, kernel: K) -> K::Output {
    if masks.is_wide() {
        kernel.run(&Board { lanes: Scalar::<true>, masks: *masks })
    } else {
        kernel.run(&Board { lanes: Scalar::<false>, masks: *masks })
    }
}

/// Each use of `compile!` is a copy of the kernel. In those for the two editions the switches are
/// constants, so the rules that they do not use cost nothing.
#[allow(dead_code, reason = "other architectures have only the scalar backend")]
fn run_vector<S: Simd, K: Kernel>(simd: S, masks: &Masks, kernel: K) -> K::Output {
    macro_rules! compile {
        ($wide:literal, $switches:expr) => {
            simd.vectorize(
                #[inline(always)]
                || {
                    let masks = Masks { on: $switches, ..*masks };
                    kernel.run(&Board { lanes: Vector::<S, $wide>(simd), masks })
                },
            )
        };
    }
    const CLASSIC: [Switches; 3] =
        [Switches::classic(2), Switches::classic(3), Switches::classic(4)];
    const NEW: [Switches; 3] =
        [Switches::edition_2024(2), Switches::edition_2024(3), Switches::edition_2024(4)];
    match masks.on {
        on if masks.is_wide() => compile!(true, on),
        on if on == CLASSIC[0] => compile!(false, CLASSIC[0]),
        on if on == CLASSIC[1] => compile!(false, CLASSIC[1]),
        on if on == CLASSIC[2] => compile!(false, CLASSIC[2]),
        on if on == NEW[0] => compile!(false, NEW[0]),
        on if on == NEW[1] => compile!(false, NEW[1]),
        on if on == NEW[2] => compile!(false, NEW[2]),
        on => compile!(false, on),
    }
}
