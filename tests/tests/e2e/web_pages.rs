//! `game.wasm` in a pack, `pack --web` and `site`, with stand-ins for the wasm toolchain and the player.

use jamjack_tests::{Outcome, Scratch, built, checkout, game_module, site_of};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const WASM: &str = "lib/wasm32-unknown-unknown/game.wasm";

/// Unpacks a zip file into a new folder.
fn unzip(scratch: &Scratch, archive: &str, folder: &str) {
    let mut unzip = scratch.program("unzip");
    unzip.args(["-q", archive, "-d", folder]);
    Outcome::of(unzip).expect(0, &[]);
}

fn bytes(scratch: &Scratch, file: &str) -> Vec<u8> {
    std::fs::read(scratch.path(file)).unwrap()
}

/// Everything below a folder.
fn listing(scratch: &Scratch, folder: &str) -> BTreeSet<String> {
    let mut find = scratch.program("find");
    find.args([folder, "-mindepth", "1", "-printf", "%P\\n"]);
    Outcome::of(find).stdout.lines().map(String::from).collect()
}

fn decoders(scratch: &Scratch, folder: &str) -> Vec<String> {
    let files = listing(scratch, folder);
    let modules = files
        .iter()
        .filter(|file| file.starts_with("player-") && file.ends_with(".wasm"));
    modules
        .filter_map(|file| Some(file.split_once('/')?.1.into()))
        .collect()
}

fn download(scratch: &Scratch, folder: &str, download: &Value) -> Vec<u8> {
    let file = bytes(
        scratch,
        &format!("{folder}/{}", download["url"].as_str().unwrap()),
    );
    assert_eq!(download["bytes"], file.len());
    file
}

fn games_in(scratch: &Scratch, folder: &str) -> Vec<Value> {
    let site = site_of(&scratch.read(format!("{folder}/index.html")));
    site["games"].as_array().unwrap().clone()
}

#[test]
fn pack_adds_the_target_once_and_puts_the_module_beside_the_library() {
    let scratch = Scratch::for_web();
    scratch.web_project("both");
    std::fs::remove_dir(scratch.path("stand-in/wasm32-unknown-unknown")).unwrap();
    let first = scratch.run_web("pack both");
    first.expect(
        0,
        &["Adding it with `rustup target add wasm32-unknown-unknown`"],
    );
    assert!(first.stdout.contains("and for browsers"), "{first:?}");
    scratch.run_web("pack both -o again.jam").expect(0, &[]);
    assert_eq!(bytes(&scratch, "both.jam"), bytes(&scratch, "again.jam"));
    let log = scratch.read("stand-in/log");
    assert_eq!(log.matches("rustup target add").count(), 1);
    for flag in [
        "--release",
        "+simd128",
        "-zstack-size=8388608",
        "--remap-path-prefix",
        "-Cstrip=debuginfo",
    ] {
        assert!(log.contains(flag), "{flag} is not in {log}");
    }
    unzip(&scratch, "both.jam", "out");
    assert_eq!(
        bytes(&scratch, &format!("out/{WASM}")),
        game_module(&[], "both")
    );
    assert!(scratch.read("out/pack.ron").contains("format: 1,"));

    scratch.run("install both.jam").expect(0, &[]);
    std::fs::remove_dir_all(scratch.path("both")).unwrap();
    scratch.run_web("site site both").expect(0, &[]);
    let code = download(&scratch, "site", &games_in(&scratch, "site")[0]["code"]);
    assert_eq!(code, game_module(&[], "both"));
}

#[test]
fn a_game_that_is_no_wasm_still_gets_its_native_pack_and_is_told_why() {
    let scratch = Scratch::for_web();
    scratch.web_project("homebound");
    let refused = |run: &dyn Fn(&str) -> Outcome, texts: &[&str]| {
        let packed = run("pack homebound");
        packed.expect(0, texts);
        packed.expect(0, &["will not play in a browser"]);
        run("pack homebound --web").expect(1, texts);
        run("pack homebound.jam --web").expect(1, &["homebound.jam", "has no game.wasm"]);
        assert!(!scratch.path("homebound-web.zip").exists());
    };
    let run = |line: &str| scratch.run_web(line);
    let modules = [
        (
            game_module(&[("__wbindgen_placeholder__", "__wbg_now")], ""),
            ["\"__wbg_now\"", "wasm-bindgen"],
        ),
        (
            game_module(&[("wasi_snapshot_preview1", "fd_write")], ""),
            ["\"fd_write\"", "no WASI"],
        ),
        (
            game_module(&[("env", "now")], ""),
            ["\"now\" from \"env\"", "`extern`"],
        ),
        (
            b"\0asm\x01\0\0\0".into(),
            ["game.1.update", "`export_game!`"],
        ),
        (game_module(&[], "")[..40].into(), ["game.wasm", "damaged"]),
    ];
    for (module, texts) in modules {
        scratch.write("homebound/src/game.wasm", module);
        refused(&run, &texts);
    }
    scratch.write(
        "homebound/src/errors",
        "error: getrandom-0.3.4/src/backends.rs: The wasm32-unknown-unknown targets are not supported by default",
    );
    refused(&run, &["Do not turn on its `wasm_js`", "`tick.rng`"]);

    std::fs::remove_dir(scratch.path("stand-in/wasm32-unknown-unknown")).unwrap();
    let offline = |line: &str| {
        let mut command = scratch.command(line);
        command.env(
            "RUSTC",
            checkout().join("tests/fixtures/stand-ins/wasm/rustc"),
        );
        command.env("STAND_IN", scratch.path("stand-in"));
        Outcome::of(command)
    };
    refused(
        &offline,
        &["the tests' rustup refuses", "rustup could not add it"],
    );
}

