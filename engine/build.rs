//! Decides which kernels to compile, since all of them take minutes.
//!
//! An instruction set is `specialised`, with kernels for every shape of rules, or has a few
//! general ones, or is `left_out`. Most programs run where they were built, so only that machine's
//! best set is specialised, or all in a portable build. A debug build has none, or if portable the best.

use std::env;

const SETS: [&str; 4] = ["neon", "avx2", "skylake", "ice_lake"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    let values = SETS.map(|set| format!("{set:?}")).join(", ");
    println!("cargo::rustc-check-cfg=cfg(specialised, left_out, values({values}))");

    let variable = |name| env::var(name).unwrap_or_default();
    if variable("OPT_LEVEL") == "0" {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let is_debug = variable("PROFILE") == "debug";
    let is_portable = cfg!(feature = "portable") || variable("HOST") != variable("TARGET");
    let best = best_set();

    for set in SETS {
        // Any processor with AVX-512 can fall back on the kernels of AVX2.
        let is_spare = matches!(set, "skylake" | "ice_lake") && best != Some(set);
        let is_best = best == Some(set);
        let is_specialised = if is_debug { is_portable && is_best } else { is_portable || is_best };
        if is_spare && (is_debug || !is_portable) {
            println!("cargo::rustc-cfg=left_out={set:?}");
        } else if is_specialised {
            println!("cargo::rustc-cfg=specialised={set:?}");
        }
    }
}

/// The set that `Backend::best` would choose on this machine.
#[cfg(target_arch = "x86_64")]
fn best_set() -> Option<&'static str> {
    macro_rules! has {
        ($($feature:tt)+) => { $(is_x86_feature_detected!($feature))&&+ };
    }
    let avx2 = has!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "popcnt");
    let skylake = avx2 && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");
    // A virtual machine may hide any of these, and `fearless_simd` needs them all.
    let ice_lake = skylake
        && has!("avx512bitalg" "avx512ifma" "avx512vbmi" "avx512vbmi2" "avx512vnni")
        && has!("avx512vpopcntdq" "adx" "aes" "gfni" "pclmulqdq" "rdrand" "rdseed" "sha")
        && has!("vaes" "vpclmulqdq" "xsavec" "xsaveopt" "xsaves");
    let sets = [("ice_lake", ice_lake), ("skylake", skylake), ("avx2", avx2)];
    sets.into_iter().find_map(|(set, is_there)| is_there.then_some(set))
}

#[cfg(not(target_arch = "x86_64"))]
fn best_set() -> Option<&'static str> {
    cfg!(target_arch = "aarch64").then_some("neon")
}
