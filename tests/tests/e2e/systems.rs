//! Shipping from Linux to other systems, and to Linux's own desktops.

use jamjack_tests::{Outcome, Probe, Scratch, WASM_FILE, Window, paddle};
use std::process::Command;

const DANGER: [u8; 3] = [0xff, 0x6b, 0x6b];
const MAC_RELEASE: &str = concat!(
    "jamjack-",
    env!("CARGO_PKG_VERSION"),
    "-aarch64-apple-darwin"
);

fn copy_host(to: &std::path::Path) {
    let host = jamjack_tests::built().folder.join("jamjack");
    assert!(
        Command::new("cp")
            .arg(host)
            .arg(to)
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn names_that_windows_cannot_hold_are_caught_when_packed_and_still_install() {
    let scratch = Scratch::default();
    scratch.empty_project("names");
    for (file, cause) in [
        ("CON.ron", "device"),
        ("what?.ron", "'?'"),
        ("levels./one.ron", "ends with a dot"),
    ] {
        let path = scratch.write(format!("names/assets/{file}"), "1");
        for command in ["pack names", "pack names --standalone"] {
            scratch.run(command).expect(1, &[file, cause]);
        }
        std::fs::remove_file(path).unwrap();
    }
    scratch.empty_project("aux");
    scratch
        .run("pack aux")
        .expect(1, &["the id \"aux\"", "device"]);

    let library = Probe {
        new: "println!(\"read {}\", tick.assets.data::<u8>(\"what?\"));",
        ..Probe::PLAIN
    }
    .compile();
    let native = format!("lib/{}/game.so", jamjack_tests::built().target);
    scratch.web_pack(
        "old",
        "con",
        &[
            (&native, &library),
            ("assets/what?.ron", b"7"),
            ("assets/CON./nul", b""),
        ],
    );
    scratch.run("install old.jam").expect(0, &[]);
    scratch.run("run con --ticks 1").expect(0, &["read 7"]);
}

#[test]
fn a_standalone_for_macos_is_a_bundle_made_from_a_release() {
    let scratch = Scratch::default();
    let manifest = br#"Game(format: 1, id: "paddle", title: "Bat & <Ball>", size: (160, 90))"#;
    image::RgbImage::from_pixel(16, 16, [200, 10, 10].into())
        .save(scratch.path("icon.png"))
        .unwrap();
    let icon = std::fs::read(scratch.path("icon.png")).unwrap();
    scratch.web_pack(
        "paddle",
        "paddle",
        &[
            (WASM_FILE, &paddle()),
            ("game.ron", manifest),
            ("assets/icon.png", &icon),
        ],
    );
    let pack = || scratch.run("pack paddle.jam --standalone --target macos");
    let hosts = scratch.path("home/hosts");
    let archive = format!("{MAC_RELEASE}.tar.gz");
    pack().expect(1, &[&archive, hosts.to_str().unwrap()]);
    scratch.write(hosts.join(&archive), "half a download");
    pack().expect(1, &["Download that again"]);

    scratch.write(
        format!("{MAC_RELEASE}/Jamjack.app/Contents/MacOS/jamjack"),
        "the host",
    );
    scratch.write(
        format!("{MAC_RELEASE}/THIRD-PARTY-LICENSES.txt"),
        "the licences",
    );
    let tar = scratch
        .program("tar")
        .arg("-czf")
        .arg(hosts.join(&archive))
        .arg(MAC_RELEASE)
        .status();
    assert!(tar.unwrap().success());
    pack().expect(0, &[]);
    assert!(
        scratch
            .program("unzip")
            .args(["-q", "paddle-macos-aarch64.zip"])
            .status()
            .unwrap()
            .success()
    );
    let contents = scratch.path("paddle/Bat & Ball.app/Contents");
    assert_eq!(scratch.read(contents.join("MacOS/jamjack")), "the host");
    assert_eq!(
        scratch.read(contents.join("Resources/THIRD-PARTY-LICENSES.txt")),
        "the licences"
    );
    assert!(
        scratch
            .read(contents.join("Info.plist"))
            .contains("<string>Bat &amp; &lt;Ball&gt;</string>")
    );
    let icns = std::fs::read(contents.join("Resources/icon.icns")).unwrap();
    assert_eq!(
        icns[..8],
        [*b"icns", (icns.len() as u32).to_be_bytes()].concat()
    );
    assert_eq!(
        image::load_from_memory(&icns[16..])
            .unwrap()
            .into_rgb8()
            .get_pixel(9, 9)
            .0,
        [200, 10, 10]
    );

    // With this system's host in its place, the bundle shows that a host finds its game there.
    let host = contents.join("MacOS/jamjack");
    assert!(std::os::unix::fs::MetadataExt::mode(&host.metadata().unwrap()) & 0o111 != 0);
    copy_host(&host);
    let mut window = Window::open(scratch.program(host));
    window.event("started");
    window
        .titled("Bat & <Ball>")
        .xdotool("key Escape")
        .titled("Bat & <Ball> (paused)");
    window.xdotool("key Escape").titled("Bat & <Ball>");
    window.xdotool("key Escape Up Return").event("stopped");
    assert_eq!(window.end(), Some(0));
}

#[test]
fn once_associated_a_desktop_opens_a_pack_with_this_host() {
    let scratch = Scratch::default();
    // The host's path has all that a desktop entry has to escape.
    let host = scratch.path("a \"b\" $c \\ `d`/jamjack");
    std::fs::create_dir(host.parent().unwrap()).unwrap();
    copy_host(&host);
    let on_desktop = |program: &std::path::Path, arguments: &[&str]| {
        let mut command = scratch.program(program);
        command
            .args(arguments)
            .env("XDG_DATA_HOME", scratch.path("share"))
            .env("XDG_CONFIG_HOME", scratch.path("config"));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    };
    scratch.pack("Mon jeu é", "probe", &Probe::PLAIN.compile());
    std::fs::rename(scratch.path("Mon jeu é.jam"), scratch.path("Mon jeu é.JAM")).unwrap();
    Outcome::of(on_desktop(&host, &["associate"])).expect(0, &[]);
    let entry = scratch.path("share/applications/jamjack.desktop");
    let validated = Outcome::of(on_desktop(
        "desktop-file-validate".as_ref(),
        &[entry.to_str().unwrap()],
    ));
    assert_eq!((validated.status, &*validated.stdout), (Some(0), ""));

    let display = jamjack_tests::Display::start();
    let opened = on_desktop("gio".as_ref(), &["open", "Mon jeu é.JAM"])
        .env("DISPLAY", &display.name)
        .status();
    assert!(opened.unwrap().success());
    let is_open = || {
        display
            .titles()
            .contains(&"Probe - Jamjack".into())
            .then_some(())
    };
    assert!(jamjack_tests::eventually(is_open).is_some());

    Outcome::of(on_desktop(&host, &["associate", "--remove"])).expect(0, &[]);
    assert!(!entry.exists() && !scratch.read("share/mime/globs2").contains("*.jam"));
}

#[test]
fn a_pack_that_is_double_clicked_and_refused_says_why_in_a_dialog() {
    let scratch = Scratch::default();
    scratch.write("broken.jam", "half a download");
    let mut window = scratch.open("broken.jam");

    // Nothing else in the library is drawn in the colour of danger.
    window.until("the dialog", |window| {
        window
            .screen()
            .pixels()
            .any(|pixel| pixel.0 == DANGER)
            .then_some(())
    });
    assert_eq!(window.end_with("TERM"), Some(1));
    assert!(window.stderr().contains("it is not a pack"));
}
