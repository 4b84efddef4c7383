//! `jamjack.com`: runs the `jamjack.exe` beside it, and ends with its status.
//!
//! A released `jamjack.exe` is a window program, which a shell does not wait for. Given `jamjack`, Windows
//! finds the `.com` first, and that is a console program.

use std::process::Command;

fn main() {
    // The host shares the console, and has to be left to save and end.
    _ = ctrlc::set_handler(|| ());
    let ended = std::env::current_exe().and_then(|this| {
        Command::new(this.with_extension("exe"))
            .args(std::env::args_os().skip(1))
            .status()
    });
    let status = ended.inspect_err(|error| {
        eprintln!(
            "error: jamjack.exe, which belongs beside this program, could not be started: {error}"
        )
    });
    std::process::exit(status.ok().and_then(|status| status.code()).unwrap_or(1));
}
