//! Chooses the instruction set at run time.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;
#[cfg(any(target_arch = "aarch64", target_arch = "x86_64"))]
use fearless_simd::Simd;

use crate::UnknownName;
use crate::kernel::{Kernel, run_scalar};
use crate::mechanics::Tables;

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
    /// The first generation of AVX-512. Code that is not on lanes uses AVX2, and so do the kernels
    /// of a build that left this generation out.
    #[cfg(target_arch = "x86_64")]
    Skylake(crate::lanes::Skylake, fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    IceLake(fearless_simd::Avx512),
}

#[cfg(target_arch = "x86_64")]
impl Instructions {
    /// The latest generation that the processor has, unless `build.rs` left it out.
    fn avx512(level: Level) -> Option<Self> {
        if let Some(simd) = level.as_avx512().filter(|_| !cfg!(left_out = "ice_lake")) {
            return Some(Self::IceLake(simd));
        }
        Some(Self::Skylake(crate::lanes::Skylake::detect()?, level.as_avx2()?))
    }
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
            Instructions::avx512(level),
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
            Instructions::Skylake(..) | Instructions::IceLake(_) => "avx512",
        }
    }

    /// Whether this build has kernels of this backend for each shape of rules. If not, it plays
    /// the same games more slowly, on general or narrower ones. A release build specialises the
    /// best backend of the machine that made it, and with the feature `portable` all but the scalar
    /// one.
    pub fn is_specialised(self) -> bool {
        let is_compiled = match self.0 {
            Instructions::Scalar => false,
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => cfg!(specialised = "neon"),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => cfg!(specialised = "avx2"),
            #[cfg(target_arch = "x86_64")]
            Instructions::Skylake(..) => cfg!(specialised = "skylake"),
            #[cfg(target_arch = "x86_64")]
            Instructions::IceLake(_) => cfg!(specialised = "ice_lake"),
        };
        is_compiled && !cfg!(unoptimised)
    }

    /// This instruction set, for a bot's own vector code in `fearless_simd` 1.
    pub fn level(self) -> Level {
        match self.0 {
            Instructions::Scalar => Level::baseline(),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Skylake(_, simd) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Instructions::IceLake(simd) => simd.level(),
        }
    }

    pub(crate) fn run<K: Kernel>(self, tables: &Tables, kernel: K) -> K::Output {
        // With no optimiser, every inlined value has a place of its own on the stack, and those of
        // the vector kernels would overflow it.
        if cfg!(unoptimised) {
            return run_scalar(tables, kernel);
        }
        #[allow(unused_macros, reason = "other architectures have only the scalar backend")]
        macro_rules! run_on {
            ($set:ident, $name:literal) => {
                kernel.run_vector::<_, { cfg!(specialised = $name) }>($set, tables)
            };
        }
        match self.0 {
            Instructions::Scalar => run_scalar(tables, kernel),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => run_on!(simd, "neon"),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => run_on!(simd, "avx2"),
            #[cfg(target_arch = "x86_64")]
            Instructions::Skylake(set, _) if !cfg!(left_out = "skylake") => run_on!(set, "skylake"),
            #[cfg(target_arch = "x86_64")]
            Instructions::Skylake(_, simd) => run_on!(simd, "avx2"),
            #[cfg(target_arch = "x86_64")]
            Instructions::IceLake(simd) if !cfg!(left_out = "ice_lake") => {
                run_on!(simd, "ice_lake")
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::IceLake(_) => unreachable!("it is not offered if it is left out"),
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
