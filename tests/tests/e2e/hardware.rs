//! Displays, keyboards, pads, sound devices and disks as players have them. The pacer's own tests cover
//! refresh rates.

use crate::field;
use jamjack_tests::{Devices, Probe, Scratch, Window};
use std::process::Command;

const PAUSED: &str = "probe (paused) - Jamjack";
const PLAYING: &str = "probe - Jamjack";

fn installed(probe: Probe) -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    scratch
}

/// A busy machine can only make a game slower, so these are the bounds that can be tested.
#[test]
fn a_game_never_outruns_its_speed_with_vsync_off_or_after_a_stall() {
    let scratch = installed(Probe {
        items: "static BEGAN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);",
        update: "println!(\"ticks: {}, seconds: {}\", self.ticks, BEGAN.elapsed().as_secs_f64());",
        ..Probe::PLAIN
    });
    scratch.write("home/settings.ron", "(vsync: false, speed: 50)");
    assert!(field(&scratch.open("play probe").line("ticks: 61,"), "seconds") > 1.8);

    scratch.write("home/settings.ron", "(vsync: false)");
    let mut window = scratch.open("play probe");
    window.line("ticks: 2,");
    let stall = format!("kill -STOP {0}; sleep 2; kill -CONT {0}", window.id());
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(stall)
            .status()
            .unwrap()
            .success()
    );
    let later = field(&window.probe(), "ticks") + 60.0;
    assert!(field(&window.line(&format!("ticks: {later},")), "seconds") > later / 60.0 + 1.7);
}

#[test]
fn pixels_stay_even_and_tiles_show_no_seams_at_any_size() {
    let draw = "canvas.scoped(|canvas| { canvas.translate(vec2(-0.37, -0.21) * (self.ticks % 50) as f32); canvas.map(\"floor\"); });
        for x in 0..80 { canvas.rect(Rect::new(x as f32 * 2.0, 0.0, 1.0, 4.0)); }";
    let scratch = installed(Probe {
        color: 0xff0000,
        draw,
        ..Probe::PLAIN
    });
    let tiles = image::RgbImage::from_fn(16, 8, |x, _| {
        if x < 8 { [0, 0, 0] } else { [255, 0, 0] }.into()
    });
    tiles.save(scratch.asset("probe", "tiles.png")).unwrap();
    let map = format!(
        "<map orientation='orthogonal' width='24' height='14' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='2' columns='2'><image source='tiles.png' width='16' height='8'/></tileset>
        <layer name='a' width='24' height='14'><data encoding='csv'>{}</data></layer></map>",
        ["1"; 24 * 14].join(",")
    );
    scratch.write(scratch.asset("probe", "floor.tmx"), map);
    for (scaling, pixel_art) in [("Whole", true), ("Fit", true), ("Fit", false)] {
        let manifest = format!(
            "Game(format: 1, id: \"probe\", title: \"probe\", size: (160, 90), pixel_art: {pixel_art})"
        );
        scratch.write("home/games/probe/game.ron", manifest);
        scratch.write("home/settings.ron", format!("(scaling: {scaling})"));
        let mut window = scratch.open("play probe --new");
        window.event("started");
        // An odd size, and 800x450 at 125% and at 150%.
        for (width, height) in [(777, 613), (1000, 563), (1200, 675)] {
            window.xdotool(&format!(
                "search --name Jamjack windowsize {width} {height}"
            ));
            let scale = if scaling == "Whole" {
                f64::from(width / 160)
            } else {
                f64::from(width) / 160.0
            };
            let picture = loop {
                let line = window.xdotool("key F12").line("saved as ");
                let picture = scratch.picture(line.split_once("saved as ").unwrap().1);
                if f64::from(picture.width()) == (scale * 160.0).round() {
                    break picture;
                }
            };
            let row: Vec<_> = (0..picture.width())
                .map(|x| f64::from(picture.get_pixel(x, 5)[1]) / 255.0)
                .collect();
            let stripes: Vec<f64> = row
                .split(|&light| light == 0.0)
                .map(|run| run.iter().sum())
                .filter(|&it| it > 0.0)
                .collect();
            assert!(
                stripes.len() == 80 && stripes.iter().all(|it| (it - scale).abs() < 0.15),
                "{scaling} at {width}: {stripes:?}"
            );
            assert!(
                picture.pixels().all(|pixel| pixel[0] == pixel[1]),
                "a seam with {scaling} at {width}"
            );
        }
    }
}

