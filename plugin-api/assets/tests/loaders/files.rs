//! Finding files by name, listing them, and reading data.

use crate::project::{Project, png};
use jamjack_abi::assets::{DataFile, kind};
use jamjack_assets::{list, text};

#[test]
fn a_name_is_a_path_its_last_part_or_a_whole_file() {
    let folder = Project::new().with("art/Crème brûlée.PNG", "");
    for name in ["Crème brûlée", "art/Crème brûlée", "art/Crème brûlée.PNG"] {
        assert_eq!(
            folder.folder().find(name, &["png"]),
            Ok(Some("art/Crème brûlée.PNG"))
        );
    }
}

#[test]
fn a_whole_path_wins_and_a_tie_names_both_files() {
    let project = Project::new().with("a/frog.png", "").with("b/frog.png", "");
    project.refuses(kind::IMAGE, "frog", "could be a/frog.png or b/frog.png");
    assert_eq!(
        project.with("frog.png", "").folder().find("frog", &["png"]),
        Ok(Some("frog.png"))
    );
}

#[test]
fn a_missing_name_suggests_the_nearest() {
    Project::new().with("art/frog.png", png(1, 1)).refuses(
        kind::IMAGE,
        "forg",
        "did you mean \"frog\"?",
    );
}

#[test]
fn reading_stays_inside_the_folder_and_under_the_limit() {
    let project = Project::new()
        .with("a.ron", "12345")
        .with("../outside.ron", "1");
    let folder = project.folder();
    assert!(
        folder
            .read("../outside.ron", 9)
            .unwrap_err()
            .cause
            .contains("outside")
    );
    assert!(
        folder
            .read("a.ron", 4)
            .unwrap_err()
            .cause
            .contains("the limit is 4")
    );
    assert_eq!(folder.take_files_read(), ["../outside.ron", "a.ron"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.ron", project.root().join("link.ron")).unwrap();
        project.refuses(kind::DATA, "link", "outside the game's asset folder");
    }
}

#[test]
fn the_list_holds_assets_and_not_their_companions() {
    let files = [
        "a.pixels.ron",
        "a.sheet.ron",
        "b.palette.ron",
        "c.sfx.ron",
        "d.ron",
        "e.tmx",
        "e.tsx",
        "f.ttf",
        ".g.png",
    ];
    let project = files
        .iter()
        .fold(Project::new(), |project, file| project.with(file, ""));
    let expected = [
        (kind::IMAGE, "a.pixels.ron"),
        (kind::FONT, "f.ttf"),
        (kind::DATA, "d.ron"),
        (kind::MAP, "e.tmx"),
    ];
    assert_eq!(
        list(&project.folder()).unwrap(),
        expected.map(|(kind, name)| (kind, name.to_owned()))
    );
    project.refuses(kind::DATA, "c.sfx", "no data file");
}

#[test]
fn data_loses_its_byte_order_mark_and_must_be_utf8() {
    let project = Project::new()
        .with("rules/speed.ron", "\u{feff}(run: 3)\r\n")
        .with("old.ron", b"\xff\xfe(\0");
    let (data, _) = project.load::<DataFile>(kind::DATA, "speed");
    assert_eq!(
        (&*data.file, &*data.text),
        ("rules/speed.ron", "(run: 3)\r\n")
    );
    project.refuses(kind::DATA, "old", "save it as UTF-8");
}

#[test]
fn ron_errors_have_a_line_and_column() {
    let error = text::parse_ron::<Vec<u8>>("a.ron", b"[\n  1,\n  x]").unwrap_err();
    assert!(error.to_string().starts_with("a.ron:3:3: "), "{error}");
}
