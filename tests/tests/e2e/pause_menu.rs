//! The pause menu, and what is reached through it: rewinding, rebinding, settings and capture.

use crate::field;
use jamjack_tests::{Probe, Scratch, Window};

/// The presses that open each from play.
const REWIND: &str = "key Escape Down Return";
const CONTROLS: &str = "key Escape Down Down Down Return";
const SETTINGS: &str = "key Escape Down Down Down Down Return";
/// From one of those pages back into play.
const RESUME: &str = "key Escape Home Return";

/// Says what `draw` is told, whenever that changes.
const VIEWER: Probe = Probe {
    items: "static TOLD: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());",
    update: "if tick.input.pressed(\"up\") { println!(\"jumped\") }",
    draw: "let now = format!(\"up is {}; shake {}; flash {}\", canvas.binding(\"up\"), canvas.shake_setting(), canvas.flash_setting());
        if std::mem::replace(&mut *TOLD.lock().unwrap(), now.clone()) != now { println!(\"{now}\") }",
    ..Probe::PLAIN
};

fn play(scratch: &Scratch, probe: Probe) -> Window {
    scratch.install("probe", &probe.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    window
}

#[test]
fn a_pause_stops_the_game_costs_almost_nothing_and_still_reloads() {
    let scratch = Scratch::default();
    let second = Probe {
        build: "second",
        ..Probe::PLAIN
    }
    .compile();
    let mut window = play(&scratch, Probe::PLAIN);
    window.xdotool("key Escape").rests();
    scratch.replace(scratch.library("probe"), second);
    let paused_on = window.event("reloaded")["tick"].clone();
    window.rests().xdotool("key Up Up Return");
    assert_eq!(window.event("stopped")["tick"], paused_on);
}

#[test]
fn it_rewinds_and_restarts() {
    let scratch = Scratch::default();
    let mut window = play(
        &scratch,
        Probe {
            update: "println!(\"tick {}\", self.ticks);",
            ..Probe::PLAIN
        },
    );
    window.line("tick 60");
    window
        .xdotool(REWIND)
        .xdotool("key Left Left Escape Up Return");
    window.xdotool(REWIND).xdotool("key Left Left Left Return");
    let steps_back = |window: &Window| -> Vec<i64> {
        let ticks: Vec<i64> = window
            .stderr()
            .lines()
            .filter_map(|line| line.strip_prefix("tick ")?.parse().ok())
            .collect();
        ticks
            .windows(2)
            .map(|pair| pair[0] + 1 - pair[1])
            .filter(|&back| back != 0)
            .collect()
    };
    let back = window.until("a rewind", |window| steps_back(window).first().copied());
    // A frame may have been on its way when the menu opened.
    assert!((45..=49).contains(&back), "{back}");
    window.xdotool("key Escape Down Down Return Right Return");
    assert_eq!(window.event("started")["tick"], 0);
}

#[test]
fn a_rebinding_is_used_prompted_and_kept_for_that_game_until_it_is_reset() {
    let scratch = Scratch::default();
    let mut window = play(&scratch, VIEWER);
    // F2 and Escape are the host's, so neither is bound.
    window
        .xdotool(CONTROLS)
        .xdotool("key Return F2 Return Escape Return k Right Return")
        .xdotool("click 2")
        .xdotool(RESUME);
    window.line("up is K;");
    window.xdotool("key w Up").probe();
    assert!(!window.stderr().contains("jumped"));
    window.xdotool("key k").line("jumped");
    window.xdotool("click 2").line("jumped");
    window.end_with("TERM");
    assert!(
        scratch
            .read("home/controls/probe.ron")
            .contains("\"up\": [Pad(Up), Key(\"K\"), Mouse(Middle)]")
    );

    scratch.install("other", &std::fs::read(scratch.library("probe")).unwrap());
    scratch.open("play other").line("up is W;");
    let mut window = scratch.open("play probe");
    window.line("up is K;");
    window
        .xdotool(CONTROLS)
        .xdotool("key End Right Return")
        .xdotool(RESUME)
        .line("up is W;");
}

#[test]
fn settings_reach_the_game_and_two_hosts_keep_each_others() {
    let scratch = Scratch::default();
    let mut first = play(&scratch, VIEWER);
    scratch.install("other", &std::fs::read(scratch.library("probe")).unwrap());
    let mut second = scratch.open("play other");
    second.event("started");
    first
        .xdotool(SETTINGS)
        .xdotool("key Next Left Left Left Left Left")
        .line("shake 0.5; flash 1");
    second
        .xdotool(SETTINGS)
        .xdotool("key Down Left Next Left")
        .line("shake 1; flash 0.9");
    assert_eq!(
        [first.end_with("TERM"), second.end_with("TERM")],
        [Some(0); 2]
    );
    assert_eq!(field(&scratch.read("home/settings.ron"), "music"), 90.0);
    scratch.open("play probe").line("shake 0.5; flash 0.9");
}

#[test]
fn the_volumes_reach_the_sound_device() {
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update: "tick.sound.looping(\"laser\");",
            ..Probe::PLAIN
        }
        .compile(),
    );
    let peak = |settings: &str| {
        scratch.write("home/settings.ron", settings);
        let mut command = scratch.command("play probe");
        let file = scratch.write("sound.raw", "");
        command
            .env("SDL_AUDIODRIVER", "disk")
            .env("SDL_DISKAUDIOFILE", &file);
        Window::open(command).until("half a second of sound", |_| {
            let bytes = std::fs::read(&file).unwrap();
            let heard: Vec<_> = bytes
                .as_chunks()
                .0
                .iter()
                .map(|&sample| f32::from_le_bytes(sample).abs())
                .filter(|&it| it > 0.0)
                .collect();
            (heard.len() > 48_000).then(|| heard.into_iter().fold(0.0, f32::max))
        })
    };
    let ratio = peak("(master: 50, effects: 50, music: 0)") / peak("(master: 50)");
    assert!((ratio - 0.25).abs() < 0.02, "{ratio}");
}

fn gif_frames(scratch: &Scratch) -> Vec<gif::Frame<'static>> {
    let gif = std::fs::read(scratch.path("home/captures/probe-001.gif")).unwrap();
    let mut decoder = gif::DecodeOptions::new();
    decoder.set_color_output(gif::ColorOutput::RGBA);
    decoder
        .read_info(&gif[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_screenshot_and_a_gif_show_the_game_and_say_where_they_went() {
    let scratch = Scratch::default();
    let draw = "canvas.text(vec2(0.0, 60.0), self.ticks); canvas.generate(\"dot\", uvec2(8, 8), |_| Color::RED); canvas.sprite(\"dot\", vec2(4.0, 4.0));";
    let mut window = play(
        &scratch,
        Probe {
            update: "if self.ticks == 90 { println!(\"enough\") }",
            draw,
            ..Probe::PLAIN
        },
    );
    window.line("enough");
    window.xdotool("key F12").line(&format!(
        "saved as {}",
        scratch.path("home/captures/probe-001.png").display()
    ));
    window
        .xdotool("key Escape Up Up Up Return")
        .line("probe-002.png");
    for file in ["probe-001.png", "probe-002.png"] {
        let picture = scratch.picture(format!("home/captures/{file}"));
        assert_eq!(
            (picture.dimensions(), picture.get_pixel(640, 360).0),
            ((1280, 720), [0x20, 0x40, 0x60])
        );
    }

    // The game's images outlive it for as long as the GIF needs them.
    window.xdotool("key shift+F12 Escape").line("probe-001.gif");
    let frames = gif_frames(&scratch);
    let millis: u32 = frames.iter().map(|frame| u32::from(frame.delay) * 10).sum();
    let played = window.event("stopped")["tick"].as_u64().unwrap().min(600) as u32;
    assert!(
        millis.abs_diff(played * 1000 / 60) < 200,
        "{millis} ms for {played} ticks"
    );
    // A clear pixel is one that has not changed.
    assert_eq!(frames[0].buffer[..4], [0xf0, 0x45, 0x3c, 255]);
    assert!(
        frames[1..]
            .iter()
            .all(|frame| frame.buffer[3] == 0 && frame.buffer.iter().any(|&byte| byte > 0))
    );
}

#[test]
fn under_dev_neither_losing_focus_nor_escape_nor_quitting_ends_the_work() {
    let scratch = Scratch::default();
    let update =
        "if tick.input.pressed(\"up\") { tick.quit() } println!(\"tick {}.\", self.ticks);";
    scratch.project(
        "unfocused",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .source(),
        "",
    );
    let mut window = scratch.open("dev unfocused");
    window.event("started");
    window
        .xdotool("search --name Jamjack windowfocus --sync")
        .xdotool("search --maxdepth 0 --name ^$ windowfocus");
    let now = window.stderr().matches("tick ").count();
    window.line(&format!("tick {}.", now + 90));
    window
        .xdotool("search --name Jamjack windowfocus --sync")
        .xdotool("key Escape Escape Up")
        .event("started");
    assert!(
        window
            .events()
            .iter()
            .all(|event| event["event"] == "started")
    );
    window
        .xdotool("key Escape Up Up Return Right Return")
        .event("stopped");
    window.end_with("TERM");
    assert!(!scratch.path("home/suspended").exists() && !scratch.path("home/records.ron").exists());
}

#[test]
fn text_in_a_gif_shrinks_with_the_rest_of_the_picture() {
    let update = "println!(\"ticked\");";
    let draw = "canvas.text(vec2(4.0, 4.0), 'W').size(5.0);";
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            color: 0,
            update,
            draw,
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(
        "home/games/probe/game.ron",
        "(format: 1, id: \"probe\", title: \"P\", size: (160, 90))",
    );
    let mut window = scratch.open("play probe");
    window.line("ticked");
    window.xdotool("key F12").line("probe-001.png");
    window.xdotool("key shift+F12").line("probe-001.gif");
    let frame = &gif_frames(&scratch)[0];
    let light = |pixels: &[u8], channels| {
        pixels
            .iter()
            .step_by(channels)
            .map(|&red| f64::from(red))
            .sum::<f64>()
    };
    let share = light(&frame.buffer, 4) / light(&scratch.picture("home/captures/probe-001.png"), 3);
    assert!(
        (0.22..0.28).contains(&share),
        "half the size gives {share} of the light"
    );
}
