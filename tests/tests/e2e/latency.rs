//! How many frames lie between a press and its picture.

use crate::field;
use jamjack_tests::{Probe, Scratch, Window, compile, preloading};

/// A busy machine can make the game miss a frame, but a delay that was built in would be in every one.
#[test]
fn a_press_is_in_the_very_next_frame() {
    let probe = Probe {
        fields: "lit: bool,",
        values: "lit: false,",
        update: "self.lit ^= tick.input.pressed(\"menu\");",
        draw: "if self.lit { canvas.clear(Color::WHITE) }",
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    let stopwatch = compile(include_str!("../../fixtures/stopwatch.rs"));
    let mut window = Window::open(preloading(&scratch, "play probe", &stopwatch));
    let delays = [(); 20].map(|()| field(&window.line("frames: "), "frames"));
    println!("{delays:?}");
    assert!(
        delays.iter().filter(|&&frames| frames == 1.0).count() >= 5,
        "{delays:?}"
    );
}