#[test]
fn on_azerty_and_dvorak_controls_keep_their_places_and_prompts_follow_the_print() {
    let scratch = installed(Probe {
        update: "if tick.input.pressed(\"up\") { println!(\"went up\") }",
        draw: "println!(\"up is {} and left is {}.\", canvas.binding(\"up\"), canvas.binding(\"left\"));",
        ..Probe::PLAIN
    });
    let mut window = scratch.open("play probe");
    window.line("up is W and left is A.");
    // X numbers the key above S 25, whatever is printed on it.
    window.xdotool("key 25").line("went up");
    for (layout, prompt) in [
        ("fr", "up is Z and left is Q."),
        ("us(dvorak)", "up is , and left is A."),
    ] {
        let set = Command::new("setxkbmap")
            .arg(layout)
            .env("DISPLAY", &window.display)
            .status();
        assert!(
            set.expect("setxkbmap is needed; `make test` installs it")
                .success()
        );
        window.line(prompt);
        window.xdotool("key 25").line("went up");
    }
}

#[test]
fn losing_focus_or_being_minimised_pauses_releases_keys_and_costs_almost_nothing() {
    let update = "if tick.input.released(\"right\") { println!(\"let go\") } if tick.input.pressed(\"right\") { println!(\"held\") }";
    let scratch = installed(Probe {
        update,
        ..Probe::PLAIN
    });
    let mut window = scratch.open("play probe");
    window
        .titled(PLAYING)
        .xdotool("search --name Jamjack windowfocus --sync keydown Right")
        .line("held");
    window
        .xdotool("search --maxdepth 0 --name ^$ windowfocus")
        .titled(PAUSED)
        .xdotool("keyup Right")
        .rests();
    window
        .xdotool("search --name Jamjack windowfocus --sync")
        .xdotool("key Return")
        .line("let go");
    window
        .titled(PLAYING)
        .xdotool("search --name Jamjack windowunmap")
        .titled(PAUSED)
        .rests();
}

