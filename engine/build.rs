//! Spares a debug build the generation of AVX-512 that this machine would never choose, since the
//! kernels for each take minutes to compile. A release build has both.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(without_ice_lake, without_skylake)");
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
