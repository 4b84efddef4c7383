//! The player's settings, controls and records, as files that people edit and several hosts share.

use jamjack_assets::manifest::Manifest;
use jamjack_native::files::write_atomically;
use jamjack_native::{Home, WriterThread};
use jamjack_player::input::{Control, Key, PadButton};
use jamjack_player::profile::Profile;
use jamjack_player::progress::CANNOT_SAVE;
use std::fs::read_to_string;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

fn home_in(folder: &Path) -> Home {
    Home::at(folder.join("Жанна 的 home"))
}

fn open(home: &Home) -> Profile {
    Profile::open(
        Arc::new(home.clone()),
        Rc::new(WriterThread::start(home.clone())),
    )
}

/// Waits for the last write, and returns the warnings.
fn close(profile: &mut Profile) -> Vec<String> {
    profile.flush();
    profile.take_warnings()
}

#[test]
fn two_hosts_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = open(&home_in(folder.path()));
    let mut second = open(&home_in(folder.path()));
    first.change_settings(|settings| settings.music = 30);
    second.change_settings(|settings| settings.speed = 70);
    for _ in 0..10 {
        first.change_record("game", |record| record.seconds += 1);
        second.change_record("game", |record| record.seconds += 100);
    }
    assert_eq!([close(&mut first), close(&mut second)].concat(), [""; 0]);
    let third = open(&home_in(folder.path()));
    assert_eq!((third.settings().music, third.settings().speed), (30, 70));
    assert_eq!(third.record("game").seconds, 1010);
}

#[test]
fn rebinding_lasts_until_it_is_reset() {
    let folder = tempfile::tempdir().unwrap();
    let game = Manifest::plain("game", (64, 64));
    let chosen = [
        Control::Key(Key::named("ISO Backslash").unwrap()),
        Control::Pad(PadButton::LB),
    ];
    open(&home_in(folder.path())).rebind("game", "up".into(), chosen.into());
    let mut profile = open(&home_in(folder.path()));
    assert_eq!(profile.bindings("game", &game).0.controls(0), chosen);
    profile.reset_bindings("game");
    drop(profile);
    assert_eq!(
        open(&home_in(folder.path()))
            .bindings("game", &game)
            .0
            .controls(0)
            .len(),
        3
    );
}

#[test]
fn a_damaged_file_is_named_and_kept_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let home = home_in(folder.path());
    write_atomically(&home.path("settings.ron"), b"(format: 1,\r\n music: loud)").unwrap();
    std::fs::write(home.path("records.ron"), "(format: 2, anything: 1)").unwrap();
    let mut profile = open(&home_in(folder.path()));
    profile.change_settings(|settings| settings.music = 30);
    profile.change_record("game", |record| record.seconds = 5);
    let warnings = close(&mut profile);
    assert!(
        warnings[0].contains("settings.ron:2:") && warnings[1].contains("newer"),
        "{warnings:?}"
    );
    let text = |path| std::fs::read_to_string(path).unwrap();
    assert!(text(home.path("settings.ron").with_extension("kept")).contains("loud"));
    assert_eq!(text(home.path("records.ron")), "(format: 2, anything: 1)");
    assert_eq!(open(&home_in(folder.path())).settings().music, 30);
}

#[test]
fn settings_may_begin_with_their_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = home_in(folder.path()).path("settings.ron");
    write_atomically(&file, b"Settings(format: 1, music: 30, scaling: Fit)").unwrap();
    let mut profile = open(&home_in(folder.path()));
    assert_eq!(
        (profile.settings().music, close(&mut profile)),
        (30, Vec::new())
    );
}

#[test]
fn changes_hold_while_the_home_folder_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    let mut profile = open(&home_in(&folder.path().join("file")));

    profile.change_settings(|settings| settings.music = 30);
    assert!(close(&mut profile)[0].starts_with(CANNOT_SAVE));
    assert_eq!(profile.settings().music, 30);
}

#[test]
fn a_misspelt_setting_is_reported_and_the_others_apply() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    write_atomically(
        &home.path("settings.ron"),
        b"(music: 30,\n flashes: 0, shak: 0)",
    )
    .unwrap();
    let mut profile = open(&home);
    assert_eq!(profile.settings().music, 30);
    let warnings = close(&mut profile);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("settings.ron:2:2"), "{warnings:?}");
    assert!(warnings[0].ends_with("did you mean \"flash\"?"));
    assert!(warnings[1].ends_with("did you mean \"shake\"?"));
}

#[test]
fn a_misspelt_field_or_action_in_a_controls_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let text = r#"(fromat: 1, actions: {"up": [Pad(LB)], "primray": [Pad(RB)]})"#;
    write_atomically(&home.path("controls/game.ron"), text.as_bytes()).unwrap();
    let mut profile = open(&home);
    let (bindings, mistakes) = profile.bindings("game", &Manifest::plain("game", (64, 64)));
    assert_eq!(bindings.controls(0), [Control::Pad(PadButton::LB)]);
    assert_eq!(mistakes.len(), 1, "{mistakes:?}");
    assert!(mistakes[0].contains("game.ron: the game has no action \"primray\""));
    assert!(mistakes[0].ends_with("did you mean \"primary\"?"));
    profile.rebind("game", "down".into(), Vec::new());
    assert!(close(&mut profile)[0].ends_with("did you mean \"format\"?"));
    assert!(
        read_to_string(home.path("controls/game.ron"))
            .unwrap()
            .contains("primray")
    );
}

#[test]
fn a_rewrite_keeps_each_text_that_it_would_lose_and_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    let cases = [
        ("(music: loud)", "settings.kept"),
        ("(music: quiet)", "settings.kept-2"),
        ("(flashes: 0)", "settings.kept-3"),
        ("(music: 5 /* the baby sleeps */)", "settings.kept-4"),
    ];
    for (text, copy) in cases {
        write_atomically(&home.path("settings.ron"), text.as_bytes()).unwrap();
        open(&home).change_settings(|settings| settings.speed = 70);
        open(&home).change_settings(|settings| settings.speed = 80);
        let rewritten = read_to_string(home.path("settings.ron")).unwrap();
        assert!(
            rewritten.contains(&format!("kept in {copy}\n")),
            "{rewritten}"
        );
    }
    for (text, copy) in cases {
        assert_eq!(read_to_string(folder.path().join(copy)).unwrap(), text);
    }
    assert!(!folder.path().join("settings.kept-5").exists());
    let profile = open(&home);
    assert_eq!(profile.settings().music, 5);
    assert_eq!(profile.settings().speed, 80);
}
