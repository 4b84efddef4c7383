//! A game that attacks the host is ended or throttled, and nothing else suffers.

use jamjack_tests::{Scratch, Window, compile, wav_samples};
use std::os::unix::fs::symlink;
use std::sync::OnceLock;

/// What fixtures/hostile.rs does that ends it, and what the host then says.
const FATAL: [(&str, &str); 12] = [
    ("garbage on the line", "sent the host nonsense"),
    ("a huge length", "over the limit"),
    ("tiny elements", "too many parts"),
    ("a closed line", "The game "),
    ("endless requests", "more than 20000 assets"),
    ("a huge state", "the limit is 64 MB"),
    ("escapes in a panic", "panicked"),
    ("huge counts", "more than there is room for"),
    ("a huge count of regions", "more than there is room for"),
    ("a batch past the end", "do not match the records"),
    ("overdraw", "times over"),
    ("overdraw in disguise", "times over"),
];
const FLOODS: [&str; 8] = [
    "a flood of sounds",
    "a flood of saves",
    "a flood of problems",
    "a flood of pictures",
    "a flood of glyphs",
    "a flood of output",
    "wild numbers",
    "wild layers",
];
const OTHERS: [&str; 6] = [
    "nothing",
    "deafness",
    "names that escape",
    "a few lines",
    "heavy frames",
    "records that change",
];
/// A flood says so once it has lasted this long. Kept whole, its pictures would take 640 MB.
const TICKS: usize = 40;

fn ways() -> Vec<&'static str> {
    FATAL
        .iter()
        .map(|(way, _)| *way)
        .chain(FLOODS)
        .chain(OTHERS)
        .collect()
}

fn hostile() -> Scratch {
    static LIBRARY: OnceLock<Vec<u8>> = OnceLock::new();
    let source = || {
        let parts = [
            include_str!("../../fixtures/bare.rs"),
            include_str!("../../fixtures/hostile.rs"),
        ]
        .concat();
        format!(
            "{parts} const WAYS: &[&str] = &{:?}; const TICKS: u64 = {TICKS};",
            ways()
        )
    };
    let scratch = Scratch::default();
    scratch.install("hostile", LIBRARY.get_or_init(|| compile(&source())));
    scratch
}

/// The arguments that make it misbehave in this way.
fn game(way: &str) -> String {
    format!(
        "hostile --seed {}",
        ways().iter().position(|other| *other == way).unwrap()
    )
}

#[track_caller]
fn assert_no_escapes(text: &str) {
    assert_eq!(text.find(|c: char| c.is_control() && c != '\n'), None);
}

fn peak_megabytes(window: &Window) -> f64 {
    window.peak_memory() as f64 / 1024.0
}

/// Closing takes the window's own thread, so this shows that it still answers.
#[track_caller]
fn assert_closes(mut window: Window) {
    assert!(
        matches!(window.end_with("TERM"), Some(0 | 3)),
        "{}",
        window.stderr()
    );
    assert_eq!(window.events().last().unwrap()["event"], "stopped");
    assert_no_escapes(&window.stderr());
}

#[test]
fn nonsense_ends_the_game_with_a_reason() {
    let scratch = hostile();
    for (way, reason) in FATAL {
        let outcome = scratch.run(&format!("run {} --ticks 3", game(way)));
        assert!(
            outcome.status == Some(3) && outcome.stderr.contains(reason),
            "{way}: {outcome:?}"
        );
        assert_no_escapes(&outcome.stderr);
    }
}

#[test]
fn wild_numbers_are_drawn_and_mixed_without_harm() {
    let scratch = hostile();
    for (way, ticks) in ["wild numbers", "wild layers"]
        .into_iter()
        .flat_map(|way| [1, 2, 30].map(|ticks| (way, ticks)))
    {
        let outcome = scratch.run(&format!(
            "run {} --ticks {ticks} --screenshot s.png --wav s.wav",
            game(way)
        ));
        assert_eq!(outcome.json()["ticks"], ticks);
        assert_no_escapes(&(outcome.stdout + &outcome.stderr));
        assert_eq!(wav_samples(&scratch.path("s.wav")).len(), 1600 * ticks);
    }
}

