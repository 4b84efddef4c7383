//! Messages for whoever started the host.

use indicatif::{ProgressBar, ProgressStyle};
use jamjack_native::wasm::Progress;
use std::cell::RefCell;

/// Writes text that is already safe to standard error. Unlike `eprint!`, it survives a closed terminal.
pub fn say(text: &str) {
    _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
}

/// Says when a game is compiled, with a bar if there is a terminal.
pub fn compile_progress() -> Box<Progress<'static>> {
    let shown = RefCell::new(None);
    let start = || {
        say("Compiling the game for this machine. This happens once.\n");
        let style = ProgressStyle::with_template("{bar:40} {percent}%")
            .expect("the template is well formed");
        ProgressBar::new(100).with_style(style)
    };
    Box::new(move |done| match done {
        Some(done) => shown
            .borrow_mut()
            .get_or_insert_with(start)
            .set_position((done * 100.0) as u64),
        None => shown.take().iter().for_each(ProgressBar::finish_and_clear),
    })
}