#[test]
fn a_pad_keeps_its_player_pauses_when_it_drops_and_may_rest_off_centre() {
    let update = "for number in 0..2 { let player = tick.input.player(number);
        if player.pressed(\"secondary\") { println!(\"player {number} at {}.\", player.movement().x) } }";
    let scratch = installed(Probe {
        update,
        ..Probe::PLAIN
    });
    scratch.write(
        "home/games/probe/game.ron",
        "Game(format: 1, id: \"probe\", title: \"probe\", size: (160, 90), players: 2)",
    );
    let (mut window, mut pads) = Devices::open(&scratch, "play probe");
    for command in [
        "plug red",
        "plug blue",
        "tilt red 0 4915",
        "tilt red 1 4915",
        "tilt blue 0 32767",
        "tap red X",
    ] {
        pads.send(&mut window, command);
    }
    assert_eq!(window.line("player "), "player 0 at 0.");
    pads.send(&mut window, "tap blue X");
    assert_eq!(window.line("player "), "player 1 at 1.");

    pads.send(&mut window, "unplug blue");
    window.titled(PAUSED).rests();
    for command in ["unplug red", "plug blue", "tap blue A X"] {
        pads.send(&mut window, command);
    }
    assert_eq!(window.line("player "), "player 1 at 0.");

    // The pause menu gives a pad to another player.
    pads.send(&mut window, "tap blue Start Down Down Down Down A B X");
    assert_eq!(window.line("player "), "player 0 at 0.");
}

#[test]
fn a_pad_alone_searches_plays_rebinds_and_leaves() {
    let scratch = Scratch::default();
    let update = "if tick.input.pressed(\"up\") { println!(\"went up\") }";
    scratch.install(
        "aa",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let (mut window, mut pads) = Devices::open(&scratch, "");
    pads.send(&mut window, "plug pad");
    pads.send(&mut window, "tap pad Y A A B A");
    assert_eq!(window.event("started")["game"], "aa");
    for command in [
        "tap pad Start Down Down Down A Right Right A",
        "tilt pad 5 32767",
        "tilt pad 5 -32768",
        "tap pad B B",
        "tilt pad 5 32767",
    ] {
        pads.send(&mut window, command);
    }
    window.line("went up");
    pads.send(&mut window, "tap pad Start Up Up A");
    window.event("stopped");
}

#[test]
fn an_unknown_pad_works_once_the_player_adds_its_mapping() {
    let scratch = installed(Probe::PLAIN);
    let (mut window, mut pads) = Devices::open(&scratch, "play probe");
    pads.send(&mut window, "plug-unknown odd");
    let guid = window.line("guid ").replace("guid ", "");
    window.line("gamecontrollerdb.txt");
    drop(window);

    scratch.write(
        "home/gamecontrollerdb.txt",
        format!("\u{feff}{guid},Odd pad,back:b0,platform:Linux,\r\n"),
    );
    let (mut window, mut pads) = Devices::open(&scratch, "play probe");
    pads.send(&mut window, "plug-unknown odd");
    pads.send(&mut window, "tap odd A");
    window.line("first Probe {");
}

#[test]
fn with_no_sound_device_or_one_that_fails_play_is_silent() {
    let scratch = installed(Probe {
        update: "tick.sound.play(\"jump\"); tick.sound.music(\"laser\"); if self.ticks == 60 { println!(\"played\") }",
        ..Probe::PLAIN
    });
    // SDL takes a failed write as the device having gone.
    for (driver, opened) in [("no-such-driver", 0), ("disk", 1)] {
        let mut command = scratch.command("play probe --new");
        command
            .env("SDL_AUDIODRIVER", driver)
            .env("SDL_DISKAUDIOFILE", "/dev/full");
        let mut window = Window::open(command);
        window.line("played");
        window.xdotool("key Escape").rests();
        let attempts = window.stderr().matches("Writing to file").count();
        assert!(
            (opened..=3 * opened).contains(&attempts),
            "{}",
            window.stderr()
        );
        assert_eq!(window.end_with("TERM"), Some(0));
    }
}

#[test]
fn no_display_or_no_opengl_says_what_to_do() {
    let scratch = Scratch::default();
    scratch.run("").expect(1, &["no display", "DISPLAY"]);
    let output = scratch
        .command("")
        .env("SDL_VIDEODRIVER", "dummy")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Install your graphics driver"));
}

#[test]
fn a_home_that_cannot_be_written_is_reported_until_the_end_and_play_goes_on() {
    let scratch = installed(Probe {
        update: "tick.saves.store(\"best\", &self.ticks);",
        ..Probe::PLAIN
    });
    // Permissions would not stop root, but nobody can make a folder where a file is.
    for file in [
        "saves/probe.lock/in-the-way",
        "suspended",
        "settings.lock/in-the-way",
        "records.lock/in-the-way",
    ] {
        scratch.write(format!("home/{file}"), "");
    }
    let mut window = scratch.open("play probe");
    window.line("cannot be saved");
    let ticks = field(&window.probe(), "ticks");
    window.xdotool("key Escape Escape").event("stopped");
    window
        .xdotool("key shift+Tab")
        .xdotool("type probe")
        .xdotool("key Return")
        .event("started");
    assert!(field(&window.probe(), "ticks") > ticks);
    assert_eq!(window.end_with("TERM"), Some(1));
    window.line("error: the latest progress could not be saved");
    assert_eq!(
        window.stderr().matches("probe.saves").count(),
        2,
        "{}",
        window.stderr()
    );
}
