//! Packs as strangers might make them, against a home of the test's own.

use super::layout::{self, NEEDS};
use super::write::{Contents, zipped};
use super::*;
use jamjack_assets::manifest::Manifest;
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::files::write_atomically;
use jamjack_native::game_files::TARGET;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use std::path::PathBuf;

struct Fixture {
    folder: tempfile::TempDir,
    home: Home,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            home: Home::at(folder.path().join("home")),
            folder,
        }
    }

    fn file(&self, bytes: &[u8]) -> PathBuf {
        let path = self.folder.path().join("a.jam");
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn install(&self, contents: &Contents, replace: bool) -> Result<Manifest, InstallError> {
        install(&self.file(&zip(contents)), &self.home, replace, &|_| ())
    }

    fn key_of_visitor(&self, contents: &Contents) -> String {
        visit(
            &self.file(&zip(contents)),
            &self.home,
            &Scratch::new().unwrap(),
        )
        .unwrap()
        .key
    }

    /// Every file but the pack.
    fn files(&self) -> Vec<PathBuf> {
        let all = walkdir::WalkDir::new(self.folder.path())
            .into_iter()
            .map(Result::unwrap);
        let files = all.filter(|entry| !entry.file_type().is_dir() && entry.file_name() != "a.jam");
        files.map(walkdir::DirEntry::into_path).collect()
    }
}

/// As much of an ELF file as is looked at before it is loaded.
fn library() -> Vec<u8> {
    let mut bytes = [&b"\x7fELF\x02\x01\x01"[..], &[0; 57 + 56], &[1; 64]].concat();
    // Where the tables of segments and of sections are, the size of an entry, and how many there are.
    bytes[0x20] = 64;
    bytes[0x36] = 56;
    bytes[0x38] = 1;
    bytes[0x28] = 120;
    bytes[0x3a] = 64;
    bytes[0x3c] = 1;
    bytes
}

fn game(author: &str) -> Contents {
    let manifest = format!(
        "Game(format: 1, id: \"moth\", title: \"Moth\", author: {author:?}, size: (64, 64))"
    );
    let files = [
        ("game.ron".into(), manifest.into()),
        (NEEDS.into(), "Pack(format: 1)".into()),
        (layout::library(TARGET), library()),
        ("assets/été 1/a.ron".into(), "(speed: 1)".into()),
    ];
    files.into()
}

fn with(path: &str, bytes: impl Into<Vec<u8>>) -> Contents {
    let mut contents = game("A");
    contents.insert(path.into(), bytes.into());
    contents
}

fn zip(contents: &Contents) -> Vec<u8> {
    zipped(contents, |_| false).unwrap()
}

