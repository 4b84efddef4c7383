//! What graphics drivers do that the software renderer does not, played by `fixtures/driver.rs`.

use jamjack_tests::{Probe, Scratch, Window, compile, preloading};

const GREEN: u32 = 0x00ff00;

/// A game that fills the window with a green image.
fn play(scratch: &Scratch) -> Window {
    let probe = Probe {
        draw: "canvas.sprite(\"lawn\", vec2(80.0, 45.0));",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    image::RgbImage::from_pixel(160, 90, [0, 255, 0].into())
        .save(scratch.asset("probe", "lawn.png"))
        .unwrap();
    let driver = compile(include_str!("../../fixtures/driver.rs"));
    let mut window = Window::open(preloading(scratch, "play probe", &driver));
    window.shows(GREEN);
    window
}

#[test]
fn a_running_games_picture_comes_back_after_video_memory_is_lost() {
    let scratch = Scratch::default();
    let mut window = play(&scratch);
    scratch.write("suspend", "");
    window.line("shown after the wipe");
    window.shows(GREEN);
}

#[test]
fn a_paused_game_and_its_menu_come_back_after_video_memory_is_lost() {
    let scratch = Scratch::default();
    let mut window = play(&scratch);
    window
        .xdotool("key Escape")
        .titled("probe (paused) - Jamjack")
        .rests();
    let before = window.screen();
    scratch.write("suspend", "");
    // Any event has a frame drawn, as the uncovering of the window does when a desktop wakes.
    window.xdotool("key shift").line("shown after the wipe");
    window.until("the same picture", |window| {
        (window.screen() == before).then_some(())
    });
}

/// A frame that is late is not waited for, and on a busy machine many are.
#[test]
fn frames_are_awaited_where_the_driver_can_tell() {
    let scratch = Scratch::default();
    let mut window = play(&scratch);
    window.xdotool("search --name Jamjack windowsize 160 90");
    for _ in 0..10 {
        window.line("awaited: 1");
    }
}