#[test]
fn a_web_zip_holds_one_page_with_what_its_game_can_load() {
    let scratch = Scratch::for_web();
    scratch.web_project("paged");
    for (file, text) in [
        ("cover.png", "a cover"),
        ("tuning.ron", "(speed: 3)"),
        ("demo.replay.ron", "()"),
        ("CREDITS.txt", "Music by Wren"),
        ("licenses/font.pdf", "%PDF"),
        ("notes.txt", "private"),
    ] {
        scratch.write(format!("paged/assets/{file}"), text);
    }
    // There is no native build to fail.
    scratch.write("paged/src/lib.rs", "not Rust");
    scratch
        .run_web("pack paged --web")
        .expect(0, &["Left out", "notes.txt"]);
    unzip(&scratch, "paged-web.zip", "out");
    let page = scratch.read("out/index.html");
    let site = site_of(&page);
    assert!(site["library"] == false && site["dev"] == false);
    let game = &site["games"][0];
    assert!(game["has_demo"] == true && game["decoders"] == json!([]));
    assert_eq!(download(&scratch, "out", &game["cover"]), b"a cover");
    assert_eq!(
        download(&scratch, "out", &game["assets"]),
        b"\x02\x0fdemo.replay.ron\x02()\x0atuning.ron\x0a(speed: 3)"
    );
    for part in ["code", "assets"] {
        let link = format!(
            "<link rel=\"preload\" as=\"fetch\" crossorigin href={}>",
            game[part]["url"]
        );
        assert!(page.contains(&link), "{page}");
    }
    let script = page.rsplit('"').nth(1).unwrap();
    assert_eq!(scratch.read(format!("out/{script}")), "shell.js");
    assert_eq!(decoders(&scratch, "out"), [""; 0]);
    let licenses = scratch.read("out/licenses.txt");
    let pdf = listing(&scratch, "out")
        .into_iter()
        .find(|file| file.ends_with(".pdf"));
    for text in [
        "Music by Wren",
        "Apache License",
        "Permission is hereby granted",
        &pdf.unwrap(),
    ] {
        assert!(licenses.contains(text), "{text}");
    }

    scratch.write("paged/assets/frog.png", "x");
    scratch.write("paged/src/lib.rs", "");
    for line in [
        "pack paged --web -o a.zip",
        "pack paged",
        "pack paged.jam --web -o b.zip",
    ] {
        scratch.run_web(line).expect(0, &[]);
    }
    assert!(bytes(&scratch, "a.zip") == bytes(&scratch, "b.zip"));
    unzip(&scratch, "a.zip", "again");
    assert_eq!(decoders(&scratch, "again"), ["images.wasm"]);
    scratch
        .run_web("pack paged.jam --web -o paged.jam")
        .expect(1, &["which this command reads"]);
    scratch
        .run_web("pack paged --web -o paged/assets/frog.png")
        .expect(1, &["would overwrite"]);
}

#[test]
fn a_title_and_a_description_stay_text() {
    let scratch = Scratch::for_web();
    let title = "</script><b>{{site}} & {{player}}";
    let manifest = format!(
        "Game(format: 1, id: \"odd\", title: {title:?}, description: \"\\\"'><!--\", size: (160, 90))"
    );
    scratch.web_pack("odd", "odd", &[("game.ron", manifest.as_bytes())]);
    scratch.run_web("pack odd.jam --web").expect(0, &[]);
    unzip(&scratch, "odd-web.zip", "out");
    let page = scratch.read("out/index.html");
    let head = "<title>&lt;/script&gt;&lt;b&gt;{{site}} &amp; {{player}}</title>\
        <meta content=\"&quot;&#39;&gt;&lt;!--\">";
    assert!(
        page.starts_with(head) && !page.contains("<b>") && !page.contains("<!--"),
        "{page}"
    );
    let games = games_in(&scratch, "out");
    assert!(games[0]["manifest"].as_str().unwrap().contains(title));
}

#[test]
fn a_cover_that_no_browser_shows_becomes_a_png() {
    let scratch = Scratch::for_web();
    let art =
        std::fs::read(checkout().join("tests/fixtures/kept/assets/robin.pixels.ron")).unwrap();
    scratch.web_pack("drawn", "drawn", &[("assets/cover.pixels.ron", &art)]);
    scratch.run_web("site site drawn.jam").expect(0, &[]);
    let cover = download(&scratch, "site", &games_in(&scratch, "site")[0]["cover"]);
    assert!(image::load_from_memory_with_format(&cover, image::ImageFormat::Png).is_ok());
}

