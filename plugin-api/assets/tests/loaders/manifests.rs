//! `game.ron`.

use jamjack_assets::AssetError;
use jamjack_assets::manifest::{Manifest, check_id};

fn parse(fields: &str) -> Result<Manifest, AssetError> {
    Manifest::parse(
        "game.ron",
        format!("Game(format: 1, id: \"a\", title: \"A\", {fields})").as_bytes(),
    )
}

#[test]
fn actions_relabel_rebind_or_add() {
    let actions = r#"[(name: "primary", label: "Jump"), (name: "menu", keys: ["M"]), (name: "dash", keys: ["C"])]"#;
    let all = parse(&format!("size: (320, 180), actions: {actions}"))
        .unwrap()
        .all_actions();
    let action = |name: &str| all.iter().find(|action| action.name == name).unwrap();
    assert_eq!(
        (&*action("primary").label, &*action("primary").keys[0]),
        ("Jump", "Space")
    );
    assert_eq!(action("menu").keys, ["M"]);
    assert_eq!(all.last().unwrap().label, "dash");
}

#[test]
fn mistakes_are_named() {
    for (fields, words) in [
        ("size: (8, 180)", "the size is 8x180"),
        ("size: (99, 99), players: 0", "players must be"),
        ("size: (99, 99), sise: 1", "sise"),
        (r#"size: (99, 99), author: "\u{1b}""#, "control character"),
        (
            r#"size: (99, 99), actions: [(name: "a"), (name: "a")]"#,
            "declared twice",
        ),
    ] {
        let error = parse(fields).unwrap_err();
        assert!(error.cause.contains(words), "{error}");
    }
}

#[test]
fn a_newer_format_is_reported_before_its_unknown_fields() {
    let error = Manifest::parse("game.ron", b"Game(format: 99, future: true)").unwrap_err();
    assert!(error.cause.contains("needs a newer Jamjack"), "{error}");
}

#[test]
fn an_id_is_safe_as_a_file_name() {
    assert_eq!(check_id("last-frog_2"), Ok(()));
    for id in ["", "..", "a/b", "-a", "Frog"] {
        assert!(check_id(id).is_err(), "{id}");
    }
}

#[test]
fn lines_that_end_in_a_carriage_return_alone_are_named_as_the_cause() {
    let error = parse("// Small.\rsize: (99, 99)").unwrap_err().to_string();
    assert!(error.contains("carriage return"), "{error}");
    assert!(parse("// Small.\r\nsize: (99, 99)").is_ok());
}
