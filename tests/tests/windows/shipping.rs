//! Standalones, and how the host meets Explorer and a shell.

use crate::pack_on_linux;
use jamjack_tests::{Outcome, Probe, Scratch, Wine};
use std::path::Path;
use std::process::Command;

/// What MinGW's objdump makes of a program's headers.
fn headers(program: &Path) -> String {
    let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
    objdump.arg("-p").arg(program);
    Outcome::of(objdump).stdout
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn the_host_opens_no_console_and_a_shell_gets_its_output_and_status() {
    let host = Wine::released("jamjack.exe");
    let described = headers(&host);
    assert!(
        described.contains("(Windows GUI)")
            && headers(&Wine::released("jamjack.com")).contains("(Windows CUI)")
    );
    for library in ["SDL2.dll", "libgcc", "libwinpthread", "libstdc++"] {
        assert!(!described.contains(library), "{library}");
    }
    assert!(holds(&std::fs::read(&host).unwrap(), b"PerMonitorV2"));

    let wine = Wine::start();
    let script =
        "@jamjack list > games.txt\r\n@jamjack play nothing\r\n@echo status %ERRORLEVEL%\r\n";
    let mut shell = wine.program("cmd");
    shell
        .arg("/c")
        .arg(wine.write("try.bat", script).file_name().unwrap())
        .env("WINEPATH", host.parent().unwrap());
    let said = Outcome::of(shell);
    assert!(
        said.stdout.contains("status 1") && said.stderr.contains("no game, file or folder"),
        "{said:?}"
    );
    assert!(wine.read("games.txt").contains("last-frog"));
}

#[test]
fn a_standalone_made_on_linux_is_the_authors_own_game() {
    let wine = Wine::start();
    image::RgbImage::from_pixel(32, 18, [200, 10, 10].into())
        .save(wine.path("cover.png"))
        .unwrap();
    let cover = std::fs::read(wine.path("cover.png")).unwrap();
    let manifest = r#"Game(format: 1, id: "probe", title: "Été", size: (160, 90))"#;
    pack_on_linux(
        &wine,
        Probe::COUNTER,
        &[
            ("game.ron", manifest.as_bytes()),
            ("assets/cover.png", &cover),
        ],
    );
    let archive = Wine::archive();
    wine.write(
        Path::new("home/hosts").join(archive.file_name().unwrap()),
        std::fs::read(&archive).unwrap(),
    );
    let linux: &Scratch = &wine;
    linux
        .run("pack probe.jam --standalone --target windows")
        .expect(0, &[]);
    assert!(
        linux
            .program("unzip")
            .args(["-q", "probe-windows-x86_64.zip", "-d", "mes jeux"])
            .status()
            .unwrap()
            .success()
    );

    let program = wine.path("mes jeux/probe/probe.exe");
    let bytes = std::fs::read(&program).unwrap();
    let image = editpe::Image::parse(&bytes).unwrap();
    let resources = image.resource_directory().unwrap();
    let icon = image::load_from_memory(resources.get_main_icon().unwrap().unwrap()).unwrap();
    assert_eq!(icon.into_rgb8().get_pixel(5, 5).0, [200, 10, 10]);
    assert_eq!(
        resources.get_version_info().unwrap().unwrap().strings[0].strings["FileDescription"],
        "Été"
    );
    assert!(
        resources
            .get_manifest()
            .unwrap()
            .unwrap()
            .contains("PerMonitorV2")
    );
    assert!(headers(&program).contains("(Windows GUI)"));
    assert!(
        wine.read("mes jeux/probe/THIRD-PARTY-LICENSES.txt")
            .contains("windows-sys")
    );

    for color in [0x000080, 0x101080] {
        let mut window = wine.open(wine.program(&program));
        window.titled("Été").shows(color);
        window
            .xdotool("key Escape")
            .titled("Été (paused)")
            .xdotool("key Escape")
            .titled("Été");
        window.xdotool("key Return").shows(color + 0x101000);
        window.xdotool("key Escape Up Return").event("stopped");
        assert_eq!(window.end(), Some(0));
    }
}

#[test]
fn once_associated_a_pack_is_opened_with_this_host() {
    let wine = Wine::start();
    // Wine's shell does not look among one user's associations, so this reads them.
    let query = |key: &str| {
        let mut query = wine.program("reg");
        query.args(["query", &format!(r"HKCU\Software\Classes\{key}")]);
        Outcome::of(query).stdout
    };
    let command = r"Jamjack.Game\shell\open\command";
    wine.run("associate").expect(0, &[]);
    assert!(query(".jam").contains("Jamjack.Game"));
    assert!(query(command).contains(r#"\jamjack.exe" "%1""#));
    wine.run("associate --remove").expect(0, &[]);
    assert!(!query(".jam").contains("Jamjack.Game") && !query(command).contains("jamjack.exe"));
}
