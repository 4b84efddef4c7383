//! Games and hosts of different ages. plugin-api/abi/tests/frozen.rs guards the types themselves.

use jamjack_tests::{Probe, Scratch, compile};

/// A table that no host has, and one with the name of a table that every host has and another layout.
const TABLES: &str = r#"
    #[repr(C)] #[derive(StableAbi)] struct Teleport { go: extern "C" fn() }
    impl Table for Teleport { const NAME: &str = "teleport.1"; }
    static TELEPORT: Teleport = Teleport { go: { extern "C" fn go() { std::process::abort() } go } };
    #[repr(C)] #[derive(StableAbi)] struct Impostor<const GAME: bool> { number: u64 }
    impl<const GAME: bool> Table for Impostor<GAME> { const NAME: &str = if GAME { "game.1" } else { "host.1" }; }"#;
const OFFERS_GAME: &str = "RawTable::offer(&GAME, name)";

/// Installs a plugin with these bodies for the functions that fixtures/bare.rs asks for.
fn bare(offer: &str, act: &str, paint: &str) -> Scratch {
    let scratch = Scratch::default();
    let source = format!(
        "{}{TABLES} fn offer(name: RStr) -> Option<RawTable> {{ {offer} }}
        fn act(game: &mut Bare) {{ {act} }} fn paint(game: &mut Bare, list: &mut List) {{ {paint} }}",
        include_str!("../../fixtures/bare.rs")
    );
    scratch.install("bare", &compile(&source));
    scratch
}

#[test]
fn a_newer_game_is_declined_what_the_host_lacks_and_plays_on() {
    let offer = format!("{OFFERS_GAME}.or(RawTable::offer(&TELEPORT, name))");
    let act = r#"assert!(game.ask::<Teleport>().is_none() && game.asset(99, "hologram").is_none());
        assert!(game.ask::<Impostor<false>>().unwrap().is_err());
        game.command(99, "from the future", [1.0; 4], b"?");
        game.command(command::SCORE, "", [0.0; 4], &7_i64.to_le_bytes());"#;
    let paint = "let white = Record { a: [80.0, 45.0], b: [20.0; 2], color: [255; 4], tag: kind::BOX, ..Record::default() };
        list.add(kind::MIXED + 1, white, 1);
        list.add(kind::BOX, Record { a: [0.0; 2], ..white }, 1);";
    let scratch = bare(&offer, act, paint);
    assert_eq!(
        scratch.run("run bare --ticks 2 --screenshot s.png").json()["score"],
        7
    );
    let picture = scratch.picture("s.png");
    assert_eq!(
        [picture[(80, 45)].0, picture[(5, 5)].0],
        [[0x20, 0x40, 0x60], [255; 3]]
    );
}

#[test]
fn a_game_need_not_know_a_table_that_the_host_has() {
    assert_eq!(
        bare(OFFERS_GAME, "", "").run("run bare --ticks 2").json()["ticks"],
        2
    );
}

/// The probe plays the part of a later host, which asks for a table that today's SDK has never heard of.
#[test]
fn the_sdk_declines_a_table_that_only_a_newer_host_knows() {
    let new = r#"static HEADER: jamjack_api::embed::export::LibHeader = jamjack_api::embed::export::header::<Probe>();
        let query = HEADER.init_root_module::<jamjack_abi::PluginRef>().unwrap().query();
        println!("{:?}", ["game.1", "teleport.1", "game.2"].map(|name| query(name.into()).is_some()));"#;
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            new,
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch
        .run("run probe --ticks 2")
        .expect(0, &["[true, false, false]"]);
}

#[test]
fn a_game_without_the_one_table_that_the_host_needs_is_refused_plainly() {
    let only_newer = bare("RawTable::offer(&TELEPORT, name)", "", "");
    only_newer
        .run("run bare --ticks 1")
        .expect(1, &["needs a newer Jamjack"]);
    let altered = bare(
        "RawTable::offer(&Impostor::<true> { number: 0 }, name)",
        "",
        "",
    );
    altered
        .run("run bare --ticks 1")
        .expect(1, &["table differs from the host's"]);
}

/// If this fails, so will games that have shipped. Mend the host, and never the pack or these numbers.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn a_pack_built_against_1_0_still_plays_the_same() {
    use jamjack_tests::{checkout, difference, wav_samples};
    let scratch = Scratch::default();
    let kept = checkout().join("tests/fixtures/kept");
    for file in ["kept.jam", "input.replay.ron"] {
        std::fs::copy(kept.join(file), scratch.path(file)).unwrap();
    }
    scratch.run("install kept.jam").expect(0, &[]);
    let summary = scratch
        .run("run kept --replay input.replay.ron --screenshot s.png --wav s.wav")
        .json();
    assert_eq!(summary["state_hash"], "2550664c9a34ff5d");
    assert_eq!(
        (&summary["score"], &summary["problems"]),
        (&1002.into(), &serde_json::json!([]))
    );
    let picture = image::open(kept.join("picture.png")).unwrap().into_rgb8();
    assert_eq!(difference(&scratch.picture("s.png"), &picture), None);
    assert!(
        wav_samples(&scratch.path("s.wav"))
            .iter()
            .any(|sample| sample.abs() > 1000)
    );
}
