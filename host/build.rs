//! Tells the host which target it is for, since a pack files each library under its target's name.

fn main() {
    println!("cargo::rustc-env=JAMJACK_TARGET={}", std::env::var("TARGET").expect("cargo sets TARGET"));
    println!("cargo::rerun-if-changed=build.rs");
}
