//! Tells the crate which target it is for.

fn main() {
    let target = std::env::var("TARGET").expect("cargo sets it");
    println!("cargo::rustc-env=JAMJACK_TARGET={target}");
    println!("cargo::rerun-if-changed=build.rs");
}