#[test]
fn floods_leave_the_window_answering_in_bounded_memory() {
    let mut calm = 0.0;
    for way in ["nothing"].into_iter().chain(FLOODS) {
        let scratch = hostile();
        let mut window = scratch.open(&format!("play {}", game(way)));
        window.line("has lasted");
        let peak = peak_megabytes(&window);
        calm = if way == "nothing" { peak } else { calm };
        // A software renderer keeps the atlas in the host's own memory, beside the host's copy of it.
        let allowed = if way.ends_with("pictures") || way.ends_with("glyphs") {
            700.0
        } else {
            200.0
        };
        assert!(
            peak - calm < allowed,
            "{way} took {peak} MB, and nothing {calm}"
        );
        assert!(
            window.stderr().len() < 2 << 20,
            "{way} printed {}",
            window.stderr().len()
        );
        assert!(
            window
                .events()
                .iter()
                .all(|event| event["event"] != "crashed"),
            "{way}"
        );
        assert_closes(window);
        let saves = scratch
            .path("home/saves")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        assert!(
            saves
                .map(|file| file.metadata().unwrap().len())
                .sum::<u64>()
                <= 16 << 20,
            "{way}"
        );
        assert_eq!(
            scratch.path("").read_dir().unwrap().count(),
            1,
            "{way} wrote outside the home"
        );
    }
}

#[test]
fn a_few_lines_a_tick_are_never_throttled_and_a_flood_is() {
    let scratch = hostile();
    let printed = |way: &str, ticks: usize| {
        scratch
            .run(&format!("run {} --ticks {ticks}", game(way)))
            .stderr
    };
    assert_eq!(
        printed("a few lines", 2000)
            .lines()
            .filter(|line| line.starts_with("tick "))
            .count(),
        20_000
    );
    let flood = printed("a flood of output", 100);
    assert!(
        flood.len() < 1 << 20 && flood.contains("bytes of output left out"),
        "{}",
        flood.len()
    );
    assert_no_escapes(&flood);
}

#[test]
fn no_name_link_or_reference_leads_out_of_the_asset_folder() {
    let scratch = hostile();
    let asset = |file: &str| format!("home/games/hostile/assets/{file}");
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8"/>"#;
    let map = |tileset: &str| {
        let size = r#"width="1" height="1" tilewidth="8" tileheight="8""#;
        format!(
            r#"<map orientation="orthogonal" {size}><tileset firstgid="1" source="{tileset}"/></map>"#
        )
    };
    symlink(
        scratch.write("secret.ron", "1"),
        scratch.path(asset("link.ron")),
    )
    .unwrap();
    symlink(scratch.path(""), scratch.path(asset("inner"))).unwrap();
    scratch.write("secret.tsx", tileset);
    scratch.write(asset("leaving.tmx"), map("../../../../secret.tsx"));
    scratch.write(asset("folder.ron"), format!("{:?}", scratch.path("")));
    // The controls.
    scratch.write(asset("inside.ron"), "1");
    scratch.write(asset("inside.tsx"), tileset);
    scratch.write(asset("staying.tmx"), map("inside.tsx"));

    let outcome = scratch.run(&format!(
        "run {} --ticks 1 --wav s.wav",
        game("names that escape")
    ));
    outcome.expect(0, &["link.ron: this is outside the game's asset folder"]);
    let read: Vec<_> = outcome
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("read "))
        .collect();
    assert_eq!(read, ["inside", "inside.ron", "staying.tmx"]);
}

#[test]
fn a_game_that_does_not_read_its_line_has_only_hung() {
    let scratch = hostile();
    scratch.write(
        scratch.asset("hostile", "big.ron"),
        format!("{:?}", "x".repeat(900_000)),
    );
    let mut window = scratch.open(&format!("play {}", game("deafness")));
    window.line("deaf");
    assert_closes(window);
    scratch
        .run(&format!("run {} --ticks 9", game("deafness")))
        .expect(3, &["hung"]);
}

/// Left to finish, one frame of the second kind would take a software renderer minutes.
#[test]
fn a_frame_that_gets_past_the_check_is_cut_short() {
    for (way, sign) in [
        ("heavy frames", "was left out"),
        ("records that change", " frame "),
    ] {
        let scratch = hostile();
        scratch.write(
            "home/games/hostile/game.ron",
            "Game(format: 1, id: \"hostile\", title: \"H\", size: (1280, 720))",
        );
        let mut window = scratch.open(&format!("play {}", game(way)));
        window.line(sign);
        assert_closes(window);
    }
}
