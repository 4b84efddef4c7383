//! Gives Rust the wasm target, if it lacks it.

use super::TARGET;
use crate::terminal::say;
use anyhow::{Context, Result, ensure};
use jamjack_native::os::console;
use std::path::Path;
use std::process::Stdio;

/// `folder` is where the build will run, which can choose the toolchain.
pub fn require_target(folder: &Path) -> Result<()> {
    if has_target(folder)? {
        return Ok(());
    }
    say(&format!(
        "Rust has no {TARGET} target yet. Adding it with `rustup target add {TARGET}`.\n"
    ));
    let status = console::tool("rustup")
        .args(["target", "add", TARGET])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(std::io::stderr())
        .status()
        .with_context(|| {
            format!(
                "Rust has no {TARGET} target. Install it the way that you installed Rust, \
                since rustup could not be started"
            )
        })?;
    ensure!(
        status.success(),
        "Rust has no {TARGET} target, and rustup could not add it. \
        See its message above, and run `rustup target add {TARGET}` again"
    );
    ensure!(
        has_target(folder)?,
        "rustup added the {TARGET} target, but the rustc in use is not rustup's, and still lacks it. \
        Install the target the way that you installed that Rust"
    );
    Ok(())
}

fn has_target(folder: &Path) -> Result<bool> {
    let answer = console::tool(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print=target-libdir", "--target", TARGET])
        .current_dir(folder)
        .output()
        .context(
            "building for the browser needs Rust, from rustup.rs, and rustc could not be started",
        )?;
    ensure!(
        answer.status.success(),
        "rustc failed: {}",
        String::from_utf8_lossy(&answer.stderr).trim_end()
    );
    Ok(Path::new(String::from_utf8_lossy(&answer.stdout).trim_end()).is_dir())
}
