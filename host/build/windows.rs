//! Gives jamjack.exe its icon, its manifest and its stack.

#[path = "../src/pack/standalone/ico.rs"]
mod ico;

use std::path::Path;

/// What a main thread has on the other systems. A runner's game uses it.
const STACK_BYTES: u32 = 8 << 20;
const ICON: &[u8] = include_bytes!("../../assets/host/icon.png");
const ICON_SIDE: u32 = 96;

pub fn link(out: &Path, is_msvc: bool, version: &str) -> std::io::Result<()> {
    let stack = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg={stack}{STACK_BYTES}");
    let numbers = Vec::from_iter(version.split(['.', '-']).take(3)).join(",");
    let script = include_str!("jamjack.rc").replace("VERSION_NUMBERS", &format!("{numbers},0"));
    std::fs::write(out.join("jamjack.rc"), script)?;
    std::fs::write(
        out.join("jamjack.manifest"),
        include_str!("jamjack.manifest"),
    )?;
    std::fs::write(
        out.join("jamjack.ico"),
        ico::encode(&[(ICON_SIDE, ICON.into())]),
    )?;
    // Checking the code needs no resource compiler.
    embed_resource::compile(out.join("jamjack.rc"), embed_resource::NONE)
        .manifest_optional()
        .map_err(std::io::Error::other)
}