/// Overwrites part of the directory's record of a file.
fn patched(contents: &Contents, name: &str, offset: usize, patch: &[u8]) -> Vec<u8> {
    let mut bytes = zip(contents);
    let record = bytes
        .windows(name.len())
        .rposition(|window| window == name.as_bytes())
        .unwrap()
        - 46;
    bytes[record + offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

#[track_caller]
fn assert_refused(bytes: &[u8], expected: &str) {
    let fixture = Fixture::new();
    let message = install(&fixture.file(bytes), &fixture.home, true, &|_| ())
        .unwrap_err()
        .to_string();
    assert!(
        message.contains(expected) && !message.contains('\x1b'),
        "{message}"
    );
    assert_eq!(fixture.files(), Vec::<PathBuf>::new());
    assert_eq!(
        fixture.home.games().read_dir().map_or(0, Iterator::count),
        0
    );
}

#[test]
fn unsafe_paths_are_refused() {
    for path in [
        "../out",
        "assets/../../out",
        "/out",
        "assets//a",
        "assets/./a",
    ] {
        assert_refused(&zip(&with(path, "x")), "outside the game's folder");
    }
    for path in ["assets\\..\\out", "C:/out", "assets/\x1b[2J", "assets/a\0b"] {
        assert_refused(&zip(&with(path, "x")), "a file's name may not");
    }
    assert_refused(&zip(&with(&"a/".repeat(200), "")), "longer than 255");
}

#[test]
fn a_name_may_be_used_only_once() {
    assert_refused(
        &patched(&with("game.roo", "x"), "game.roo", 46, b"game.ron"),
        "used twice",
    );
    assert_refused(&zip(&with("GAME.ron", "x")), "used twice");
    assert_refused(&zip(&with("assets/été 1/a.ron/b", "x")), "used twice");
}

#[test]
fn links_and_devices_are_refused() {
    for mode in [0o120_777_u16, 0o010_644] {
        assert_refused(
            &patched(&with("assets/l", ".."), "assets/l", 40, &mode.to_le_bytes()),
            "symbolic link",
        );
    }
}

#[test]
fn bombs_are_refused() {
    let contents = with("assets/big", vec![0; 1 << 20]);
    let claiming =
        |offset, size: u32| patched(&contents, "assets/big", offset, &size.to_le_bytes());
    assert_refused(&claiming(24, 3 << 30), "the limit is 1024 MB");
    assert_refused(&claiming(24, 200 << 20), "zip bomb");
    assert_refused(&claiming(24, 10), "assets/big");
    assert_refused(&claiming(20, 1 << 20), "overlap");
    let mut crowded = zip(&contents);
    let count = crowded.len() - 14;
    crowded[count..][..4].fill(0xff);
    assert_refused(&crowded, "more than 20100 files");
}

#[test]
fn absurd_manifests_are_refused() {
    let manifest = |fields: &str| {
        zip(&with(
            "game.ron",
            format!("Game(format: 1, size: (64, 64), {fields})"),
        ))
    };
    assert_refused(
        &manifest(r#"id: "../saves", title: "T""#),
        "cannot be a game's id",
    );
    assert_refused(
        &manifest(r#"id: "a", title: "\u{1b}[2J""#),
        "control character",
    );
    assert_refused(
        &manifest(&format!("junk: {}", "[".repeat(30_000))),
        "game.ron",
    );
    assert_refused(&manifest(&" ".repeat(70_000)), "over 65536 bytes");
}

#[test]
fn what_this_host_cannot_run_says_why() {
    let later = "Needs_a_newer_Jamjack_for_lights_and_smells(format: 2, extensions: [\"lights.1\", \"smells.1\"])";
    assert_refused(&zip(&with(NEEDS, later)), "this one lacks smells.1");
    assert_refused(
        &zip(&with(NEEDS, "Pack(format: 3, extra: 1)")),
        "needs a newer Jamjack",
    );
    assert_refused(
        &zip(&with(NEEDS, "Pack(format: 1, abi: 2)")),
        "version 2 of the game API",
    );
    assert_refused(
        &zip(&with(
            NEEDS,
            format!("Pack(format: 1, glibc: {{{TARGET:?}: [9, 1]}})"),
        )),
        "glibc 9.1",
    );
    assert_refused(&zip(&with(&layout::library(TARGET), "MZ")), "not a library");
    let mut foreign = with("lib/aarch64-apple-darwin/game.dylib", "x");
    foreign.remove(&layout::library(TARGET));
    assert_refused(&zip(&foreign), "another platform, aarch64-apple-darwin");
    for bytes in [&[][..], b"<html>", &zip(&game("A"))[..300]] {
        assert_refused(bytes, "not a pack");
    }
}

#[test]
fn only_the_same_pack_takes_an_id_unasked() {
    let fixture = Fixture::new();
    let holder = |contents: &Contents| match fixture.install(contents, false) {
        Ok(_) => None,
        Err(InstallError::Conflict { holder, .. }) => Some(holder),
        Err(other) => panic!("{other}"),
    };
    let original = game("A");
    let lookalike = with("assets/extra", "x");
    assert_eq!((holder(&original), holder(&original)), (None, None));
    assert_eq!(holder(&lookalike), Some(Holder::Installed));
    let message = fixture.install(&game("B"), false).unwrap_err().to_string();
    assert!(
        message.starts_with(r#""Moth" by B has the same id, moth, as "Moth" by A"#),
        "{message}"
    );

    write_atomically(&fixture.home.saves("moth"), b"progress").unwrap();
    uninstall("moth", &fixture.home).unwrap();
    assert_eq!(
        (holder(&lookalike), holder(&original)),
        (Some(Holder::Saves), None)
    );
    fixture.install(&lookalike, true).unwrap();
    assert!(fixture.home.games().join("moth/assets/extra").is_file());
    fixture.install(&original, true).unwrap();
    assert!(!fixture.home.games().join("moth/assets/extra").exists());
    assert_eq!(
        std::fs::read(fixture.home.saves("moth")).unwrap(),
        b"progress"
    );
    assert_eq!(fixture.home.games().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failed_upgrade_leaves_the_old_game_whole() {
    let fixture = Fixture::new();
    fixture.install(&game("A"), false).unwrap();
    let before = fixture.files();
    let corrupt = patched(&with("assets/z", "x"), "assets/z", 16, &[0; 4]);
    assert!(
        install(&fixture.file(&corrupt), &fixture.home, true, &|_| ())
            .unwrap_err()
            .to_string()
            .contains("assets/z")
    );
    assert_eq!(fixture.files(), before);
}

#[test]
fn a_visitor_has_its_own_saves_until_it_is_installed() {
    let fixture = Fixture::new();
    let key = fixture.key_of_visitor(&game("A"));
    write_atomically(&fixture.home.saves(&key), b"progress").unwrap();
    assert!(!fixture.home.saves("moth").exists());
    fixture.install(&game("A"), false).unwrap();
    assert_eq!(
        std::fs::read(fixture.home.saves("moth")).unwrap(),
        b"progress"
    );
    assert_eq!(fixture.key_of_visitor(&game("A")), "moth");
    assert!(![&*key, "moth"].contains(&&*fixture.key_of_visitor(&with("assets/extra", "x"))));
}

#[test]
fn a_scratch_folder_left_by_a_killed_host_is_swept_and_one_in_use_is_not() {
    let parent = tempfile::tempdir().unwrap();
    let in_use = Scratch::within(parent.path()).unwrap();
    let left = parent.path().join(".jamjack-scratch-x");
    std::fs::create_dir(&left).unwrap();
    for folder in [in_use.path(), &left] {
        std::fs::File::open(folder)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    drop(Scratch::within(parent.path()));
    assert!(in_use.path().exists() && !left.exists());
}

#[cfg(unix)]
#[test]
fn packing_follows_only_links_within_the_asset_folder() {
    use jamjack_native::game_files::GameFiles;
    use jamjack_player::game::Origin;

    let fixture = Fixture::new();
    fixture.install(&game("A"), false).unwrap();
    let game = GameFiles::unpacked(&fixture.home.games().join("moth"), Origin::Source).unwrap();
    let out = fixture.folder.path().join("out.jam");
    std::fs::write(game.assets.join(".hidden"), "x").unwrap();
    std::os::unix::fs::symlink("été 1/a.ron", game.assets.join("b.ron")).unwrap();
    write(&game, &out).unwrap();
    let scratch = Scratch::new().unwrap();
    let unpacked = visit(&out, &fixture.home, &scratch).unwrap().assets;
    assert_eq!(
        std::fs::read(unpacked.join("b.ron")).unwrap(),
        b"(speed: 1)"
    );
    assert!(!unpacked.join(".hidden").exists());

    std::os::unix::fs::symlink("../game.ron", game.assets.join("secret.ron")).unwrap();
    let message = format!("{:#}", write(&game, &out).err().unwrap());
    assert!(
        message.contains("secret.ron is a symbolic link"),
        "{message}"
    );
}

fn damage() -> impl Strategy<Value = Vec<(Index, Vec<u8>, bool)>> {
    let tokens: &[&[u8]] = &[
        b"\xff\xff\xff\xff",
        b"\0\0\0\0",
        b"\xff\xff",
        b"../",
        b"/",
        b"\x1b",
        b"PK\x01\x02",
        b"PK\x03\x04",
        b"PK\x05\x06",
        b"PK\x06\x07",
        b"\x01\0\x10\0",
        b"\x75\x70\x08\0\x01",
        b"((((",
        b"99999999999",
    ];
    let token = prop::sample::select(tokens.to_vec()).prop_map(Vec::from);
    let patch = prop_oneof![prop::collection::vec(any::<u8>(), 1..3), token];
    prop::collection::vec((any::<Index>(), patch, prop::bool::weighted(0.15)), 1..4)
}

fn damaged(mut bytes: Vec<u8>, damage: &[(Index, Vec<u8>, bool)]) -> Vec<u8> {
    for (at, patch, insert) in damage {
        let at = at.index(bytes.len());
        bytes.splice(
            at..if *insert {
                at
            } else {
                bytes.len().min(at + patch.len())
            },
            patch.iter().copied(),
        );
    }
    bytes
}

proptest! {
    // PROPTEST_CASES makes this a long fuzzing run.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `target` picks the zip file itself, or one of the texts or names inside it.
    #[test]
    fn a_damaged_pack_unpacks_inside_its_folder_or_not_at_all(damage in damage(), target in 0..6) {
        let bytes = match target {
            0 => zip(&with("game.ron", damaged(game("A")["game.ron"].clone(), &damage))),
            1 => zip(&with(NEEDS, damaged(b"Pack(format: 1, abi: 1, glibc: {\"a\": [2]})".into(), &damage))),
            2 => zip(&with(&String::from_utf8_lossy(&damaged(b"assets/a/b/c".into(), &damage)), "x")),
            _ => damaged(zip(&game("A")), &damage),
        };
        let fixture = Fixture::new();
        let scratch = Scratch::within(&fixture.folder.path().join("a/b")).unwrap();
        match visit(&fixture.file(&bytes), &fixture.home, &scratch) {
            Ok(game) => prop_assert_eq!(std::fs::read(game.library).unwrap(), library()),
            Err(error) => prop_assert!(!error.to_string().contains('\x1b')),
        }
        let inside = scratch.path().join("game");
        prop_assert!(fixture.files().iter().all(|file| file.starts_with(&inside) && !file.is_symlink()));
    }
}
