//! Leaves out the kernels that a build has no use for, since all of them take minutes to compile.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, without_ice_lake, without_skylake)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    // A debug build runs where it was made, so one generation of AVX-512 is enough.
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        let unused = if has_ice_lake() { "skylake" } else { "ice_lake" };
        println!("cargo::rustc-cfg=without_{unused}");
    }
}

fn has_ice_lake() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vbmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