#[test]
fn a_game_that_names_its_cover_can_draw_it() {
    let scratch = Scratch::for_web();
    let assets: [(&str, &[u8]); 2] = [
        ("assets/cover.png", b"a cover"),
        ("assets/title.ron", b"\"cover\""),
    ];
    scratch.web_pack("titled", "titled", &assets);
    scratch.run_web("site site titled.jam").expect(0, &[]);
    let game = &games_in(&scratch, "site")[0];
    assert_eq!(game["decoders"], json!(["images.wasm"]));
    assert!(
        download(&scratch, "site", &game["assets"]).starts_with(b"\x02\x09cover.png\x07a cover")
    );
}

#[test]
fn a_site_is_updated_in_place_and_loses_only_its_own_old_files() {
    let scratch = Scratch::for_web();
    // Neither another platform's library nor a later glibc matters to a browser.
    let needs = format!("Pack(format: 1, glibc: {{ {:?}: [9, 9] }})", built().target);
    scratch.web_pack("a", "a", &[("pack.ron", needs.as_bytes())]);
    scratch.web_pack("b", "b", &[("assets/hit.wav", b"x")]);
    scratch.write("site/.git/HEAD", "mine");
    scratch.run_web("site site a.jam b.jam").expect(0, &[]);
    let page = scratch.read("site/index.html");
    assert!(page.starts_with("<title>Jamjack</title>") && !page.contains("preload"));
    assert_eq!(site_of(&page)["library"], true);
    assert_eq!(decoders(&scratch, "site"), ["recordings.wasm"]);
    assert_eq!(games_in(&scratch, "site").len(), 2);

    scratch.write("site/CNAME", "mine");
    scratch.write("site/games/rules.html", "mine");
    let outside = scratch.write("outside.txt", "mine");
    let list = scratch.read("site/.jamjack-site");
    scratch.write(
        "site/.jamjack-site",
        format!("{list}../outside.txt\n{}\n", outside.display()),
    );
    scratch.web_pack("a2", "a", &[]);
    scratch.write("stand-in/player/shell.js", "a later player");
    scratch.run_web("site site a2.jam").expect(0, &[]);
    scratch.run_web("site fresh a2.jam").expect(0, &[]);
    let mut expected = listing(&scratch, "fresh");
    expected.extend([".git", ".git/HEAD", "CNAME", "games/rules.html"].map(String::from));
    assert_eq!(listing(&scratch, "site"), expected);
    assert_eq!(
        scratch.read("site/index.html"),
        scratch.read("fresh/index.html")
    );
    assert!(outside.exists());
}

#[test]
fn a_site_refuses_a_mistake_before_it_changes_anything() {
    let scratch = Scratch::for_web();
    scratch.web_pack("a", "same", &[]);
    scratch.web_pack("b", "same", &[]);
    scratch.write("blog/index.html", "mine");
    scratch
        .run_web("site blog a.jam")
        .expect(1, &["blog is not a site"]);
    scratch
        .run_web("site a.jam b.jam")
        .expect(1, &["a.jam is not a site"]);
    assert_eq!(listing(&scratch, "blog"), ["index.html".into()].into());
    scratch
        .run_web("site site a.jam b.jam")
        .expect(1, &["a.jam and b.jam have the same id, same"]);
    scratch
        .run_web("site site a.jam c.jam")
        .expect(1, &["\"c.jam\""]);
    scratch
        .run_web("site site lucid")
        .expect(1, &["no site was written", "lucid has no game.wasm"]);
    assert!(!scratch.path("site").exists());
}

#[test]
fn a_site_goes_without_the_entries_that_cannot_play_and_names_each() {
    let scratch = Scratch::for_web();
    scratch.pack("native", "native", b"");
    scratch.write("torn.jam", "half an upload");
    scratch.web_pack("later", "later", &[("pack.ron", b"Pack(format: 99)")]);
    scratch.web_pack("good", "good", &[]);
    let outcome = scratch.run_web("site site native.jam torn.jam good.jam later.jam");
    outcome.expect(
        1,
        &[
            "  native.jam: it has no game.wasm",
            "  torn.jam: it is not a pack",
            "  later.jam: it needs a newer",
        ],
    );
    assert_eq!(outcome.stdout, "Wrote site, with 1 game.\n");
    assert_eq!(games_in(&scratch, "site").len(), 1);
}

#[test]
fn a_host_with_no_player_builds_one_once() {
    let scratch = Scratch::for_web();
    scratch.web_pack("a", "a", &[]);
    let outdated = scratch.write("home/web-player/0123/index.html", "an earlier host's");
    let run = |player: &str| {
        let mut command = scratch.web_command("pack a.jam --web");
        command.env("JAMJACK_WEB_PLAYER", player);
        Outcome::of(command)
    };
    run("nowhere").expect(1, &["JAMJACK_WEB_PLAYER", "nowhere/index.html"]);
    run("").expect(0, &["Building the web player"]);
    run("").expect(0, &[]);
    assert_eq!(scratch.read("stand-in/log"), "cargo built the player\n");
    assert!(!outdated.exists());
}
